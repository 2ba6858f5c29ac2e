"""`hoshi handicap`."""

import csv

import pytest


def cell(advice):
    return str(advice["stones"]) if advice["kind"] == "stones" else advice["kind"]


def test_every_cell_of_the_tables(hoshi, cases):
    with (cases / "handicap-tables.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    for row in rows:
        advice = hoshi.json("handicap", row["weaker"], row["stronger"])
        assert (cell(advice), advice["extrapolated"]) == (row["handicap"], False), row


@pytest.mark.parametrize(
    ("weaker", "stronger", "expected"),
    [
        ("20k", "18k", "even"),
        ("5k", "5k", "even"),
        ("25k", "15k", "6"),
        ("21k", "10k", "9"),
        ("21k", "9k", "too-wide"),
        ("16k", "5k", "too-wide"),
        ("1k", "7d", "7"),
        ("30k", "27k", "even"),
        ("28k", "18k", "4"),
    ],
)
def test_pairs_beyond_the_tables_are_extrapolated(hoshi, weaker, stronger, expected):
    advice = hoshi.json("handicap", weaker, stronger)
    assert (cell(advice), advice["extrapolated"]) == (expected, True)
    assert "extrapolated" in hoshi.run("handicap", weaker, stronger).stdout


def test_novices_dans_and_wide_gaps(hoshi):
    assert cell(hoshi.json("handicap", "25k", "16k", "--novice")) == "3"
    assert cell(hoshi.json("handicap", "25k", "22k", "--novice")) == "even"
    assert cell(hoshi.json("handicap", "15k", "9k", "--novice")) == "5"
    assert cell(hoshi.json("handicap", "1d", "7d")) == "even"
    assert "promotion" in hoshi.run("handicap", "2k", "2d").stdout
    wide = hoshi.json("handicap", "20k", "1k")
    assert (wide["kind"], wide["stones"]) == ("too-wide", 9)


@pytest.mark.parametrize(
    "words",
    [
        ["3d", "2k"],
        ["2K", "3D"],
        ["2 kyu", "3 Dan"],
        ["2", "kyu", "3", "dan"],
        ["2nd", "kyu", "3rd-dan"],
        ["2級", "3段"],
        ["二级", "３段"],
        ["2급", "3단"],
        ["2k?", "3d*"],
    ],
)
def test_ranks_as_people_type_them(hoshi, words):
    advice = hoshi.json("handicap", *words)
    assert (advice["black"], advice["white"], advice["stones"]) == ("2k", "3d", 4)


def test_numerals(hoshi):
    advice = hoshi.json("handicap", "初段", "二十三级")
    assert (advice["black"], advice["white"]) == ("23k", "1d")


@pytest.mark.parametrize("rank", ["0k", "31k", "10d", "15", "k", "1p", "1.5k", "150k"])
def test_bad_ranks(hoshi, rank):
    assert "30k to 1k or 1d to 9d" in hoshi.error("handicap", rank, "1k")


@pytest.mark.parametrize(
    ("stronger", "rules", "komi", "needs"),
    [
        ("4k", "chinese", 7.5, 185),
        ("3k", "chinese", 0, 181),
        ("1d", "chinese", 0, 183),
        ("1d", "aga", 0.5, 183),
        ("4k", "new-zealand", 7, 185),
        ("1k", "ing", 0, 183),
        ("4k", "japanese", 6.5, 7),
        ("3k", "japanese", 0.5, 1),
    ],
)
def test_what_black_needs(hoshi, stronger, rules, komi, needs):
    advice = hoshi.json("handicap", "4k", stronger, "--rules", rules)
    assert (advice["komi"], advice["black_needs"]) == (komi, needs)


def test_placements(hoshi):
    def points(*flags):
        return set(hoshi.json("handicap", "4k", "1k", *flags)["points"])

    assert points() == {"D4", "Q16", "D16"}
    assert points("--placement", "chinese") == {"D4", "Q16", "K10"}
    assert points("--placement", "free") == set()
    assert points("--stones", "A1,B2,C3") == {"A1", "B2", "C3"}
    assert "name 3 points" in hoshi.error("handicap", "4k", "1k", "--stones", "A1,B2")


def test_the_sgf_replaces_only_an_unplayed_one(hoshi, tmp_path):
    path = tmp_path / "game.sgf"
    hoshi.json("handicap", "15k", "9k", "--sgf", path)
    hoshi.json("handicap", "4k", "2k", "--sgf", path)
    assert "RU[Chinese]KM[0]HA[2]BR[4k]WR[2k]AB[pd][dp]PL[W])" in path.read_text()

    played = path.read_text().replace(")", ";W[dd])")
    path.write_text(played)
    assert "other content" in hoshi.error("handicap", "4k", "2k", "--sgf", path)
    assert path.read_text() == played
    assert "No space" in hoshi.error("handicap", "4k", "2k", "--sgf", "/dev/full")
