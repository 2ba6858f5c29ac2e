"""Interleaved rounds, and their medians."""

import random
import statistics
from collections.abc import Callable, Mapping
from dataclasses import dataclass

# Does some work, and returns how many items that makes a second.
Contender = Callable[[], float]

BACKEND_NAMES = {
    "avx512": "AVX-512",
    "avx2": "AVX2",
    "sse4.2": "SSE4.2",
    "neon": "NEON",
    "scalar": "scalar",
}


@dataclass(frozen=True)
class Effort:
    rounds: int
    seconds: float  # Of one contender in one round.
    share: float  # Of the input, where its size is fixed.

    def part(self, count: int) -> int:
        return max(1, round(count * self.share))


FULL = Effort(rounds=11, seconds=0.25, share=1)
QUICK = Effort(rounds=1, seconds=0.002, share=0.005)


class Race:
    """Runs each contender once a round, in a new order, so that all meet the same drift."""

    def __init__(self, contenders: Mapping[str, Contender], rounds: int) -> None:
        self._rates: dict[str, list[float]] = {name: [] for name in contenders}
        order = random.Random(1)
        for _ in range(rounds):
            for name in order.sample(list(contenders), len(contenders)):
                self._rates[name].append(contenders[name]())

    def rate(self, name: str) -> float:
        return statistics.median(self._rates[name])

    def ratio(self, name: str, baseline: str) -> float:
        """The median of the rounds' own ratios."""
        pairs = zip(self._rates[name], self._rates[baseline], strict=True)
        return statistics.median(rate / other for rate, other in pairs)


def calibrated(rate_of: Callable[[int], float], seconds: float) -> Contender:
    """Finds how many items take about this long. `rate_of` does a given number of them."""
    count = 16
    while count < (rate := rate_of(count)) * seconds / 8:
        count *= 4
    count = max(1, round(rate * seconds))
    return lambda: rate_of(count)
