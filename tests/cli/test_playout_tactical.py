"""playout --policy tactical does all that the uniform policy does."""

import json
import random

import numpy as np
import pytest

TACTICAL = ["playout", "--policy", "tactical"]
FIGURES = ("signature", "by_handicap", "verified", "mismatches", "ownership")


def figures(report):
    return [report[name] for name in FIGURES]


@pytest.mark.parametrize(
    "arguments",
    [
        "--size 9 --handicap 0-4 --games 40",
        "--size 7 --rules japanese --games 60",
        "--size 5x3 --rules dunhuang --ko situational --handicap 2 --placement free --games 200",
    ],
)
def test_every_back_end_and_thread_count_plays_the_references_games(hoshi, arguments):
    run = [*TACTICAL, *arguments.split(), "--ownership"]
    expected = hoshi.json(*run, "--backend", "reference")
    assert (expected["policy"], expected["stream"]) == ("tactical", 4)
    assert expected["signature"] != hoshi.json("playout", *arguments.split())["signature"]
    for backend in hoshi.json("backends")["backends"]:
        if backend["available"] and backend["name"] != "reference":
            for threads in (1, 3):
                report = hoshi.json(*run, "--backend", backend["name"], "--threads", threads)
                assert figures(report) == figures(expected)


def test_a_seed_gives_the_games_of_stream_4(hoshi, root):
    def moves(folder):
        return {path.name: path.read_text().partition("\n;")[2] for path in folder.iterdir()}

    flags = "--size 9 --handicap 0-2 --placement free --seed 7 --games 3 --sgf-dir games"
    assert hoshi.json(*TACTICAL, *flags.split())["signature"] == "675f661c578dd2a3"
    stored = moves(root / "tests/samples/stream-4")
    assert [len(text) > 300 for text in stored.values()] == [True] * 3
    assert moves(hoshi.folder / "games") == stored
    large = hoshi.json(*TACTICAL, "--size", 19, "--handicap", "2-9", "--games", 16)
    assert large["signature"] == "1a56959965224423"


def test_games_from_a_record_are_verified_and_saved(hoshi):
    hoshi.json("playout", "--size", 7, "--games", 1, "--sgf-dir", "start")
    start = next((hoshi.folder / "start").iterdir())
    flags = ["--move", 30, "--games", 20, "--verify", "all", "--sgf-dir", "games"]
    report = hoshi.json(*TACTICAL, "--from", start, *flags)
    assert (report["verified"], report["mismatches"]) == (20, 0)
    assert hoshi.run("check", "games").returncode == 0
    assert "(stream 4)" in next((hoshi.folder / "games").iterdir()).read_text()


def test_parts_merge_only_under_their_own_policy(hoshi):
    run = ["--size", 5, "--games", 300, "--ownership"]
    names = ["0.json", "1.json"]
    for index, name in enumerate(names):
        part = hoshi.run(*TACTICAL, *run, "--shard", f"{index}/2", "--json")
        (hoshi.folder / name).write_text(part.stdout)
    merged = hoshi.json(*TACTICAL, *run, "--merge", *names)
    assert figures(merged) == figures(hoshi.json(*TACTICAL, *run))
    assert "played with --policy tactical" in hoshi.error("playout", *run, "--merge", *names)


def weights_file(hoshi, root, number):
    """The built-in file with each number replaced by `number(lowest, highest)`."""
    lines = (root / "data/tactical-policy.txt").read_text().splitlines()
    for index, line in enumerate(lines[2:], 2):
        name = line.partition(":")[0]
        lowest = 0 if name.startswith("accept") else -64 if name == "score anywhere" else -128
        highest = 255 if name.startswith("accept") else 127
        lines[index] = f"{name}: " + " ".join(str(number(lowest, highest)) for _ in range(16))
    (hoshi.folder / "mine.txt").write_text("\n".join(lines))
    return "mine.txt"


@pytest.mark.parametrize("extreme", ["lowest", "highest", "either", "any"])
def test_every_back_end_plays_the_references_games_at_the_limits_of_the_weights(
    hoshi, root, extreme
):
    dice = random.Random(1)
    number = {
        "lowest": min,
        "highest": max,
        "either": lambda *ends: dice.choice(ends),
        "any": dice.randint,
    }[extreme]
    run = ["playout", "--weights", weights_file(hoshi, root, number), "--size", 5, "--games", 12]
    expected = hoshi.json(*run, "--backend", "reference")["signature"]
    assert expected != hoshi.json(*TACTICAL, *run[3:])["signature"]
    for backend in hoshi.json("backends")["backends"]:
        if backend["available"] and backend["name"] != "reference":
            report = hoshi.json(*run, "--backend", backend["name"])
            assert (report["signature"], report["mismatches"]) == (expected, 0)


