"""A round robin among networks, hoshi's search and GTP programs."""

import warnings
from collections.abc import Mapping, Sequence

from hoshi import _core
from hoshi._arguments import StrPath
from hoshi._errors import Error
from hoshi._gumbel import Evaluator
from hoshi._network import Network
from hoshi._ratings import Ratings

_BUILT_IN = ("mcts", "uniform", "tactical")


def arena(
    players: Mapping[str, Evaluator | str | Sequence[StrPath]],
    *,
    games: int = 100,
    size: int | str = 19,
    rules: str = "chinese",
    ko: str | None = None,
    suicide: str | None = None,
    komi: float | None = None,
    handicap: int = 0,
    random_moves: int = 0,
    simulations: int = 32,
    considered: int = 16,
    layout: str = "hoshi",
    batch_size: int | None = None,
    playouts: int = 32,
    processes: int = 8,
    timeout: float = 60,
    anchor: str | None = None,
    seed: int = 1,
    threads: int | None = None,
) -> Ratings:
    """Plays `games` games between each two players, with alternate colours, and rates them.

    A player is an evaluator for gumbel_search(), "mcts" for search() with `playouts`, a playout
    policy ("uniform" or "tactical"), or the words of a GTP program's command. Each network gets all
    its games in one batch, and a program plays in up to `processes` copies. It forfeits by an
    illegal move, a crash, or `timeout` seconds of silence. Each two games share `random_moves`
    opening moves. The `anchor`, by default the last player, has Elo 0.
    """
    keywords = {name: value for name, value in locals().items() if name != "players"}
    names = list(players)
    if len(names) < 2 or not all(isinstance(name, str) and name for name in names):
        raise Error("an arena needs two players or more: give a dict of them by name")
    if anchor is not None and anchor not in names:
        raise Error(f"unknown anchor {anchor!r}: use one of {names}")
    for name, player in players.items():
        if not (
            callable(player) or isinstance(player, Network | list | tuple) or player in _BUILT_IN
        ):
            raise Error(
                f"invalid player {name!r}: give an evaluator, one of {_BUILT_IN}, or a command "
                "as a list such as ['gnugo', '--mode', 'gtp']"
            )
    records = _core.arena(dict(players), **keywords)
    if forfeits := [game.comment for game in records if game.result.endswith("+F")]:
        message = f"{len(forfeits)} of {len(records)} games were forfeited; first, {forfeits[0]}"
        warnings.warn(message, stacklevel=2)
    return Ratings(names, records, anchor or names[-1])
