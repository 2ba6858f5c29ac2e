"""hoshi komi: the komi that makes a handicap even."""


def test_more_stones_need_more_komi(hoshi):
    arguments = ("komi", "--size", "7", "--handicap", "1-3", "--games", "16", "--playouts", "60")
    rows = hoshi.json(*arguments, "--threads", "1")["by_handicap"]
    assert [(row["handicap"], row["games"]) for row in rows] == [(1, 16), (2, 16), (3, 16)]
    assert all(row["interval"][0] <= row["komi"] <= row["interval"][1] for row in rows)
    assert 0 < rows[0]["komi"] < rows[1]["komi"] < rows[2]["komi"]


def test_a_gtp_program_plays_both_sides(hoshi):
    engine = f"{hoshi.path} gtp --playouts 30"
    (row,) = hoshi.json("komi", "--size", "5", "--games", "6", "--engine", engine)["by_handicap"]
    assert 1 <= row["games"] <= 6
    assert -25 < row["interval"][0] < row["interval"][1] <= 25


def test_without_a_finished_game_there_is_no_figure(hoshi):
    done = hoshi.run("komi", "--playouts", "1000000", "--seconds", "0.1")
    assert done.stdout.splitlines()[-1].split() == ["0", "-", "-", "0", "0"]
    assert "give more --seconds" in done.stderr


def test_an_engine_that_does_not_start_is_an_error(hoshi):
    assert "no-such-engine" in hoshi.error("komi", "--size", "5", "--engine", "no-such-engine")


def test_the_komi_of_two_and_six_stones_is_near_katagos(hoshi):
    for handicap, expected in ((2, 21), (6, 68)):
        arguments = ("komi", "--handicap", handicap, "--games", 16, "--threads", 1)
        (row,) = hoshi.json(*arguments)["by_handicap"]
        assert abs(row["komi"] - expected) <= 10
