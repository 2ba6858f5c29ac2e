"""The conformance test of a Go library, in this process."""

import json
import signal
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from typing import Any

from hoshi import _core

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
COLORS = {"b": "black", "w": "white"}

# The method of a board that answers each GTP command. All but the first are optional.
METHODS = {
    "play": "play",
    "list_stones": "stone",
    "captures": "prisoners",
    "undo": "undo",
    "komi": "score",
    "final_score": "score",
    "fixed_handicap": "place_handicap",
}


@dataclass(frozen=True)
class ConformanceFault:
    """One way in which a library is wrong, with a shrunk game that shows it."""

    check: str
    kind: str
    message: str
    cause: str | None
    history: int | None
    games: int
    moves: int
    reproduced: bool | None
    sgf: str
    gtp: str


@dataclass(frozen=True, repr=False)
class ConformanceReport:
    """The fields of `hoshi conform --json`. It prints as that command's report."""

    faults: list[ConformanceFault]
    ko: str | None
    suicide: str | None
    basic_ko: bool | None
    repetition_ends_game: bool | None
    also_fits: list[dict[str, str]]
    counting: str | None
    tax: str | None
    compensation: str | None
    button: bool | None
    placement: str | None
    checks: dict[str, int]
    untested: dict[str, str]
    sizes: list[str]
    longest_cycle: int
    longest_cycle_refused: int
    notes: list[str]
    text: str = field(compare=False)

    def __repr__(self) -> str:
        return self.text


class Hang(BaseException):
    """Raised inside a call that is out of time. It is no Exception, so a library lets it pass."""


@contextmanager
def alarm_clock() -> Iterator[Callable[[float], object]]:
    """Gives a function that sets the seconds until Hang is raised. Only the main thread has one."""
    if threading.current_thread() is not threading.main_thread():
        yield lambda seconds: None
        return

    def ring(*_: object) -> None:
        raise Hang

    earlier_timer = signal.setitimer(signal.ITIMER_REAL, 0)
    earlier_handler = signal.signal(signal.SIGALRM, ring)
    try:
        yield lambda seconds: signal.setitimer(signal.ITIMER_REAL, seconds)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier_handler or signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, *earlier_timer)


def point_of(vertex: str, size: int) -> tuple[int, int] | None:
    return None if vertex == "pass" else (size - int(vertex[1:]), COLUMNS.index(vertex[0]))


class LibraryEngine:
    """Answers GTP commands from a board class. A command returns its text, or None to refuse."""

    def __init__(
        self, board_class: Callable[[int], Any], set_alarm: Callable[[float], object]
    ) -> None:
        self.board_class = board_class
        self.set_alarm = set_alarm
        self.board: Any = None
        self.size = 0
        self.points_of_komi = 0.0

    def respond(self, line: str, timeout: float) -> tuple[str, str]:
        name, *arguments = line.split()
        try:
            try:
                self.set_alarm(timeout)
                text = getattr(self, f"do_{name}", lambda *_: None)(*arguments)
            finally:
                self.set_alarm(0)
        except Hang:
            call = self.spell(line, self.size)
            return "hang", f"it did not return from {call} within {timeout:g} s"
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = ascii(f"{place.filename}:{place.lineno}")
            return "crash", f"it raised {error!a} at {where} in {self.spell(line, self.size)}"
        return ("?", "False") if text is None else ("=", text)

    def spell(self, gtp: str, size: int) -> str:
        """The call behind a command, or the points of vertices."""
        match gtp.split():
            case ["boardsize", side]:
                return f"{self.do_name()}({side})"
            case ["play", color, vertex]:
                return f"play({COLORS[color[0].lower()]!r}, {point_of(vertex, size)})"
            case ["captures", color]:
                return f"prisoners({color!r})"
            case ["fixed_handicap", count]:
                return f"place_handicap({count})"
            case [name, *_] if name in METHODS and name != "komi":
                return f"{METHODS[name]}()"
            case [first, *_] as vertices if first[0] in COLUMNS:
                return ", ".join(str(point_of(vertex, size)) for vertex in vertices)
        return ""

    def vertex(self, row: int, column: int) -> str:
        return f"{COLUMNS[column]}{self.size - row}"

    def do_name(self) -> str:
        return str(getattr(self.board_class, "__name__", "library"))

    def do_list_commands(self) -> str:
        return "\n".join(name for name in METHODS if hasattr(self.board_class, METHODS[name]))

    def do_boardsize(self, size: str) -> str | None:
        try:
            self.board = self.board_class(int(size))
        except ValueError:
            return None
        self.size = int(size)
        return ""

    def do_clear_board(self) -> str:
        """It always follows `boardsize`, which has made a new board."""
        return ""

    def do_komi(self, points: str) -> str:
        self.points_of_komi = float(points)
        return ""

    def do_play(self, color: str, vertex: str) -> str | None:
        is_played = self.board.play(COLORS[color[0].lower()], point_of(vertex, self.size))
        if is_played is None:
            raise TypeError("play() must return True or False")
        return "" if is_played else None

    def do_undo(self) -> str | None:
        return None if self.board.undo() is False else ""

    def do_list_stones(self, color: str) -> str:
        points = (divmod(index, self.size) for index in range(self.size**2))
        return " ".join(
            self.vertex(*point) for point in points if self.board.stone(*point) == color
        )

    def do_captures(self, color: str) -> str:
        return str(int(self.board.prisoners(color)))

    def do_final_score(self) -> str:
        result = self.board.score(self.points_of_komi)
        if isinstance(result, str):
            return result
        return f"{'B' if result > 0 else 'W'}+{abs(float(result))}"

    def do_fixed_handicap(self, count: str) -> str | None:
        points = self.board.place_handicap(int(count))
        return None if points is None else " ".join(self.vertex(*point) for point in points)


def conform(
    board_class: Callable[[int], Any],
    *,
    check: str | Sequence[str] | None = None,
    rules: str | None = None,
    ko: str | None = None,
    suicide: str | None = None,
    no_basic_ko: bool = False,
    repetition_ends_game: bool = False,
    placement: str | None = None,
    size: int | None = None,
    seconds: float | None = None,
    games: int | None = None,
    timeout: float = 5,
    seed: int = 1,
) -> ConformanceReport:
    """Finds which rules a board class follows, and where it departs from them.

    `board_class(size)` gives an empty board, or raises ValueError. A colour is "black" or "white",
    and a point is (row, column) from the top left. Only the first method is required:

        play(color, point)     Plays a stone, or with None a pass. False if that is illegal.
        stone(row, column)     The colour there, or None.
        prisoners(color)       The stones that this colour has taken.
        undo()                 Takes back a move.
        score(komi)            Black's lead after two passes, or only the winner: "B+" or "W+".
        place_handicap(count)  Places the stones and returns their points, or else None.

    The keywords are the flags of `hoshi conform`. The timeout ends a call only on the main thread,
    and only while it runs Python code.
    """
    with alarm_clock() as set_alarm:
        engine = LibraryEngine(board_class, set_alarm)
        found, text = _core.conform(
            engine.respond,
            engine.spell,
            check=check if check is None or isinstance(check, str) else ",".join(check),
            rules=rules,
            ko=ko,
            suicide=suicide,
            no_basic_ko=no_basic_ko,
            repetition_ends_game=repetition_ends_game,
            placement=placement,
            size=size,
            seconds=seconds,
            games=games,
            timeout=timeout,
            seed=seed,
        )
    report = json.loads(found)
    report.update(text=text, faults=[ConformanceFault(**fault) for fault in report["faults"]])
    return ConformanceReport(**{one.name: report[one.name] for one in fields(ConformanceReport)})
