import json
import os
import pty
import re
import select
import signal
import subprocess

import pytest
from conftest import Program

FIELDS = {
    *("games", "backend", "threads", "seconds", "games_per_second", "mean_moves"),
    *("black_win_rate", "mean_score", "capped", "verified", "mismatches", "signature"),
    *("stream", "by_handicap"),
}
ROW_FIELDS = {
    *("handicap", "games", "black_win_rate", "interval"),
    *("mean_score", "median_lead", "mean_moves"),
}


def playout(hoshi, arguments):
    return hoshi.json("playout", *arguments.split())


def results(report):
    return {k: v for k, v in report.items() if not re.search("second|backend|threads", k)}


def backends(hoshi, available=True):
    return [b["name"] for b in hoshi.json("backends")["backends"] if b["available"] == available]


def test_json_has_the_promised_fields(hoshi):
    report = playout(hoshi, "--size 9 --handicap 0-3 --games 402")
    assert set(report) >= FIELDS
    rows = report["by_handicap"]
    assert all(set(row) >= ROW_FIELDS for row in rows)
    assert [(r["handicap"], r["games"], r["komi"]) for r in rows] == [
        (0, 101, 7.5),
        (1, 101, 0),
        (2, 100, 0),
        (3, 100, 0),
    ]


def test_the_table_shows_what_the_json_does(hoshi):
    arguments = "--size 9 --handicap 2-3 --games 2000"
    done = hoshi.run("playout", *arguments.split())
    row = playout(hoshi, arguments)["by_handicap"][1]
    low, high = (f"{100 * end:.2f}" for end in row["interval"])
    assert (done.returncode, done.stderr) == (0, "")
    assert [
        *("3", "0", "1,000", f"{row['black_win_rate']:.2%}", low, "to", high),
        *(f"{row['mean_score']:+.2f}", f"{row['median_lead']:g}", f"{row['mean_moves']:.2f}"),
    ] in [line.split() for line in done.stdout.splitlines()]
    assert "2 games against the reference, 0 mismatches" in done.stdout


@pytest.mark.parametrize(
    ("size", "games", "moves", "tolerance", "win_rate"),
    [
        (9, 400_000, 111.04, 0.1, 0.421),
        (13, 100_000, 219.4, 0.3, None),
        (19, 40_000, 455.4, 0.6, 0.463),
    ],
)
def test_known_statistics_of_uniform_play(hoshi, size, games, moves, tolerance, win_rate):
    report = playout(hoshi, f"--size {size} --games {games} --ko simple --komi 7.5")
    assert report["mean_moves"] == pytest.approx(moves, abs=tolerance)
    if win_rate:
        assert report["black_win_rate"] == pytest.approx(win_rate, abs=0.0005 + 2 / games**0.5)


@pytest.mark.parametrize(
    ("arguments", "stream", "signature"),
    [
        ("--size 9 --handicap 0-5 --games 300", 1, "a5510a94662e4dbc"),
        ("--size 19 --handicap 2-9 --games 16 --stream 1", 1, "b0ac94f821cf6bb8"),
        (
            "--size 5x3 --rules ing --handicap 3 --placement free --games 1500 --seed 9",
            1,
            "c9166a082c9182a2",
        ),
        ("--size 19 --handicap 2-9 --games 200", 3, "45856a0731a49964"),
        ("--size 25x14 --rules tromp-taylor --games 100", 3, "7888da04b357ccb4"),
        ("--size 5x3 --rules ing --handicap 3 --placement free --stream 3", 3, "aef135fa31bb2aca"),
    ],
)
def test_every_back_end_and_thread_count_plays_the_same_games(hoshi, arguments, stream, signature):
    """A change of these signatures must come with a new stream."""
    expected = results(playout(hoshi, f"{arguments} --backend reference"))
    assert (expected["stream"], expected["signature"]) == (stream, signature)
    for backend in backends(hoshi):
        for threads in (1, 2, 7):
            report = playout(hoshi, f"{arguments} --backend {backend} --threads {threads}")
            assert (report["backend"], report["threads"]) == (backend, threads)
            assert results(report) == expected


@pytest.mark.parametrize(
    ("verify", "verified", "scores"),
    [("none", 0, 0), ("sample", 2, 2), ("scores", 2, 4000), ("all", 4000, 4000)],
)
def test_the_report_says_how_many_scores_were_checked(hoshi, verify, verified, scores):
    arguments = f"--size 9 --games 4000 --verify {verify}"
    report = playout(hoshi, arguments)
    assert (report["verified"], report["scores_checked"]) == (verified, scores)
    assert report["mismatches"] == 0
    assert f"scores     {scores:,} checked" in hoshi.run("playout", *arguments.split()).stdout


def test_ownership_is_in_reading_order_and_adds_up_to_the_lead(hoshi):
    arguments = "--size 5x3 --stones A3,B2 --komi 0 --rules tromp-taylor --ownership"
    report = playout(hoshi, arguments)
    owners = report["ownership"]
    assert (len(owners), sum(owners)) == (15, pytest.approx(report["mean_score"]))
    assert owners[6] > owners[8]
    rows = hoshi.run("playout", *arguments.split()).stdout.splitlines()[-3:]
    assert rows[1].split() == [f"{owner:+.2f}" for owner in owners[5:10]]
    assert "ownership" not in playout(hoshi, "--size 3")


