"""Verifies games of mixed policies, sizes, rules, handicaps, starts and back ends, move by move.

It works in numbered batches, and appends each to a ledger. Run it again, after Ctrl-C too, and it
goes on with the next batch and adds up the whole ledger.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

LEDGER_VERSION = 1
RULE_SETS = "chinese tromp-taylor aga new-zealand ing japanese korean dunhuang".split()  # noqa: SIM905
KO_RULES = ["simple", "positional", "situational", "natural-situational"]
SUICIDE_RULES = ["forbidden", "multi-stone", "any"]
# The uniform games in one batch of each size. A tactical batch has a twentieth as many.
GAMES = {
    **{"1x1": 20, "2x2": 4000, "1x7": 4000, "3x2": 6000, "3x3": 10000, "4x4": 12000},
    **{"7x2": 6000, "5x5": 12000, "7x4": 6000, "7x7": 8000, "8x8": 4000, "9x9": 16000},
    **{"25x3": 1000, "6x17": 1000, "11x11": 1500, "13x13": 4000, "19x19": 3000, "25x25": 300},
}
SIZES = list(GAMES)


class Hoshi:
    def __init__(self, path: str) -> None:
        self.path = path
        listed = self.json("backends")["backends"]
        self.backends = [b["name"] for b in listed if b["available"] and b["name"] != "reference"]

    def json(self, *arguments: object):
        command = [self.path, *map(str, arguments), "--json"]
        done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
        if done.returncode not in (0, 1):  # 1 is a mismatch, which the report counts.
            sys.exit(f"exit code {done.returncode} from {' '.join(command)}")
        return json.loads(done.stdout)


def handicap_flags(size: str, choose: random.Random) -> list[str]:
    columns, rows = map(int, size.split("x"))
    placement = choose.choice(["gtp", "chinese", "free"]) if columns == rows >= 7 else "free"
    most = min(12, max(1, columns * rows // 3)) if placement == "free" else 4 if rows < 9 else 9
    return ["--placement", placement, "--handicap", f"0-{most}"]


def policy_flags(batch: int, only_stream: int | None) -> list[object]:
    """The batches of one round of the sizes have one stream, and the rounds take turns."""
    if only_stream is not None:
        return ["--stream", only_stream]
    turns: list[list[object]] = [["--stream", 3], ["--policy", "tactical"], ["--stream", 1]]
    return turns[batch // len(SIZES) % len(turns)]


def play_batch(hoshi: Hoshi, batch: int, policy: list[object], threads: list[str]) -> dict:
    """Batches take the sizes in turn."""
    choose = random.Random(batch)
    size = SIZES[batch % len(SIZES)]
    game = ["playout", *policy, "--seed", batch, "--size", size]
    game += ["--rules", choose.choice(RULE_SETS), "--ko", choose.choice(KO_RULES)]
    game += ["--suicide", choose.choice(SUICIDE_RULES)]
    start: list[object] = [*handicap_flags(size, choose)]
    games = GAMES[size] // (20 if "tactical" in policy else 1)

    with tempfile.TemporaryDirectory() as folder:
        if choose.random() < 0.2:  # From somewhere in the first half of a game.
            one = ["--first-game", games, "--games", 1, "--sgf-dir", folder]
            moves = int(hoshi.json(*game, *start, *one)["mean_moves"])
            start = [
                "--from",
                next(Path(folder).iterdir()),
                "--move",
                choose.randint(0, moves // 2),
            ]
        run = ["--verify", "all", "--games", games, "--backend", choose.choice(hoshi.backends)]
        report = hoshi.json(*game, *start, *run, *threads)
    kept = (
        "policy",
        "stream",
        "size",
        "rules",
        "ko",
        "suicide",
        "backend",
        "verified",
        "mismatches",
    )
    return {"version": LEDGER_VERSION, "batch": batch} | {name: report[name] for name in kept}


def read_ledger(path: Path) -> list[dict]:
    try:
        lines = path.read_text().splitlines() if path.exists() else []
        entries = [json.loads(line) for line in lines if line.strip()]
        if any(entry["version"] > LEDGER_VERSION for entry in entries):
            sys.exit(f"{path} is from a newer soak.py: use that one")
    except (ValueError, KeyError, TypeError):
        sys.exit(f"{path} is not a ledger of soak.py: mend it, or name another with --ledger")
    return entries


def print_totals(entries: list[dict]) -> int:
    games: Counter[tuple[str, str]] = Counter()
    for entry in entries:
        games[entry["size"], entry["policy"]] += entry["verified"]
        games["all", entry["policy"]] += entry["verified"]
    print(f"{'size':>6} {'uniform':>12} {'tactical':>12}")
    for size in [*SIZES, "all"]:
        print(f"{size:>6} {games[size, 'uniform']:12,} {games[size, 'tactical']:12,}")
    mismatches = sum(entry["mismatches"] for entry in entries)
    print(
        f"{sum(entry['verified'] for entry in entries):,} games verified, {mismatches} mismatches"
    )
    return 1 if mismatches else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hoshi", nargs="?", default="build/hoshi")
    parser.add_argument("--ledger", type=Path, default=Path("build/soak.jsonl"))
    parser.add_argument("--games", type=float, default=1e7, help="stop at this total [1e7]")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="or after this long")
    parser.add_argument("--stream", type=int, help="play only this one")
    parser.add_argument("--threads")
    arguments = parser.parse_args()

    hoshi = Hoshi(arguments.hoshi)
    threads = ["--threads", arguments.threads] if arguments.threads else []
    entries = read_ledger(arguments.ledger)
    end = time.monotonic() + 60 * arguments.minutes
    try:
        with arguments.ledger.open("a", buffering=1) as ledger:
            while sum(e["verified"] for e in entries) < arguments.games and time.monotonic() < end:
                batch = entries[-1]["batch"] + 1 if entries else 0
                entry = play_batch(hoshi, batch, policy_flags(batch, arguments.stream), threads)
                ledger.write(json.dumps(entry) + "\n")
                entries.append(entry)
    except KeyboardInterrupt:
        print("interrupted: the same command goes on", file=sys.stderr)
    return print_totals(entries)


if __name__ == "__main__":
    sys.exit(main())
