"""hoshi bench --kernel, on the worked example and on copies of it with one thing wrong."""

import json
import re
import subprocess

import pytest

QUICK = ("bench", "--size", "5", "--seconds", "0.05", "--kernel", "mine.so")
ONLY = {
    function: [
        (f".{other} = {other},", "") for other in {"replay", "score", "playouts"} - {function}
    ]
    for function in ("replay", "score", "playouts")
}
SUPERKO = (".ko = HOSHI_SIMPLE_KO", ".ko = HOSHI_POSITIONAL_SUPERKO")
CAPTURE = "taken += chain.count;"
ENTRY = "  return &kernel;"


@pytest.fixture
def kernel(root, tmp_path):
    """Builds the example as mine.so, after replacing pieces of its text."""

    def build(*changes):
        source = (root / "examples/kernel.c").read_text()
        for old, new in changes:
            assert source.count(old) == 1, old
            source = source.replace(old, new)
        headers = "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
        (tmp_path / "mine.c").write_text(headers + source)
        flags = ["-O1", "-shared", "-fPIC", f"-I{root}/lib/include"]
        subprocess.run(["cc", *flags, "mine.c", "-o", "mine.so"], cwd=tmp_path, check=True)

    return build


def fault_of(hoshi, *flags):
    done = hoshi.run(*QUICK, "--json", *flags)
    assert done.returncode == 1, done.stderr
    report = json.loads(done.stdout)
    assert "results" not in report
    fault = report["fault"]
    if "sgf" in fault:
        assert (hoshi.folder / fault["file"]).read_text() == fault["sgf"]
    return fault


def stones_played(fault):
    return len(re.findall(r";[BW]\[[a-y]{2}\]", fault["sgf"]))


def verdict_of(hoshi, fault):
    return json.loads(hoshi.run("check", fault["file"], "--json").stdout)["verdict"]


def test_the_header_and_the_example_are_strict_c99(root):
    warnings = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
    command = ["cc", "-std=c99", *warnings, "-fsyntax-only", "-Ilib/include", "examples/kernel.c"]
    subprocess.run(command, cwd=root, check=True)


def test_the_example_is_timed_beside_ours_and_its_output_stays_off_stdout(hoshi, kernel):
    kernel((ENTRY, 'puts("hello");' + ENTRY))
    report = hoshi.json(*QUICK)
    contenders = {}
    for result in report["results"]:
        contenders.setdefault(result["case"], []).append(result["contender"])
    ours = hoshi.json("backends")["auto"]
    assert contenders == {
        "playout/simple-ko": [ours, "kernel"],
        **{
            f"area/{input}": [ours, "kernel"] for input in ("opening", "middle", "ending", "spiral")
        },
        "replay/simple-ko": ["Board", "kernel"],
    }


def test_a_kernel_is_timed_on_what_it_offers(hoshi, kernel):
    kernel(*ONLY["score"], ("(2u << HOSHI_MAX_SIZE) - 2", "1u << 5"))
    done = hoshi.run(*QUICK, "--size", "7,5", "--svg", "chart.svg")
    assert done.returncode == 0
    assert re.search(r"speed over hoshi's:\n.*5x5\narea/opening +\S+ +[\d.]+x\n", done.stdout)
    assert "7x7" not in done.stdout
    assert "playout" not in done.stdout
    assert "none of the sizes" in hoshi.error(*QUICK, "--size", "7")
    assert "none of those cases" in hoshi.error(*QUICK, "--cases", "playout")


