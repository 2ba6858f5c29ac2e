"""Writes model-labelled training positions: KataGo plays itself, and judges every position.

Each game is a line `game HANDICAP`, and then a line for each move with three fields between tabs:
the move that was played, pairs of a likely move and its probability, and Black's ownership of each
point before the move, from 100 to -100. Points are numbered in reading order on 19x19.
"""

import argparse
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

SIDE = 19
POINTS = SIDE * SIDE
MAX_MOVES = 300
HANDICAPS = (0, 0, 0, 2, 0, 4, 0, 0, 3, 6)
SETTINGS = (
    "rules=tromp-taylor,numSearchThreads=1,numEigenThreadsPerModel=1,maxVisits=1,"
    "logAllGTPCommunication=false,logSearchInfo=false,logToStderr=false,ponderingEnabled=false"
)


class KataGo:
    def __init__(self, program: str, network: Path) -> None:
        command = [program, "gtp", "-model", str(network), "-config", "/dev/null"]
        self._process = subprocess.Popen(
            [*command, "-override-config", SETTINGS],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def ask(self, command: str) -> list[str]:
        """The words of the answer to a GTP command."""
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        print(command, file=self._process.stdin, flush=True)
        words: list[str] = []
        while line := self._process.stdout.readline().split():
            words += line
        if words[:1] != ["="]:
            raise SystemExit(f"KataGo did not carry out '{command}': {' '.join(words)}")
        return words[1:]


def numbers_after(words: list[str], key: str, count: int) -> list[float]:
    first = words.index(key) + 1
    return [0 if word == "NAN" else float(word) for word in words[first : first + count]]


def play_game(katago: KataGo, number: int) -> Iterator[str]:
    chance = random.Random(number)
    handicap = HANDICAPS[number % len(HANDICAPS)]
    katago.ask("clear_board")
    katago.ask(f"komi {7.5 + 10 * handicap}")
    if handicap:
        katago.ask(f"fixed_handicap {handicap}")
    yield f"game {handicap}"
    for turn in range(MAX_MOVES):
        words = katago.ask(f"kata-raw-nn {chance.randrange(8)}")
        if numbers_after(words, "policyPass", 1)[0] > 0.5:
            return
        policy = numbers_after(words, "policy", POINTS)
        (point,) = chance.choices(range(POINTS), policy)
        likely = " ".join(f"{i} {share:.3f}" for i, share in enumerate(policy) if share >= 0.002)
        owners = (round(-100 * white) for white in numbers_after(words, "whiteOwnership", POINTS))
        yield f"{point}\t{likely}\t{' '.join(map(str, owners))}"
        color = "BW"[(turn + (handicap > 0)) % 2]
        katago.ask(f"play {color} {'ABCDEFGHJKLMNOPQRST'[point % SIDE]}{SIDE - point // SIDE}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path, help="a KataGo network")
    parser.add_argument("--katago", default="katago", help="the program")
    parser.add_argument("--games", type=int, default=150)
    arguments = parser.parse_args()
    katago = KataGo(arguments.katago, arguments.network)
    for number in range(arguments.games):
        print("\n".join(play_game(katago, number)), flush=True)


if __name__ == "__main__":
    main()
