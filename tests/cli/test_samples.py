"""What a release wrote must still open. Never change a sample: add one for a new version.

The samples that are not named here are opened beside the other tests of their formats.
"""

import gzip
import json
import subprocess

import pytest

FIGURES = ("games", "signature", "mean_score", "mean_moves", "by_handicap")


@pytest.fixture
def samples(root):
    return root / "tests/samples"


def test_a_record_keeps_its_private_properties(hoshi, samples):
    done = hoshi.run("check", samples / "record-1.sgf", "--json")
    terms = [
        (game["rules"], game["ko"], game["suicide"], game["verdict"], game.get("warnings"))
        for game in map(json.loads, done.stdout.splitlines())
    ]
    assert terms == [
        ("aga", "natural-situational", "any", "legal", None),
        ("chinese", "positional", "forbidden", "legal", None),
    ]
    done = hoshi.run("score", samples / "record-1.sgf", "--dead", "none", "--json")
    counts = [json.loads(line) for line in done.stdout.splitlines()]
    assert [count["handicap"] for count in counts] == [1, 2]
    assert [count["result"] for count in counts] == [count["recorded_result"] for count in counts]


@pytest.mark.parametrize(("stream", "size"), [(1, 9), (3, 19)])
def test_a_seed_gives_the_games_of_its_stream(hoshi, samples, stream, size):
    def moves(folder):
        return {path.name: path.read_text().partition("\n;")[2] for path in folder.iterdir()}

    flags = f"--size {size} --handicap 0-2 --placement free --seed 7 --games 3 --sgf-dir games"
    assert hoshi.json("playout", *flags.split())["stream"] == stream
    stored = moves(samples / f"stream-{stream}")
    assert [len(text) > 400 for text in stored.values()] == [True] * 3
    assert moves(hoshi.folder / "games") == stored


def test_the_parts_of_a_run_still_merge(hoshi, samples):
    run = ["playout", "--from", samples / "record-1.sgf", "--move", 4, "--games", 20]
    merged = hoshi.json(*run, "--merge", *(samples / "playout-parts-1").iterdir())
    whole = hoshi.json(*run, "--stream", 1)
    assert [merged[key] for key in FIGURES] == [whole[key] for key in FIGURES]


def test_the_parts_of_version_2_still_merge(hoshi, samples):
    run = ["playout", "--size", 14, "--handicap", "0-2", "--games", 20, "--ownership"]
    merged = hoshi.json(*run, "--merge", *(samples / "playout-parts-2").iterdir())
    whole = hoshi.json(*run, "--stream", 3)
    assert all(merged[key] == whole[key] for key in (*FIGURES, "ownership"))


def test_a_ko_suite_keeps_its_layout_while_it_keeps_its_version(hoshi, root):
    def layout(folder):
        tables = {path.name: path.read_text().partition("\n")[0] for path in folder.glob("*.tsv")}
        return (folder / "FORMAT").read_text(), tables, {x.name for x in folder.glob("*.tst")}

    hoshi.json("ko", "generate", "--size", 9, "--kind", "triple-ko", "--count", 1, "--out", "new")
    assert layout(hoshi.folder / "new") == layout(root / "data/ko-suite")


def test_katago_rows_open_and_hold_what_is_written_today(hoshi, samples):
    np = pytest.importorskip("numpy")
    sample = samples / "dataset-3-katago"
    report = hoshi.json("dataset", "check", sample)
    assert (report["ok"], report["games"], report["positions"]) == (True, 3, 11)
    flags = ["--format", "katago", "--label-policy", "none", "--out", "data"]
    hoshi.json("export", samples / "dataset-3/games.sgf", *flags)
    stored, fresh = (np.load(path / "train-00000.npz") for path in (sample, hoshi.folder / "data"))
    assert len(stored) == 6
    for key, rows in stored.items():
        assert (rows.dtype, rows.tobytes()) == (fresh[key].dtype, fresh[key].tobytes())


def test_leela_zero_chunks_of_version_3_open_and_hold_what_version_1_did(hoshi, samples):
    folders = (samples / "dataset-3-leela-zero", samples / "chunks-1")
    report = hoshi.json("dataset", "check", folders[0])
    assert (report["ok"], report["positions"]) == (True, 5)
    third, first = (gzip.decompress((path / "train-00000.gz").read_bytes()) for path in folders)
    assert third == first


def test_a_plugin_built_with_the_header_of_version_2_loads(hoshi, root, samples):
    flags = ["-O1", "-shared", "-fPIC", f"-I{samples / 'kernel-2'}", "-o", hoshi.folder / "old.so"]
    subprocess.run(["cc", *flags, root / "examples/board.c"], check=True)
    flags = ["--size", 5, "--seconds", 0.02, "--cases", "board", "--kernel", "old.so"]
    rows = hoshi.json("bench", *flags)["results"]
    works = ("copy", "play", "play-undo", "legal-moves", "lead")
    assert {row["case"] for row in rows if row["contender"] == "kernel"} == {
        f"board/{work}" for work in works
    }
