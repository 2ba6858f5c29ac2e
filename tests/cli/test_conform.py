"""`hoshi conform` on GTP programs. tests/python/test_conform.py has the wrong libraries."""

import json
import re
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

FAULTY = [sys.executable, "-S", str(Path(__file__).with_name("faulty_engine.py"))]
GNUGO = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")


def conform(hoshi, engine, *flags):
    done = hoshi.run("conform", "--json", "--games", 3, "--timeout", 60, *flags, "--", *engine)
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (1 if report["faults"] else 0, "")
    return report


def scoring(report):
    return report["counting"], report["tax"], report["compensation"]


@pytest.mark.parametrize(
    ("rules", "counts"),
    [
        ("tromp-taylor", ("area", "none", "none")),
        ("aga", ("area", "none", "n-1")),
        ("japanese", ("territory", "seki", "none")),
    ],
)
def test_hoshi_is_accused_of_nothing_and_its_rules_are_inferred(hoshi, rules, counts):
    report = conform(hoshi, [hoshi.path, "gtp", "--rules", rules], "--size", 7)
    assert (report["faults"], report["untested"]) == ([], {})
    assert [note.partition(":")[0] for note in report["notes"]] == [
        "The size of its history is not measured"
    ]
    assert (scoring(report), report["placement"]) == (counts, "gtp")


def test_other_rules_than_those_given_are_faults_of_their_checks(hoshi):
    flags = [
        "--rules",
        "chinese",
        "--check",
        "scoring,handicap",
        "--placement",
        "japanese",
        "--size",
        7,
    ]
    engine = [hoshi.path, "gtp", "--rules", "tromp-taylor"]
    report = conform(hoshi, engine, *flags, "--out", "faults", "--junit", "a.xml")
    assert [(fault["check"], fault["kind"]) for fault in report["faults"]] == [
        ("scoring", "wrong-handicap-score"),
        ("handicap", "wrong-handicap-points"),
    ]
    fault = report["faults"][0]
    claimed, right = re.findall(r"[BW]\+[\d.]*\d", fault["message"])
    assert hoshi.json("score", fault["sgf_file"])["result"] == right
    replayed = hoshi.run(*engine[1:], input=(hoshi.folder / fault["gtp_file"]).read_text())
    assert replayed.stdout.split()[-1] == claimed
    cases = ElementTree.parse(hoshi.folder / "a.xml").iter("testcase")
    assert [case.get("classname") for case in cases] == ["hoshi.scoring", "hoshi.handicap"]


def test_the_node_example_passes(hoshi, root):
    report = conform(hoshi, ["node", root / "examples/toy_board_gtp.js"], "--rules", "chinese")
    assert (report["faults"], list(report["untested"])) == ([], ["handicap"])


@pytest.mark.skipif(not GNUGO, reason="GNU Go is not installed")
def test_gnugo_shows_its_board_and_takes_moves_back(hoshi):
    report = conform(hoshi, [GNUGO, "--mode", "gtp"], "--check", "captures,undo,handicap")
    assert (report["faults"], report["untested"], report["placement"]) == ([], {}, "gtp")


def test_a_check_that_cannot_be_made_is_skipped_and_alone_is_an_error(hoshi):
    report = conform(hoshi, FAULTY, "--junit", "a.xml", "--size", 5)
    assert set(report["untested"]) == {"captures", "undo", "scoring", "handicap"}
    assert ElementTree.parse(hoshi.folder / "a.xml").find("testsuite").get("skipped") == "4"
    assert "no undo" in hoshi.error("conform", "--check", "undo", "--junit", "a.xml", "--", *FAULTY)
    assert ElementTree.parse(hoshi.folder / "a.xml").find("testsuite").get("errors") == "1"


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        ("remembers-100", "accepts-long-repetition"),
        ("any-capture-is-ko --ko simple", "refuses-recapture"),
        ("suicide-skips-superko --suicide any", "accepts-suicide-repetition"),
    ],
)
def test_the_shortest_run_reaches_19x19_and_the_rare_kinds(hoshi, fault, kind):
    flags = ["--check", "ko", "--seconds", 0.001]
    report = conform(hoshi, [*FAULTY, "--fault", *fault.split()], *flags)
    assert "19x19" in report["sizes"]
    assert kind in [found["kind"] for found in report["faults"]]


@pytest.mark.parametrize("command", ["conform --", "conform --check ko --"])
def test_an_engine_that_dies_at_start_up_is_an_error_with_all_that_it_wrote(hoshi, command):
    script = "import sys; print('usage: go'); sys.exit('no model ' + 'x' * 200 + '\\nsee --help')"
    message = hoshi.error(*command.split(), sys.executable, "-c", script)
    assert f"usage: go | no model {'x' * 200} | see --help" in message


def test_a_run_that_fails_replaces_an_earlier_junit_report(hoshi):
    engine = ["--", hoshi.path, "gtp"]
    for failing in (["--", "no-such-engine"], ["--games", "many", *engine]):
        hoshi.run("conform", "--junit", "r.xml", "--check", "ko", "--games", 1, *engine)
        assert 'errors="0"' in (hoshi.folder / "r.xml").read_text()
        hoshi.error("conform", "--junit", "r.xml", *failing)
        assert 'errors="1"' in (hoshi.folder / "r.xml").read_text()
