"""hoshi.conform, on a right library and on copies of it with one thing wrong or unusual."""

import re
import signal
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import hoshi
import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
sys.path.append(str(EXAMPLES))
from test_toy_board import Adapter  # noqa: E402

SIGNS = {"black": 1, "white": -1}


class Library(Adapter):
    """The example with every optional method, on a few boards."""

    sizes = (3, 5, 7, 9)

    def __init__(self, size):
        if size not in self.sizes:
            raise ValueError(size)
        super().__init__(size)
        self.handicap = 0

    def prisoners(self, color):
        gone = (old[p] for old, new in pairwise(self.board.history) for p in old.keys() - new)
        return list(gone).count(-SIGNS[color])

    def star_points(self, count):
        low, middle, high = 2, self.board.size // 2, self.board.size - 3
        points = [(high, low), (low, high), (low, low), (high, high)]
        points += [(middle, low), (middle, high), (low, middle), (high, middle)]
        return [*points[: count - 1], (middle, middle)] if count in (5, 7, 9) else points[:count]

    def place_handicap(self, count):
        self.handicap = count
        self.board.history = [dict.fromkeys(self.star_points(count), 1)]
        return self.star_points(count)

    def score(self, komi):
        return super().score(komi) - self.handicap


def conform(library, check, **options):
    return hoshi.conform(library, check=check, **{"games": 5, "timeout": 60, **options})


def kinds(report):
    return {fault.kind: fault for fault in report.faults}


def test_the_example_passes_under_pytest():
    command = [sys.executable, "-B", "-m", "pytest", "-p", "no:cacheprovider", "test_toy_board.py"]
    subprocess.run(command, cwd=EXAMPLES, check=True)
    for adapter in ("test_toy_board.py", "toy_board_gtp.js"):
        assert len((EXAMPLES / adapter).read_text().splitlines()) < 40


def test_a_right_library_is_accused_of_nothing_and_its_rules_are_inferred():
    report = conform(Library, None)
    assert (report.faults, report.untested, len(report.checks)) == ([], {}, 5)
    assert (report.ko, report.suicide, report.basic_ko) == ("positional", "forbidden", True)
    assert (report.counting, report.tax, report.compensation) == ("area", "none", "n")
    assert report.placement == "gtp"


def test_it_says_what_it_could_not_test():
    class Bare:
        __init__, play = Adapter.__init__, Adapter.play

    report = conform(Bare, None, size=5)
    assert (list(report.checks), report.faults) == (["ko"], [])
    assert set(report.untested) == {"captures", "undo", "scoring", "handicap"}
    with pytest.raises(hoshi.Error, match=r"no score\(\)"):
        conform(Bare, "scoring")


class TakesThreeChainsAtMost(Library):
    def play(self, color, point):
        before = self.board.stones
        if not super().play(color, point):
            return False
        gone = sorted(before.keys() - self.board.stones)
        if len({min(self.board.region(before, stone)[0]) for stone in gone}) == 4:
            self.board.stones[gone[0]] = before[gone[0]]
        return True


