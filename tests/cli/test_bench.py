"""hoshi bench: the report in each form, and comparisons with earlier ones."""

import json
import shlex
import statistics
import xml.etree.ElementTree as ET

import pytest

AREA = shlex.split("bench --cases area/middle --size 9 --backend scalar --seconds 0.05")


@pytest.fixture
def sample(root):
    return json.loads((root / "tests/samples/bench-v1.json").read_text())


def test_every_case_runs(hoshi):
    report = hoshi.json("bench", "--size", "6x5", "--seconds", "0.01")
    assert (report["format"], report["version"]) == ("hoshi-bench", 1)
    assert report["machine"]["cpu"]
    assert report["machine"]["compiler"]
    assert "[scalar: " in report["machine"]["flags"]
    cases = {result["case"] for result in report["results"]}
    assert cases >= {"playout/superko", "area/spiral", "capture/whole-board", "step/long-history"}
    for result in report["results"]:
        assert len(result["rates"]) == len(report["control"]) >= 3
        assert min(result["rates"]) > 0
        low, middle, high = statistics.quantiles(result["rates"], method="inclusive")
        assert result["median"] == pytest.approx(middle)
        assert result["spread"] == pytest.approx((high - low) / 2 / middle)


def test_the_manual_names_every_operation(hoshi, root):
    names = hoshi.error("bench", "--cases", "?").split("use ")[1].replace(" or ", ", ")
    manual = (root / "docs/reference/bench.md").read_text()
    assert [name for name in names.strip().split(", ") if f"`{name}`" not in manual] == []


def test_one_run_gives_a_table_a_file_and_a_chart(hoshi, tmp_path):
    done = hoshi.run(*AREA, "--size", "5,7,5", "--out", "run.json", "--svg", "run.svg")
    assert done.returncode == 0
    header, row = (line.split() for line in done.stdout.splitlines()[-2:])
    assert header[-2:] == ["5x5", "7x7"]
    assert row[:3] == ["area/middle", "scalar", "positions"]
    first = json.loads((tmp_path / "run.json").read_text())["results"][0]
    shown = float(row[3][:-1]) * {"k": 1e3, "M": 1e6}[row[3][-1]]
    assert shown == pytest.approx(first["median"], rel=0.01)
    labels = set(ET.parse(tmp_path / "run.svg").getroot().itertext())
    assert {"area/middle", "5x5", "7x7", row[3], row[5]} <= labels


def test_out_replaces_a_report_and_nothing_else(hoshi, tmp_path):
    for seed in (1, 2):
        assert hoshi.run(*AREA, "--seed", seed, "--out", "run.json").returncode == 0
    assert json.loads((tmp_path / "run.json").read_text())["seed"] == 2
    (tmp_path / "notes.json").write_text("{}")
    assert "other content" in hoshi.error(*AREA, "--out", "notes.json")
    assert (tmp_path / "notes.json").read_text() == "{}"
    assert "no-folder" in hoshi.error(*AREA, "--svg", "no-folder/run.svg")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_the_stored_sample_opens_however_it_is_saved(hoshi, sample, tmp_path, encoding):
    text = json.dumps(sample, indent=2, sort_keys=True).replace("\n", "\r\n")
    (tmp_path / "old.json").write_bytes(text.encode(encoding))
    change = hoshi.json(*AREA, "--compare", "old.json")["results"][0]["change"]
    assert change["old_median"] == pytest.approx(sample["results"][0]["median"])


