"""`hoshi conform --check ko` against right engines, wrong engines and engines that break down."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

FAULTY = [sys.executable, "-S", str(Path(__file__).with_name("faulty_engine.py"))]
CHECK_KO = ["conform", "--check", "ko"]
GNUGO = Path("/usr/games/gnugo")
KO_RULES = ["simple", "positional", "situational", "natural-situational"]
SUICIDE_RULES = ["forbidden", "multi-stone", "any"]

needs_gnugo = pytest.mark.skipif(not GNUGO.exists(), reason=f"{GNUGO} is not installed")


def words(text):
    return text.split() if isinstance(text, str) else text


def check_ko(hoshi, engine, flags="--games 60"):
    """The report on an engine. The timeout is long, so that a busy machine is no hang."""
    done = hoshi.run(*CHECK_KO, "--json", "--timeout", 60, *words(flags), "--", *engine)
    assert done.stderr == ""
    report = json.loads(done.stdout)
    assert done.returncode == (1 if report["faults"] else 0)
    return report


def faulty(flags=""):
    return [*FAULTY, *words(flags)]


def kinds(report):
    return {fault["kind"]: fault for fault in report["faults"]}


def rules(report):
    return report["ko"], report["suicide"]


def replayed(hoshi, engine, transcript):
    """An engine's last response to a transcript."""
    commands = "".join(line for line in transcript.splitlines(True) if not line.startswith("#"))
    done = subprocess.run(engine, input=commands, capture_output=True, text=True, cwd=hoshi.folder)
    return done.stdout.strip().split("\n\n")[-1].strip()


def verdict(hoshi, report, fault):
    """What `hoshi check` says of a fault's record."""
    flags = ["--ko", report["ko"], "--suicide", report["suicide"]]
    checked = json.loads(hoshi.run("check", "-", "--json", *flags, input=fault["sgf"]).stdout)
    assert checked.get("move") in (None, fault["moves"])
    return checked["verdict"]


@pytest.mark.parametrize("suicide", SUICIDE_RULES)
@pytest.mark.parametrize("ko", KO_RULES)
def test_hoshi_is_accused_of_nothing_and_its_rules_are_inferred(hoshi, ko, suicide):
    report = check_ko(hoshi, [hoshi.path, "gtp", "--ko", ko, "--suicide", suicide], "--games 120")
    assert report["faults"] == []
    fitting = {rules(fit) for fit in [report, *report["also_fits"]]}
    if ko == "positional" and suicide != "forbidden":  # A one-stone suicide repeats the board.
        assert fitting == {(ko, "multi-stone"), (ko, "any")}
    else:
        assert fitting == {(ko, suicide)}


@pytest.mark.parametrize("probe", ["play", "genmove"])
def test_hoshi_is_accused_of_nothing_by_the_other_probes(hoshi, probe):
    engine = [hoshi.path, "gtp", "--rules", "aga"]
    report = check_ko(hoshi, engine, f"--games 60 --probe {probe}")
    assert (report["probe"], report["faults"]) == (probe, [])
    assert rules(report) == ("situational", "forbidden")


def test_the_faulty_engine_is_right_until_a_fault_is_switched_on(hoshi):
    report = check_ko(hoshi, faulty("--ko natural-situational --suicide any --chatty"))
    assert (rules(report), report["faults"]) == (("natural-situational", "any"), [])


# The engine's flags, the check's, the ko rule that is nearest or given, and the kind of fault.
WRONG_ENGINES = [
    ("no-ko --ko simple", "", "simple", "accepts-ko"),
    ("ko-survives-pass --ko simple", "", "simple", "refuses-ko-after-passes"),
    ("snapback-is-ko --ko simple", "", "simple", "refuses-recapture"),
    ("any-capture-is-ko --ko simple", "--games 200", "simple", "refuses-recapture"),
    ("suicide-before-capture", "", "positional", "refuses-legal-move"),
    ("weak-hash", "", "positional", "refuses-legal-move"),
    ("colour-blind-hash", "", "positional", "refuses-legal-move"),
    ("snapback-is-ko --without is_legal", "", "positional", "refuses-recapture"),
]


