"""Other weights for the tactical policy."""

from hoshi import _core
from hoshi._arguments import StrPath


class PolicyWeights:
    """A file in the format of data/tactical-policy.txt, read once.

    A pickle holds the numbers, so that the workers of a cluster need no file.
    """

    __slots__ = ("_native",)

    def __init__(self, path: StrPath) -> None:
        self._native = _core.PolicyWeights.load(path)

    @property
    def name(self) -> str:
        """A hash of the numbers, or "built-in" if they are hoshi's own."""
        return str(self._native.name)

    def __repr__(self) -> str:
        return f"<hoshi.PolicyWeights {self.name}>"

    def __getstate__(self) -> str:
        """The text of the file, which begins with its version."""
        return str(self._native.text())

    def __setstate__(self, text: str) -> None:
        self._native = _core.PolicyWeights.parse(text)


def weights_of(weights: PolicyWeights | StrPath | None) -> PolicyWeights | None:
    if weights is None or isinstance(weights, PolicyWeights):
        return weights
    return PolicyWeights(weights)
