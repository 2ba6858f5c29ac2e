"""export() and score() on Records."""

import re

import hoshi
import pytest


def test_records_and_files_export_alike(cases, tmp_path):
    path = cases / "sources/mirrored-pairs.sgf"
    records = hoshi.parse_sgf(path.read_bytes())
    from_file = hoshi.export(path, tmp_path / "file", drop_duplicates=True, result=["resignation"])
    from_records = hoshi.export(iter(records), tmp_path / "records", drop_duplicates=True)
    assert from_file.games == from_records.games == 40
    assert "names no komi" in from_file.warnings[-1]
    shards = [(tmp_path / name / "train-00000.npz").read_bytes() for name in ("file", "records")]
    assert shards[0] == shards[1]
    assert hoshi.export([records[0], path], tmp_path / "mixed").games == 81


def test_a_record_keeps_its_tax_and_its_server(cases):
    assert hoshi.score(hoshi.load_sgf(cases / "sources/katago-tax.sgf")).result == "B+17.5"
    assert hoshi.load_sgf(cases / "sources/tygem.gib").server == "Tygem"
    record = hoshi.load_sgf(cases / "sources/protective-moves.sgf")
    assert hoshi.score(record).finishing_moves
    assert hoshi.score(record, finish="never").finishing_moves == ()


def test_python_warns_of_all_that_the_command_does(command, cases, tmp_path):
    def as_flags(warnings):
        return [re.sub(r"`(\w+)`", r"--\1", warning) for warning in warnings]

    files = [cases / "reports" / name for name in ("half.zip", "gbk-no-ca-result.sgf")]
    with pytest.raises(hoshi.Error, match=r"half\.zip") as refusal:
        hoshi.export(files, tmp_path / "a")
    assert refusal.value.kind is hoshi.ErrorKind.DAMAGED
    with pytest.warns(UserWarning, match="skipped|names no") as issued:
        report = hoshi.export(files, tmp_path / "a", skip_damaged=True)
    expected = command("export", *files, "--out", tmp_path / "b", "--skip-damaged")
    assert as_flags(report.warnings) == expected["warnings"]
    assert tuple(str(each.message) for each in issued) == report.warnings
    assert report.known == expected["known"]

    file = cases / "reports/no-km-whole-margin.sgf"
    counted = hoshi.score(hoshi.load_sgf(file))
    assert as_flags(counted.warnings) == command("score", file)["warnings"]