@pytest.mark.parametrize("output", ["--svg missing/a.svg", "--sgf-dir /dev/null/games"])
def test_an_output_that_cannot_be_written_is_refused_before_the_games(hoshi, output):
    assert output.split()[1] in hoshi.error("playout", "--games", "1T", *output.split())


def test_named_stones_are_the_same_game_as_the_fixed_ones(hoshi):
    fixed = playout(hoshi, "--size 9 --games 50 --handicap 2")
    assert results(playout(hoshi, "--size 9 --games 50 --stones g7,C3")) == results(fixed)


def test_capped_games_are_void_under_japanese_rules_only(hoshi):
    arguments = "--size 2 --ko simple --games 1000 --komi 100"
    void = playout(hoshi, f"{arguments} --rules japanese")
    scored = playout(hoshi, f"{arguments} --rules chinese")
    assert void["capped"] == scored["capped"] > 0
    assert void["interval"][1] > scored["interval"][1]  # Fewer games stand behind it.


@pytest.mark.parametrize(
    ("arguments", "valid"),
    [
        ("--size 26", "1 to 25"),
        ("--size 7x0", "1 to 25"),
        ("--handicap 10", "0 to 9"),
        ("--handicap -1", "2-9"),
        ("--handicap 9-2", "rising range"),
        ("--size 8 --handicap 2-5", "0 to 4"),
        ("--size 7x4 --handicap 2", "free placement"),
        ("--size 3 --handicap 9 --placement free", "0 to 8"),
        ("--placement star", "gtp, chinese, japanese or free"),
        ("--stones D4,I5", "A1 to T19"),
        ("--stones D4,d4", "distinct"),
        ("--stones D4", "at least 2"),
        ("--stones D4,Q16 --handicap 3", "--handicap 2"),
        ("--komi 7.3", "multiple of 0.5"),
        ("--komi nan", "multiple of 0.5"),
        ("--rules go", "chinese, tromp-taylor"),
        ("--ko super", "natural-situational"),
        ("--suicide yes", "multi-stone"),
        ("--backend gpu", "scalar"),
        ("--verify some", "none, sample, scores or all"),
        ("--policy clever", "uniform or tactical"),
        ("--stream 99", "invalid --stream 99: use 1 to"),
        ("--stream 3 --policy tactical", "--stream 3 is uniform, not tactical"),
        ("--games 0", "from 1"),
        ("--games -5", "from 1"),
        ("--first-game 18446744073709551615", "ending below"),
        ("--threads 0", "1 to 1024"),
        ("--speed 9", "--help"),
    ],
)
def test_bad_values_get_one_line_with_the_valid_ones(hoshi, arguments, valid):
    assert valid in hoshi.error("playout", *arguments.split())


def test_a_back_end_that_this_cpu_lacks_is_refused(hoshi):
    for backend in backends(hoshi, available=False):
        assert "use auto, reference, scalar" in hoshi.error("playout", "--backend", backend)


def test_a_missing_or_unknown_command_lists_the_commands(hoshi):
    assert "playout" in hoshi.error()
    assert "playout" in hoshi.error("play\nout")
    assert "'hoshi ko generate --help'" in hoshi.error("ko", "generate", "--speed")


def test_lost_output_is_an_error(hoshi):
    with open("/dev/full", "w") as full:
        done = subprocess.run([hoshi.path, "backends"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2


def test_a_terminal_gets_a_bar_and_ctrl_c_reports_the_games_so_far(hoshi):
    screen, terminal = pty.openpty()
    command = [hoshi.path, "playout", "--size", "9", "--games", "9000000000", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal) as process:
        drawn = os.read(screen, 200) if select.select([screen], [], [], 60)[0] else b""
        process.send_signal(signal.SIGINT)
        report = json.load(process.stdout)
    assert b"of 9,000,000,000" in drawn
    assert (process.returncode, report["interrupted"]) == (130, True)
    assert report["signature"] == playout(hoshi, f"--size 9 --games {report['games']}")["signature"]


@pytest.mark.parametrize("policy", ["uniform", "tactical"])
def test_a_mismatch_exits_1_with_a_record_that_reproduces_it(hoshi, build, tmp_path, policy):
    faulty = Program(build / "hoshi_faulty", tmp_path)
    done = faulty.run(
        *f"playout --size 3 --games 500 --verify all --policy {policy} --json".split()
    )
    report = json.loads(done.stdout)
    assert (done.returncode, report["mismatches"] > 0) == (1, True)

    record = tmp_path / report["mismatch_sgf"]
    text = record.read_text()
    assert json.loads(hoshi.run("check", record, "--json").stdout)["verdict"] == "superko"
    again = re.search(r"hoshi (playout [^\]]*)", text)[1].split()
    assert faulty.run(*again).returncode == 1
    assert hoshi.run(*again).returncode == 0
    assert len(list(tmp_path.glob("*.sgf"))) == 2  # The first record was not overwritten.
