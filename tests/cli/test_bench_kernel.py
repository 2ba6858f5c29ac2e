"""hoshi bench --kernel, on the example, on the stored plug-in of version 1, and on copies of them
with one thing changed."""

import json
import re
import subprocess

import pytest

QUICK = ("bench", "--size", "5", "--seconds", "0.02", "--kernel", "mine.so")
SAMPLE = "tests/samples/kernel-1"
BOARD_WORKS = {f"board/{work}" for work in ("copy", "play", "play-undo", "legal-moves", "lead")}
ALL_WORKS = BOARD_WORKS | {f"{work}/simple-ko" for work in ("playout", "replay", "perft")}

CAPTURE = "taken += chain.count;"
ENTRY = "  return &functions;"
NO_KO = (" || cell == board->ko", "")
SUPERKO = (".ko = HOSHI_SIMPLE_KO", ".ko = HOSHI_POSITIONAL_SUPERKO")
DRAW = "const int slot = below(state, count);"
PLAY = "static int board_play(void* board, int move) { return play(board, move); }"
UNDO = """
static struct board stack[4096];
static unsigned depth;
static int board_play(void* board, int move) {
  stack[depth % 4096] = *(struct board*)board;
  return play(board, move) ? ++depth, 1 : 0;
}
static void board_undo(void* board) { *(struct board*)board = stack[--depth % 4096]; }
"""
WITH_UNDO = [(PLAY, UNDO), (".play = board_play,", ".play = board_play, .undo = board_undo,")]
NO_OPTIONS = [(f".{name} = board_{name},", "") for name in ("legal_moves", "lead", "playout")]
SCAN = [
    ("  while (count > 0) {", "const int all = count, at = below(state, all); while (count > 0) {"),
    (DRAW, "const int slot = (at + count) % all;"),
    ("untried[slot] = untried[--count];", "--count;"),
]
# It captures whenever it can.
GREEDY = (
    DRAW,
    """int slot = below(state, count);
    for (int i = 0; i < count; ++i) {
      struct board next = *board;
      int stones = 0;
      if (!play(&next, untried[i])) continue;
      for (int cell = 0; cell < 7 * STRIDE; ++cell) stones += next.cells[cell] < board->cells[cell];
      if (stones > 0) slot = i;
    }""",
)
NEUTRAL_IS_BLACK = ("owner ? owner : EDGE", "owner == 3 ? HOSHI_BLACK : owner ? owner : EDGE")


@pytest.fixture
def plugin(root, tmp_path):
    """Builds a source as a plug-in, after replacing pieces of its text."""

    def build(*changes, source="examples/board.c", header="lib/include", name="mine.so"):
        text = (root / source).read_text()
        for old, new in changes:
            assert text.count(old) == 1, old
            text = text.replace(old, new)
        headers = "".join(
            f"#include <{one}.h>\n" for one in ("signal", "stdio", "stdlib", "unistd")
        )
        (tmp_path / "mine.c").write_text(headers + text)
        flags = ["-O1", "-shared", "-fPIC", f"-I{root / header}", "-iquote", root / SAMPLE]
        subprocess.run(["cc", *flags, "mine.c", "-o", name], cwd=tmp_path, check=True)

    return build


def rows_of(report):
    return {row["case"]: row for row in report["results"] if row["contender"] == "kernel"}


def report_with_fault(hoshi, *flags):
    done = hoshi.run(*QUICK, "--json", *flags)
    assert done.returncode == 1, done.stderr
    return json.loads(done.stdout)


def fault_in(hoshi, function, *flags):
    report = report_with_fault(hoshi, *flags)
    [fault] = [fault for fault in report["faults"] if fault["function"] == function]
    if "sgf" in fault:
        assert (hoshi.folder / fault["file"]).read_text() == fault["sgf"]
    return fault


def stones_played(fault):
    return len(re.findall(r";[BW]\[[a-y]{2}\]", fault["sgf"]))


def test_the_installed_example_is_strict_c99(installed):
    warnings = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
    files = ["-Iinclude", "share/doc/hoshi/examples/board.c"]
    subprocess.run(
        ["cc", "-std=c99", *warnings, "-fsyntax-only", *files], cwd=installed, check=True
    )


