"""The trainer of the tactical policy, on labels whose lesson is known."""

import re
import subprocess


def train(build, labels):
    command = [build / "hoshi_train_policy", "1"]
    return subprocess.run(command, input=labels, capture_output=True, text=True, timeout=600)


def test_it_learns_to_answer_where_the_labels_do(build):
    """Stones go down in pairs, and the second of a pair is always beside the first."""
    firsts = [19 * row + column for row in range(1, 19, 3) for column in range(1, 17, 4)]
    owners = " ".join(["0"] * 361)
    moves = [point for first in firsts for point in (first, first + 1)][:42]
    game = ["game 0", *(f"{point}\t{point} 1\t{owners}" for point in moves)]
    done = train(build, "\n".join(game * 2) + "\n")
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("hoshi-tactical-policy 1\n")
    scores = dict(re.findall(r"^shape (\S+) (-?\d+)$", done.stdout, re.M))
    beside, diagonal = int(scores[".O./.*./..."]), int(scores["O../.*./..."])
    assert beside > diagonal + 8


def test_it_names_a_line_that_it_cannot_read(build):
    done = train(build, "game 0\nnonsense\n")
    assert (done.returncode, done.stdout) == (2, "")
    assert "line 2" in done.stderr
