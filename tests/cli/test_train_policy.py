"""The trainer of the tactical policy, on labels whose lesson is known."""

import re
import subprocess

import pytest


@pytest.fixture
def train(build, root):
    def run(labels, steps=1, start=root / "tools/train_policy/start.txt"):
        command = [build / "hoshi_train_policy", start, str(steps)]
        return subprocess.run(command, input=labels, capture_output=True, text=True, timeout=600)

    return run


def test_it_learns_that_a_chain_in_atari_is_lost_where_the_labels_say_so(train, root, tmp_path):
    """White's last move puts a black stone in atari, and the labels give White that corner."""
    moves = [19 * 2 + 2, 19 * 1 + 2, 19 * 16 + 16, 19 * 2 + 1, 19 * 16 + 2, 19 * 2 + 3]
    owners = [-100 if point // 19 < 7 and point % 19 < 7 else 0 for point in range(361)]
    game = ["game 0", *(f"move {point}" for point in moves), "owners " + " ".join(map(str, owners))]

    def escape_score(text):
        return int(re.search(r"^score escape: +\S+ +\S+ +(\S+)", text, re.M)[1])

    done = train("\n".join(game * 2) + "\n", steps=60)
    assert done.returncode == 0, done.stderr
    start = (root / "tools/train_policy/start.txt").read_text()
    assert escape_score(done.stdout) < escape_score(start)
    (tmp_path / "learned.txt").write_text(done.stdout)
    assert train("\n".join(game * 2), start=tmp_path / "learned.txt").returncode == 0


def test_it_names_a_line_that_it_cannot_read(train, tmp_path):
    done = train("game 0\nnonsense\n")
    assert (done.returncode, done.stdout) == (2, "")
    assert "line 2" in done.stderr
    (tmp_path / "old.txt").write_text("# Weights\nhoshi-tactical-policy 1\n")
    done = train("", start=tmp_path / "old.txt")
    assert (done.returncode, done.stdout) == (2, "")
    assert "line 2: version" in done.stderr