def test_the_example_is_timed_beside_ours_and_its_output_stays_off_stdout(hoshi, plugin):
    plugin(*WITH_UNDO, (ENTRY, 'puts("hello");' + ENTRY))
    report = hoshi.json(*QUICK, "--svg", "chart.svg")
    ours, theirs = report["results"][::2], report["results"][1::2]
    assert [row["case"] for row in ours] == [row["case"] for row in theirs] == [*rows_of(report)]
    assert set(rows_of(report)) == ALL_WORKS
    assert [row for row in theirs if "labels" in row] == []

    chart = (hoshi.folder / "chart.svg").read_text()
    assert chart.count(">mine.so<") == len(ALL_WORKS)
    our_bar, their_bar = map(float, re.findall(r"width='([\d.]+)' height='12'", chart)[2:4])
    gap = theirs[1]["median"] / ours[1]["median"]
    assert their_bar == pytest.approx(our_bar * gap, abs=0.1 + 0.1 * gap)


def test_five_functions_give_replays_playouts_and_perft(hoshi, plugin):
    plugin(*NO_OPTIONS)
    rows = rows_of(hoshi.json(*QUICK))
    assert set(rows) == ALL_WORKS - {"board/legal-moves", "board/lead"}
    assert list(rows["playout/simple-ko"]["labels"]) == ["board only"]


@pytest.mark.parametrize("header", [SAMPLE, "lib/include"])
def test_version_1_is_timed_as_it_was_built_and_when_built_again(hoshi, plugin, header):
    plugin(source=f"{SAMPLE}/board.c", header=header)
    report = hoshi.json(*QUICK)
    areas = {f"area/{phase}" for phase in ("opening", "middle", "ending", "spiral")}
    assert set(rows_of(report)) == ALL_WORKS - {"board/lead"} | areas
    assert {row["contender"] for row in report["results"] if row["case"] in areas} == {"kernel"}


def test_several_kernels_are_named_by_their_files(hoshi, plugin, tmp_path):
    (tmp_path / "small").mkdir()
    for name, side in (("a.so", 7), ("small/a.so", 5), ("b.so", 5)):
        plugin(*NO_OPTIONS, ("(2u << HOSHI_MAX_SIZE) - 2", f"1u << {side}"), name=name)
    flags = ["--size", "5,7", "--cases", "replay", "--kernel"]
    text = hoshi.run(*QUICK, *flags, "a.so,small/a.so,b.so").stdout
    assert re.search(r"ko +a +Board +[\d.]+x +[\d.]+x\n.*ko +b +Board +[\d.]+x +-\n", text)
    assert "two contenders on 5x5" in hoshi.error(*QUICK, *flags, "b.so,./b.so")
    assert "none of the sizes" in hoshi.error(*QUICK, "--kernel", "a.so")
    assert "none of those cases" in hoshi.error(*QUICK, "--kernel", "b.so", "--cases", "hash")


SITUATIONAL_WITH_SUICIDE = [
    (".ko = HOSHI_SIMPLE_KO", ".ko = HOSHI_SITUATIONAL_SUPERKO"),
    ("= HOSHI_NO_SUICIDE", "= HOSHI_MULTI_STONE_SUICIDE"),
    ("  uint8_t cells[CELLS];", "uint8_t cells[CELLS]; int moves; uint64_t past[1000];"),
    (
        "      board->cells[cell] = HOSHI_EMPTY;\n      return false;",
        """for (int i = 0; i < chain.count; ++i) board->cells[chain.cells[i]] = HOSHI_EMPTY;
        if (chain.count == 1) return false;""",
    ),
    (
        PLAY,
        """static uint64_t hash_of(const struct board* board) {
          uint64_t hash = board->mover;
          for (int cell = 0; cell < 7 * STRIDE; ++cell) hash = hash * 1000003 + board->cells[cell];
          return hash;
        }
        static int board_play(void* handle, int move) {
          struct board next = *(struct board*)handle;
          next.past[next.moves++] = hash_of(&next);
          if (!play(&next, move)) return 0;
          const uint64_t hash = hash_of(&next);
          for (int i = 0; i < next.moves; ++i) if (move >= 0 && next.past[i] == hash) return 0;
          return *(struct board*)handle = next, 1;
        }""",
    ),
    NO_OPTIONS[0],
]


def test_stated_rules_are_checked_and_labelled_and_playouts_may_leave_out_superko(hoshi, plugin):
    plugin(*SITUATIONAL_WITH_SUICIDE)
    rows = rows_of(hoshi.json(*QUICK))
    assert list(rows["replay/superko"]["labels"]) == ["situational superko", "suicide"]
    assert list(rows["playout/simple-ko"]["labels"]) == ["suicide"]
    plugin(SUPERKO, *SITUATIONAL_WITH_SUICIDE[1:])
    assert "illegal: superko" in fault_in(hoshi, "play")["description"]


