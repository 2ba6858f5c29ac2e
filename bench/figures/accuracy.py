"""How near playouts and the scorer come to answers that are known."""

import csv
import json
import re
import resource
import statistics
import subprocess
import sys
from pathlib import Path

from figures.build import Build, UnavailableError, corpus
from figures.page import duration, table
from figures.timing import Effort

POLICIES = ("uniform", "tactical")
HANDICAPS = (2, 4, 6)
# The recorded result, the territory marks and the comments.
ANSWERS = re.compile(
    rb"(?<![A-Za-z])(RE|TB|TW|C|REsult|TerritoryBlack|TerritoryWhite)\s*(\[(\\.|[^]\\])*\]\s*)+",
    re.S,
)


def _read_tsv(path: Path) -> list[list[str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


def _ownership_error(build: Build, effort: Effort, policy: str) -> float:
    positions = _read_tsv(corpus("ownership") / "b28.tsv")
    errors = []
    for name, move, *_, labels in positions[: effort.part(len(positions))]:
        flags = ["--from", corpus("records") / name, "--move", move, "--games", 64]
        flags += ["--rules", "chinese", "--ko", "simple", "--ownership", "--verify", "none"]
        owners = build.hoshi("playout", *flags, "--policy", policy, "--threads", 1)["ownership"]
        pairs = zip(owners, labels.split(), strict=True)
        errors.append(statistics.mean(abs(owner - int(label) / 100) for owner, label in pairs))
    return float(statistics.mean(errors))


def realism(build: Build, effort: Effort) -> str:
    flags = ["--handicap", "0-9", "--games", effort.part(20_000), "--threads", 1]
    reports = [build.hoshi("playout", *flags, "--policy", policy) for policy in POLICIES]
    rows = [
        [
            f"Median lead with {stones} handicap stones",
            *(f"{report['by_handicap'][stones]['median_lead']:g}" for report in reports),
        ]
        for stones in HANDICAPS
    ]
    try:
        errors = [f"{_ownership_error(build, effort, policy):.3f}" for policy in POLICIES]
        rows.append(["Mean error of a point's ownership", *errors])
    except UnavailableError as reason:
        print(f"Skipped the error of ownership: {reason}.", file=sys.stderr)
    return table(["", *map(str.title, POLICIES)], rows)


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _miss(build: Build, record: Path, recorded: float) -> float:
    """How many points `hoshi score` is off, without the record's own answers."""
    command = [str(build.program("hoshi")), "score", "-", "--json", "--threads", "1"]
    # The exit code only repeats what the JSON says: an illegal move, or no score.
    done = subprocess.run(command, input=ANSWERS.sub(b"", record.read_bytes()), capture_output=True)
    score = json.loads(done.stdout.splitlines()[0]).get("score")
    return float("inf") if score is None else float(abs(score - recorded))


def dead_stones(build: Build, effort: Effort) -> str:
    rows = []
    for label, part, prefix in (
        ("Japanese title matches", "professional", ""),
        ("Fox", "servers", "fox"),
        ("KGS", "servers", "kgs"),
        ("Tygem", "servers", "tygem"),
    ):
        folder = corpus(part)
        games = [row for row in _read_tsv(folder / "results.tsv") if row[0].startswith(prefix)]
        held_out = games[1::2]  # The others were used for tuning.
        held_out = held_out[: effort.part(len(held_out))]
        start = _children_cpu_seconds()
        misses = [_miss(build, folder / name, float(score)) for name, score, *_ in held_out]
        seconds = _children_cpu_seconds() - start
        exact, count = misses.count(0), len(misses)
        rows.append(
            [
                label,
                f"{exact} of {count} ({exact / count:.0%})",
                str(sum(miss <= 1 for miss in misses)),
                duration(seconds / count),
            ]
        )
    return table(["Games", "Exact", "Within a point", "Mean time"], rows)
