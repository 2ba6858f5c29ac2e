"""Perft and ko cases, as the tests of another Go program would use them."""

import csv

import hoshi
import pytest


@pytest.mark.parametrize("case", hoshi.ko_cases(8, size=4, kind="all", ko="situational"), ids=str)
def test_a_case_has_the_verdict_that_a_game_gives(case):
    game = hoshi.Game.from_record(case.record, len(case.record.moves) - 1)
    assert case.record.ko == "situational"
    assert game.is_legal(case.record.moves[-1][1]) == (case.verdict == "legal")


def test_the_cases_are_those_of_the_command(command, tmp_path):
    command("ko", "generate", "--count", 12, "--size", "2,3x1", "--out", tmp_path)
    with (tmp_path / "legality.tsv").open() as file:
        rows = csv.DictReader(file, delimiter="\t")
        rows = [row for row in rows if (row["ko"], row["suicide"]) == ("positional", "forbidden")]
    assert rows
    assert [(case.record.moves, case.verdict) for case in hoshi.ko_cases(12, size=[2, "3x1"])] == [
        (hoshi.load_sgf(tmp_path / row["file"]).moves, row["verdict"]) for row in rows
    ]


def test_perft_gives_the_published_counts():
    count = hoshi.perft(hoshi.Game(2, ko="situational"), 12)
    assert count.nodes == sum(count.divide.values()) == 26_456
    assert list(count.divide) == ["A2", "B2", "A1", "B1", "pass"]
    assert hoshi.perft(hoshi.Game(5), 2, passes=False, backend="reference").nodes == 600
    assert hoshi.perft(hoshi.Game("1x3"), None).nodes == 907
    assert hoshi.count_positions(3) == 12_675
    with pytest.raises(hoshi.Error, match="too many games"):
        hoshi.perft(hoshi.Game(9), None)