@pytest.mark.parametrize(("fault", "flags", "ko", "kind"), WRONG_ENGINES)
def test_a_wrong_engine_is_caught_with_a_case_that_shows_it(hoshi, fault, flags, ko, kind):
    engine = faulty(f"--fault {fault}")
    for games in (50, 200, 800):  # Most are caught at once.
        report = check_ko(hoshi, engine, f"--games {games} --out found {flags}")
        if kind in kinds(report):
            break
    assert report["ko"] == ko
    check_example(hoshi, engine, report, kinds(report)[kind])


def check_example(hoshi, engine, report, found):
    is_legal = found["kind"].startswith("refuses")
    assert (verdict(hoshi, report, found) == "legal") == is_legal
    answer = replayed(hoshi, engine, (hoshi.folder / found["gtp_file"]).read_text())
    assert answer in (("= 0", "? illegal move") if is_legal else ("=",))
    assert found["reproduced"] is True


SETUP = ("accepts-setup-repetition", "without the position that was set up")
# The engine's flags, the check's, its ko rule, the one kind of fault, and words of its cause.
EXPLAINED_ENGINES = [
    ("checks-captures-only", "", "positional", "accepts-repetition-without-capture", "capture"),
    (
        "checks-captures-only --ko situational --suicide any",
        "",
        "situational",
        "accepts-repetition-without-capture",
        "only for moves that capture",
    ),
    ("remembers-16", "", "positional", "accepts-long-repetition", "the last 16 positions"),
    ("remembers-20-stones", "", "positional", "accepts-long-repetition", "the last 20 positions"),
    (
        "remembers-100 --ko situational",
        "",
        "situational",
        "accepts-long-repetition",
        "the last 100 to 101 positions",  # It allows a cycle of 101 moves anyway.
    ),
    (
        "full-at-500",
        "--size 9",
        "positional",
        "accepts-late-repetition",
        "full after 500 positions",
    ),
    ("stops-at-300", "--size 9", "positional", "accepts-late-repetition", "after move 300"),
    ("pass-clears-history", "", "positional", "accepts-repetition-across-pass", "A pass clears"),
    ("forgets-setup --without loadsgf", "", "positional", *SETUP),
    ("forgets-setup --without set_free_handicap", "", "positional", *SETUP),
    (
        "suicide-skips-superko --suicide any",
        "",
        "positional",
        "accepts-suicide-repetition",
        "Suicides bypass its superko check.",
    ),
    (
        "checks-after-a-capture --ko situational --suicide any",
        "",
        "situational",
        "accepts-suicide-repetition",
        "in part",
    ),
    (
        "suicide-is-ko --ko situational --suicide any",
        "",
        "situational",
        "refuses-after-suicide",
        "for the capture of a ko",
    ),
    (
        "ignores-side-to-move",
        "--ko situational",
        "situational",
        "refuses-repetition",
        "another ko rule: positional",
    ),
    (
        "passes-not-recorded --ko situational",
        "--rules aga",
        "situational",
        "accepts-repetition-across-pass",
        "A pass adds nothing",
    ),
]


@pytest.mark.parametrize(("fault", "flags", "ko", "kind", "cause"), EXPLAINED_ENGINES)
def test_one_mistake_is_one_fault_with_its_cause(hoshi, fault, flags, ko, kind, cause):
    engine = faulty(f"--fault {fault}")
    report = check_ko(hoshi, engine, f"--games 40 --out found {flags}")
    assert (report["ko"], list(kinds(report))) == (ko, [kind])
    assert cause in kinds(report)[kind]["cause"]
    check_example(hoshi, engine, report, kinds(report)[kind])


def test_a_mistake_that_is_not_known_gets_no_cause(hoshi):
    engine = faulty("--ko situational --fault looks-at-the-latest --sizes 3 4 5 7 9")
    report = check_ko(hoshi, engine, "--games 100")
    faults = report["faults"]
    assert report["ko"] == "situational"
    assert [(fault["kind"], fault["cause"]) for fault in faults] == [("accepts-repetition", None)]
    # The message names the position that counts: a cycle back to the same player's turn is even.
    assert int(re.search(r"cycle of (\d+)", faults[0]["message"])[1]) % 2 == 0


