"""`hoshi gtp`, driven as a controller drives it."""

import csv
import subprocess

import pytest

KO = ["play b A2", "play w A1", "play w B2", "play w C1", "play b B1"]
# Black owns columns A to C and White D and E.
WALLS = ["boardsize 5"] + [f"play {c} {x}{y}" for y in range(1, 6) for c, x in ("bC", "wD")]


def plays(rows):
    """The commands that set up a diagram."""
    return [
        f"play {'b' if stone == 'X' else 'w'} {'ABCDEFGHJ'[x]}{len(rows) - y}"
        for y, row in enumerate(rows)
        for x, stone in enumerate(row)
        if stone != "."
    ]


def talk(hoshi, commands, *flags):
    """The responses, without the empty line after each."""
    done = hoshi.run("gtp", *flags, input="".join(f"{command}\n" for command in commands))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("\n\n")
    return [response.rstrip(" ") for response in done.stdout[:-2].split("\n\n")]


def last(hoshi, commands, *flags):
    """The response to the last command, after the others have succeeded."""
    *earlier, response = talk(hoshi, commands, *flags)
    assert [answer[0] for answer in earlier] == ["="] * (len(commands) - 1)
    return response


def test_ids_comments_blanks_and_control_characters(hoshi):
    lines = ["\ufeff1 name\r", "", "  # nothing", "\t22\tprotocol_\x01version # two", "3", "4 fly"]
    assert talk(hoshi, lines) == ["=1 hoshi", "=22 2", "?3 unknown command", "?4 unknown command"]


def test_nothing_is_read_after_quit_and_a_last_line_needs_no_newline(hoshi):
    assert talk(hoshi, ["quit", "name"]) == ["="]
    assert hoshi.run("gtp", input="name").stdout == "= hoshi\n\n"


def test_each_response_is_sent_before_the_next_command_comes(hoshi):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([hoshi.path, "gtp"], **pipes) as engine:
        engine.stdin.write(b"name\n")
        assert engine.stdout.readline() == b"= hoshi\n"


def test_an_overlong_line_is_refused_and_the_next_is_read(hoshi):
    refusal, name = talk(hoshi, ["7 name " + "x" * 3_000_000, "name"])
    assert (refusal[:15], name) == ("?7 syntax error", "= hoshi")


def test_every_listed_command_is_known_and_the_standard_ones_are_listed(hoshi):
    listed = last(hoshi, ["list_commands"])[2:].split("\n")
    standard = """protocol_version name version known_command list_commands quit boardsize komi
        clear_board fixed_handicap place_free_handicap set_free_handicap play genmove undo loadsgf
        time_settings time_left final_score final_status_list reg_genmove showboard"""
    assert set(standard.split()) <= set(listed)
    answers = talk(hoshi, [f"known_command {name}" for name in [*listed, "fly"]])
    assert answers == ["= true"] * len(listed) + ["= false"]


@pytest.mark.parametrize(
    ("command", "failure"),
    [
        ("boardsize 26", "unacceptable size"),
        ("boardsize 0", "unacceptable size"),
        ("boardsize nine", "syntax error"),
        ("boardsize", "syntax error: use boardsize SIZE"),
        ("komi nan", "syntax error"),
        ("play b A2", "illegal move"),
        ("play w A1", "illegal move"),
        ("play b Z25", "illegal move"),
        ("play b I5", "syntax error"),
        ("play red A5", "syntax error"),
        ("play b A5 A6", "syntax error"),
        ("fixed_handicap 2", "board not empty"),
        ("place_free_handicap 2", "board not empty"),
        ("set_free_handicap E5 F6", "board not empty"),
        ("final_status_list asleep", "syntax error"),
        ("time_left b soon 0", "syntax error"),
        ("loadsgf missing.sgf", "cannot load file"),
    ],
)
def test_a_failed_command_says_why_and_changes_nothing(hoshi, command, failure):
    *_, before, response, after = talk(hoshi, [*KO, "showboard", command, "showboard"])
    assert response.startswith(f"? {failure}")
    assert before == after