@pytest.mark.parametrize(
    ("change", "words", "verdict", "most_stones"),
    [
        ((" || cell == board->ko", ""), "illegal: ko", "ko", 7),
        (("may_begin_ko && taken == 1", "taken == 1"), "which is legal", "legal", 7),
        (("if (enclose(board, cell, &chain))", "if (0)"), "illegal: suicide", "suicide", 3),
        (("board->cells[cell] != HOSHI_EMPTY || ", ""), "illegal: occupied", "occupied", 2),
        ((CAPTURE, CAPTURE + "if (taken > 1) break;"), "should be no stone", "legal", 9),
        (("      board->cells[cell] = HOSHI_EMPTY;\n", ""), "after refusing", "suicide", 3),
        (SUPERKO, "illegal: superko", "superko", 12),
        ((CAPTURE, CAPTURE + "raise(SIGSEGV);"), "crashed with signal 11", "legal", 3),
        ((CAPTURE, CAPTURE + "if (taken > 2) abort();"), "crashed with signal 6", "legal", 8),
        ((CAPTURE, CAPTURE + "exit(0);"), "ended the process", "legal", 3),
    ],
)
def test_a_wrong_move_is_shrunk(hoshi, kernel, change, words, verdict, most_stones):
    kernel(change)
    fault = fault_of(hoshi)
    assert fault["function"] == "replay"
    assert words in fault["description"]
    assert verdict_of(hoshi, fault) == verdict
    assert 0 < stones_played(fault) <= most_stones


def test_a_hang_is_laid_on_a_line(hoshi, kernel):
    kernel((CAPTURE, "for (;;) {}"))
    fault = fault_of(hoshi, "--timeout", "0.5")
    assert "hung" in fault["description"]
    assert stones_played(fault) >= 3


def test_a_fault_between_the_games_of_a_batch_says_so(hoshi, kernel):
    kernel(("played[i] = 0;", "played[i] = i == 40;"))
    assert "only in a batch" in fault_of(hoshi)["description"]


def test_a_wrong_score_is_shrunk_and_an_earlier_record_is_kept(hoshi, kernel, tmp_path):
    kernel(
        *ONLY["score"], ("owner ? owner : EDGE", "owner == 3 ? HOSHI_BLACK : owner ? owner : EDGE")
    )
    (tmp_path / "hoshi-kernel-fault.sgf").write_text("mine")
    done = hoshi.run(*QUICK)
    assert done.returncode == 1
    assert "a fault in score(): on 2x2, it counts a lead of 2 for Black" in done.stdout
    assert (tmp_path / "hoshi-kernel-fault.sgf").read_text() == "mine"
    assert hoshi.json("score", "hoshi-kernel-fault-2.sgf", "--dead", "none")["score"] == 0


SCAN = [
    (
        "  while (count > 0) {",
        "  const int all = count, start = below(state, count); while (count > 0) {",
    ),
    ("const int slot = below(state, count);", "const int slot = (start + count) % all;"),
    ("untried[slot] = untried[--count];", "--count;"),
]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (SCAN, "not uniform"),
        (
            [("below(state, count);", "below(state, count > 15 ? count - 1 : count);")],
            "last playable",
        ),
        ([("enemies + on_edge < 2", "enemies + on_edge < 1")], "own eye"),
        ([("enemies + on_edge < 2", "1")], "can be played"),
        ([("passes < 2", "passes < 1")], "ends before two passes"),
        ([SUPERKO], "illegal: superko"),
        ([("lengths[i] = length;", "")], "has a length of"),
        ([("lengths[i] = length;", "lengths[i] = length; seed = i % 8;")], "copies of 8"),
        ([("int length = 0;", "int length = 0; seed += moves == NULL;")], "other games"),
        ([("return lead;", "return lead + (lead == 7);")], "the area count is 7"),
        ([("int length = 0;", "int length = 0; if (i == 99) abort();")], "signal 6"),
    ],
)
def test_playouts_must_be_the_same_work(hoshi, kernel, changes, words):
    kernel(*ONLY["playouts"], *changes)
    fault = fault_of(hoshi)
    assert fault["function"] == "playouts"
    assert words in fault["description"]


