"""`hoshi playout` with --from, --sgf-dir and --svg."""

import json
import re
from xml.etree import ElementTree

import pytest

# After move 1 White may not retake at B4; after the pass, only a superko rule forbids it.
KO = "(;SZ[4]KM[2]AB[ca][bb]AW[ba][ab];B[aa];B[])"
UNIFORM = ["--policy", "uniform"]


def saved(hoshi, *arguments):
    report = hoshi.json("playout", "--sgf-dir", "out", *arguments)
    return report, [path.read_text() for path in sorted((hoshi.folder / "out").iterdir())]


def moves(sgf):
    return re.findall(r";([BW]\[\w*\])", sgf)


@pytest.fixture
def ko(tmp_path):
    (tmp_path / "ko.sgf").write_text(KO)
    return "ko.sgf"


@pytest.mark.parametrize("rules", ["chinese", "aga", "japanese", "dunhuang"])
def test_saved_games_are_legal_and_score_as_they_say(hoshi, rules):
    flags = [
        "--size",
        7,
        "--handicap",
        "0-3",
        "--games",
        60,
        "--rules",
        rules,
        "--ko",
        "situational",
    ]
    report, games = saved(hoshi, *flags)
    assert report["signature"] == hoshi.json("playout", *flags)["signature"]
    assert sum(len(moves(game)) for game in games) == round(60 * report["mean_moves"])
    assert hoshi.run("check", "out").returncode == 0
    scores = hoshi.run("score", "out", "--dead", "none", "--json").stdout.splitlines()
    for game, score in zip(games, scores, strict=True):
        assert "RE[Void]" in game or f"RE[{json.loads(score)['result']}]" in game


def test_saved_games_are_never_overwritten_by_others(hoshi):
    _, games = saved(hoshi, "--size", 5, "--games", 3)
    assert saved(hoshi, "--size", 5, "--games", 3, "--backend", "reference")[1] == games
    assert "other content" in hoshi.error("playout", "--size", 6, "--games", 3, "--sgf-dir", "out")


@pytest.mark.parametrize(
    ("move", "rule", "retakes"),
    [(1, "simple", False), (2, "simple", True), (2, "positional", False)],
)
@pytest.mark.parametrize("stream", [1, 3])
def test_from_keeps_the_ko_history(hoshi, ko, move, rule, retakes, stream):
    flags = ["--from", ko, "--move", move, "--ko", rule, "--games", 200, "--verify", "all"]
    report, games = saved(hoshi, *flags, "--stream", stream)
    assert (report["size"], report["verified"], report["by_handicap"][0]["komi"]) == ("4x4", 200, 2)
    assert all(moves(game)[:move] == moves(KO)[:move] for game in games)
    assert any(moves(game)[move] == "W[ba]" for game in games) == retakes


def test_from_an_empty_board_plays_the_usual_games(hoshi, tmp_path):
    (tmp_path / "two.sgf").write_text("(;SZ[5];B[aa])(;SZ[9]HA[2]AB[gc][cg])")
    usual = hoshi.json("playout", "--size", 9, "--handicap", 2, "--games", 500)
    resumed = hoshi.json("playout", "--from", "two.sgf", "--from-game", 2, "--games", 500, *UNIFORM)
    assert (resumed["signature"], resumed["mean_score"]) == (
        usual["signature"],
        usual["mean_score"],
    )


def test_from_counts_the_prisoners_of_the_record_across_an_edit(hoshi, tmp_path):
    # Black takes one stone, and ends with two eyes.
    (tmp_path / "end.sgf").write_text(
        "(;SZ[3]RU[Japanese]KM[0]AW[aa]AB[ba];B[ab];AB[ca][bb][cb][ac][bc])"
    )
    for backend in ("auto", "reference"):
        report = hoshi.json("playout", "--from", "end.sgf", "--games", 5, "--backend", backend)
        assert (report["mean_score"], report["mean_moves"]) == (3, 2)


def test_from_refuses_what_contradicts_the_record(hoshi, ko):
    assert "from 0 to 2" in hoshi.error("playout", "--from", ko, "--move", 3)
    assert "4x4" in hoshi.error("playout", "--from", ko, "--size", 9)
    assert "--handicap" in hoshi.error("playout", "--from", ko, "--handicap", 2)
    assert "no game 2" in hoshi.error("playout", "--from", ko, "--from-game", 2)
    assert "--from" in hoshi.error("playout", "--move", 1)


def test_the_svg_is_the_same_on_any_threads_and_spares_other_files(hoshi, ko, tmp_path):
    images = []
    for flags in (["--threads", 1], ["--threads", 3], ["--seed", 2]):
        hoshi.json("playout", "--from", ko, "--games", 300, "--svg", "own.svg", *flags)
        images.append((tmp_path / "own.svg").read_text())
    assert images[0] == images[1] != images[2]
    assert "Ownership in 300 tactical games" in "".join(
        ElementTree.fromstring(images[0]).itertext()
    )

    assert hoshi.run("playout", "--from", ko, "--games", 1, "--svg", ko).returncode == 2
    assert (tmp_path / ko).read_text() == KO
