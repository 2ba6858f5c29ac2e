"""hoshi score."""

import csv
import json
from xml.etree import ElementTree

import pytest

SVG = "{http://www.w3.org/2000/svg}"

# White's stone on A3 is dead.
GAME = ["..xo...", "..xo...", "w.xo...", "..xo...", "..xo..."]


def cells(rows, symbols):
    return [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell in symbols]


def sgf(rows, more=""):
    """A record of a board where x and o are living stones, and b and w dead ones."""

    def points(name, symbols):
        values = "".join(f"[{chr(97 + x)}{chr(97 + y)}]" for x, y in cells(rows, symbols))
        return name + values if values else ""

    setup = points("AB", "xb") + points("AW", "ow") + points("TB", "w") + points("TW", "b")
    return f"(;SZ[{len(rows[0])}:{len(rows)}]{setup}{more})"


def table(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def score_all(hoshi, records, *flags):
    done = hoshi.run("score", "-", "--json", *flags, input="".join(records))
    assert done.returncode == 0, done.stdout + done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game.sgf").write_text(sgf(GAME, "RU[Japanese]KM[0.5]"))
    return "game.sgf"


def test_every_case(hoshi, cases):
    rows = table(cases / "scores.tsv")
    assert rows
    for row in rows:
        for dead in ("none", "auto"):
            file = cases / row["file"]
            report = hoshi.json("score", file, "--rules", row["rules"], "--dead", dead)
            assert report["result"] == row["result"], (row, dead)


def test_final_scores(hoshi, shared):
    rows = table(shared / "corpus/territory/final_scores.tsv")
    assert rows
    for row in rows:
        flags = ["--dead", "marked", "--komi", row["komi"]]
        flags += ["--rules", "japanese" if row["scoring"] == "territory" else "chinese"]
        flags += ["--count-false-eyes"] * int(row["score_false_eyes"])
        [report] = score_all(hoshi, [sgf(row["board"].split("/"))], *flags)
        for color in ("black", "white"):
            earlier_captures = int(row[f"captures_by_{color}"])
            assert report["points"][color] + earlier_captures == float(row[color]), row


@pytest.mark.parametrize("dead", ["auto", "marked", "a3"])
def test_dead_stones(hoshi, game, dead):
    report = hoshi.json("score", game, "--dead", dead)
    assert (report["file"], report["game"], report["rules"]) == (game, 1, "japanese")
    assert (report["result"], report["score"], report["dead"]) == ("W+4.5", -4.5, ["A3"])
    assert report["ownership"] == ["BBBWWWW"] * 5


def test_no_stone_is_dead_under_tromp_taylor(hoshi, game):
    report = hoshi.json("score", game, "--rules", "tromp-taylor")
    assert (report["result"], report["dead"]) == ("W+16.5", [])


def test_a_listed_stone_stands_for_its_chain(hoshi, game):
    assert hoshi.json("score", game, "--dead", "C1")["dead"] == ["C5", "C4", "C3", "C2", "C1"]


def test_text_has_the_board_and_the_reason(hoshi, game):
    text = hoshi.run("score", game, "--rules", "chinese", "--side", "white").stdout
    assert text.startswith("game.sgf: W+5.5; chinese rules, komi 0.5\n")
    assert " 3 o + X O - - - 3\n" in text
    assert "20 + ¼ = 20¼" in text


def test_dunhuang_flags(hoshi, game):
    flags = ["score", game, "--rules", "dunhuang", "--komi", "0"]
    assert [hoshi.json(*flags)[field] for field in ("result", "chips")] == ["W+4", 4]
    assert hoshi.json(*flags, "--unclaimed")["chips"] == 0
    assert hoshi.json(*flags, "--win-only")["chips"] == 0
    assert "--rules dunhuang" in hoshi.error("score", game, "--courtesy")


def test_a_cycle_is_no_result_only_where_the_rules_say(hoshi, cases):
    file = cases / "triple-ko.sgf"
    assert hoshi.json("score", file, "--rules", "japanese")["result"] == "Void"
    assert hoshi.json("score", file, "--rules", "dunhuang")["result"] != "Void"
    done = hoshi.run("score", file, "--rules", "chinese")
    assert done.returncode == 1
    assert "is illegal under these rules: superko" in done.stdout


def test_an_impossible_game_is_not_counted(hoshi, tmp_path):
    (tmp_path / "twice.sgf").write_text("(;SZ[5];B[aa];W[aa])")
    assert "move 2 (W A5) is illegal under any rules: occupied" in hoshi.error("score", "twice.sgf")


def test_a_resigned_game_is_flagged(hoshi):
    [report] = score_all(hoshi, ["(;SZ[19]RE[W+R];B[pd];W[dd];B[pp];W[dp])"])
    assert any("without a count" in warning for warning in report["warnings"])


@pytest.mark.parametrize(
    ("dead", "words"),
    [("all", "auto, marked, none"), ("B3", "no stone on B3"), ("T19", "T19"), ("I3", "I3")],
)
def test_bad_dead_stones(hoshi, game, dead, words):
    assert words in hoshi.error("score", game, "--dead", dead)


def test_svg(hoshi, game, tmp_path):
    for dead in ("auto", "marked"):  # The second picture replaces the first.
        assert hoshi.run("score", game, "--dead", dead, "--svg", "board.svg").returncode == 0
        groups = {g.get("id"): g for g in ElementTree.parse(tmp_path / "board.svg").iter(SVG + "g")}
        assert [len(groups[name]) for name in ("black-territory", "white-territory")] == [10, 15]
        assert [stone.get("class") for stone in groups["white-stones"]].count("dead") == 1
        assert len(groups["ownership"]) == 35


def test_svg_harms_no_other_file(hoshi, game, tmp_path):
    before = (tmp_path / game).read_text()
    assert game in hoshi.error("score", game, "--svg", game)
    assert (tmp_path / game).read_text() == before
    assert "cannot write" in hoshi.error("score", game, "--svg", "missing/board.svg")
    assert "one game" in hoshi.error("score", game, game, "--svg", "board.svg")
    assert "one game" in hoshi.error("score", ".", "--svg", "board.svg")
