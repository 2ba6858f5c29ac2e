"""`hoshi check`, and the reading of files, folders and standard input."""

import csv
import json
import os
import re

import pytest

LEGAL = "(;GM[1]SZ[9]PB[本因坊];B[cc];W[gg])\n"
# Black takes the ko, both pass, and White takes it back.
RETAKEN = "(;GM[1]SZ[4]AB[ca][bb]AW[ba][ab];W[dd];B[aa];W[];B[];W[ba])\n"


def check(hoshi, *arguments, **options):
    done = hoshi.run("check", "--json", *arguments, **options)
    assert done.stderr == ""
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def test_a_legal_game_and_a_fault(hoshi):
    code, (good, bad) = check(hoshi, "-", input=LEGAL + RETAKEN)
    assert code == 1
    assert (good["file"], good["game"], good["moves"], good["verdict"]) == ("-", 1, 2, "legal")
    assert (bad["game"], bad["verdict"], bad["move"], bad["point"]) == (2, "superko", 5, "B4")
    assert check(hoshi, "-", input=LEGAL)[0] == 0


def test_flags_overrule_the_record(hoshi):
    japanese = RETAKEN.replace("SZ[4]", "SZ[4]RU[Japanese]")
    assert check(hoshi, "-", input=japanese)[0] == 0
    assert check(hoshi, "-", "--ko", "positional", input=japanese)[0] == 1
    assert check(hoshi, "-", "--rules", "aga", input=japanese)[0] == 1


def test_explain_names_the_repeated_move_under_each_rule(hoshi):
    _, (game,) = check(hoshi, "-", "--explain", input=RETAKEN)
    assert {rule: (v["verdict"], v.get("repeats")) for rule, v in game["by_ko_rule"].items()} == {
        "simple": ("legal", None),
        "positional": ("superko", 1),
        "situational": ("superko", 1),
        "natural-situational": ("superko", 1),
    }
    text = hoshi.run("check", "-", "--explain", input=RETAKEN).stdout
    assert "repeats the position after move 1 (W D1)" in text
    assert re.search(r"simple +legal", text)


def test_bad_files_and_games_are_reported_and_the_rest_go_on(hoshi, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "all.sgf").write_text(LEGAL + "(;GM[1];B[aa]\n" + "(;SZ[99])\n" + LEGAL)
    code, games = check(hoshi, "missing.sgf", "empty", "all.sgf")
    assert code == 2
    assert [game.get("verdict") or game["error"][:17] for game in games] == [
        "cannot read it: N",
        "the folder holds ",
        "legal",
        "line 3, column 1:",
        "line 3, column 6:",
        "legal",
    ]
    done = hoshi.run("check", "all.sgf")
    assert "hoshi: all.sgf, game 3: line 3, column 6: invalid size" in done.stderr
    assert done.stdout.count("legal") == 2


def test_folders_are_walked_in_order_at_any_thread_count(hoshi, tmp_path):
    names = sorted(f"games/{n % 3}/{n:03}.sgf" for n in range(200))
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(LEGAL)
    (tmp_path / "games/notes.txt").write_text("not a record")
    (tmp_path / "games/._000.sgf").write_text("left by macOS")
    (tmp_path / "games/loop").symlink_to(".")
    os.mkfifo(tmp_path / "games/pipe.sgf")
    for threads in (1, 7):
        code, games = check(hoshi, "games", "--threads", threads)
        assert (code, [game["file"] for game in games]) == (0, names)


@pytest.mark.parametrize(
    "charset", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk", "big5", "cp932"]
)
def test_charsets(hoshi, tmp_path, charset):
    (tmp_path / "game.sgf").write_bytes(LEGAL.replace("SZ", "RU[日本]CA[]SZ").encode(charset))
    has_mark = charset in ("utf-8-sig", "utf-16", "utf-32")
    _, (game,) = check(hoshi, "game.sgf", *([] if has_mark else ["--charset", charset]))
    assert (game["moves"], game["rules"]) == (2, "japanese")


def test_text_that_does_not_decode_is_replaced_with_a_warning(hoshi, tmp_path):
    (tmp_path / "game.sgf").write_bytes(LEGAL.replace("SZ", "PB[古力]SZ").encode("gbk"))
    _, (game,) = check(hoshi, "game.sgf")
    assert game["moves"] == 2
    assert "--charset" in game["warnings"][0]
    assert "unknown charset" in hoshi.error("check", "game.sgf", "--charset", "Martian")


def test_endless_input_is_refused(hoshi):
    assert "no game begins within 64 MiB" in hoshi.error("check", "/dev/zero")


def test_bad_usage(hoshi):
    assert "name an SGF file" in hoshi.error("check")
    assert "positional" in hoshi.error("check", "-", "--ko", "super")


def test_every_record_of_the_corpus_opens_with_its_known_faults(hoshi, shared):
    folder = shared / "corpus" / "records"
    _, games = check(hoshi, folder, "--explain", "--suicide", "forbidden")
    assert [game for game in games if "error" in game] == []
    found = {os.path.relpath(game["file"], folder): game for game in games if game["game"] == 1}
    for row in rows(folder / "index.tsv"):
        game = found[row["file"]]
        assert game["moves"] == int(row["moves"]), row["file"]
        # The index replays these without their handicap stones, and so finds false faults.
        quirks = "" if "HA-without-stones" in row["quirks"] else row["quirks"]
        for rule, mark in (("positional", "psk"), ("situational", "ssk")):
            faults = re.findall(rf"(?:{mark}|ko-retake|suicide|occupied)@(\d+)", quirks)
            first = min(map(int, faults), default=None)
            assert game["by_ko_rule"][rule].get("move") == first, row["file"]
