"""Records as servers and collections write them: their habits, formats and archives."""

import bz2
import csv
import gzip
import io
import json
import lzma
import subprocess
import tarfile
import zipfile
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

SOURCES = Path(__file__).parents[1] / "cases/sources"
ROWS = [
    row | {"file": folder / row["file"]}
    for folder in (SOURCES, SOURCES.with_name("reports"))
    for row in csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t")
]
GAME = b"(;GM[1]SZ[5];B[aa];W[bb])"


def lines(hoshi, *arguments, **keywords):
    done = hoshi.run(*arguments, "--json", **keywords)
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("row", ROWS, ids=[row["file"].name for row in ROWS])
def test_each_habit(hoshi, row):
    np = pytest.importorskip("numpy")
    file, (command, *flags), field = row["file"], row["arguments"].split(), row["field"]
    flags += ["--out", "data"] * (command == "export")
    if command == "gtp":
        responses = hoshi.run("gtp", *flags, input=file.read_text()).stdout.split("\n\n")
        assert responses[-2].strip() == row["value"]
    elif field == "skips-naming":
        [report] = lines(hoshi, command, SOURCES / "tygem.gib", file, *flags)
        assert (report["games"], report["skipped_by_reason"]["undecodable"]) == (1, 1)
        assert row["value"] in report["warnings"][-1]
    else:
        [found] = lines(hoshi, command, *flags, file)
        if field.startswith("npz:"):
            found = np.load(hoshi.folder / "data/train-00000.npz")[field[4:]][0]
        else:
            found = reduce(getitem, field.split("."), found)
        assert (found if isinstance(found, str) else f"{found:g}") == row["value"]


def test_a_count_that_disagrees_says_what_would_agree(hoshi):
    [report] = lines(hoshi, "score", SOURCES / "ogs-no-km.sgf", "--komi", 7.5)
    assert "the count is not the recorded B+9; it would agree with komi 0" in report["warnings"]
    [report] = lines(hoshi, "score", SOURCES / "ogs-no-km.sgf", "--komi", 0)
    assert "warnings" not in report
    [report] = lines(hoshi, "score", SOURCES / "no-ru-japanese.sgf", "--rules", "chinese")
    assert any("agree with komi 7.5 or japanese rules" in warning for warning in report["warnings"])


@pytest.mark.parametrize("command", ["score", "export"])
def test_an_assumption_is_said_once(hoshi, command):
    def said(folder, *flags):
        games = "".join(f"(;SZ[5]DT[{year}];B[aa])" for year in (1960, 1980, 2010))
        out = ["--out", folder] if command == "export" else []
        return hoshi.run(command, "-", *out, *flags, input=games).stderr

    assumed = said("assumed")
    assert (assumed.count("names no rules"), assumed.count("names no komi")) == (1, 1)
    assert said("given", "--rules", "aga", "--komi", 7) == ""


def test_a_missing_komi_is_that_of_the_year(hoshi):
    games = "".join(f"(;SZ[5]DT[{year}-03-01];B[aa])" for year in (1846, 1960, 1980, 2010))
    assert [game["komi"] for game in lines(hoshi, "score", "-", input=games)] == [0, 4.5, 5.5, 6.5]


@pytest.mark.parametrize(
    ("header", "komi"),
    [
        ("DT[1960]RE[W+3]", 0),
        ("DT[1960]RE[Jigo]", 0),
        ("DT[1960]RE[W+3.5]", 4.5),
        ("DT[1965]EV[Meijin]RE[W+3]", 5),
        ("DT[1965]EV[Meijin]RE[W+3.5]", 5.5),
        ("DT[1965]RE[W+3]", 5),
        ("DT[1965]EV[Oteai]RE[W+3]", 0),
        ("AP[foxwq]RU[Japanese]KM[0]RE[draw]", 6.5),
        ("DT[1930]RE[B+0.5]", 4.5),
        ("DT[1980]HA[2]AB[dd][pp]RE[B+0.5]", 0.5),
        ("RU[AGA]RE[B+9]", 0),
        ("RU[AGA]KM[7.5]RE[B+9]", 7.5),
        ("KM[65]", 6.5),
        ("KM[\uff16\uff0e\uff15]", 6.5),
        ("KM[65]RU[koSIMPLEscoreAREAsui0]", 65),
        ("KM[5.5]KO[6.5]", 5.5),
        ("KO[3.75]", 7.5),
    ],
)
def test_the_komi_is_one_that_the_record_can_mean(hoshi, header, komi):
    [report] = lines(hoshi, "score", "-", "--dead", "none", input=f"(;{header};B[aa])")
    assert report["komi"] == komi


