"""A small GTP engine with faults that can be switched on. It shares nothing with hoshi."""

import argparse
import os
import random
import re
import subprocess
import sys
import time
import zlib

LETTERS = "abcdefghjklmnopqrstuvwxyz"
OTHER = {"b": "w", "w": "b"}

FAULTS = [
    "no-ko",
    "ko-survives-pass",
    "snapback-is-ko",
    "any-capture-is-ko",
    "suicide-before-capture",
    "remembers-16",
    "remembers-100",
    "remembers-20-stones",
    "full-at-500",
    "stops-at-300",
    "looks-at-the-latest",
    "weak-hash",
    "colour-blind-hash",
    "forgets-setup",
    "pass-clears-history",
    "passes-not-recorded",
    "ignores-side-to-move",
    "checks-captures-only",
    "suicide-skips-superko",
    "checks-after-a-capture",
    "suicide-is-ko",
    "clear-keeps-history",
    "is-legal-skips-superko",
]

parser = argparse.ArgumentParser()
parser.add_argument("--ko", default="positional")
parser.add_argument("--suicide", default="forbidden")
parser.add_argument("--fault", choices=FAULTS)
parser.add_argument("--sizes", type=int, nargs="+", default=range(2, 26))
parser.add_argument("--without", nargs="+", default=[], help="commands that it lacks")
parser.add_argument("--lenient", action="store_true", help="play accepts any move")
parser.add_argument("--lenient-superko", action="store_true", help="play accepts a repetition")
parser.add_argument("--most-moves", type=int, help="play refuses any more, but is_legal does not")
parser.add_argument("--passive", action="store_true", help="genmove always passes")
parser.add_argument("--two-passes-end", action="store_true")
parser.add_argument("--chatty", action="store_true", help="logs on stdout, and CR LF")
parser.add_argument("--breakdown", choices=["hang", "crash", "flood", "answers-twice"])
parser.add_argument("--when", choices=["start", "superko", "small-board"], default="superko")
parser.add_argument("--pids", help="start two children, one a daemon, and list all three here")
options = parser.parse_args()
fault = options.fault


def break_down(moment):
    if not options.breakdown or options.when != moment:
        return
    if options.breakdown == "hang":
        time.sleep(600)
    if options.breakdown == "crash":
        sys.exit("assertion failed: <ko> & history")
    if options.breakdown == "answers-twice":
        sys.stdout.write("= 0\n\n")
    while options.breakdown == "flood":
        sys.stdout.write("thinking " * 10_000)


class RefusedError(Exception):
    pass


