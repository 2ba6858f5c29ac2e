"""Registers hoshi/Go-v0 with Gymnasium, without importing Gymnasium for those who never use it."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType


def register_with_gymnasium() -> None:
    """Registers now if Gymnasium has been imported, and otherwise as soon as it is."""
    if gymnasium := sys.modules.get("gymnasium"):
        _register(gymnasium)
    else:
        sys.meta_path.insert(0, _GymnasiumFinder)


def _register(gymnasium: ModuleType) -> None:
    if "hoshi/Go-v0" not in gymnasium.registry:
        gymnasium.register(
            "hoshi/Go-v0",
            entry_point="hoshi._single_env:SingleEnv",
            vector_entry_point="hoshi:VectorEnv",
        )


class _RegisteringLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _register(module)


class _GymnasiumFinder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target) if name == "gymnasium" else None
        if spec is None or not isinstance(spec.loader, SourceFileLoader):
            return None
        spec.loader = _RegisteringLoader(spec.loader.name, spec.loader.path)
        return spec
