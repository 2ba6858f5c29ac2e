"""Data sets survive kills, full disks and each other, and hoshi dataset check tells if not."""

import ctypes
import gzip
import json
import os
import resource
import shutil
import subprocess
import zlib

import pytest

EXPORT = ["export", "games", "--games-per-shard", "4", "--validation", "0.2", "--out"]
SAMPLE = ["--layout", "pgx", "--symmetries", "--validation", "0.9", "--games-per-shard", "2"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def problems(hoshi):
    done = hoshi.run("dataset", "check", "data", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"]) == ((1, False) if report["problems"] else (0, True))
    return [(problem["kind"], problem["file"]) for problem in report["problems"]]


@pytest.fixture
def whole(hoshi):
    """The files of one run on one thread, which are also in the folder "whole"."""
    hoshi.json("playout", "--size", 7, "--games", 40, "--sgf-dir", "games")
    hoshi.json(*EXPORT, "whole", "--threads", 1)
    return contents(hoshi.folder / "whole")


@pytest.fixture
def data(hoshi, whole):
    return shutil.copytree(hoshi.folder / "whole", hoshi.folder / "data")


def test_the_manifest_lists_every_file_with_its_checksum(whole):
    manifest = json.loads(whole.pop("manifest.json"))
    listed = {shard["file"]: (shard["bytes"], shard["crc32"]) for shard in manifest["shards"]}
    assert listed == {name: (len(raw), zlib.crc32(raw)) for name, raw in whole.items()}
    assert sum(shard["games"] for shard in manifest["shards"]) == 40


def test_bytes_depend_on_neither_threads_nor_the_names_of_records(hoshi, whole):
    games = "".join(path.read_text() for path in sorted((hoshi.folder / "games").iterdir()))
    hoshi.run("export", "-", *EXPORT[2:], "data", "--threads", 5, input=games)
    assert contents(hoshi.folder / "data") == whole


def test_a_run_resumes_after_a_full_disk_and_clears_away_drafts(hoshi, whole):
    hoshi.json(*EXPORT, "data", "--shard", "0/2")
    limit = len(whole["train-00001.npz"]) - 1

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    done = hoshi.run(*EXPORT, "data", preexec_fn=limit_files)
    assert done.returncode == 2
    assert "cannot write data/" in done.stderr
    assert problems(hoshi) == [("unfinished", "manifest.json")]
    draft = ".hoshi-0123456789abcdef.tmp"  # As a kill in mid-write leaves it.
    (hoshi.folder / "data" / draft).write_bytes(whole["train-00001.npz"][:limit])
    assert problems(hoshi) == [("unfinished", "manifest.json"), ("stray", draft)]
    written = {path: path.stat().st_ino for path in (hoshi.folder / "data").glob("*.npz")}
    assert written

    assert hoshi.json(*EXPORT, "data")["complete"]
    assert contents(hoshi.folder / "data") == whole
    assert written == {path: path.stat().st_ino for path in written}


def test_a_killed_run_resumes_to_the_same_bytes(hoshi, whole):
    # The run stalls half-way, as nobody reads its thousands of lines on skipped games.
    halfway = sorted((hoshi.folder / "games").iterdir())[20]
    halfway.write_text(halfway.read_text() + "(;SZ[7])" * 5000)
    command = [hoshi.path, *EXPORT, "data"]
    with subprocess.Popen(command, cwd=hoshi.folder, stderr=subprocess.PIPE) as run:
        assert b"skipped" in run.stderr.readline()
        run.kill()
    assert ("unfinished", "manifest.json") in problems(hoshi)
    assert list((hoshi.folder / "data").glob("*.npz"))
    assert hoshi.json(*EXPORT, "data") == hoshi.json(*EXPORT, "undisturbed")
    assert contents(hoshi.folder / "data") == contents(hoshi.folder / "undisturbed")


@pytest.mark.parametrize("shares", [["0/1"] * 4, ["0/3", "1/3", "2/3", "1/3"]])
def test_runs_at_once_on_one_folder_end_as_one_run_does(hoshi, whole, shares):
    commands = [[hoshi.path, *EXPORT, "data", "--shard", share] for share in shares]
    runs = [subprocess.Popen(command, cwd=hoshi.folder) for command in commands]
    assert [run.wait() for run in runs] == [0] * len(runs)
    assert contents(hoshi.folder / "data") == whole


def test_of_two_runs_at_once_with_other_settings_one_is_refused(hoshi, whole):
    commands = [[hoshi.path, *EXPORT, "data", "--layout", name] for name in ("pgx", "hoshi")]
    runs = [subprocess.Popen(command, cwd=hoshi.folder) for command in commands]
    assert sorted(run.wait() for run in runs) == [0, 2]
    assert problems(hoshi) == []


def test_the_folders_of_jobs_are_merged_by_copying(hoshi, whole):
    for job in range(2):
        assert not hoshi.json(*EXPORT, f"job{job}", "--shard", f"{job}/2")["complete"]
        shutil.copytree(hoshi.folder / f"job{job}", hoshi.folder / "data", dirs_exist_ok=True)
        assert problems(hoshi) == [("unfinished", "manifest.json")]
        assert hoshi.run("dataset", "finish", "data").returncode == 1 - job
    assert contents(hoshi.folder / "data") == whole


def test_finishing_reads_every_shard(hoshi, whole):
    for job in range(2):
        hoshi.json(*EXPORT, f"job{job}", "--shard", f"{job}/2")
        shutil.copytree(hoshi.folder / f"job{job}", hoshi.folder / "data", dirs_exist_ok=True)
    content = bytearray(whole["train-00001.npz"])
    content[200] ^= 1
    (hoshi.folder / "data/train-00001.npz").write_bytes(content)
    assert "train-00001.npz is damaged" in hoshi.error("dataset", "finish", "data")
    assert ("unfinished", "manifest.json") in problems(hoshi)


def test_other_settings_and_other_records_are_refused(hoshi, whole, data):
    assert "layout is 'hoshi' there and 'pgx' here" in hoshi.error(*EXPORT, data, "--layout", "pgx")
    record = min((hoshi.folder / "games").iterdir())
    record.write_text(record.read_text().replace("KM[7.5]", "KM[6.5]"))
    assert "source.records" in hoshi.error(*EXPORT, data)
    assert contents(data) == whole


@pytest.mark.parametrize("name", ["manifest.json", "train-00000.npz", "mine.npz"])
def test_other_data_is_left_alone(hoshi, whole, name):
    (hoshi.folder / "data").mkdir()
    (hoshi.folder / "data" / name).write_text("{}")
    assert "another folder" in hoshi.error(*EXPORT, "data")
    assert contents(hoshi.folder / "data") == {name: b"{}"}


def without_roots_override():
    drop_capability, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


def test_a_read_only_folder_is_refused_unless_it_is_finished(hoshi, whole, data):
    hoshi.json(*EXPORT, "begun", "--shard", "0/2")
    (hoshi.folder / "empty").mkdir()
    for name in ("data", "begun", "empty"):
        (hoshi.folder / name).chmod(0o555)
    probe = ["test", "-w", data]
    if subprocess.run(probe, preexec_fn=without_roots_override).returncode == 0:
        pytest.skip("this user can write to any folder")
    assert hoshi.run(*EXPORT, "data", preexec_fn=without_roots_override).returncode == 0
    for name in ("begun", "empty", "empty/below"):
        done = hoshi.run(*EXPORT, name, preexec_fn=without_roots_override)
        assert done.returncode == 2
        assert "Permission denied" in done.stderr


def test_a_changed_or_missing_file_is_found_and_made_again(hoshi, whole, data):
    assert problems(hoshi) == []
    raw = bytearray(whole["train-00001.npz"])
    raw[len(raw) // 2] ^= 1
    (data / "train-00001.npz").write_bytes(raw)
    (data / "validation-00000.npz").unlink()
    assert problems(hoshi) == [("damaged", "train-00001.npz"), ("missing", "validation-00000.npz")]
    (data / "manifest.json").unlink()
    assert problems(hoshi) == [("missing", "manifest.json")]
    hoshi.json(*EXPORT, "data")
    assert contents(data) == whole


def test_cut_swapped_and_stray_files_are_found_and_kept(hoshi, whole, data):
    os.truncate(data / "train-00000.npz", 100)
    shutil.copy(data / "train-00002.npz", data / "train-00001.npz")
    shutil.copy(data / "train-00002.npz", data / "copy.npz")
    (data / "notes.txt").write_text("no shard")
    before = contents(data)
    damaged = [("damaged", "train-00000.npz"), ("damaged", "train-00001.npz")]
    assert problems(hoshi) == [*damaged, ("stray", "copy.npz")]
    assert "move it away" in hoshi.error(*EXPORT, "data")
    assert contents(data) == before


def test_a_changed_manifest_is_found_and_a_newer_one_refused(hoshi, whole, data):
    text, path = whole["manifest.json"].decode(), data / "manifest.json"
    path.write_text(text[:-20])
    assert problems(hoshi) == [("damaged", "manifest.json")]
    path.write_text(text.replace(str(zlib.crc32(whole["train-00000.npz"])), "7"))
    assert problems(hoshi) == [("damaged", "train-00000.npz")]
    path.write_text(text.replace('"seed": "1"', '"seed": "2"'))
    assert len(problems(hoshi)) == len(whole) - 1
    path.write_text(text.replace('"version": 3', '"version": 4'))
    for command in (["dataset", "check"], ["dataset", "finish"], EXPORT):
        assert "use a newer hoshi" in hoshi.error(*command, "data")
    assert "holds no data set" in hoshi.error("dataset", "check", "games")


@pytest.mark.parametrize("version", [1, 2, 3])
def test_the_stored_sample_opens_and_holds_what_is_written_today(hoshi, root, version):
    np = pytest.importorskip("numpy")
    sample = root / f"tests/samples/dataset-{version}"
    report = hoshi.json("dataset", "check", sample)
    assert (report["ok"], report["games"], report["shards"]) == (True, 3, 2)
    hoshi.json("export", sample / "games.sgf", *SAMPLE, "--label-policy", "none", "--out", "data")
    for name in ("train-00000.npz", "validation-00000.npz"):
        stored, fresh = np.load(sample / name), np.load(hoshi.folder / "data" / name)
        for key in stored:
            assert (stored[key].dtype, stored[key].tobytes()) == (
                fresh[key].dtype,
                fresh[key].tobytes(),
            )


def test_finishing_an_older_data_set_keeps_its_version(hoshi, root):
    sample = root / "tests/samples/dataset-1"
    manifest = shutil.copytree(sample, hoshi.folder / "old") / "manifest.json"
    whole = json.loads(manifest.read_text())
    manifest.write_text(json.dumps({**whole, "complete": False, "positions": 0, "shards": []}))
    assert hoshi.json("dataset", "finish", "old")["complete"]
    assert json.loads(manifest.read_text()) == whole


def test_the_stored_chunks_open_and_hold_what_is_written_today(hoshi, root):
    sample = root / "tests/samples/chunks-1"
    assert hoshi.json("dataset", "check", sample)["positions"] == 5
    hoshi.json("export", sample / "games.sgf", "--format", "leela-zero", "--out", "data")
    stored, fresh = (folder / "train-00000.gz" for folder in (sample, hoshi.folder / "data"))
    assert gzip.decompress(stored.read_bytes()) == gzip.decompress(fresh.read_bytes())
