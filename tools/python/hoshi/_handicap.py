"""The handicap and komi for two ranks."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from hoshi import _core
from hoshi._record import Record


@dataclass(frozen=True)
class HandicapAdvice:
    """The fields of `hoshi handicap --json`, and the game that its `--sgf` writes."""

    kind: str  # "even", "no-komi", "stones" or "too-wide"
    stones: int
    komi: float
    black: str  # The weaker rank
    white: str
    points: tuple[str, ...]  # Empty where Black places the stones freely
    rules: str
    compensation: int  # What White gets for the stones, beside the komi
    black_needs: int  # The least area that wins, or under other counting the least lead
    extrapolated: bool  # Whether the tables omit this pair of ranks
    notes: tuple[str, ...]
    record: Record = field(repr=False)


def handicap(
    first: str,
    second: str,
    /,
    *,
    novice: bool = False,
    rules: str | None = None,
    komi: float | None = None,
    placement: str | None = None,
    stones: str | Iterable[str] | None = None,
) -> HandicapAdvice:
    """Advises the game on 19x19 for two ranks in either order, such as "15k" and "9k".

    With `novice`, a player of 25k to 21k gets a flat three stones in place of the table's handicap.
    """
    fields = _core.handicap(
        first, second, novice=novice, rules=rules, komi=komi, placement=placement, stones=stones
    )
    return HandicapAdvice(**fields)
