"""Damaged input is never success: archives, compressed files, and what export does about them."""

import bz2
import gzip
import io
import json
import lzma
import os
import random
import subprocess
import tarfile
import zipfile

import pytest
from test_sources import GAME, lines, packed


def games(count, seed=1):
    """Files of one game each, which differ in their komi and do not compress well."""
    chance = random.Random(seed)
    return {
        f"go/{n:02}.sgf": f"(;SZ[5]KM[{n}.5]C[{chance.randbytes(40).hex()}]RE[B+R];B[aa])".encode()
        for n in range(count)
    }


def archive_of(kind, files, folder):
    if kind.startswith("sgf."):
        module = {"gz": gzip, "bz2": bz2, "xz": lzma}[kind[4:]]
        return module.compress(b"".join(files.values()))
    if kind not in ("7z", "tar.zst"):
        return packed(kind, files)
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    form = "--format=7zip" if kind == "7z" else "--zstd"
    subprocess.run(["cmake", "-E", "tar", "cf", "made", form, *files], cwd=folder, check=True)
    return (folder / "made").read_bytes()


def flipped(content, bit):
    changed = bytearray(content)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)


@pytest.mark.parametrize("kind", ["sgf.gz", "tar.gz", "zip", "7z", "sgf.bz2", "tar.bz2", "tar.xz"])
def test_a_flip_or_a_cut_gives_the_same_games_or_blames_the_archive(hoshi, kind):
    whole = archive_of(kind, games(12), hoshi.folder)
    chance = random.Random(kind)
    copies = [whole]
    copies += [flipped(whole, bit) for bit in chance.sample(range(8 * len(whole)), 200)]
    copies += [flipped(whole, bit) for bit in range(48)]
    copies += [
        whole[:end] for end in [0, 1, 2, len(whole) - 1, *chance.sample(range(len(whole)), 50)]
    ]
    (hoshi.folder / "all").mkdir()
    found = {f"all/{number}.{kind}": [] for number in range(len(copies))}
    for name, content in zip(found, copies, strict=True):
        (hoshi.folder / name).write_bytes(content)
    for line in lines(hoshi, "score", "all", "--dead", "none"):
        found[line["file"].partition("!")[0]].append(line.get("error") or line["komi"])

    original, *others = found.values()
    assert original == [n + 0.5 for n in range(12)]
    changed = [results for results in others if results != original]
    assert len(changed) > 100
    assert [results for results in changed if "which is damaged" not in str(results)] == []


@pytest.mark.parametrize("name", ["badcrc.sgf.gz", "half.zip", "zero-hole.zip"])
@pytest.mark.parametrize("command", [["check"], ["score"], ["export", "--out", "data"]])
def test_the_reported_files_are_refused(hoshi, cases, name, command):
    done = hoshi.run(*command, cases / "reports" / name)
    assert done.returncode == 2
    assert any(name in line and "damaged" in line for line in done.stderr.splitlines())


def test_one_game_is_not_taken_from_a_file_that_fails_its_checksum_later(hoshi):
    whole = gzip.compress(b"".join(games(3000).values()))
    (hoshi.folder / "a.sgf.gz").write_bytes(flipped(whole, 8 * (len(whole) - 6)))
    assert "damaged" in hoshi.error("perft", "--from", "a.sgf.gz", "--depth", 1)


def test_a_tar_with_a_bad_header_or_no_end_is_refused(hoshi):
    whole = packed("tar", games(4))
    for content in (
        flipped(whole, 8 * 2048),
        whole[:2048] + bytes(512) + whole[2560:],
        whole[:2048] + bytes(1024) + whole[3072:],
        bytes(512) + whole[512:],
        whole[:2048],
    ):
        (hoshi.folder / "a.tar").write_bytes(content)
        assert "which is damaged" in lines(hoshi, "check", "a.tar")[-1]["error"]