def test_undo_restores_stones_prisoners_and_the_ko(hoshi):
    look = ["showboard", "is_legal w A1"]
    answers = talk(
        hoshi, [*KO, *look, "play w T19", "play b pass", "play w A1", *["undo"] * 3, *look]
    )
    assert answers[5:7] == answers[-2:]
    assert answers[-1] == "= 0"
    assert last(hoshi, ["fixed_handicap 2", "undo"]) == "? cannot undo"


def test_dunhuang_has_no_undo(hoshi):
    answers = talk(hoshi, ["play b A1", "undo", "known_command undo"], "--rules", "dunhuang")
    assert answers == ["=", "? cannot undo", "= false"]


def test_handicaps(hoshi):
    assert last(hoshi, ["fixed_handicap 3"]) == "= D16 Q16 D4"
    assert last(hoshi, ["fixed_handicap 2", "gogui-rules_side_to_move"]) == "= white"
    assert len(set(last(hoshi, ["place_free_handicap 30"]).split()[1:])) == 30
    for command in ["fixed_handicap 1", "fixed_handicap 10", "place_free_handicap 361"]:
        assert last(hoshi, [command]) == "? invalid number of stones"
    assert last(hoshi, ["set_free_handicap A1 two"]).startswith("? syntax error")
    for vertices in ["A1", "A1 a1", "A1 pass", "A1 C3", "A1 A2 B1 B2"]:
        assert last(hoshi, ["boardsize 2", f"set_free_handicap {vertices}"]) == "? bad vertex list"


@pytest.mark.parametrize(
    ("commands", "rules", "result"),
    [
        ([], "chinese", "W+2.5"),
        (["komi 5"], "chinese", "0"),
        (["komi 0.1"], "chinese", "B+4.9"),
        (["komi 2000"], "chinese", "W+1995"),
        (["komi 0", "play w A3"], "chinese", "B+5"),
        (["komi 0", "play w A3"], "japanese", "B+6"),
        (["komi 0", "play w A3"], "tromp-taylor", "W+6"),
    ],
)
def test_final_score(hoshi, commands, rules, result):
    assert last(hoshi, [*WALLS, *commands, "final_score"], "--rules", rules) == f"= {result}"


def test_final_score_compensates_for_handicap_stones(hoshi):
    game = ["boardsize 5", "set_free_handicap C1 C2", *WALLS[2:3], *WALLS[4:], "final_score"]
    assert last(hoshi, game) == "= B+3"


def test_final_status_list_names_one_chain_a_line(hoshi):
    lists = [f"final_status_list {status}" for status in ("dead", "alive", "seki")]
    answers = talk(hoshi, [*WALLS, "play w A3", *lists])
    assert answers[-3:] == ["= A3", "= C5 C4 C3 C2 C1\nD5 D4 D3 D2 D1", "="]


def test_final_status_list_knows_a_seki(hoshi):
    rows = [".OOO.XO.O", "XXXXXXOOO", "OOOOOOO.O"]
    seki = last(hoshi, ["rectangular_boardsize 9 3", *plays(rows), "final_status_list seki"])
    assert seki == "= B3 C3 D3\nF3 A2 B2 C2 D2 E2 F2"


def test_loadsgf_stops_before_a_move_and_takes_the_records_rules_and_komi(hoshi):
    (hoshi.folder / "game.sgf").write_text("(;SZ[3]RU[NZ]KM[2];B[bb];W[];B[aa])")
    board = "gogui-rules_board"
    assert last(hoshi, ["loadsgf game.sgf 2", board]) == "= . . .\n. X .\n. . ."
    assert last(hoshi, ["loadsgf game.sgf 99", board]) == "= X . .\n. X .\n. . ."
    assert last(hoshi, ["loadsgf game.sgf", "undo", "final_score"]) == "= B+7"
    suicide = ["loadsgf game.sgf", "play w A1", "play b A2", "play b C1", "is_legal w B1"]
    assert last(hoshi, suicide) == "= 1"
    assert last(hoshi, suicide, "--rules", "chinese") == "= 0"