def test_a_play_that_accepts_repetitions_is_followed_by_genmove(hoshi):
    lenient = "--lenient-superko --without is_legal --sizes 9"
    report = check_ko(hoshi, faulty(f"{lenient} --fault remembers-16"), "--games 1")
    found = [(fault["kind"], fault["history"]) for fault in report["faults"]]
    assert (report["ko"], found) == ("positional", [("accepts-long-repetition", 16)])
    assert "genmove avoids" in report["notes"][0]
    for ko in ("situational", "simple"):
        report = check_ko(hoshi, faulty(f"{lenient} --ko {ko}"), "--games 1")
        assert (report["ko"], report["faults"]) == (ko, [])


def test_an_engine_that_takes_only_so_many_moves_is_not_accused(hoshi):
    report = check_ko(hoshi, faulty("--most-moves 450 --sizes 9"), "--games 1")
    assert (report["ko"], report["faults"]) == ("positional", [])
    assert "450 on 9x9" in report["notes"][0]


def test_a_fault_is_shrunk_to_a_few_moves_on_the_smallest_board(hoshi):
    found = kinds(check_ko(hoshi, faulty("--fault no-ko --ko simple --sizes 7 8 9"), "--games 15"))[
        "accepts-ko"
    ]
    assert "SZ[7]" in found["sgf"]
    assert found["moves"] <= 8


def test_is_legal_and_play_must_agree(hoshi):
    assert set(kinds(check_ko(hoshi, faulty("--fault is-legal-skips-superko")))) == {
        "contradiction"
    }


def test_a_fault_that_needs_earlier_games_is_called_so(hoshi):
    report = check_ko(hoshi, faulty("--fault clear-keeps-history"))
    assert any(fault["reproduced"] is False for fault in report["faults"])


def test_an_engine_that_accepts_any_play_is_judged_by_genmove(hoshi):
    lenient = "--lenient --without is_legal --sizes 6"
    report = check_ko(hoshi, faulty(lenient), "--games 30")
    assert (report["probe"], report["ko"], report["faults"]) == ("genmove", "positional", [])
    report = check_ko(hoshi, faulty(f"{lenient} --fault no-ko --ko simple"), "--games 10")
    assert verdict(hoshi, report, kinds(report)["accepts-ko"]) == "ko"


def test_an_engine_that_enforces_nothing_is_neither_passed_nor_accused(hoshi):
    engine = faulty("--lenient --passive --without is_legal")
    assert "cannot be tested" in hoshi.error(*CHECK_KO, "--timeout", 60, "--", *engine)


def test_an_engine_may_refuse_small_boards_and_moves_after_two_passes(hoshi):
    report = check_ko(hoshi, faulty("--ko situational --sizes 19 --two-passes-end"), "--games 40")
    assert (report["sizes"], report["ko"], report["faults"]) == (["19x19"], "situational", [])
    assert "two passes" in report["notes"][0]


def survivors(hoshi):
    """The processes that the engine listed, and that still exist."""
    pids = (hoshi.folder / "pids").read_text().split()
    assert pids
    return [pid for pid in pids if Path("/proc", pid).exists()]


@pytest.mark.parametrize(
    ("breakdown", "kind"), [("crash", "crash"), ("flood", "flood"), ("answers-twice", "flood")]
)
@pytest.mark.parametrize("when", ["start", "small-board", "superko"])
def test_a_breakdown_is_a_fault_and_leaves_no_process(hoshi, breakdown, kind, when):
    engine = faulty(f"--breakdown {breakdown} --when {when} --pids pids --sizes 4 5")
    if (breakdown, when) == ("crash", "start"):  # It could not be started, which is no fault.
        assert "assertion failed" in hoshi.error(*CHECK_KO, "--timeout", 60, "--", *engine)
        assert survivors(hoshi) == []
        return
    report = check_ko(hoshi, engine, "--games 12")
    assert kind in kinds(report)
    assert survivors(hoshi) == []
    if breakdown == "crash":
        assert "assertion failed" in kinds(report)["crash"]["message"]


def test_a_hang_is_a_fault_and_leaves_no_process(hoshi):
    engine = faulty("--breakdown hang --pids pids")
    assert set(kinds(check_ko(hoshi, engine, "--timeout 1 --seconds 0.5 --size 4"))) == {"hang"}
    assert survivors(hoshi) == []


