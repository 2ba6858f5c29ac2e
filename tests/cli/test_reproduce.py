"""bench/reproduce, and the places in the manual that it fills."""

import re
import shutil
import subprocess

import pytest

PAGES = ("README.md", "docs/figures.md")
MARKED = re.compile(r"<!-- figures: (\S+) -->\n(.*?)<!-- end -->", re.S)


@pytest.fixture
def checkout(root, tmp_path, monkeypatch):
    """A copy of the script and of the pages that it writes, without the public records."""
    monkeypatch.setenv("HOSHI_SHARED_DIR", str(tmp_path / "nowhere"))
    shutil.copytree(root / "bench/figures", tmp_path / "bench/figures")
    (tmp_path / "docs").mkdir()
    for name in ("bench/reproduce", *PAGES):
        shutil.copy(root / name, tmp_path / name)
    return tmp_path


def reproduce(checkout, build, *arguments):
    command = [checkout / "bench/reproduce", "--build", build, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


def test_a_quick_run_prints_tables_and_writes_nothing(root, checkout, build):
    done = reproduce(checkout, build, "--quick", "rollouts", "export")
    assert done.returncode == 0, done.stderr
    assert re.search(r"^\| One tactical rollout \| [\d.,]+ [mµ]?s \|", done.stdout, re.M)
    assert re.search(r"^\| Random \| [\d,]+ \| \d+ \| \d+ MB \|$", done.stdout, re.M)
    for name in PAGES:
        assert (checkout / name).read_text() == (root / name).read_text()


def test_it_skips_what_needs_the_public_records(checkout, build):
    done = reproduce(checkout, build, "--write", "dead-stones")
    assert done.returncode == 0, done.stderr
    assert "Skipped: the public game records are not in" in done.stdout
    assert "dead-stones" in done.stderr.partition("still hold an earlier run")[2]
    assert "| Fox |" in (checkout / "docs/figures.md").read_text()


def test_writing_fills_the_marked_places_alone(root, checkout, build):
    figures, readme = checkout / "docs/figures.md", checkout / "README.md"
    figures.write_text(figures.read_text().replace("| Median lead", "| Stale"))
    readme.write_text(MARKED.sub(r"<!-- figures: \1 -->\n<!-- end -->", readme.read_text()))
    done = reproduce(checkout, build, "--write", "realism")
    assert done.returncode == 0, done.stderr

    written, stored = figures.read_text(), (root / "docs/figures.md").read_text()
    assert MARKED.sub("", written) == MARKED.sub("", stored)
    changed = {name for name, _ in set(MARKED.findall(written)) - set(MARKED.findall(stored))}
    assert changed <= {"machine", "realism"}
    assert "| Median lead" in written
    # This also holds the README's headlines to the page of figures.
    assert readme.read_text() == (root / "README.md").read_text()


def test_every_section_has_a_table_in_the_manual(root, checkout, build):
    done = reproduce(checkout, build, "nothing")
    assert done.returncode == 2
    sections = done.stderr.partition(": use ")[2].strip().split(", ")
    places = dict(MARKED.findall((root / "docs/figures.md").read_text()))
    assert sorted(places) == sorted(["machine", *sections])
    assert all(places[name].startswith("|") for name in sections)
