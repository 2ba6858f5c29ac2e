"""Game records, and SGF."""

from dataclasses import dataclass, field
from typing import Any, cast

from hoshi import _core
from hoshi._arguments import StrPath, check_pickle_version

PICKLE_VERSION = 1

# A colour and a vertex, such as ("black", "Q16").
Stones = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Edit:
    """A change to the position between two moves of a record. It captures nothing."""

    after_moves: int
    cleared: tuple[str, ...] = ()
    added: Stones = ()
    to_move: str | None = None


@dataclass(frozen=True, kw_only=True)
class Record:
    """The main line of a game, legal or not. Anyone can fill one in; it is checked when used.

    `setup`, `moves` and `territory` hold pairs such as ("black", "Q16") or ("white", "pass"), and
    `to_move` is the player after the setup. `players` and `ranks` are Black's and White's. `rules`
    and `komi` are None where the record names none; `ko`, `suicide` and `compensation` ("none",
    "n", "n-1" or "n-from-1") and `tax` ("none", "seki" or "all") are None where the rule set's
    hold. `warnings` says what a reader had to assume. A game with a `server` is counted as its
    board stands.
    """

    size: int | str = 19
    rules: str | None = None
    ko: str | None = None
    suicide: str | None = None
    compensation: str | None = None
    tax: str | None = None
    button: bool = False
    katago: bool = False  # Whether the game ends and is counted as in KataGo
    friendly_pass: bool = False  # KataGo's friendlyPassOk
    komi: float | None = None
    handicap: int = 0
    setup: Stones = ()
    to_move: str = "black"
    moves: Stones = ()
    edits: tuple[Edit, ...] = ()
    passes_for_ko: tuple[int, ...] = ()  # Indices into `moves`, in KataGo's cleanup phases
    territory: Stones = ()
    result: str = ""
    players: tuple[str, str] = ("", "")
    ranks: tuple[str, str] = ("", "")
    server: str = ""
    comment: str = ""
    warnings: tuple[str, ...] = field(default=(), compare=False)

    def to_sgf(self) -> str:
        """The record as FF[4]. Save it in UTF-8."""
        return _core.to_sgf(self)

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return PICKLE_VERSION, vars(self)

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        version, fields = state
        check_pickle_version(version, PICKLE_VERSION)
        vars(self).update(vars(Record()), **fields)


def load_sgf(path: StrPath, game: int = 1, *, charset: str | None = None) -> Record:
    """One game of a file or an archive, counted from 1. `charset` overrules the file's CA."""
    return cast(Record, _core.load_sgf(path, game=game, charset=charset))


def parse_sgf(sgf: str | bytes, *, charset: str | None = None) -> list[Record]:
    """Every game in the bytes of an SGF file, or in text that is already decoded."""
    # The byte order mark overrules whichever charset the text names.
    data = sgf.removeprefix("\ufeff").encode("utf-8-sig") if isinstance(sgf, str) else sgf
    return list(_core.parse_sgf(bytes(memoryview(data)), charset or ""))