class LosesCountOfPrisoners(Library):
    def prisoners(self, color):
        return min(super().prisoners(color), len(self.board.history) // 8 + 1)


class UndoLeavesCapturesOff(Library):
    def undo(self):
        after = self.board.history.pop()
        self.board.history[-1] = {p: s for p, s in self.board.stones.items() if p in after}


class UndoKeepsTheHistory(Library):
    def undo(self):
        self.board.history.insert(0, self.board.history.pop())

    def prisoners(self, color):
        return 0


class UndoForgetsTheHistory(Library):
    def undo(self):
        history = self.board.history
        history.pop()
        history[:-1] = [Forgotten(stones) for stones in history[:-1]]


class Forgotten(dict):
    def __eq__(self, other):
        return False


class GivesDameToBlack(Library):
    def score(self, komi):
        size, stones = self.board.size, self.board.stones
        empty = {divmod(index, size) for index in range(size * size)} - stones.keys()
        return super().score(komi) + sum(len(self.board.region(stones, p)[1]) == 2 for p in empty)


class CountsOnlySinglePointEyes(Library):
    def score(self, komi):
        size, stones = self.board.size, self.board.stones
        empty = {divmod(index, size) for index in range(size * size)} - stones.keys()
        regions = [self.board.region(stones, point) for point in empty]
        return super().score(komi) - sum(sum(around) for points, around in regions if points[1:])


class Territory(Library):
    def score(self, komi):
        return self.board.area_lead() - sum(self.board.stones.values()) + self.taken() - komi

    def taken(self):
        return self.prisoners("black") - self.prisoners("white")


class SubtractsItsPrisoners(Territory):
    def taken(self):
        return -super().taken()


class CompensatesTwice(Library):
    def score(self, komi):
        return super().score(komi) - self.handicap


class SixStonesTopAndBottom(Library):
    def star_points(self, count):
        points = super().star_points(count)
        return [point[::-1] for point in points] if count == 6 else points


class ForgetsAHandicapStone(Library):
    def place_handicap(self, count):
        points = super().place_handicap(count)
        self.board.stones.popitem()
        return points


class DividesByZero(Library):
    def score(self, komi):
        return super().score(komi) / (self.prisoners("black") < 2)


@pytest.mark.parametrize(
    ("library", "check", "kind", "most_moves"),
    [
        (TakesThreeChainsAtMost, "captures", "wrong-board", 17),
        (LosesCountOfPrisoners, "captures", "wrong-prisoners", 9),
        (UndoLeavesCapturesOff, "undo", "wrong-board-after-undo", 6),
        (UndoKeepsTheHistory, "undo", "refuses-after-undo", 2),
        (UndoForgetsTheHistory, "undo", "accepts-after-undo", 9),
        (GivesDameToBlack, "scoring", "wrong-seki-score", 44),
        (CountsOnlySinglePointEyes, "scoring", "wrong-score", 30),
        (SubtractsItsPrisoners, "scoring", "wrong-score-with-prisoners", 50),
        (CompensatesTwice, "scoring", "wrong-handicap-score", 160),
        (DividesByZero, "scoring", "crash", 9),
        (SixStonesTopAndBottom, "handicap", "wrong-handicap-points", 0),
        (ForgetsAHandicapStone, "handicap", "wrong-handicap-board", 0),
    ],
)
def test_a_wrong_library_is_caught_with_a_short_game(library, check, kind, most_moves):
    report = conform(library, check)
    fault = kinds(report)[kind]
    assert fault.check == check
    assert len(hoshi.parse_sgf(fault.sgf)[0].moves) == fault.moves <= most_moves
    assert kind in repr(report)


def test_a_hang_is_found_and_shrunk_and_the_callers_alarm_is_kept():
    class HangsOnThreeWhiteStones(Library):
        sizes = (5,)

        def score(self, komi):
            while list(self.board.stones.values()).count(-1) == 3:
                pass
            return super().score(komi)

    handler = signal.getsignal(signal.SIGALRM)
    fault = kinds(conform(HangsOnThreeWhiteStones, "scoring", timeout=0.3))["hang"]
    assert "did not return from score()" in fault.message
    assert signal.getsignal(signal.SIGALRM) == handler


def test_messages_speak_of_the_adapters_methods_and_points():
    class NoKo:
        __init__ = Adapter.__init__

        def play(self, color, point):
            self.board.history = [self.board.stones]
            return Adapter.play(self, color, point)

    report = conform(NoKo, None, size=4)
    assert re.match(r"It accepted play\('\w+', \(\d, \d\)\)\.", kinds(report)["accepts-ko"].message)
    assert "NoKo(4); play('black', " in repr(report)
    assert report.untested["captures"].endswith("give it stone()")
    wrong_board = conform(TakesThreeChainsAtMost, "captures")
    assert re.search(r"stone on \(\d, \d\), where", wrong_board.faults[0].message)
    for text in (repr(report), repr(wrong_board)):
        assert not re.search(r"'play|list_stones|showboard|final_score|fixed_handicap", text)


def test_ctrl_c_passes_through():
    class Interrupted(Library):
        def undo(self):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        conform(Interrupted, "undo")


def test_territory_with_the_eyes_in_seki_is_a_fault_only_under_rules_that_leave_them_out():
    report = conform(Territory, "scoring")
    assert (report.counting, report.tax, report.compensation) == ("territory", "none", "none")
    assert report.faults == []
    assert set(kinds(conform(Territory, "scoring", rules="japanese"))) == {"wrong-seki-score"}


def test_a_library_that_names_only_the_winner_is_scored_too():
    class NamesTheWinner(Library):
        sizes = (5,)

        def score(self, komi):
            return "B+" if super().score(komi) > 0 else "W+"

    report = conform(NamesTheWinner, "scoring")
    assert (report.counting, report.faults) == ("area", [])


def test_handicap_stones_that_are_not_named_are_read_from_the_board():
    class Silent(Library):
        def place_handicap(self, count):
            super().place_handicap(count)
            return []

    report = conform(Silent, "handicap")
    assert (report.placement, report.faults) == ("gtp", [])


def test_the_third_stone_in_the_lower_right_is_a_placement():
    class Japanese(Library):
        def star_points(self, count):
            corners = super().star_points(4)
            return [*corners[:2], corners[3]] if count == 3 else super().star_points(count)

    report = conform(Japanese, "handicap")
    assert (report.placement, report.faults) == ("japanese", [])
    assert set(kinds(conform(Japanese, "handicap", placement="gtp"))) == {"wrong-handicap-points"}


class SuperkoAlone(Library):
    """Natural situational superko: a player may not recreate a board that they made by a stone."""

    def __init__(self, size):
        super().__init__(size)
        self.made = {"black": [], "white": [{}]}

    def after(self, color, point):
        """The next board, whatever it repeats."""
        self.board.history = [self.board.stones]
        return self.board.stones if super().play(color, point) else None

    def play(self, color, point):
        before, stones = self.board.stones, self.after(color, point)
        if point is None:
            return True
        if stones is None or stones in self.made[color]:
            self.board.history = [before]
            return False
        self.made[color].append(stones)
        return True

    def place_handicap(self, count):
        return None


def test_superko_without_basic_ko_is_a_rule_and_no_fault():
    report = conform(SuperkoAlone, "ko", games=60)
    assert (report.ko, report.basic_ko, report.faults) == ("natural-situational", False, [])


class EndsAtARepetition(SuperkoAlone):
    """As Pgx and OpenSpiel: basic ko, and the game ends at a repeated board or a move limit."""

    def __init__(self, size):
        super().__init__(size)
        self.boards = [{}]
        self.is_over = False

    def repeats(self, stones):
        return stones in self.boards

    def play(self, color, point):
        stones = None if self.is_over else self.after(color, point)
        if stones is None or (point and [stones] == self.boards[-2:-1]):
            self.board.history = [self.boards[-1]]
            return False
        self.is_over = bool(point and self.repeats(stones))
        self.is_over |= len(self.boards) == 2 * self.board.size**2
        self.boards.append(stones)
        return True


def test_a_repetition_that_ends_the_game_is_a_rule_and_so_is_a_move_limit():
    report = conform(EndsAtARepetition, "ko", games=200)
    assert (report.ko, report.repetition_ends_game, report.faults) == ("positional", True, [])
    assert "18 on 3x3" in " ".join(report.notes)
    assert "accepts-repetition" in kinds(conform(EndsAtARepetition, "ko", rules="chinese"))
    assert "refuses-repetition" in kinds(conform(Library, "ko", repetition_ends_game=True))


def test_a_game_that_ends_without_a_repetition_is_a_fault():
    class ColourBlind(EndsAtARepetition):
        def repeats(self, stones):
            return any(stones.keys() == earlier.keys() for earlier in self.boards)

    assert "ends-game-early" in kinds(conform(ColourBlind, "ko", games=200))
