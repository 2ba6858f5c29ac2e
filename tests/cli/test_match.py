"""`hoshi match`, with real programs and with scripted ones."""

import json
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

SCRIPTED = Path(__file__).with_name("scripted_engine.py")
GNU_GO = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")
# Black walls off columns A to C and White D and E; then White plays a dead stone on A3.
BLACK_WALL = "genmove=C1,C2,C3,C4,C5,pass"
WHITE_WALL = "genmove=D1,D2,D3,D4,D5,A3,pass"


def scripted(*script):
    return shlex.join([sys.executable, "-S", str(SCRIPTED), *script])


def engine(hoshi, flags="--policy random"):
    return f"{shlex.quote(str(hoshi.path))} gtp {flags}"


def match(black, white, *flags, games=1, size=5):
    return ["match", "--black", black, "--white", white, "--games", games, "--size", size, *flags]


def test_the_search_beats_random_play_with_either_colour(hoshi):
    players = engine(hoshi, "--playouts 100"), engine(hoshi)
    report = hoshi.json(*match(*players, "--alternate", games=4, size=7))
    counts = ["games", "black_wins", "white_wins", "draws", "first_wins", "distinct_games"]
    assert [report[name] for name in counts] == [4, 2, 2, 0, 4, 4]
    assert report["interval"] == [pytest.approx(0.5101, abs=1e-4), 1]
    # With the extra draw the odds are 4.5 to 0.5.
    assert report["elo"] == pytest.approx(381.7, abs=0.1)
    assert report["elo_interval"] == pytest.approx([-125.9, 889.2], abs=0.1)


def test_a_seed_gives_the_same_games_at_every_thread_count(hoshi):
    flags = match(engine(hoshi), engine(hoshi), "--opening", 2, games=6, size="5x4")
    report = hoshi.json(*flags, "--threads", 1)
    assert report == hoshi.json(*flags, "--threads", 3) != hoshi.json(*flags, "--seed", 2)


def test_saved_games_are_legal_and_count_to_their_results(hoshi):
    player = engine(hoshi, "--policy random --rules aga")
    flags = ["--rules", "aga", "--handicap", "1-3", "--alternate", "--sgf-dir", "games"]
    results = hoshi.json(*match(player, player, *flags, games=6, size=7))["results"]
    assert [game["handicap"] for game in results] == [1, 1, 2, 2, 3, 3]
    files = sorted((hoshi.folder / "games").iterdir())
    assert hoshi.run("check", *files).returncode == 0
    counts = hoshi.run("score", *files, "--dead", "marked", "--json").stdout.splitlines()
    assert [json.loads(line)["result"] for line in counts] == [game["result"] for game in results]

    before = files[0].read_bytes()
    hoshi.json(*match(player, player, "--sgf-dir", "games", "--rules", "aga"))
    assert (files[0].read_bytes(), len(list(files[0].parent.iterdir()))) == (before, 7)


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("genmove=A1", "move 2, W A1, is illegal (occupied)"),
        ("genmove=F1", "no move on this board"),
        ("genmove=?busy", "no move on this board"),
        ("genmove=crash", "exited with status 3"),
        ("genmove=hang", "did not answer"),
        ("play=?illegal move", "the legal"),
    ],
)
def test_a_faulty_program_forfeits(hoshi, script, reason):
    timeout = 2 if "hang" in script else 60
    done = hoshi.run(
        *match(scripted("genmove=A1"), scripted(script), "--timeout", timeout, "--json")
    )
    report = json.loads(done.stdout)
    assert (done.returncode, report["forfeits"], report["results"][0]["result"]) == (1, 1, "B+F")
    assert reason in report["results"][0]["comment"]


def test_a_program_is_even_with_itself(hoshi):
    report = hoshi.json(*match(scripted(), scripted(), games=4))
    assert (report["white_wins"], report["win_rate"], report["elo"]) == (4, 0.5, 0)


def test_a_game_lost_on_time_is_played_again_with_more_time(hoshi):
    def run(timeout):
        flags = "--sgf-dir", "games", "--timeout", timeout, "--json"
        report = json.loads(hoshi.run(*match(scripted(), scripted("genmove=hang"), *flags)).stdout)
        return report["forfeits"], report["resumed"]

    assert [run(1), run(1), run(1.5), run(1.5)] == [(1, 0), (1, 1), (1, 0), (1, 1)]


def test_a_resignation_is_no_fault(hoshi):
    [game] = hoshi.json(*match(scripted("genmove=Resign"), scripted()))["results"]
    assert (game["result"], game["end"]) == ("W+R", "resignation")


