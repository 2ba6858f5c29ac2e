"""Python accepts what the command line does, and says what is wrong in its own terms."""

import pickle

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
    names = {game: "game", other: "other"}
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
    assert (names[game], names[other]) == ("game", "other")
    with pytest.raises(hoshi.Error, match="0 to 3"):
        game.board_after(4)
