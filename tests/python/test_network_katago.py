"""hoshi.Network beside KataGo's own answers, which depend on every input and every layer.

It needs `katago` on the PATH, and HOSHI_KATAGO_NETWORKS, a list of files in the form of PATH. The
first of them also plays the games.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import hoshi
import numpy as np
import pytest

NETWORKS = [Path(x) for x in os.environ.get("HOSHI_KATAGO_NETWORKS", "").split(os.pathsep) if x]
pytestmark = pytest.mark.skipif(
    not (NETWORKS and shutil.which("katago")), reason="needs KataGo and HOSHI_KATAGO_NETWORKS"
)

TOLERANCE = 1e-3
POSITIONS_PER_GAME = 50
# Of a larger file, only two positions of each game are compared.
MOST_BYTES_FOR_EVERY_POSITION = 20_000_000
LETTERS = "ABCDEFGHJKLMNOPQRST"
CONFIG = """
rules = chinese
numSearchThreads = 1
rootPolicyOptimism = 0
logAllGTPCommunication = false
logSearchInfo = false
"""

RULES = {
    "chinese": ("POSITIONAL", "AREA", "NONE", False, "N", True),
    "tromp-taylor": ("POSITIONAL", "AREA", "NONE", True, "0", False),
    "aga": ("SITUATIONAL", "AREA", "NONE", False, "N-1", True),
    "japanese": ("SIMPLE", "TERRITORY", "SEKI", False, "0", True),
}
RULE_KEYS = ("ko", "scoring", "tax", "suicide", "whiteHandicapBonus", "friendlyPassOk")
# Columns, rows, rules, komi and handicap.
GAMES = [
    (19, 19, "chinese", 7.5, 0),
    (19, 19, "japanese", 6.5, 0),
    (19, 19, "aga", 0.5, 4),
    (19, 19, "japanese", 0.5, 9),
    (13, 13, "chinese", 0, 3),
    (13, 13, "tromp-taylor", -4, 0),
    (9, 9, "japanese", 7, 0),
    (9, 9, "tromp-taylor", 7, 0),
    (19, 8, "japanese", 5.5, 0),
    (7, 12, "aga", 7.5, 0),
]


def vertex(action, columns, rows):
    row, column = divmod(action, columns)
    return "pass" if row == rows else f"{LETTERS[column]}{rows - row}"


def play_game(player, random, columns, rows, rules, komi, handicap):
    """The commands that set the game up, and each move with the position that it makes."""
    game = hoshi.GameBatch(size=f"{columns}x{rows}", rules=rules, komi=komi, handicap=handicap)
    setup = [
        f"rectangular_boardsize {columns} {rows}",
        "clear_board",
        "kata-set-rules " + json.dumps(dict(zip(RULE_KEYS, RULES[rules], strict=True))),
        f"komi {komi}",
    ]
    if handicap:
        stones = [vertex(point, columns, rows) for point in np.flatnonzero(game.boards())]
        setup.append("set_free_handicap " + " ".join(stones))

    moves = []
    passing = columns * rows
    for number in range(passing * 9 // 10):
        chances = player.evaluate(game).policy[0].astype(float)
        # Passes are rare, and none follows another closely enough to end the game.
        chances[passing] = 0.05 if number % 3 == 0 else 0
        action = random.choice(passing + 1, p=chances / chances.sum())
        command = f"play {'BW'[game.to_move[0]]} {vertex(action, columns, rows)}"
        game = game.play([action])
        moves.append((command, game))
    return setup, moves


@pytest.fixture(scope="module")
def games():
    player = hoshi.Network(NETWORKS[0])
    random = np.random.default_rng(1)
    return [play_game(player, random, *settings) for settings in GAMES]


def script(games, positions_per_game):
    """GTP commands, and the position at each kata-raw-nn among them."""
    commands, positions = [], []
    for setup, moves in games:
        commands += setup
        asked = np.linspace(len(moves) - 1, 0, positions_per_game, endpoint=False).round()
        for number, (command, position) in enumerate(moves):
            commands.append(command)
            if number in asked:
                commands.append("kata-raw-nn 0")
                positions.append(position)
    return commands, positions


def katago_answers(path, commands, folder):
    """For each kata-raw-nn, the numbers that follow each of its labels."""
    (folder / "gtp.cfg").write_text(CONFIG)
    line = ["katago", "gtp", "-config", "gtp.cfg", "-model", path.resolve()]
    text = "".join(command + "\n" for command in commands)
    done = subprocess.run(line, input=text, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for command, response in zip(commands, done.stdout.strip().split("\n\n"), strict=True):
        assert response.startswith("="), (command, response)
        if command.startswith("kata-raw-nn"):
            fields = {}
            for word in response.split()[1:]:
                if word[0].islower():
                    numbers = fields[word] = []
                else:
                    numbers.append(float(word))
            yield {label: np.array(numbers) for label, numbers in fields.items()}


def test_the_positions_have_ladders_kos_and_passes(games):
    _, positions = script(games, POSITIONS_PER_GAME)
    assert len(positions) == 500
    shown = np.sum([each.planes("katago")[0].any(axis=(1, 2)) for each in positions], axis=0)
    assert shown[6] >= 5
    assert min(shown[14:20]) >= 100
    assert sum(each.global_features()[0, :5].any() for each in positions) >= 20


@pytest.mark.parametrize("path", [*NETWORKS, None], ids=lambda x: x.name if x else "built-in")
def test_the_answers_are_katagos(games, path, root, tmp_path):
    network = hoshi.Network(path)
    path = path or root / "data/network.bin.gz"
    is_small = path.stat().st_size <= MOST_BYTES_FOR_EVERY_POSITION
    commands, positions = script(games, POSITIONS_PER_GAME if is_small else 2)
    errors = []
    for position, theirs in zip(positions, katago_answers(path, commands, tmp_path), strict=True):
        ours = network.evaluate(position)
        policy = np.concatenate([theirs["policy"], theirs["policyPass"]])
        differences = (
            ours.policy[0] - np.nan_to_num(policy),
            ours.black_win_rate - (1 + theirs["whiteLoss"] - theirs["whiteWin"]) / 2,
            ours.score + theirs["whiteLead"],
            ours.ownership.ravel() + theirs["whiteOwnership"],
        )
        errors.append([np.abs(difference).max() for difference in differences])
        assert max(errors[-1]) <= TOLERANCE, f"{errors[-1]} in {position.game(0).record()}"
    print("The largest errors of policy, win rate, score and ownership:", np.max(errors, axis=0))
