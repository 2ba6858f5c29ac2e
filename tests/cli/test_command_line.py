"""What holds for every command: help, examples, suggestions, counts, terminals and pipes."""

import os
import pty
import re
import shlex
import signal
import subprocess

import pytest


def section(text, title):
    found = re.search(rf"^{title}:\n((?: .*\n)+)", text, re.MULTILINE)
    return found[1] if found else ""


@pytest.fixture(scope="module")
def helps(build):
    """The help of every command, by the words that name it."""

    def walk(*words):
        text = subprocess.check_output([build / "hoshi", *words, "--help"], text=True)
        yield words, text
        for name in re.findall(r"^  (\S+)", section(text, "Subcommands"), re.MULTILINE):
            yield from walk(*words, name)

    return dict(walk())


def examples(text):
    return [line.strip() for line in section(text, "Examples").splitlines()]


def test_every_command_has_examples_of_itself(helps):
    assert ("ko", "generate") in helps
    for words, text in helps.items():
        assert examples(text), words
        for example in examples(text):
            assert example.startswith(" ".join(["hoshi", *words])), example


def test_a_flag_takes_the_same_kind_of_value_in_every_command(helps):
    values = {}
    for words, text in helps.items():
        for flag, value in re.findall(r"^  (--\S+) ?([A-Z]\S*|)", section(text, "Options"), re.M):
            values.setdefault(flag, {}).setdefault(value, " ".join(words))
    assert values["--size"].keys() == {"SIZE"}
    mixed = {flag: kinds.keys() for flag, kinds in values.items() if len(kinds) > 1}
    # The exceptions are `perft --count games`; `bench --out FILE`, whose output is one file; and
    # `selfplay --sgf`, which writes into the folder of `--out`.
    assert mixed == {"--count": {"N", "WHAT"}, "--out": {"DIR", "FILE"}, "--sgf": {"", "FILE"}}


@pytest.mark.parametrize(
    "flag", ["--rules", "--ko", "--suicide", "--komi", "--size", "--seed", "--threads", "--shard"]
)
def test_every_command_reads_a_common_flag_with_one_parser(helps, hoshi, flag):
    """The same bad value gets the same error."""
    (hoshi.folder / "game.sgf").write_text("(;SZ[9])")
    needed = {
        "check": ["game.sgf"],
        "score": ["game.sgf"],
        "export": ["game.sgf", "--out", "data"],
        "selfplay": ["--games", 1, "--out", "data"],
        "handicap": ["1k", "3k"],
        "perft": ["--depth", 1],
        "generate": ["--out", "cases"],
        "match": ["--games", 1, "--black", "true", "--white", "true"],
    }
    errors = {
        words: hoshi.error(*words, flag, "?!", *needed.get(words[-1], []))
        for words, text in helps.items()
        if f"  {flag} " in section(text, "Options")
    }
    assert len(set(errors.values())) == 1, errors


def test_no_example_is_refused(helps, playground):
    """One that is still at work after a moment has got past its flags, and is ended."""
    for example in sorted({example for text in helps.values() for example in examples(text)}):
        folder, environment = playground()
        with subprocess.Popen(
            shlex.split(example),
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                _, errors = process.communicate(timeout=0.2)
            except subprocess.TimeoutExpired:
                process.kill()
                continue
        lacks_input = re.search("No such file|no manifest", errors)
        assert process.returncode == 0 or lacks_input, f"{example}: {errors}"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("plyout --games 5", "playout"),
        ("ko genrate", "generate"),
        ("ko gen", "generate"),
        ("help", None),
        ("--verison", "--version"),
        ("playout --gmaes 5", "--games"),
        ("playout --thread=2", "--threads"),
        ("playout -size 9", "--size"),
        ("perft json", "--json"),
        ("check game.sgf --explian", "--explain"),
        ("playout --rules japnese", "japanese"),
        ("playout --rules tromp", "tromp-taylor"),
        ("playout --backend avx-512", "avx512"),
        ("score game.sgf --dead markd", "marked"),
        ("playout --ko zzzzzz", None),
        ("playout --zzzzzz", None),
    ],
)
def test_a_typo_gets_a_suggestion(hoshi, typed, meant):
    found = re.search(r"did you mean (\S+)\?", hoshi.error(*typed.split()))
    assert (found and found[1]) == meant


def test_a_value_too_few_or_too_many_is_named(hoshi):
    assert "--games needs a value" in hoshi.error("playout", "--games")
    assert " --json takes no value" in hoshi.error("playout", "--json=no")


@pytest.mark.parametrize("count", ["2000", "2k", "2_000", "2,000", "0.002M", "2e3"])
def test_a_count_may_be_typed_in_many_ways(hoshi, count):
    assert hoshi.json("playout", "--size", 3, "--games", count)["games"] == 2000


def test_progress_goes_to_a_terminal_only_and_needs_no_escape_codes(hoshi):
    terminal, errors = pty.openpty()
    command = [hoshi.path, "playout", "--games", "1G", "--threads", "1", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as process:
        os.close(errors)
        shown = b""
        while b"left" not in shown:
            shown += os.read(terminal, 1000)
        process.send_signal(signal.SIGINT)
        output = process.stdout.read()
    os.close(terminal)
    assert b"of 1,000,000,000" in shown
    assert b"\x1b" not in shown
    assert b"\r" not in output
    assert hoshi.run("playout", "--games", "10k", "--threads", 1).stderr == ""


@pytest.mark.parametrize("inherited", [signal.SIG_DFL, signal.SIG_IGN])
@pytest.mark.parametrize("words", ["--help", "backends", "perft --size 5 --depth 2 --divide"])
def test_a_closed_pipe_ends_the_run_without_a_word(hoshi, words, inherited):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [hoshi.path, *words.split()],
        stdout=writer,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGPIPE, inherited),
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, b"")


@pytest.mark.parametrize("words", ["--help", "backends"])
def test_output_that_cannot_be_written_is_an_error(hoshi, words):
    with open("/dev/full", "w") as full:
        done = subprocess.run([hoshi.path, words], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert "cannot write the output" in done.stderr