@pytest.mark.parametrize(
    ("changes", "case", "label"),
    [
        (SCAN, "playout/simple-ko", "biased draw"),
        ([("enemies + on_edge < 2", "enemies + on_edge < 1")], "playout/simple-ko", "fills eyes"),
        ([("enemies + on_edge < 2", "1")], "playout/simple-ko", "passes early"),
        ([("passes < 2", "passes < 1")], "playout/simple-ko", "stops early"),
        ([("passes < 2", "passes < 3")], "playout/simple-ko", "plays on"),
        ([NEUTRAL_IS_BLACK], "board/lead", "finished boards only"),
    ],
)
def test_a_difference_is_a_label(hoshi, plugin, changes, case, label):
    plugin(*changes)
    assert label in rows_of(hoshi.json(*QUICK, "--cases", case))[case]["labels"]


def test_a_heavy_policy_stands_beside_the_tactical_one_with_its_ownership_error(hoshi, plugin):
    plugin(GREEDY)
    ours, theirs = hoshi.json(*QUICK, "--cases", "playout,tactical")["results"]
    assert ours["case"] == theirs["case"] == "tactical/superko"
    assert list(theirs["labels"]) == ["heavy policy", "simple ko"]
    assert 0 < ours["ownership_error"] < theirs["ownership_error"] < 1


@pytest.mark.parametrize(
    ("change", "words", "verdict", "most_stones"),
    [
        (NO_KO, "illegal: ko", "ko", 7),
        (("may_begin_ko && taken == 1", "taken == 1"), "which is legal", "legal", 7),
        (("if (enclose(board, cell, &chain))", "if (0)"), "illegal: suicide", "suicide", 3),
        (("board->cells[cell] != HOSHI_EMPTY || ", ""), "illegal: occupied", "occupied", 2),
        ((CAPTURE, CAPTURE + "if (taken > 1) break;"), "should be no stone", "legal", 9),
        (("      board->cells[cell] = HOSHI_EMPTY;\n", ""), "after refusing", "suicide", 3),
        (SUPERKO, "illegal: superko", "superko", 12),
        ((CAPTURE, CAPTURE + "if (taken > 2) abort();"), "crashed with signal 6", "legal", 8),
        ((CAPTURE, CAPTURE + "exit(0);"), "ended the process", "legal", 3),
    ],
)
def test_a_wrong_move_is_shrunk(hoshi, plugin, change, words, verdict, most_stones):
    plugin(change, NO_OPTIONS[2])
    fault = fault_in(hoshi, "play")
    assert words in fault["description"]
    assert json.loads(hoshi.run("check", fault["file"], "--json").stdout)["verdict"] == verdict
    assert 0 < stones_played(fault) <= most_stones


def in_list(statement):
    return ("  return count;", statement + "return count;")


@pytest.mark.parametrize(
    ("changes", "function", "words", "blocked"),
    [
        ([in_list("points[count++] = 999;")], "legal_moves", "lists 999", "legal-moves perft"),
        (
            [in_list("if (count) points[count++] = *points;")],
            "legal_moves",
            "twice",
            "legal-moves perft",
        ),
        ([in_list("count -= count > 9;")], "legal_moves", "leaves out", "legal-moves perft"),
        (
            [("struct board next = *board;", "struct board next = *board; next.ko = 0;")],
            "legal_moves",
            "illegal: ko",
            "legal-moves perft",
        ),
        (
            [("sizeof(struct board)); }", "sizeof(struct board)); ((struct board*)to)->ko = 0; }")],
            "copy",
            "illegal: ko",
            "copy play play-undo perft",
        ),
        (
            [
                *WITH_UNDO,
                ("[--depth % 4096];", "[--depth % 4096]; ((struct board*)board)->ko = 0;"),
            ],
            "undo",
            "illegal: ko",
            "play-undo perft",
        ),
        ([("return lead_of(*", "return 1 + lead_of(*")], "lead", "the area count is", "lead"),
        ([("*lead = lead_of(board);", "")], "playout", "the area count is", "playout"),
        ([("  return length;", "return -1;")], "playout", "a length of -1", "playout"),
        ([("  return length;", "moves[1] = 25; return length;")], "playout", "25", "playout"),
        (
            [("  return length;", "moves[1] = *moves; return length;")],
            "playout",
            "occupied",
            "playout",
        ),
        ([("int length = 0;", "int length = 0; seed %= 8;")], "playout", "copies of 8", "playout"),
    ],
)
def test_a_fault_blocks_only_what_depends_on_it(hoshi, plugin, changes, function, words, blocked):
    plugin(*changes)
    report = report_with_fault(hoshi)
    [fault] = report["faults"]
    assert fault["function"] == function
    assert words in fault["description"]
    works = {work for work in ALL_WORKS if set(work.split("/")) & set(blocked.split())}
    assert (set(fault["blocks"]), set(rows_of(report))) == (works, ALL_WORKS - works)


