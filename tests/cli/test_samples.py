"""What the first release wrote must still open. Never change a sample: add one for a new version.

The samples of data sets, pickles and benchmark reports are opened beside their other tests.
"""

import json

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
