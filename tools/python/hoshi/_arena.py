"""A round robin among networks, hoshi's search and GTP programs."""

import itertools
import os
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from hoshi import _core
from hoshi._analysis import score, search
from hoshi._arguments import StrPath, at_least
from hoshi._errors import Error
from hoshi._game import Game
from hoshi._gumbel import Evaluator, gumbel_search
from hoshi._ratings import Ratings
from hoshi._record import Record

_MAX_GAMES_AT_ONCE = 1024
_MOVES_PER_POINT = 3
# A vertex, "pass", "resign" or "forfeit", and the reason for a forfeit.
_Answer = tuple[str, str]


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
    playouts: int = 1000,
    processes: int = 8,
    timeout: float = 60,
    anchor: str | None = None,
    seed: int = 1,
    threads: int | None = None,
) -> Ratings:
    """Plays `games` games between each two players, with alternate colours, and rates them.

    A player is an evaluator for gumbel_search(), "mcts" for search() with `playouts`, or the words
    of a GTP program's command. Each network gets all its games in one batch, and a program plays in
    up to `processes` copies. It forfeits by an illegal move, a crash, or `timeout` seconds of
    silence. Each two games share `random_moves` opening moves. The `anchor`, by default the last
    player, has Elo 0.
    """
    names = list(players)
    if len(names) < 2 or not all(isinstance(name, str) for name in names):
        raise Error("an arena needs two players or more: give a dict of them by name")
    if anchor is not None and anchor not in names:
        raise Error(f"unknown anchor {anchor!r}: use one of {names}")
    if not timeout > 0:
        raise Error(f"invalid timeout {timeout}: use seconds above 0")
    start = Game(size, rules=rules, ko=ko, suicide=suicide, komi=komi, handicap=handicap)
    openings = [
        _opening(
            start, at_least(0, "random_moves", random_moves), [at_least(0, "seed", seed), pair]
        )
        for pair in range((at_least(1, "games", games) + 1) // 2)
    ]
    pairings = [
        (openings[game // 2], (second, first) if game % 2 else (first, second))
        for game in range(games)
        for first, second in itertools.combinations(names, 2)
    ]
    seeds = np.random.SeedSequence(seed).generate_state(len(pairings), np.uint64).tolist()
    matches = [_Match(*pairing, seed) for pairing, seed in zip(pairings, seeds, strict=True)]

    with ExitStack() as stack:
        workers = os.cpu_count() if threads is None else at_least(1, "threads", threads)
        pool = ThreadPoolExecutor(workers)
        entrants: dict[str, _Player] = {}
        stack.callback(_shut_down, pool, entrants)
        for name, player in players.items():
            if callable(player):
                entrants[name] = _Network(
                    player,
                    simulations=simulations,
                    considered=considered,
                    layout=layout,
                    batch_size=batch_size,
                    threads=threads,
                )
            elif player == "mcts":
                entrants[name] = _Search(pool, playouts)
            elif isinstance(player, list | tuple) and player:
                entrants[name] = _Program(
                    pool, player, at_least(1, "processes", processes), timeout
                )
            else:
                raise Error(
                    f"invalid player {name!r}: give an evaluator, 'mcts', or a command as a list "
                    "such as ['gnugo', '--mode', 'gtp']"
                )
        _play(matches, entrants)
    return Ratings(names, [match.record for match in matches if match.record], anchor or names[-1])


def _opening(start: Game, moves: int, seed: list[int]) -> Record:
    game, generator = start.copy(), np.random.default_rng(seed)
    for _ in range(moves):
        if len(stones := np.flatnonzero(game.legal_mask()[:-1])) > 0:
            game.play(generator.choice(stones))
    return game.record()


@dataclass(eq=False)
class _Match:
    """One game between two players."""

    opening: Record
    names: tuple[str, str]  # Black's and White's
    seed: int
    record: Record | None = None  # Once it is finished

    def begin(self) -> None:
        self.game = Game.from_record(self.opening)
        self.points = self.game.board().size
        self.moves = 0

    @property
    def mover(self) -> str:
        return self.names[self.game.to_move == "white"]

    def play(self, answer: str, reason: str) -> None:
        if answer not in ("resign", "forfeit") and not self.game.is_legal(answer):
            answer, reason = "forfeit", f"{answer} is illegal; is it set to these rules?"
        if answer in ("resign", "forfeit"):
            winner = "W" if self.game.to_move == "black" else "B"
            self._finish(
                f"{winner}+{answer[0].upper()}", reason and f"{self.mover} forfeits: {reason}"
            )
            return
        self.game.play(answer)
        self.moves += 1
        if self.game.is_over:
            self._finish(score(self.game).result)
        elif self.moves >= _MOVES_PER_POINT * self.points:
            is_void = self.opening.rules in ("japanese", "korean")
            result = "Void" if is_void else score(self.game, dead="none").result
            self._finish(result, f"stopped after {self.moves} moves")

    def _finish(self, result: str, comment: str = "") -> None:
        self.record = replace(
            self.game.record(), players=self.names, result=result, comment=comment
        )
        del self.game


class _Player(ABC):
    @abstractmethod
    def choose(self, matches: list[_Match]) -> list[_Answer]:
        """An answer for each match, in all of which it is to move."""

    def has_room(self) -> bool:
        return True

    def join(self, match: _Match) -> None:  # noqa: B027
        """Called if has_room()."""

    def leave(self, match: _Match) -> None:  # noqa: B027
        """Called when the match has ended."""


class _Network(_Player):
    def __init__(self, evaluator: Evaluator, **options: Any) -> None:
        self._evaluator = evaluator
        self._options = options

    def choose(self, matches: list[_Match]) -> list[_Answer]:
        """The first moves are searched with noise, so that the games differ."""
        moves: dict[_Match, str] = {}
        for noisy in (True, False):
            group = [match for match in matches if (match.moves <= match.points // 10) == noisy]
            result = gumbel_search(
                [match.game for match in group],
                self._evaluator,
                noise=int(noisy),
                numbers=[match.seed for match in group],
                leaves_per_game=max(1, 256 // max(1, len(group))),
                **self._options,
            )
            moves |= zip(group, result.moves, strict=True)
        return [(moves[match], "") for match in matches]


class _Search(_Player):
    def __init__(self, pool: Executor, playouts: int) -> None:
        self._pool = pool
        self._playouts = playouts

    def choose(self, matches: list[_Match]) -> list[_Answer]:
        def choose_one(match: _Match) -> _Answer:
            seed = (match.seed + match.moves) % 2**64
            return search(match.game, playouts=self._playouts, seed=seed).move, ""

        return list(self._pool.map(choose_one, matches))


class _Program(_Player):
    def __init__(
        self, pool: Executor, command: Sequence[StrPath], count: int, timeout: float
    ) -> None:
        self._pool = pool
        self.copies = [_core.GtpProgram(list(command), timeout) for _ in range(count)]
        self._idle = list(self.copies)  # Each starts when it is first asked for a move.
        self._playing: dict[_Match, _core.GtpProgram] = {}

    def has_room(self) -> bool:
        return bool(self._idle)

    def join(self, match: _Match) -> None:
        self._playing[match] = self._idle.pop()

    def leave(self, match: _Match) -> None:
        self._playing[match].leave_game()
        self._idle.append(self._playing.pop(match))

    def choose(self, matches: list[_Match]) -> list[_Answer]:
        def choose_one(match: _Match) -> _Answer:
            return self._playing[match].choose(match.game.record(), match.game.to_move, match.seed)

        return list(self._pool.map(choose_one, matches))


def _play(matches: list[_Match], players: Mapping[str, _Player]) -> None:
    """The players take turns, and each moves in all the games that wait for it."""
    queues: dict[frozenset[str], deque[_Match]] = {}
    for match in matches:
        queues.setdefault(frozenset(match.names), deque()).append(match)
    active: list[_Match] = []
    while active or any(queues.values()):
        for pair, queue in queues.items():
            while (
                queue
                and len(active) < _MAX_GAMES_AT_ONCE
                and all(players[name].has_room() for name in pair)
            ):
                active.append(match := queue.popleft())
                match.begin()
                for name in pair:
                    players[name].join(match)
        for name, player in players.items():
            waiting = [match for match in active if match.mover == name]
            for match, answer in zip(waiting, player.choose(waiting), strict=True):
                match.play(*answer)
                if match.record:
                    active.remove(match)
                    for each in match.names:
                        players[each].leave(match)


def _shut_down(pool: Executor, players: Mapping[str, _Player]) -> None:
    """Ends every program, even one that is thinking when an exception passes."""
    programs = [
        copy
        for player in players.values()
        if isinstance(player, _Program)
        for copy in player.copies
    ]
    for program in programs:
        program.cancel()
    pool.shutdown(cancel_futures=True)
    for program in programs:
        program.stop()
