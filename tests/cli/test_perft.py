"""hoshi perft, and the counts that its manual publishes."""

import itertools
from pathlib import Path

import pytest

MANUAL = Path(__file__).resolve().parents[2] / "docs/reference/perft.md"


def published_counts():
    """Each count with its arguments. Headings are options; a bare flag has its values below."""
    section = MANUAL.read_text().split("## Counts to check against")[1].split("\n## ")[0]
    for is_table, lines in itertools.groupby(section.splitlines(), lambda line: line[:1] == "|"):
        if not is_table:
            continue
        heads, _, *rows = ([cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines)
        for row in rows:
            cells = list(zip(heads, row, strict=True))
            given = " ".join(f"{head} {cell}" for head, cell in cells if " " not in head)
            for head, cell in cells:
                if " " in head and cell:
                    yield f"{given} {head}", int(cell.replace(",", ""))


COUNTS = dict(published_counts())


def test_the_manual_holds_the_counts_that_others_have_found():
    assert len(COUNTS) == 65
    assert COUNTS["--size 9 --no-pass --depth 4"] == 39_929_136
    assert COUNTS["--ko positional --suicide any --size 1x3 --count games"] == 907
    assert COUNTS["--size 3 --count positions"] == 12_675


@pytest.mark.parametrize(("arguments", "nodes"), COUNTS.items())
def test_published_count(hoshi, arguments, nodes):
    assert hoshi.json("perft", *arguments.split())["nodes"] == nodes
    if nodes < 60_000:
        assert hoshi.json("perft", *arguments.split(), "--backend", "reference")["nodes"] == nodes


def test_divide_adds_up_at_any_thread_count(hoshi):
    arguments = ["perft", "--size", "3x2", "--depth", 6, "--divide"]
    report = hoshi.json(*arguments, "--threads", 1)
    assert list(report["divide"]) == ["A2", "B2", "C2", "A1", "B1", "C1", "pass"]
    assert sum(report["divide"].values()) == report["nodes"]
    lines = hoshi.run(*arguments, "--threads", 7).stdout.splitlines()
    assert lines[:7] == [f"{move} {nodes}" for move, nodes in report["divide"].items()]


@pytest.mark.parametrize("backend", ["auto", "reference"])
def test_a_record_brings_its_history_and_rules(hoshi, tmp_path, backend):
    (tmp_path / "ko.sgf").write_text(
        "(;SZ[4:3]RU[Japanese]AB[ab]AW[aa][ca][bb]PL[B];B[ba];W[];B[])"
    )
    start = ["perft", "--from", "ko.sgf", "--depth", 1, "--divide", "--backend", backend]
    assert "A3" not in hoshi.json(*start, "--move", 1)["divide"]
    report = hoshi.json(*start, "--move", 2)
    assert "A3" in report["divide"]
    assert (report["ko"], report["to_move"]) == ("simple", "black")
    ended = hoshi.run(*start)
    assert "0 lines" in ended.stdout
    assert "--move" in ended.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "--depth D"),
        ("--depth 2 --count games", "either"),
        ("--depth -1", "from 0 to 1000"),
        ("--count moves", "games or positions"),
        ("--count games", "at most 4 points"),
        ("--count games --size 1x2 --ko simple", "need not end"),
        ("--count games --size 1x2 --no-pass", "--no-pass"),
        ("--count positions", "at most 20 points"),
        ("--count positions --size 2 --divide", "--divide"),
        ("--depth 1 --from missing.sgf", "missing.sgf"),
    ],
)
def test_bad_input(hoshi, arguments, message):
    assert message in hoshi.error("perft", *arguments.split())