def test_a_run_names_its_weights_and_merges_with_no_others(hoshi, root):
    samples = root / "tests/samples/weights-2"
    run = ["--size", 5, "--games", 20]
    mine = ["playout", *run, "--weights", samples / "weights.txt"]
    whole = hoshi.json(*mine, "--sgf-dir", "games")
    name = whole["weights"]
    assert (whole["policy"], name, whole["signature"]) == (
        "tactical",
        "adb9180f4af85c52",
        "b3f5e5969f4eaed1",
    )
    assert f"with the weights {name}" in next((hoshi.folder / "games").iterdir()).read_text()
    assert hoshi.run(*mine).stdout.count(name) == 2

    stored = samples / "part-0.json"
    for index, flags in ((1, mine), (2, [*TACTICAL, *run])):
        part = hoshi.json(*flags, "--shard", "1/2")
        (hoshi.folder / f"{index}.json").write_text(json.dumps(part))
    merged = hoshi.json(*mine, "--merge", stored, "1.json")
    assert (merged["weights"], merged["signature"]) == (name, whole["signature"])
    assert "2.json: it was played with the weights 'built-in'" in hoshi.error(
        *mine, "--merge", stored, "2.json"
    )
    assert f"the weights '{name}'" in hoshi.error(*TACTICAL, *run, "--merge", stored, "2.json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_built_in_weights_are_known_however_they_were_saved(hoshi, root, encoding):
    text = (root / "data/tactical-policy.txt").read_text().replace("  ", "\t")
    (hoshi.folder / "copy.txt").write_text(text, encoding=encoding, newline="\r\n")
    run = [*TACTICAL, "--size", 5, "--games", 20]
    report = hoshi.json(*run, "--weights", "copy.txt")
    assert (report["weights"], report["signature"]) == (None, hoshi.json(*run)["signature"])


def test_bad_weights_are_refused(hoshi, root):
    run = ["playout", "--weights", "mine.txt"]
    assert "mine.txt: No such file" in hoshi.error(*run)
    weights_file(hoshi, root, lambda _, highest: highest + 1)
    assert "mine.txt: line 3: invalid number '128': use -128 to 127" in hoshi.error(*run)
    weights_file(hoshi, root, max)
    assert "leave out --weights" in hoshi.error(*run, "--policy", "uniform")
    assert "leave out --weights" in hoshi.error(*run, "--stream", 1)


def test_the_stored_parts_of_stream_2_still_merge(hoshi, root):
    run = [*TACTICAL, "--size", 9, "--games", 20]
    merged = hoshi.json(*run, "--merge", *(root / "tests/samples/playout-parts-stream-2").iterdir())
    assert (merged["stream"], merged["signature"]) == (2, "5863066832617cef")
    assert "stream 2" in hoshi.error(*run, "--stream", 2).replace("--", "")
    assert hoshi.run("check", root / "tests/samples/stream-2").returncode == 0


def test_a_handicap_stone_is_worth_9_to_14_points(hoshi):
    report = hoshi.json(*TACTICAL, "--handicap", "2-9", "--games", 4000, "--verify", "none")
    leads = [row["median_lead"] for row in report["by_handicap"]]
    assert leads == sorted(leads)
    assert 9 <= (leads[-1] - leads[0]) / 7 <= 14


def test_its_ownership_is_near_katagos(hoshi, shared):
    """With -s it prints the errors that docs/figures.md quotes."""
    rows = (shared / "corpus/ownership/b28.tsv").read_text().splitlines()[1:]
    errors = {"tactical": [], "uniform": []}
    for name, move, *_, labels in (row.split("\t") for row in rows):
        flags = ["--from", shared / "corpus/records" / name, "--move", move, "--games", 64]
        flags += ["--rules", "chinese", "--ko", "simple", "--ownership", "--verify", "none"]
        for policy, found in errors.items():
            ownership = np.ravel(hoshi.json("playout", *flags, "--policy", policy)["ownership"])
            found.append(np.abs(ownership - np.array(labels.split(), float) / 100).mean())
    means = {policy: np.mean(found) for policy, found in errors.items()}
    print(means)
    assert means["tactical"] < 0.155
    assert means["tactical"] < 0.6 * means["uniform"]