class Engine:
    """A board is a string of ".", "b" and "w", row by row from the top."""

    def __init__(self):
        self.random = random.Random(1)
        self.history = {}  # For each board: when it stood, who was to move, and if after a pass.
        self.resize(19)

    def resize(self, size):
        self.size = size
        self.sides = [
            [
                (y + dy) * size + x + dx
                for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
                if 0 <= x + dx < size and 0 <= y + dy < size
            ]
            for y in range(size)
            for x in range(size)
        ]
        self.do_clear_board()

    def set_up(self, stones, to_move):
        self.board = "".join(stones.get(point, ".") for point in range(self.size**2))
        self.ko = None
        self.passes = self.moves = self.time = 0
        self.has_captured = False
        if fault != "clear-keeps-history":
            self.history = {}
        if fault != "forgets-setup" or not stones:
            self.remember(to_move, False)

    def remember(self, to_move, passed):
        if fault != "full-at-500" or self.time < 500:
            self.history.setdefault(self.key(self.board), []).append((self.time, to_move, passed))
        self.time += 1

    def key(self, board):
        if fault == "weak-hash":
            return zlib.crc32(board.encode()) % 4099
        return board.replace("w", "b") if fault == "colour-blind-hash" else board

    def doomed(self, board, start):
        """The chain on a point if it has no liberty, or else nothing."""
        chain = [start]
        for point in chain:
            for side in self.sides[point]:
                if board[side] == ".":
                    return []
                if board[side] == board[start] and side not in chain:
                    chain.append(side)
        return chain

    def outcome(self, colour, point):
        """The board after a stone, the stones that it takes, and its own that are lost."""
        board = list(self.board)
        board[point] = colour
        enemies = [side for side in self.sides[point] if board[side] == OTHER[colour]]
        taken = {stone for enemy in enemies for stone in self.doomed(board, enemy)}
        lost = [] if taken and fault != "suicide-before-capture" else self.doomed(board, point)
        for stone in taken or lost:
            board[stone] = "."
        return "".join(board), taken, lost

    def repeats(self, colour, board):
        rule = "positional" if fault == "ignores-side-to-move" else options.ko
        memory = int(fault.split("-")[1]) if str(fault).startswith("remembers") else 9999
        matches = self.history.get(self.key(board), [])
        matches = [entry for entry in matches if entry[0] >= self.time - memory]
        return any(
            rule == "positional"
            or (rule == "situational" and to_move != colour)
            or (rule == "natural-situational" and to_move != colour and not passed)
            for _, to_move, passed in (matches[-1:] if fault == "looks-at-the-latest" else matches)
        )

    def allows(self, colour, point, superko=True):
        if point is None:
            return True
        if self.board[point] != ".":
            return False
        board, taken, lost = self.outcome(colour, point)
        if 0 < len(lost) < {"forbidden": 999, "multi-stone": 2, "any": 1}[options.suicide]:
            return False
        if self.ko == (colour, point) and fault != "no-ko":
            return False
        if not superko or (fault == "checks-captures-only" and not taken):
            return True
        if fault == "stops-at-300" and self.moves >= 300:
            return True
        if fault == "checks-after-a-capture" and not taken and not self.has_captured:
            return True
        if (fault == "suicide-skips-superko" and lost) or not self.repeats(colour, board):
            return True
        break_down("superko")
        return False

    def place(self, colour, point):
        self.moves += 1
        if point is None:
            self.passes += 1
            if fault != "ko-survives-pass":
                self.ko = None
            if fault == "pass-clears-history":
                self.history = {}
            if fault in ("passes-not-recorded", "remembers-20-stones"):
                return
        else:
            self.passes = 0
            walled_in = all(self.board[side] == OTHER[colour] for side in self.sides[point])
            self.board, taken, lost = self.outcome(colour, point)
            self.has_captured |= bool(taken)
            is_ko = (len(taken) == 1 or (taken and fault == "any-capture-is-ko")) and (
                walled_in or fault == "snapback-is-ko"
            )
            self.ko = (OTHER[colour], min(taken & set(self.sides[point]))) if is_ko else None
            if fault == "suicide-is-ko" and len(lost) == 1:
                self.ko = (OTHER[colour], point)
        self.remember(OTHER[colour], point is None)

    def point(self, vertex):
        if vertex.lower() == "pass":
            return None
        return (self.size - int(vertex[1:])) * self.size + LETTERS.index(vertex[0].lower())

    def is_over(self):
        return options.two_passes_end and self.passes >= 2

    def commands(self):
        names = [name[3:] for name in dir(self) if name.startswith("do_")]
        return [name for name in names if name not in options.without]

    def do_name(self):
        return 'Faulty <"&>'

    def do_version(self):
        return "1"

    def do_list_commands(self):
        return "\n".join(self.commands())

    def do_quit(self):
        sys.exit()

    def do_boardsize(self, size):
        if int(size) < 5:
            break_down("small-board")
        if int(size) not in options.sizes:
            raise RefusedError("unacceptable size")
        self.resize(int(size))

    def do_clear_board(self):
        self.set_up({}, "b")

    def do_set_free_handicap(self, *vertices):
        self.set_up({self.point(vertex): "b" for vertex in vertices}, "w")

    def do_loadsgf(self, path):
        with open(path) as file:
            record = file.read()
        self.resize(int(re.search(r"SZ\[(\d+)", record)[1]))
        stones = {
            (ord(row) - 97) * self.size + ord(column) - 97: colour.lower()
            for colour, values in re.findall(r"A([BW])((?:\s*\[\w\w\])+)", record)
            for column, row in re.findall(r"\w\w", values)
        }
        self.set_up(stones, "w" if "PL[W]" in record else "b")

    def do_is_legal(self, colour, vertex):
        superko = fault != "is-legal-skips-superko"
        allowed = self.allows(colour[0].lower(), self.point(vertex), superko)
        return "1" if allowed and not self.is_over() else "0"

    def do_play(self, colour, vertex):
        move = colour[0].lower(), self.point(vertex)
        is_allowed = options.lenient or self.allows(*move, superko=not options.lenient_superko)
        if self.is_over() or self.moves == options.most_moves or not is_allowed:
            raise RefusedError("illegal move")
        self.place(*move)

    def do_genmove(self, colour):
        colour = colour[0].lower()
        choices = [
            point
            for point, sides in enumerate(self.sides)
            if self.allows(colour, point) and any(self.board[side] != colour for side in sides)
        ]
        self.random.shuffle(choices)
        point = max(choices, key=lambda one: len(self.outcome(colour, one)[1]), default=None)
        point = None if options.passive else point
        self.place(colour, point)
        if point is None:
            return "pass"
        return f"{LETTERS[point % self.size]}{self.size - point // self.size}"


def start_children():
    children = [subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL)]
    children += [
        subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL, start_new_session=True)
    ]
    with open(options.pids, "a") as file:
        print(os.getpid(), *(child.pid for child in children), file=file)


def main():
    if options.pids:
        start_children()
    engine = Engine()
    known = engine.commands()
    break_down("start")
    for line in sys.stdin:
        name, *arguments = line.split()
        try:
            if name not in known:
                raise RefusedError("unknown command")
            response = f"= {getattr(engine, 'do_' + name)(*arguments) or ''}\n\n"
        except RefusedError as refusal:
            response = f"? {refusal}\n\n"
        if options.chatty:
            response = f"==== log ====\ngot {name}\n{response}".replace("\n", "\r\n")
        sys.stdout.write(response)
        sys.stdout.flush()


main()
