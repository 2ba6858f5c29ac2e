"""Fails if a ctest log shows a skipped test whose reason is not expected: skips.py LOG"""

import platform
import re
import sys
from pathlib import Path

# What no installation can change: the processor, the user, and whether the corpus and KataGo's
# networks are at hand.
EXPECTED = (
    "this CPU cannot run ",
    "this user can write to any folder",
    "the test data is not in ",
    "needs KataGo",
    *(() if platform.machine() == "x86_64" else ("needs x86-64",)),
)
PYTEST_SKIP = r"^SKIPPED \[\d+\] (\S+): (.*)"
GTEST_SKIP = r"^(\S+): Skipped\n(.*)"


def unexpected_skips(log: str) -> list[str]:
    skips = re.findall(PYTEST_SKIP, log, re.M) + re.findall(GTEST_SKIP, log, re.M)
    return [f"{place}: {reason}" for place, reason in skips if not reason.startswith(EXPECTED)]


if __name__ == "__main__":
    found = unexpected_skips(Path(sys.argv[1]).read_text(errors="replace"))
    sys.exit("\n".join(["These tests were skipped, and must run:", *found]) if found else 0)