@pytest.mark.parametrize(
    ("black", "white", "rules", "result", "end"),
    [
        ("A3", "a3", "chinese", "B+5", "count"),
        ("", "", "chinese", "W+6", "count"),
        ("A3", "C1", "chinese", "B+5", "disputed-count"),
        ("?unknown command", "C1", "chinese", "B+5", "count"),
        ("A3", "A3", "japanese", "B+6", "count"),
        ("A3", "A3", "tromp-taylor", "W+6", "count"),
    ],
)
def test_dead_stones_are_agreed_or_else_judged(hoshi, black, white, rules, result, end):
    players = (
        scripted(BLACK_WALL, f"final_status_list={black}"),
        scripted(WHITE_WALL, f"final_status_list={white}"),
    )
    [game] = hoshi.json(*match(*players, "--rules", rules, "--komi", 0))["results"]
    assert (game["result"], game["end"]) == (result, end)


@pytest.mark.parametrize(("rules", "result"), [("chinese", "B+5"), ("japanese", "Void")])
def test_a_game_stops_at_the_move_limit(hoshi, rules, result):
    flags = ["--max-moves", 10, "--rules", rules, "--komi", 0]
    [game] = hoshi.json(*match(scripted(BLACK_WALL), scripted(WHITE_WALL), *flags))["results"]
    assert (game["result"], game["end"], game["moves"]) == (result, "move-limit", 10)


def test_identical_games_are_pointed_out_and_an_opening_varies_them(hoshi):
    flags = match(scripted(), scripted(), "--no-alternate", games=3)
    done = hoshi.run(*flags)
    assert (done.returncode, "only 1 of the 3 games" in done.stderr) == (0, True)
    assert hoshi.json(*flags, "--opening", 2)["distinct_games"] == 3


def test_a_programs_name_stays_text_in_a_record(hoshi):
    hoshi.json(*match(scripted("name=a];B[aa"), scripted(), "--sgf-dir", "."))
    assert hoshi.json("check", "game0001.sgf")["moves"] == 2


def test_an_interrupt_reports_the_finished_games(hoshi):
    flags = match(engine(hoshi), engine(hoshi), "--sgf-dir", ".", "--json", games="1M")
    command = [hoshi.path, *map(str, flags)]
    with subprocess.Popen(command, cwd=hoshi.folder, stdout=subprocess.PIPE) as running:
        while running.poll() is None and not any(hoshi.folder.glob("*.sgf")):
            time.sleep(0.01)
        running.send_signal(signal.SIGINT)
        report = json.load(running.stdout)
    assert (running.returncode, report["interrupted"]) == (130, True)
    assert report["games"] == len(list(hoshi.folder.glob("*.sgf")))


def test_a_match_that_cannot_be_played_is_refused(hoshi):
    good = scripted()
    assert "--white" in hoshi.error("match", "--black", good)
    assert "cannot start" in hoshi.error(*match(good, "./missing; true"))
    assert "quote" in hoshi.error(*match(good, "'open"))
    assert "boardsize 5" in hoshi.error(*match(good, scripted("boardsize=?unacceptable size")))
    assert "handicap" in hoshi.error(*match(good, good, "--handicap", 9))
    assert "--stones" in hoshi.error(*match(good, good, "--handicap", 3, "--stones", "A1,B2"))


@pytest.mark.skipif(not GNU_GO, reason="GNU Go is not installed")
def test_gnu_go_plays_a_handicap_game(hoshi):
    gnu_go = f"{GNU_GO} --mode gtp --level 1 --chinese-rules --positional-superko"
    report = hoshi.json(*match(gnu_go, engine(hoshi, "--playouts 50"), "--handicap", 4, size=7))
    assert (report["first"][:6], report["black_wins"], report["forfeits"]) == ("GNU Go", 1, 0)


@pytest.mark.parametrize(("flags", "winners"), [([], "WB"), (["--restart"], "WW")])
def test_a_program_keeps_running_between_games(hoshi, flags, winners):
    players = scripted("genmove=resign,pass"), scripted("genmove=resign")
    results = hoshi.json(*match(*players, "--threads", 1, "--no-alternate", *flags, games=2))[
        "results"
    ]
    assert "".join(game["result"][0] for game in results) == winners


def test_a_program_that_dies_at_start_up_forfeits_nothing(hoshi):
    assert "before its first" in hoshi.error(*match(scripted(), scripted("name=crash")))
