"""export() and score() on Records."""

import hoshi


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