def test_a_crash_in_loading_or_in_timing_is_a_finding(hoshi, kernel):
    kernel((ENTRY, "abort();" + ENTRY))
    assert "while it was loaded, it crashed" in fault_of(hoshi)["description"]
    kernel(*ONLY["score"], ("(void)planes;", "static int calls; if (++calls == 2) abort();"))
    assert "while it was timed, it crashed" in fault_of(hoshi)["description"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ([("hoshi_get_kernel", "other_name")], "no symbol hoshi_get_kernel"),
        ([("= HOSHI_KERNEL_VERSION", "= 2")], "version 2 of the interface"),
        ([(ENTRY, "return NULL;")], "returned null"),
        ([("= HOSHI_SIMPLE_KO", "= 7")], "ko rule is 7"),
        ([*ONLY["score"], (".score = score,", "")], "all its functions are null"),
        ([(ENTRY, "void absent(void); absent();" + ENTRY)], "undefined symbol: absent"),
    ],
)
def test_a_library_that_is_no_kernel_is_refused(hoshi, kernel, changes, words):
    kernel(*changes)
    assert words in hoshi.error(*QUICK)


def test_a_file_that_is_no_library_is_refused(hoshi, tmp_path):
    assert "No such file" in hoshi.error(*QUICK)
    (tmp_path / "mine.so").write_text("int main() {}")
    assert "-shared -fPIC" in hoshi.error(*QUICK)


UNDO = """
static struct board stack[4096];
static int depth;
static int board_play(void* board, int move) {
  stack[depth % 4096] = *(struct board*)board;
  return play(board, move) ? ++depth, 1 : 0;
}
static void board_undo(void* board) { *(struct board*)board = stack[--depth % 4096]; }
"""
WITH_UNDO = [
    ("static int board_play(void* board, int move) { return play(board, move); }", UNDO),
    (".play = board_play,", ".play = board_play, .undo = board_undo,"),
]


@pytest.fixture
def board(root, tmp_path, kernel):
    """Builds examples/board.c as mine.so, with changes, on a kernel that has no function."""

    def build(*changes):
        kernel(*ONLY["score"], (".score = score,", ""))
        source = (root / "examples/board.c").read_text().replace('"kernel.c"', '"mine.c"')
        for old, new in changes:
            assert source.count(old) == 1, old
            source = source.replace(old, new)
        (tmp_path / "board.c").write_text(source)
        flags = ["-O1", "-shared", "-fPIC", f"-I{root}/lib/include"]
        subprocess.run(["cc", *flags, "board.c", "-o", "mine.so"], cwd=tmp_path, check=True)

    return build


def test_a_board_is_timed_beside_ours_and_the_chart_shows_the_gap_to_scale(hoshi, board):
    board(*WITH_UNDO)
    results = hoshi.json(*QUICK, "--svg", "chart.svg")["results"]
    works = ["copy", "play", "play-undo", "legal-moves"]
    assert [(result["case"], result["contender"]) for result in results] == [
        (f"board/{work}", contender) for work in works for contender in ("Board", "kernel")
    ]
    chart = (hoshi.folder / "chart.svg").read_text()
    assert chart.count(">mine.so<") == 4
    ours, theirs = map(float, re.findall(r"width='([\d.]+)' height='12'", chart)[2:4])
    gap = results[3]["median"] / results[2]["median"]
    assert theirs == pytest.approx(ours * gap, abs=0.1 + 0.1 * gap)


@pytest.mark.parametrize(
    ("changes", "function"),
    [
        ([("return play(board, move);", "return play(board, move), 1;")], "play"),
        (
            [
                (
                    "*(const struct board*)from;",
                    "*(const struct board*)from; ((struct board*)to)->ko = 0;",
                )
            ],
            "copy",
        ),
        (
            [
                *WITH_UNDO,
                (
                    "stack[--depth % 4096];",
                    "stack[--depth % 4096]; ((struct board*)board)->ko = 0;",
                ),
            ],
            "undo",
        ),
        (
            [("struct board next = *board;", "struct board next = *board; next.ko = 0;")],
            "legal_moves",
        ),
    ],
)
def test_a_wrong_function_of_a_board_is_named(hoshi, board, changes, function):
    board(*changes)
    fault = fault_of(hoshi)
    assert fault["function"] == function
    assert verdict_of(hoshi, fault) != "legal"


def test_a_board_of_another_version_or_without_a_function_is_refused(hoshi, board):
    board(("= HOSHI_BOARD_VERSION", "= 2"))
    assert "board has version 2" in hoshi.error(*QUICK)
    board((".copy = board_copy,", ""))
    assert "only undo may be" in hoshi.error(*QUICK)
