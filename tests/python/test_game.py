import copy
import pickle
from dataclasses import replace

import hoshi
import numpy as np
import pytest

KO = ["B3", "C3", "A2", "D2", "B1", "C1", "C2", "B2"]


def played(moves, size=5, **keywords):
    game = hoshi.Game(size, **keywords)
    for move in moves:
        game.play(move)
    return game


def test_the_board_is_rows_from_the_top():
    game = played(["A2", 5, np.int64(1)], "3x2")
    assert game.board().tolist() == [[1, 1, 0], [0, 0, -1]]
    assert game.board().dtype == np.int8
    assert game.legal_mask().tolist() == [False, False, True, True, True, False, True]
    assert game.record().moves == (("black", "A2"), ("white", "C1"), ("black", "B2"))
    assert game.planes("pgx").shape == (2, 3, 17)
    assert game.planes("pgx")[:, :, 1].tolist() == [[1, 1, 0], [0, 0, 0]]


def test_an_array_is_not_copied_and_outlives_its_game():
    board = played(["A1"]).board()
    assert not board.flags.owndata
    assert board.flags.writeable
    assert board.sum() == 1


@pytest.mark.parametrize(
    ("moves", "move", "words"),
    [
        (KO, "C2", r"move 9 \(B C2\) is illegal: it retakes a ko"),
        (["C3"], "C3", "occupied"),
        (["A2", "pass", "B1"], "A1", "suicide"),
        ([*KO, "pass", "pass"], "C2", "superko"),
    ],
)
def test_an_illegal_move_changes_nothing(moves, move, words):
    game = played(moves)
    assert not game.is_legal(move)
    with pytest.raises(hoshi.IllegalMoveError, match=words):
        game.play(move)
    assert game.record() == played(moves).record()


@pytest.mark.parametrize("move", ["F1", "I2", "", "\ud800", -1, 26, 2**70])
def test_a_move_off_the_board_is_refused(move):
    with pytest.raises(hoshi.Error, match="invalid"):
        hoshi.Game(5).play(move)


@pytest.mark.parametrize("move", [None, 1.0, (1, 2), np.zeros(2, int)])
def test_a_move_of_another_type_is_refused(move):
    with pytest.raises(TypeError, match="integer"):
        hoshi.Game(5).play(move)


def test_undo_retraces_a_random_game_and_the_mask_tells_what_is_legal():
    generator, game, earlier = np.random.default_rng(1), hoshi.Game(3, rules="ing"), []
    for _ in range(150):
        mask = game.legal_mask()
        assert mask.tolist() == [game.is_legal(action) for action in range(10)]
        earlier.append((game.board().tolist(), mask.tolist(), game.prisoners, game.is_over))
        game.play(generator.choice(np.flatnonzero(mask)))
    for state in reversed(earlier):
        game.undo()
        board, mask = game.board().tolist(), game.legal_mask().tolist()
        assert (board, mask, game.prisoners, game.is_over) == state
    with pytest.raises(hoshi.Error, match="no move"):
        game.undo()