@pytest.mark.parametrize(
    ("change", "function", "words"),
    [
        (NO_KO, "replay", "illegal: ko"),
        (("played[i] = 0;", "played[i] = i == 40;"), "replay", "only in a batch"),
        (("leads[i] = lead_of(board);\n  }\n}\n\nstatic", "}}\nstatic"), "score", "area count"),
        (("int length = 0;", "int length = 0; seed += moves == NULL;"), "playouts", "other games"),
        (("int length = 0;", "int length = 0; if (i == 99) abort();"), "playouts", "signal 6"),
    ],
)
def test_the_functions_for_batches_are_checked(hoshi, plugin, change, function, words):
    plugin(change, source=f"{SAMPLE}/kernel.c")
    assert words in fault_in(hoshi, function)["description"]


def test_the_text_shows_the_fault_and_an_earlier_record_is_kept(hoshi, plugin, tmp_path):
    plugin(NO_KO, *NO_OPTIONS)
    (tmp_path / "hoshi-kernel-fault.sgf").write_text("mine")
    done = hoshi.run(*QUICK, "--out", "run.json")
    assert done.returncode == 1
    assert done.stdout.startswith("mine.so has a fault in play(): on 3x3, it played move 6")
    assert "hoshi-kernel-fault-2.sgf.\nNot timed: board/copy, " in done.stdout
    assert (tmp_path / "hoshi-kernel-fault.sgf").read_text() == "mine"
    assert not (tmp_path / "run.json").exists()


@pytest.mark.parametrize("hang", ["for (;;) {}", "pause();"])
def test_a_hang_is_laid_on_a_line(hoshi, plugin, hang):
    plugin((CAPTURE, hang), NO_OPTIONS[2])
    fault = fault_in(hoshi, "play", "--timeout", "0.2")
    assert "hung" in fault["description"]
    assert stones_played(fault) >= 3


def test_time_without_a_core_is_no_hang(hoshi, plugin):
    """A second process holds the plug-in still, as a busy machine would."""
    starve = """
      if (access("starved", F_OK) != 0 && fclose(fopen("starved", "w")) == 0) {
        const pid_t plugin = getpid();
        if (fork() == 0) usleep(900000), kill(plugin, SIGCONT), _exit(0);
        raise(SIGSTOP);
      }"""
    plugin(*NO_OPTIONS, (ENTRY, starve + ENTRY))
    assert "faults" not in hoshi.json(*QUICK, "--timeout", "0.5", "--cases", "replay")
    assert (hoshi.folder / "starved").exists()


def test_a_crash_in_loading_or_in_timing_is_a_finding(hoshi, plugin):
    plugin((ENTRY, "abort();" + ENTRY))
    assert "crashed" in fault_in(hoshi, "hoshi_get_board")["description"]
    plugin(("return lead_of(*", "static int calls; if (++calls == 1000) abort(); return lead_of(*"))
    report = report_with_fault(hoshi)
    assert "while it was timed, it crashed" in report["fault"]["description"]
    assert set(rows_of(report)) == ALL_WORKS - {"board/lead"}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("hoshi_get_board", "other_name"), "define hoshi_get_board"),
        ((ENTRY, "return NULL;"), "offers no function"),
        (("= HOSHI_BOARD_VERSION", "= 3"), "version 3 of the interface"),
        (("= HOSHI_SIMPLE_KO", "= 7"), ".ko is 7"),
        (("= HOSHI_NO_SUICIDE", "= 3"), ".suicide is 3"),
        (("(2u << HOSHI_MAX_SIZE) - 2", "0"), "plays on no size"),
        ((".copy = board_copy,", ""), "is null"),
        ((ENTRY, "void absent(void); absent();" + ENTRY), "undefined symbol: absent"),
    ],
)
def test_a_library_that_is_no_kernel_is_refused(hoshi, plugin, change, words):
    plugin(change)
    assert words in hoshi.error(*QUICK)


def test_a_library_that_changes_during_the_run_is_not_blamed(hoshi, plugin):
    plugin((ENTRY, 'unlink("mine.so");' + ENTRY))
    assert "has changed during the run" in hoshi.error(*QUICK)


def test_a_file_that_is_no_library_is_refused(hoshi, tmp_path):
    assert "No such file" in hoshi.error(*QUICK)
    (tmp_path / "mine.so").write_text("int main() {}")
    assert "-shared -fPIC" in hoshi.error(*QUICK)
