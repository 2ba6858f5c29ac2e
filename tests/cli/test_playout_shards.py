"""Playouts in parts, as a job array runs them."""

import json
import re

import pytest

RUN = ["playout", "--size", 7, "--handicap", "0-3", "--games", 1003, "--first-game", 5]


def figures(report):
    return {k: v for k, v in report.items() if not re.search("second|backend|threads", k)}


def play_parts(hoshi, run, count):
    names = [f"part-{index}.json" for index in range(count)]
    for index, name in enumerate(names):
        report = hoshi.json(*run, "--shard", f"{index}/{count}", "--threads", 1 + index % 2)
        (hoshi.folder / name).write_text(json.dumps(report, indent=index or None, sort_keys=True))
    return names


@pytest.mark.parametrize(
    "flags",
    [
        [],
        ["--size", 19],
        ["--rules", "japanese", "--size", 3, "--placement", "free"],
        ["--rules", "ing", "--komi", -2, "--verify", "all", "--games", 41],
    ],
)
def test_the_parts_add_up_to_the_whole(hoshi, flags):
    run = [*RUN, *flags]
    names = play_parts(hoshi, [*run, "--svg", "part.svg"], 3)
    merged = hoshi.json(*run, "--svg", "merged.svg", "--merge", *reversed(names))
    assert figures(merged) == figures(hoshi.json(*run, "--svg", "whole.svg"))
    assert (hoshi.folder / "merged.svg").read_text() == (hoshi.folder / "whole.svg").read_text()


def test_parts_from_a_record_merge_only_with_that_position(hoshi):
    (hoshi.folder / "game.sgf").write_text("(;SZ[5];B[cc];W[cb];B[bb])")
    run = ["playout", "--from", "game.sgf", "--games", 100]
    names = play_parts(hoshi, run, 2)
    assert figures(hoshi.json(*run, "--merge", *names)) == figures(hoshi.json(*run))
    assert "played with from" in hoshi.error(*run, "--move", 2, "--merge", *names)


def test_parts_merge_under_their_own_stream(hoshi):
    run = ["playout", "--size", 19, "--games", 30]
    old = play_parts(hoshi, [*run, "--stream", 1], 2)
    assert figures(hoshi.json(*run, "--merge", *old)) == figures(hoshi.json(*run, "--stream", 1))
    assert "with stream '1', not '3'" in hoshi.error(*run, "--stream", 3, "--merge", *old)
    (hoshi.folder / "new.json").write_text(json.dumps(hoshi.json(*run, "--shard", "1/2")))
    assert "new.json: it was played with stream" in hoshi.error(*run, "--merge", old[0], "new.json")


def test_a_gap_is_refused_with_the_flags_that_fill_it(hoshi):
    first, _, last = play_parts(hoshi, RUN, 3)
    message = hoshi.error(*RUN, "--merge", first, last)
    assert "no part holds games 340 to 673" in message
    rest = hoshi.json(*RUN, *message.split(" with ")[1].split())
    (hoshi.folder / "rest.json").write_text(json.dumps(rest))
    merged = hoshi.json(*RUN, "--merge", first, last, "rest.json")
    assert figures(merged) == figures(hoshi.json(*RUN))


def test_parts_of_another_run_are_refused(hoshi):
    names = play_parts(hoshi, RUN, 2)
    for flags, words in [
        (["--seed", 2], "part-0.json: it was played with seed '1', not '2'"),
        (["--komi", 3], "komi"),
        (["--ko", "simple"], "with ko"),
        (["--games", 1000], "but the run is games 5 to 1004"),
        (["--games", 1004], "no part holds games 1008 to 1008"),
        (["--svg", "a.svg"], "with --svg too"),
        (["--shard", "0/2"], "leave out --shard"),
        ([names[0]], "two parts hold game 5"),
    ]:
        assert words in hoshi.error(*RUN, *flags, "--merge", *names)
    assert "use fewer shards" in hoshi.error("playout", "--games", 2, "--shard", "0/3")
    assert "files are for --merge" in hoshi.error("playout", "game.sgf")


def test_a_damaged_or_newer_part_is_refused(hoshi):
    (name,) = play_parts(hoshi, RUN, 1)
    path = hoshi.folder / name
    text = path.read_text()
    for content, words in [
        ("", "no whole tally"),
        (text[:-9], "no whole tally"),
        (json.dumps(hoshi.json(*RUN)), "no whole tally"),
        (text.replace('"moves": ', '"moves": 1'), "damaged"),
        ('{"tally": 3}', "damaged"),
        ('{"tally":' + "[" * 100_000, "damaged"),
        (text.replace('"version": 2', '"version": 3'), "upgrade hoshi"),
    ]:
        path.write_text(content)
        assert words in hoshi.error(*RUN, "--merge", name)
    assert "absent.json: cannot read it" in hoshi.error(*RUN, "--merge", "absent.json")
    assert "cannot read it" in hoshi.error(*RUN, "--merge", ".")
