"""Writes model-labelled training positions: one KataGo network plays itself, and another judges.

Each game is a line `game HANDICAP`, and then a line `move POINT` for each move. After some moves
comes a line `owners` with Black's ownership of each point, from 100 to -100. Points are numbered
in reading order on 19x19.
"""

import argparse
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

SIDE = 19
POINTS = SIDE * SIDE
JUDGED_MOVES = range(40, 260, 7)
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


def play_game(player: KataGo, judge: KataGo, number: int) -> Iterator[str]:
    def tell_both(command: str) -> None:
        player.ask(command)
        judge.ask(command)

    chance = random.Random(number)
    handicap = HANDICAPS[number % len(HANDICAPS)]
    tell_both("clear_board")
    tell_both(f"komi {7.5 + 10 * handicap}")
    if handicap:
        tell_both(f"fixed_handicap {handicap}")
    yield f"game {handicap}"
    for turn in range(JUDGED_MOVES[-1]):
        words = player.ask(f"kata-raw-nn {chance.randrange(8)}")
        if numbers_after(words, "policyPass", 1)[0] > 0.5:
            return
        (point,) = chance.choices(range(POINTS), numbers_after(words, "policy", POINTS))
        color = "BW"[(turn + (handicap > 0)) % 2]
        tell_both(f"play {color} {'ABCDEFGHJKLMNOPQRST'[point % SIDE]}{SIDE - point // SIDE}")
        yield f"move {point}"
        if turn + 1 in JUDGED_MOVES:
            words = judge.ask(f"kata-raw-nn {chance.randrange(8)}")
            whites = numbers_after(words, "whiteOwnership", POINTS)
            yield "owners " + " ".join(str(round(-100 * white)) for white in whites)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player", type=Path, help="the KataGo network that plays")
    parser.add_argument("judge", type=Path, help="the KataGo network that judges")
    parser.add_argument("--katago", default="katago", help="the program")
    parser.add_argument("--games", type=int, default=80)
    arguments = parser.parse_args()
    player = KataGo(arguments.katago, arguments.player)
    judge = KataGo(arguments.katago, arguments.judge)
    for number in range(arguments.games):
        print("\n".join(play_game(player, judge, number)), flush=True)


if __name__ == "__main__":
    main()