def test_another_machine_is_pointed_out(hoshi, sample, tmp_path):
    sample["machine"]["cpu"] = "Z80\n"
    (tmp_path / "old.json").write_text(json.dumps(sample))
    done = hoshi.run(*AREA, "--compare", "old.json")
    assert done.returncode == 0
    assert "another CPU: Z80" in done.stderr
    assert "Against the old run" in done.stdout


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (
            lambda old: old.update(version=2, results=None),
            "version 2, and this hoshi reads up to 1",
        ),
        (lambda old: old.update(version="1"), "version is not a whole number"),
        (lambda old: old.pop("format"), "not a report"),
        (lambda old: old["machine"].pop("cpu"), "machine.cpu is missing"),
        (lambda old: old.update(seed=None), "seed is not a whole number"),
        (lambda old: old.update(control=["n/a"]), "control[0] is not a number"),
        (lambda old: old.update(results=[]), "has none of these cases"),
        (lambda old: old["results"].append(old["results"][0]), "twice"),
        (lambda old: old["results"][0].update(size="big"), "results[0].size is not a size"),
        (lambda old: old["results"][0].update(rates=[]), "results[0].rates is not a list of 1 to"),
        (lambda old: old["results"][0].update(rates=[1] * 201), "1 to 200 rates"),
        (lambda old: old["results"][0].update(rates=[1, 0]), "results[0].rates[1] is not a number"),
    ],
)
def test_a_wrong_field_is_named(hoshi, sample, tmp_path, spoil, words):
    spoil(sample)
    (tmp_path / "old.json").write_text(json.dumps(sample))
    message = hoshi.error(*AREA, "--compare", "old.json")
    assert "old.json" in message
    assert words in message


@pytest.mark.parametrize(
    ("piece", "times", "words"),
    [
        ("", 1, "not JSON"),
        ('{"format":\n"hoshi', 1, "line 2"),
        ("1e999", 1, "not JSON"),
        ("[]", 1, "not a report"),
        ("[", 100_000, "more than 16 deep"),
        (" ", 9_000_000, "over 8 MB"),
    ],
)
def test_a_file_that_is_no_report_is_refused(hoshi, tmp_path, piece, times, words):
    (tmp_path / "old.json").write_text(piece * times)
    assert words in hoshi.error(*AREA, "--compare", "old.json")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--cases", "playuot"], "playout"),
        (["--cases", "area/late"], "area/ending"),
        (["--size", "9,4"], "too small"),
        (["--backend", "reference"], "no kernels"),
        (["--seconds", "0"], "--seconds"),
        (["--compare", "absent.json"], "No such file"),
        (["--compare", "."], "Is a directory"),
    ],
)
def test_bad_flags_are_refused(hoshi, flags, words):
    assert words in hoshi.error("bench", *flags)


@pytest.mark.parametrize(
    ("factor", "rounds", "code"), [(1000, 40, 1), (0.001, 40, 0), (1000, 1, 2)], ids=str
)
def test_the_gate_fails_on_a_slower_case_and_when_it_cannot_tell(hoshi, factor, rounds, code):
    """The old run is a thousand times faster or slower, so that no timing decides."""
    old = hoshi.json(*AREA)
    old["results"][0]["rates"] = [old["results"][0]["median"] * factor] * rounds
    (hoshi.folder / "old.json").write_text(json.dumps(old))
    longer = ["--seconds", "1e-9" if code == 2 else 1]
    done = hoshi.run(*AREA, *longer, "--compare", "old.json", "--fail-on-slower", "--out", "new")
    assert done.returncode == code, done.stderr
    assert (hoshi.folder / "new").exists()
    assert "add --compare" in hoshi.error(*AREA, "--fail-on-slower")


def test_google_benchmarks_json_has_each_round_and_the_median(hoshi):
    for _ in range(2):
        [result] = hoshi.json(*AREA, "--benchmark-out", "run.json")["results"]
    *rounds, middle = json.loads((hoshi.folder / "run.json").read_text())["benchmarks"]
    assert {entry["name"] for entry in rounds} == {"area/middle/9/scalar"}
    assert [1e9 / entry["cpu_time"] for entry in rounds] == pytest.approx(result["rates"])
    assert (middle["name"], middle["time_unit"]) == ("area/middle/9/scalar_median", "ns")
    assert middle["items_per_second"] == result["median"]
