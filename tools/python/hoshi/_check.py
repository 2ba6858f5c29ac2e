"""Finding the first illegal move of a record."""

from dataclasses import dataclass, field

from hoshi import _core
from hoshi._game import Game, record_of
from hoshi._record import Record


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """The first illegal move of a game, if it has one. A judgement is true if the game is legal."""

    verdict: str  # "legal", "occupied", "suicide", "ko" or "superko"
    move: int | None = None  # The number of the illegal move, from 1
    color: str | None = None
    point: str | None = None
    repeats: int | None = None  # The move after which the repeated board stood; 0 for the setup

    def __bool__(self) -> bool:
        return self.verdict == "legal"


@dataclass(frozen=True, kw_only=True)
class CheckReport(Judgement):
    """The fields of `hoshi check --json`."""

    moves: int
    rules: str
    ko: str
    suicide: str
    by_ko_rule: dict[str, Judgement] = field(hash=False)  # Empty without `explain`


def check(
    game: Game | Record,
    *,
    rules: str | None = None,
    ko: str | None = None,
    suicide: str | None = None,
    explain: bool = False,
) -> CheckReport:
    """Replays a game by its own rules, unless the keywords overrule them.

    With `explain`, the report also has the verdict under each of the four ko rules.
    """
    fields = _core.check(record_of(game), rules=rules, ko=ko, suicide=suicide, explain=explain)
    others = {rule: Judgement(**other) for rule, other in fields.pop("by_ko_rule", {}).items()}
    return CheckReport(by_ko_rule=others, **fields)