def test_sound_files_of_rarer_kinds_are_read(hoshi):
    folder = hoshi.folder / "all"
    folder.mkdir()
    zstd = archive_of("tar.zst", games(2), hoshi.folder)
    skippable = b"\x50\x2a\x4d\x18\4\0\0\0" + len(zstd).to_bytes(4, "little")
    with tarfile.open(folder / "gnu.tar", "w", format=tarfile.GNU_FORMAT) as archive:
        archive.add(hoshi.folder / "go", "long" * 40)
    with zipfile.ZipFile(folder / "zip64.zip", "w") as archive:
        archive.comment = b"two games"
        archive.mkdir("folder")
        for name in ("a.sgf", "b.sgf"):
            with archive.open(name, "w", force_zip64=True) as member:
                member.write(GAME)

    class Pipe(io.BytesIO):
        def seek(self, *_):
            raise OSError

    with zipfile.ZipFile(streamed := Pipe(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in games(2).items():
            archive.writestr(name, content)
    for name, content in {
        "a.tzst": zstd,
        "pzstd.tar.zst": skippable + zstd,
        "a.tbz": packed("tar.bz2", games(2)),
        "members.sgf.gz": gzip.compress(GAME) * 2 + bytes(100),
        "streams.sgf.bz2": bz2.compress(GAME) * 2,
        "decompressed.sgf.gz": GAME * 2,
        "streamed.zip": streamed.getvalue(),
    }.items():
        (folder / name).write_bytes(content)
    assert [line.get("verdict", line) for line in lines(hoshi, "check", "all")] == ["legal"] * 18


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_a_later_stream_with_a_bad_header_is_not_taken_for_the_end(hoshi, module):
    one = module.compress(GAME)
    (hoshi.folder / "a").write_bytes(one + flipped(one, 3))
    assert "which is damaged" in lines(hoshi, "check", "a")[-1]["error"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("remedy", ["skip", "repair"])
def test_export_stops_at_damage_keeps_its_shards_and_goes_on_later(hoshi, remedy):
    whole = packed("zip", games(12))
    (hoshi.folder / "a.zip").write_bytes(whole[: len(whole) // 2])
    export = ["export", "a.zip", "--games-per-shard", 2, "--out"]
    error = hoshi.error(*export, "data")
    assert "a.zip" in error
    assert "--skip-damaged" in error
    assert (hoshi.folder / "data/train-00001.npz").exists()
    assert not json.loads((hoshi.folder / "data/manifest.json").read_text())["complete"]
    assert hoshi.run("dataset", "finish", "data").returncode == 1
    assert "other settings" in hoshi.error(*export, "data", "--skip-damaged", "--layout", "pgx")

    if remedy == "repair":
        (hoshi.folder / "a.zip").write_bytes(whole)
    flags = ["--skip-damaged"] * (remedy == "skip")
    report = hoshi.json(*export, "data", *flags)
    assert report == hoshi.json(*export, "fresh", *flags)
    assert contents(hoshi.folder / "data") == contents(hoshi.folder / "fresh")
    assert (report["complete"], report["games"] == 12) == (True, remedy == "repair")
    assert report["skipped_by_reason"]["damaged"] == (remedy == "skip")


def test_skipping_keeps_no_game_that_a_failed_checksum_covers(hoshi):
    whole = packed("tar.gz", games(300))
    (hoshi.folder / "bad.tgz").write_bytes(flipped(whole, 8 * (len(whole) - 6)))
    (hoshi.folder / "cut.tgz").write_bytes(whole[:-4])
    (hoshi.folder / "one.sgf").write_bytes(GAME)
    for name, kept in (("bad.tgz", 1), ("cut.tgz", 301)):
        report = hoshi.json("export", name, "one.sgf", "--skip-damaged", "--out", f"{name}.data")
        assert report["games"] == kept
        assert any(name in warning for warning in report["warnings"])


def test_a_system_without_charset_modules_gets_an_error(hoshi):
    source = "void* iconv_open(const char* to, const char* from) { return (void*)-1; }"
    compile_it = ["cc", "-shared", "-fPIC", "-x", "c", "-", "-o", hoshi.folder / "bare.so"]
    subprocess.run(compile_it, input=source, text=True, check=True)
    files = {
        "a.sgf": "(;CA[GB2312]PB[古力];B[aa])".encode("gbk"),
        "b.sgf": "(;B[aa])".encode("utf-16"),
        "c.ugf": "[Header]\nLang=SJIS\nPlayerB=碁\n[Data]\nAA,B1,1,0\n".encode("cp932"),
    }
    for name, content in files.items():
        (hoshi.folder / name).write_bytes(content)
    bare = {"LD_PRELOAD": str(hoshi.folder / "bare.so"), "ASAN_OPTIONS": "verify_asan_link_order=0"}
    done = hoshi.run("check", *files, env=os.environ | bare)
    assert (done.returncode, done.stderr.count("gconv modules")) == (2, 3)
