"""Exact Go rules, playouts, search and training data, on SIMD kernels.

The modules hoshi.torch and hoshi.dask need those libraries, and are imported by name.
"""

from typing import TYPE_CHECKING

from hoshi import _core
from hoshi._analysis import Score, SearchResult, score, search
from hoshi._arena import arena
from hoshi._batch import GameBatch
from hoshi._check import CheckReport, Judgement, check
from hoshi._conform import ConformanceFault, ConformanceReport, conform
from hoshi._dataset import DatasetCheck, DatasetProblem, check_dataset
from hoshi._errors import Error, ErrorKind, IllegalMoveError
from hoshi._export import ExportReport, export
from hoshi._game import Game
from hoshi._gtp import serve_gtp
from hoshi._gumbel import GumbelResult, gumbel_search
from hoshi._handicap import HandicapAdvice, handicap
from hoshi._ko_cases import KoCase, ko_cases
from hoshi._komi import EvenKomi, komi
from hoshi._network import Evaluation, Network, NetworkOutputs
from hoshi._perft import PerftCount, count_positions, perft
from hoshi._picture import Picture
from hoshi._playout import HandicapReport, PlayoutPart, PlayoutReport, merge_playouts, playout
from hoshi._ratings import Rating, Ratings
from hoshi._reader import ShardReader
from hoshi._record import Edit, Record, load_sgf, parse_sgf
from hoshi._registration import register_with_gymnasium
from hoshi._rollout import RolloutResult, rollout
from hoshi._selfplay import SelfplayReport, selfplay
from hoshi._weights import PolicyWeights

if TYPE_CHECKING:
    from hoshi._vector_env import VectorEnv
else:

    def __getattr__(name: str) -> object:
        """Imports Gymnasium only for those who use it."""
        if name != "VectorEnv":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from hoshi._vector_env import VectorEnv

        return VectorEnv


__version__: str = _core.version()

__all__ = [
    "CheckReport",
    "ConformanceFault",
    "ConformanceReport",
    "DatasetCheck",
    "DatasetProblem",
    "Edit",
    "Error",
    "ErrorKind",
    "Evaluation",
    "EvenKomi",
    "ExportReport",
    "Game",
    "GameBatch",
    "GumbelResult",
    "HandicapAdvice",
    "HandicapReport",
    "IllegalMoveError",
    "Judgement",
    "KoCase",
    "Network",
    "NetworkOutputs",
    "PerftCount",
    "Picture",
    "PlayoutPart",
    "PlayoutReport",
    "PolicyWeights",
    "Rating",
    "Ratings",
    "Record",
    "RolloutResult",
    "Score",
    "SearchResult",
    "SelfplayReport",
    "ShardReader",
    "VectorEnv",
    "arena",
    "check",
    "check_dataset",
    "conform",
    "count_positions",
    "export",
    "gumbel_search",
    "handicap",
    "ko_cases",
    "komi",
    "load_sgf",
    "merge_playouts",
    "parse_sgf",
    "perft",
    "playout",
    "rollout",
    "score",
    "search",
    "selfplay",
    "serve_gtp",
]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def _publish_classes() -> None:
    """Pickles and tracebacks name a class by its module, and the private modules may change."""
    for name in __all__:
        if isinstance(value := globals().get(name), type):
            value.__module__ = __name__


_publish_classes()
register_with_gymnasium()
