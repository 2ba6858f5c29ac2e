"""`score --dead auto` on finished games whose results or owners are known."""

import csv
import json
import re
from pathlib import Path

import pytest

# Their recorded counts leave plainly dead stones on the board: see docs/figures.md.
MISCOUNTED = {
    "clamshell/2019-04-30-1.sgf": {"S15", "R13", "S12", "Q11", "R11", "F6"},
    "fuego/Fuego-masaician.sgf": {"B15"},
}
# Its labels spare two chains that are caught in a snapback.
SNAPBACKS = {"game_beta_17150": {"A8", "B8", "A7", "B7", "F2", "G2", "H2", "G1", "H1"}}

ROOT = Path(__file__).resolve().parents[2]
NETWORK = ROOT / "data/network.bin.gz"
COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


def table(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def margin(result):
    return float(result[2:]) * (1 if result[0] == "B" else -1)


def score(hoshi, *arguments):
    done = hoshi.run("score", *arguments, "--json")
    assert done.returncode in (0, 1), done.stderr  # 1: a move that these rules forbid.
    return json.loads(done.stdout.splitlines()[0])


def without_answers(record, folder):
    """A copy of a record without its territory marks and its result."""
    answers = rb"(?<![A-Za-z])(TB|TW|RE|TerritoryBlack|TerritoryWhite|REsult)\s*(\[[^]]*\]\s*)+"
    copy = folder / record.name
    copy.write_bytes(re.sub(answers, b"", record.read_bytes()))
    return copy


def test_counted_games_get_their_recorded_results(hoshi, shared, tmp_path):
    records = shared / "corpus" / "records"
    games = table(records / "counted.tsv")
    wrong = {}
    for game in games:
        record = records / game["file"]
        found = score(hoshi, without_answers(record, tmp_path), "--rules", game["rules"])
        assert "recorded_result" not in found
        assert not found["unfinished"], game["file"]
        if found["score"] != margin(game["result"]):
            marked = score(hoshi, record, "--rules", game["rules"], "--dead", "marked")
            wrong[game["file"]] = set(found["dead"]) ^ set(marked["dead"])
    assert len(games) > len(MISCOUNTED)
    assert wrong == MISCOUNTED


def labelled_boards(shared):
    """Each board's file, and the label of each vertex."""
    for record in sorted((shared / "corpus" / "autoscore").glob("*.sgf")):
        yield record, by_vertex(record.with_suffix(".own").read_text().split())


def by_vertex(rows):
    return {
        f"{COLUMNS[x]}{len(rows) - y}": mark
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
    }


def test_labelled_boards_get_their_owners_and_open_borders(hoshi, shared):
    wrong = {}
    for record, labels in labelled_boards(shared):
        found = score(hoshi, record)
        owners = by_vertex(found["ownership"])
        if any(mark != "*" and owners[at] != mark.replace("s", ".") for at, mark in labels.items()):
            wrong[record.stem] = {at for at in found["dead"] if labels[at] == "W" != owners[at]}
        open_points = {at for at, mark in labels.items() if mark == "s"}
        assert bool(found["open_borders"]) == bool(open_points), record.name
        assert found["unfinished"] == bool(open_points), record.name
    assert wrong == SNAPBACKS


@pytest.mark.parametrize("seed", [2, 3])
def test_a_board_of_sekis_holds_for_other_seeds(hoshi, shared, seed):
    record = shared / "corpus" / "autoscore" / "game_seki_64848549.sgf"
    owners = score(hoshi, record, "--seed", seed)["ownership"]
    assert owners == record.with_suffix(".own").read_text().split()


def test_the_loser_of_an_unplayed_race_to_capture_is_dead(hoshi, shared):
    record = shared / "corpus" / "records" / "gnugo" / "20040516-GoBucks-GnuGoCVS.sgf"
    assert score(hoshi, record)["dead"] == score(hoshi, record, "--dead", "marked")["dead"]


def test_a_gap_in_a_wall_is_named(hoshi):
    record = "(;SZ[9:7]AB[ea:ed][ef:eg][bc][cc:cf]AW[fa:fg][gc:ic][gf:if])"
    done = hoshi.run("score", "-", input=record)
    assert "the game looks unfinished" in done.stdout
    assert "a border is still open at E3\n" in done.stdout


def test_a_named_network_is_read_and_a_bad_one_refused(hoshi, tmp_path):
    record = "(;SZ[7]AB[ca:cg][fd]AW[da:dg][ab])"
    built_in = hoshi.run("score", "-", "--json", input=record).stdout
    assert json.loads(built_in)["dead"] == ["A6", "F4"]
    assert hoshi.run("score", "-", "--json", "--network", NETWORK, input=record).stdout == built_in
    cut = tmp_path / "cut.bin.gz"
    cut.write_bytes(NETWORK.read_bytes()[:9000])
    refused = hoshi.run("score", "-", "--network", cut, input=record)
    assert refused.returncode != 0
    assert "cut.bin.gz" in refused.stderr


def test_finishing_gives_up_on_a_middle_game(hoshi):
    found = score(hoshi, ROOT / "tests/cases/reports/finish-slow.sgf", "--finish", "always")
    assert found["finishing_moves"] == []
    assert any("too much is left to play" in warning for warning in found["warnings"])