@pytest.mark.parametrize(
    "clone", [hoshi.Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_has_the_history_and_goes_its_own_way(clone):
    game = played(KO, rules="aga", suicide="any", komi=750)
    other = clone(game)
    assert (other.record(), other.prisoners) == (game.record(), (0, 1))
    assert not other.is_legal("C2")
    other.undo()
    assert len(game.record().moves) == len(KO)


def test_a_handicap_sets_the_stones_the_mover_and_the_komi():
    game = hoshi.Game(19, handicap=2)
    assert game.record().setup == (("black", "Q16"), ("black", "D4"))
    assert (game.to_move, game.record().komi) == ("white", 0)


@pytest.mark.parametrize(
    "keywords",
    [{"size": 26}, {"rules": "chinse"}, {"komi": 0.3}, {"komi": np.nan}, {"handicap": 10}],
)
def test_a_bad_setting_is_named(keywords):
    with pytest.raises(hoshi.Error, match=next(iter(keywords))[:4]) as caught:
        hoshi.Game(**keywords)
    assert type(pickle.loads(pickle.dumps(caught.value))) is hoshi.Error


def test_the_stored_pickle_opens_and_a_newer_one_is_refused(root):
    stored = (root / "tests/samples/pickle-1.pickle").read_bytes()
    game, record = pickle.loads(stored)
    assert (game.board().sum(), game.board()[2, 1], game.record().rules) == (-1, 1, "aga")
    edits = (hoshi.Edit(0, cleared=("A1",)),)
    assert record == hoshi.Record(size=5, players=("Ann", "古力"), edits=edits)
    with pytest.raises(hoshi.Error, match="newer hoshi"):
        hoshi.Record().__setstate__((2, {}))


def test_a_pass_for_ko_goes_with_its_move():
    moves = (("black", "pass"), ("white", "C3"), ("black", "pass"))
    record = hoshi.Record(size=5, rules="japanese", katago=True, moves=moves, passes_for_ko=(0, 2))
    undone = hoshi.Game.from_record(record)
    undone.undo()
    for game in (undone, hoshi.Game.from_record(record, move=2)):
        assert pickle.loads(pickle.dumps(game)).record().passes_for_ko == (0,)


def test_a_record_survives_sgf(tmp_path):
    record = hoshi.Record(
        size="7x4",
        rules="aga",
        ko="simple",
        compensation="none",
        komi=-2.5,
        setup=(("black", "A1"), ("white", "G4")),
        to_move="white",
        moves=(("white", "B2"), ("black", "pass")),
        edits=(hoshi.Edit(1, cleared=("A1",), added=(("black", "C3"),)),),
        territory=(("white", "A4"),),
        result="W+R",
        players=("古力", "a]b\\"),
        ranks=("9p", "3k"),
        comment="one\n(;two)",
    )
    path = tmp_path / "棋谱.sgf"
    path.write_text(hoshi.Record().to_sgf() + record.to_sgf(), encoding="utf-8")
    assert hoshi.load_sgf(path, game=2) == record
    assert hoshi.parse_sgf(path.read_bytes())[1] == record

    game = hoshi.Game.from_record(record)
    game.undo()
    assert np.count_nonzero(game.board()) == 3
    game.undo()
    assert game.record() == hoshi.Game.from_record(record, 0).record()
    assert (game.board()[3, 0], game.record().result) == (1, "")


def test_decoded_text_is_not_decoded_again():
    sgf = "(;CA[GBK]PB[古力])"
    for given in (sgf, sgf.encode("gbk")):
        assert hoshi.parse_sgf(given)[0].players == ("古力", "")


def test_a_bad_record_says_what_is_wrong(tmp_path):
    with pytest.raises(hoshi.Error, match="line 1"):
        hoshi.parse_sgf("(;SZ[9];B[zz])")
    with pytest.raises(hoshi.Error, match=r"absent\\xff"):
        hoshi.load_sgf(tmp_path / "absent\udcff")
    with pytest.raises(hoshi.Error, match=r"move 2 .* occupied"):
        hoshi.Game.from_record(hoshi.parse_sgf("(;B[aa];W[aa])")[0])
    for field in [
        {"moves": ("D4",)},
        {"moves": (("red", "D4"),)},
        {"setup": (("black", "pass"),)},
        {"edits": (hoshi.Edit(1),)},
        {"players": "ab"},
    ]:
        with pytest.raises(hoshi.Error):
            hoshi.Record(**field).to_sgf()
    with pytest.raises(TypeError, match=r"hoshi\.Record, not str"):
        hoshi.Game.from_record("game.sgf")


WALLS = [f"{column}{row}" for row in range(1, 6) for column in "CD"]


def test_scoring_is_the_commands(command, tmp_path):
    game = played([*WALLS, "pass", "A3"], komi=0.5)
    counted = hoshi.score(game, dead=["A3"])
    assert (counted.result, counted.points, counted.winner) == ("B+4.5", (15, 10.5), "black")
    assert counted.ownership.tolist() == [[1, 1, 1, -1, -1]] * 5
    assert hoshi.score(game, dead="none").result == "W+6.5"

    (tmp_path / "game.sgf").write_text(game.record().to_sgf())
    expected = command("score", tmp_path / "game.sgf", "--rules", "japanese")
    counted = hoshi.score(game.record(), rules="japanese")
    assert (counted.score, list(counted.dead)) == (expected["score"], expected["dead"])
    with pytest.raises(hoshi.Error, match="A1"):
        hoshi.score(game, dead="A1")


def test_the_search_knows_the_position_and_the_komi():
    white = [("white", point) for point in ("B3", "C3", "D3", "E3")]
    black = [("black", f"{column}{row}") for row in (2, 4) for column in "ABCDE"]
    record = hoshi.Record(size=5, setup=(*white, *black))
    result = hoshi.search(replace(record, komi=24.5), playouts=500)
    assert hoshi.Game.from_record(record).is_legal(result.move)
    assert (result.visits.sum(), result.visits.argmax()) == (500, result.action)
    assert result.ownership.shape == (5, 5)
    assert result.ownership[2, 2] > 0.5
    assert hoshi.search(replace(record, komi=25.5), playouts=50).win_rate == 0