def test_the_stored_cases_get_their_verdicts(hoshi, cases):
    with open(cases / "legality.tsv") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    for ko, suicide in {(row["ko"], row["suicide"]) for row in rows}:
        chosen = [row for row in rows if (row["ko"], row["suicide"]) == (ko, suicide)]
        loads = [f"loadsgf {cases / row['file']}" for row in chosen]
        answers = talk(hoshi, loads, "--ko", ko, "--suicide", suicide)
        assert [answer == "=" for answer in answers] == [
            row["verdict"] == "legal" for row in chosen
        ]


@pytest.mark.parametrize(
    "flags",
    [["--policy", "random"], ["--playouts", 30], ["--policy", "tactical"]],
)
def test_genmove_is_seeded_and_plays_a_game_to_its_end(hoshi, flags):
    game = ["boardsize 5", *["genmove b", "genmove w"] * 40]
    moves = talk(hoshi, game, *flags)
    assert moves[-2:] == ["= pass", "= pass"]
    start = game[:9]
    assert moves[:9] == talk(hoshi, start, *flags) != talk(hoshi, start, *flags, "--seed", 2)
    assert moves[:9] != talk(hoshi, ["set_random_seed 2", *start], *flags)[1:]
    _, foreseen, played = talk(hoshi, ["boardsize 9", "reg_genmove b", "genmove b"], *flags)
    assert foreseen == played


def test_genmove_resigns_a_lost_game_unless_told_not_to(hoshi):
    game = [*WALLS[:-1], "komi 99.9", "genmove b"]
    assert last(hoshi, game, "--playouts", 500) == "= resign"
    assert last(hoshi, game, "--playouts", 500, "--resign", 0) != "= resign"


def test_it_passes_back_where_that_wins(hoshi):
    game = [
        "boardsize 7",
        "komi 0.5",
        *plays(["O..XO..", *[".X.XO..", "...XO.."] * 3]),
        "play b pass",
    ]
    assert last(hoshi, [*game, "genmove w"], "--rules", "tromp-taylor") == "= pass"


def test_dead_stones_are_captured_only_where_they_must_be(hoshi):
    rows = [".X.XO.", "XXXXOO", ".O.XO."]
    game = ["boardsize 6 3", "komi 0", *plays(rows)]
    assert last(hoshi, [*game, "genmove b"]) == "= pass"
    assert last(hoshi, [*game, "kgs-genmove_cleanup b"]) in ("= A1", "= C1")
    assert last(hoshi, [*game, "genmove b"], "--rules", "tromp-taylor") in ("= A1", "= C1")


@pytest.mark.parametrize(
    "clock", [["time_settings 1 0 0"], ["time_settings 99999 0 0", "time_left b 1 0"]]
)
def test_the_clock_cuts_a_search_short(hoshi, clock):
    # Unchecked, these playouts would take hours.
    assert last(hoshi, [*clock, "genmove b"], "--playouts", "10M") not in ("= pass", "= resign")


def test_the_random_policy_is_uniform_and_spares_eyes(hoshi):
    eye = ["boardsize 3", "play b A2", "play b B1"]
    moves = talk(hoshi, [*eye, *["genmove b", "undo"] * 3000], "--policy", "random")[3::2]
    counts = {move[2:]: moves.count(move) for move in set(moves)}
    assert set(counts) == {"A3", "B3", "C3", "B2", "C2", "C1"}
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 20.5  # p = 0.001


def test_gogui_can_use_it_as_a_referee(hoshi):
    names = ["game_id", "board_size", "side_to_move", "legal_moves", "captured_count", "board"]
    ask = [f"gogui-rules_{name}" for name in [*names, "final_result"]]
    assert talk(hoshi, ["boardsize 3", *KO, *ask])[-7:] == [
        "= Go",
        "= 3",
        "= white",
        "= A3 B3 C3 C2 pass",
        "= 1 0",
        "= . . .\nX O .\n. X O",
        "= unknown",
    ]
    over = [*WALLS, "play b pass", "play w pass", "gogui-rules_legal_moves", ask[-1]]
    assert talk(hoshi, over)[-2:] == ["=", "= W+2.5"]


def test_a_bad_flag_is_refused_before_any_command(hoshi):
    assert "situational" in hoshi.error("gtp", "--ko", "super")
    assert "0 to 1" in hoshi.error("gtp", "--resign", "10")
    assert "--policy mcts" in hoshi.error("gtp", "--policy", "random", "--playouts", 5)
