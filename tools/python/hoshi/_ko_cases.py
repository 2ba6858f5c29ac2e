"""Test cases for ko, superko and suicide."""

from collections.abc import Sequence
from dataclasses import dataclass

from hoshi import _core
from hoshi._record import Record


@dataclass(frozen=True)
class KoCase:
    """A short game from the empty board, alternating from Black, whose last move is in question.

    `verdict` is "legal", "suicide", "ko" or "superko". Every earlier move is legal.
    """

    record: Record
    kind: str
    cycle_length: int
    verdict: str

    def __str__(self) -> str:
        """A name for a test, as in `pytest.mark.parametrize("case", cases, ids=str)`."""
        return f"{self.kind}-on-{self.record.size}-in-{len(self.record.moves)}-moves"


def ko_cases(
    count: int = 100,
    *,
    size: int | str | Sequence[int | str] | None = None,
    rules: str = "chinese",
    ko: str | None = None,
    suicide: str | None = None,
    kind: str | Sequence[str] | None = None,
    min_cycle: int = 0,
    seed: int = 1,
    threads: int | None = None,
) -> list[KoCase]:
    """Of the `count` cases that `hoshi ko generate` finds, those that these rules can judge."""

    def joined(names: object) -> object:
        return ",".join(map(str, names)) if isinstance(names, list | tuple | range) else names

    found = _core.ko_cases(
        count=count,
        size=joined(size),
        rules=rules,
        ko=ko,
        suicide=suicide,
        kind=joined(kind),
        min_cycle=min_cycle,
        seed=seed,
        threads=threads,
    )
    return [KoCase(*fields) for fields in found]