def wait_for(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_a_signal(hoshi, ending):
    engine = faulty("--breakdown hang --when start --pids pids")
    command = [hoshi.path, *CHECK_KO, "--json", "--timeout", "600", "--", *engine]
    pids = hoshi.folder / "pids"
    with subprocess.Popen(
        command, cwd=hoshi.folder, stdout=subprocess.PIPE, start_new_session=True
    ) as run:
        wait_for(lambda: pids.exists() and pids.read_text())
        os.killpg(run.pid, ending)  # As a terminal sends Ctrl-C.
        output = run.communicate(timeout=60)[0]
    if ending == signal.SIGKILL:
        wait_for(lambda: not survivors(hoshi))
    else:
        assert (run.returncode, json.loads(output)["interrupted"]) == (130, True)
        assert survivors(hoshi) == []


def test_arguments_reach_the_engine_without_a_shell(hoshi):
    name = "[a,b] $HOME; touch x --json"
    check_ko(hoshi, faulty(["--pids", name]), "--games 10")
    assert [path.name for path in hoshi.folder.iterdir()] == [name]


def test_the_report_has_a_diagram_and_saved_files_are_never_replaced(hoshi):
    engine = faulty("--fault no-ko --ko simple")
    arguments = ["--games", 20, "--timeout", 60, "--out", "a/b", "--junit", "ko.xml", "--", *engine]
    first, second = (hoshi.run(*CHECK_KO, *arguments) for _ in range(2))
    assert (first.returncode, second.returncode) == (1, 1)
    assert "no ko rule at all" in first.stdout
    assert "   A B" in first.stdout
    assert second.stdout == first.stdout.replace("accepts-ko.", "accepts-ko-2.")
    assert len(list((hoshi.folder / "a/b").iterdir())) == 4

    suite = ElementTree.parse(hoshi.folder / "ko.xml").find("testsuite")
    assert suite.get("name") == 'hoshi conform: Faulty <"&> 1'
    assert (suite.get("tests"), suite.get("failures")) == ("1", "1")
    assert suite.find("testcase/failure").get("type") == "accepts-ko"


def test_the_junit_report_replaces_no_other_file(hoshi):
    (hoshi.folder / "notes.txt").write_text("mine")
    assert "notes.txt" in hoshi.error(*CHECK_KO, "--junit", "notes.txt", "--", *faulty())
    assert (hoshi.folder / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name the engine"),
        (["--", "./missing"], "cannot start './missing': No such file"),
        (["--seconds", "0", "--", "true"], "invalid --seconds"),
        (["--timeout", "nan", "--", "true"], "invalid --timeout"),
        (["--size", "7x4", "--", "true"], "use a square"),
        (["--probe", "ask", "--", "true"], "is_legal, play or genmove"),
        (["--size", "5", "--", *faulty("--sizes 19")], "refuses a 5x5 board"),
    ],
)
def test_bad_usage(hoshi, arguments, message):
    assert message in hoshi.error(*CHECK_KO, *arguments)


@needs_gnugo
@pytest.mark.parametrize(
    ("flag", "ko", "faults"),
    [
        ("--simple-ko", "simple", set()),
        ("--positional-superko", "positional", {"accepts-late-repetition"}),
        ("--situational-superko", "situational", {"accepts-late-repetition"}),
        ("--no-ko", "simple", {"accepts-ko"}),
    ],
)
def test_gnugo_follows_its_ko_flags(hoshi, flag, ko, faults):
    """Its superko fails after 500 moves, when it drops the oldest and leaves its hash wrong."""
    report = check_ko(hoshi, [GNUGO, "--mode", "gtp", flag])
    assert (rules(report), report["also_fits"]) == ((ko, "forbidden"), [])
    assert set(kinds(report)) == faults


@needs_gnugo
@pytest.mark.parametrize("ko", ["positional", "situational"])
def test_gnugo_lets_a_suicide_repeat_a_position(hoshi, ko):
    report = check_ko(hoshi, [GNUGO, "--mode", "gtp", f"--{ko}-superko", "--allow-suicide"])
    assert rules(report) == (ko, "multi-stone")
    assert verdict(hoshi, report, kinds(report)["accepts-suicide-repetition"]) == "superko"
