"""Python accepts what the command line does, and says what is wrong in its own terms."""

import json
import pickle
from dataclasses import asdict

import hoshi
import pytest


def test_named_stones_may_come_with_their_count_and_free_placement():
    named = hoshi.playout(size=9, games=20, stones="C3,G7")
    assert (
        hoshi.playout(size=9, games=20, stones=["C3", "G7"], handicap=2, placement="free") == named
    )
    with pytest.raises(hoshi.Error, match="use placement free"):
        hoshi.playout(size=9, stones="C3,G7", placement="gtp")


def test_a_validation_share_may_be_a_percentage(tmp_path):
    for name, share in (("a", "25%"), ("b", 0.25)):
        hoshi.selfplay(tmp_path / name, size=5, games=4, policy="random", validation=share)
    assert (tmp_path / "a/manifest.json").read_text() == (tmp_path / "b/manifest.json").read_text()


def test_shards_merge_into_the_report_of_the_whole_run():
    run = {"size": 5, "games": 90, "handicap": "0-1", "ownership": True}
    parts = [hoshi.playout(**run, shard=f"{index}/3") for index in range(3)]
    merged, whole = (
        hoshi.merge_playouts([parts[2], parts[0].json, parts[1]], **run),
        hoshi.playout(**run),
    )
    assert merged == whole
    assert (merged.ownership == whole.ownership).all()
    with pytest.raises(hoshi.Error, match="games 30 to 59") as gap:
        hoshi.merge_playouts(parts[::2], **run)
    assert "--" not in str(gap.value)
    with pytest.raises(hoshi.Error, match="report 0 is not a part"):
        hoshi.merge_playouts([whole], **run)


def test_an_error_has_a_kind_that_survives_a_pickle():
    for kind, call in {
        "invalid_argument": lambda: hoshi.Game(99),
        "illegal_move": lambda: hoshi.Game(1).play("A1"),
        "unsupported": lambda: hoshi.VectorEnv(backend="reference"),
    }.items():
        with pytest.raises(hoshi.Error) as caught:
            call()
        assert pickle.loads(pickle.dumps(caught.value)).kind is hoshi.ErrorKind(kind)


def test_a_game_shows_its_earlier_boards_and_compares_by_value():
    game, other = hoshi.Game(9, handicap=2), hoshi.Game(9, handicap=2)
    assert game == other != hoshi.Game(9, handicap=2, komi=3)
    boards = [game.board()]
    for move in ("A1", "B2", "E5"):
        game.play(move)
        boards.append(game.board())
    for move in ("E5", "B2", "A1"):
        other.play(move)
    assert all((game.board_after(count) == board).all() for count, board in enumerate(boards))
    assert (game.start() == boards[0]).all()
    assert game != other
    assert game.hash() == other.hash() != hoshi.Game(9).hash()
    with pytest.raises(TypeError, match="unhashable"):
        hash(game)
    with pytest.raises(hoshi.Error, match="0 to 3"):
        game.board_after(4)


def as_json(report):
    """The fields that the command prints, which leaves out those that are None."""

    def present(items):
        return {name: value for name, value in items if value is not None}

    return json.loads(json.dumps(asdict(report, dict_factory=present)))


def test_check_agrees_with_the_command(command, tmp_path):
    verdicts = set()
    for case in hoshi.ko_cases(count=8, size=3):
        (tmp_path / "case.sgf").write_text(case.record.to_sgf())
        for ko in ("simple", "positional"):
            report = hoshi.check(case.record, suicide="any", ko=ko, explain=True)
            flags = ["--explain", "--suicide", "any", "--ko", ko]
            printed = command("check", tmp_path / "case.sgf", *flags, exit_code=0 if report else 1)
            assert printed == as_json(report) | {"file": printed["file"], "game": 1}
            verdicts.add(report.verdict)
    assert verdicts >= {"legal", "superko"}


@pytest.mark.parametrize(
    ("ranks", "keywords"),
    [
        (("9k", "15k"), {}),
        (("3d", "2k"), {"rules": "japanese", "placement": "free"}),
        (("1k", "1k"), {"rules": "ing", "komi": 7}),
        (("25k", "5d"), {"rules": "aga"}),
    ],
)
def test_handicap_agrees_with_the_command(command, tmp_path, ranks, keywords):
    flags = [f"--{name}={value}" for name, value in keywords.items()]
    printed = command("handicap", *ranks, *flags, "--sgf", tmp_path / "start.sgf")
    advice = hoshi.handicap(*ranks, **keywords)
    assert {name: value for name, value in as_json(advice).items() if name != "record"} == printed
    assert advice.record.to_sgf() == (tmp_path / "start.sgf").read_text()


def test_handicap_takes_novices_and_named_stones():
    advice = hoshi.handicap("25k", "16k", novice=True, stones=["C3", "D4", "E5"])
    assert sorted(advice.points) == ["C3", "D4", "E5"]
    with pytest.raises(hoshi.Error, match="name 5 points in stones"):
        hoshi.handicap("15k", "9k", stones=["C3", "D4"])


def test_random_is_another_word_for_uniform():
    run = {"size": 5, "games": 20}
    assert hoshi.playout(**run, policy="random") == hoshi.playout(**run, policy="uniform")