def test_ties_and_compensation_at_a_handicap(hoshi, cases):
    assert (
        hoshi.json("score", cases / "reports/ing-handicap-tie.sgf", "--dead", "none")["result"]
        == "W+0"
    )
    game = "(;SZ[4:1]HA[1]KM[0.5]RU[{}]PC[{}];B[ba];W[ca])"
    games = [("Chinese", "OGS: 1"), ("AGA", "OGS: 1"), ("Chinese", "KGS")]
    sgf = "".join(game.format(*each) for each in games)
    results = [line["result"] for line in lines(hoshi, "score", "-", "--dead", "none", input=sgf)]
    assert results == ["W+1.5", "W+0.5", "W+0.5"]


def test_playouts_give_white_a_handicap_tie_too(hoshi):
    flags = ["--size", 7, "--rules", "ing", "--handicap", 2, "--games", 400, "--sgf-dir", "games"]
    report = hoshi.json("playout", *flags, "--komi", 1)
    results = [line["recorded_result"] for line in lines(hoshi, "score", "games", "--dead", "none")]
    assert "W+0" in results
    assert report["black_win_rate"] == sum(result[0] == "B" for result in results) / 400


def test_only_a_record_that_stops_early_is_finished(hoshi):
    game = (SOURCES / "protective-moves.sgf").read_text().strip()

    def added(more="", *flags):
        [report] = lines(hoshi, "score", "-", *flags, input=game[:-1] + more + ")")
        return report["finishing_moves"]

    moves = added()
    assert moves
    assert added("", "--finish", "never") == added(";B[];W[]") == added("AP[foxwq]") == []
    assert added("PC[Tygem]", "--finish", "always") == moves
    text = hoshi.run("score", "-", "--explain", "--svg", "board.svg", input=game).stdout
    assert f"Finish the game: {', '.join(moves)}." in text
    assert "id='added'" in (hoshi.folder / "board.svg").read_text()
    assert "auto, always or never" in hoshi.error("score", "-", "--finish", "yes")


def test_bent_four_is_dead_only_where_territory_is_counted(hoshi):
    dead = {
        rules: lines(hoshi, "score", SOURCES / "bent-four.sgf", "--rules", rules)[0]["dead"]
        for rules in ("korean", "chinese")
    }
    assert "B8" in dead["korean"]
    assert "B8" not in dead["chinese"]


def test_the_three_server_formats_give_the_same_rows_as_sgf(hoshi):
    np = pytest.importorskip("numpy")
    for name in ("tygem.gib", "wbaduk.ngf", "pandanet.ugf"):
        hoshi.json("export", SOURCES / name, "--out", name, "--min-rank", "3d")
        rows = np.load(hoshi.folder / name / "train-00000.npz")
        actions = [19 * (ord(y) - 97) + ord(x) - 97 for x, y in ("pd", "dp", "pp")]
        assert rows["played"].tolist() == actions, name
        assert (rows["komi"][0], rows["result"][0], np.isnan(rows["score"][0])) == (-6.5, 1, True)


def packed(kind, files):
    out = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
    else:
        with tarfile.open(fileobj=out, mode="w:" + kind[4:]) as archive:
            for name, content in files.items():
                entry = tarfile.TarInfo(name)
                entry.size = len(content)
                archive.addfile(entry, io.BytesIO(content))
    return out.getvalue()


@pytest.mark.parametrize("kind", ["zip", "tar", "tar.gz", "tar.bz2", "tar.xz", "7z"])
def test_archives_are_read_in_place(hoshi, kind):
    files = {
        "2015/a.sgf": GAME * 2,
        "README": b"(;",
        "__MACOSX/._a.sgf": b"\0",
        "b.GIB": (SOURCES / "tygem.gib").read_bytes(),
        "c.zip": packed("zip", {"棋.sgf.gz": gzip.compress(GAME)}),
    }
    name = f"games.{kind}"
    if kind == "7z":
        for path, content in files.items():
            (hoshi.folder / path).parent.mkdir(exist_ok=True)
            (hoshi.folder / path).write_bytes(content)
        subprocess.run(
            ["cmake", "-E", "tar", "cf", name, "--format=7zip", *files],
            cwd=hoshi.folder,
            check=True,
        )
    else:
        (hoshi.folder / name).write_bytes(packed(kind, files))
    found = [(game["file"], game.get("moves")) for game in lines(hoshi, "check", name)]
    inside = [("2015/a.sgf", 2), ("2015/a.sgf", 2), ("b.GIB", 3), ("c.zip!棋.sgf.gz", 2)]
    assert found == [(f"{name}!{path}", moves) for path, moves in inside]
    assert hoshi.json("perft", "--from", name, "--from-game", 2, "--depth", 1)


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_a_compressed_collection(hoshi, module):
    (hoshi.folder / "games").write_bytes(module.compress(GAME * 3))
    assert [game["game"] for game in lines(hoshi, "check", "games")] == [1, 2, 3]


def test_bad_archives_are_refused(hoshi):
    nested = GAME
    for depth in range(5):
        nested = packed("zip", {"a.zip" if depth else "a.sgf": nested})
    whole = packed("tar.gz", {f"{n}.sgf": GAME + str(n**99).encode() for n in range(200)})
    header = tarfile.TarInfo("filler")
    header.size = 2**32
    endless = bz2.compress(header.tobuf()) + bz2.compress(bytes(2**24)) * 256
    for content, words in [
        (nested, "nested more than 4"),
        (whole[: len(whole) // 2], "cannot unpack"),
        (packed("zip", {"notes.txt": b"hello"}), "holds no .sgf"),
        (endless, "unpacks to more than 512 MiB"),
    ]:
        (hoshi.folder / "bad").write_bytes(content)
        done = hoshi.run("check", "bad")
        assert (done.returncode, done.stderr.count(words)) == (2, 1), done.stderr


def test_mirrored_copies_stay_together_or_are_dropped(hoshi):
    np = pytest.importorskip("numpy")
    pairs = SOURCES / "mirrored-pairs.sgf"
    hoshi.json("export", pairs, "--out", "split", "--validation", 0.5)
    held = set(np.load(hoshi.folder / "split/validation-00000.npz")["game"].tolist())
    assert 10 < len(held) < 70
    assert held == {game ^ 1 for game in held}
    report = hoshi.json("export", pairs, "--out", "once", "--drop-duplicates", "--sources", "s.tsv")
    assert (report["games"], report["skipped_by_reason"]["duplicate"]) == (40, 40)
    rows = (hoshi.folder / "s.tsv").read_text().splitlines()
    assert rows[1:] == [f"{game}\t{pairs}\t{game + 1}" for game in range(0, 80, 2)]


@pytest.mark.parametrize(
    ("flags", "kept"),
    [
        (["--min-rank", "5d"], [1, 2]),
        (["--min-rank", "1p"], [2]),
        (["--max-rank", "9d"], [0, 1]),
        (["--result", "counted,time"], [0, 2]),
        (["--result", "unknown"], [3]),
    ],
)
def test_export_filters(hoshi, flags, kept):
    np = pytest.importorskip("numpy")
    games = [
        ("3k", "6d", "B+0.5"),
        ("5段", "9 Dan", "白中盘胜"),
        ("9p", "P3段", "W+T"),
        ("", "", "?"),
    ]
    sgf = "".join(f"(;SZ[5]BR[{b}]WR[{w}]RE[{result}];B[aa])" for b, w, result in games)
    (hoshi.folder / "in.sgf").write_text(sgf)
    hoshi.json("export", "in.sgf", "--out", "data", *flags)
    assert np.load(hoshi.folder / "data/train-00000.npz")["game"].tolist() == kept


@pytest.mark.parametrize("policy", ["tactical", "uniform"])
def test_playouts_give_a_resigned_game_its_ownership(hoshi, policy):
    np = pytest.importorskip("numpy")
    (hoshi.folder / "in.sgf").write_text(
        "(;SZ[9]RE[B+R]AB[ea:ei][ca:ci]AW[fa:fi][ha:hi];B[];W[aa])"
    )
    hoshi.json(
        "export", "in.sgf", "--out", "data", "--label-playouts", 64, "--label-policy", policy
    )
    rows = np.load(hoshi.folder / "data/train-00000.npz")
    assert np.sign(rows["ownership"][0]).tolist() == ([1] * 5 + [-1] * 4) * 9
    assert (rows["ownership"][1] == -rows["ownership"][0]).all()
    assert np.isnan(rows["score"]).all()


def test_gtp_as_servers_speak_it(hoshi):
    def talk(*commands, flags=()):
        out = hoshi.run("gtp", *flags, input="\n".join(commands)).stdout
        return [response.strip() for response in out.split("\n\n")[:-1]]

    rules = '{"friendlyPassOk":true,"hasButton":true,"ko":"SITUATIONAL","scoring":"AREA",'
    rules += '"suicide":true,"tax":"ALL","whiteHandicapBonus":"N-1"}'
    assert talk(f"kata-set-rules {rules}", "clear_board", "kata-get-rules")[-1] == f"= {rules}"
    suicide = ["kgs-rules new_zealand", "play b A2", "play b B1", "play w A1", "kgs-rules aga"]
    assert talk(*suicide)[-2:] == ["=", "? the game has a move that these rules forbid"]
    for bad in ("kgs-rules martian", "kata-set-rules {", "kgs-time_settings byoyomi 1"):
        assert talk(bad)[0].startswith("? syntax error")
    assert "gogui-rules_board_size" not in talk("list_commands")[0]
    assert "gogui-rules_board_size" in talk("list_commands", flags=["--size", 9])[0]
