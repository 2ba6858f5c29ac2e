"""GameBatch against Game, and the calls that take one."""

import copy
import pickle
from xml.etree import ElementTree

import hoshi
import numpy as np
import pytest


def random_actions(mask, generator):
    return (mask * generator.random(mask.shape) + mask).argmax(1)


def middle_games(count=6, moves=14, **settings):
    batch, generator = hoshi.GameBatch(count, **{"size": 4} | settings), np.random.default_rng(1)
    for _ in range(moves):
        mask = batch.legal_mask()
        mask[:, -1] = ~mask[:, :-1].any(1)
        batch = batch.play(random_actions(mask, generator))
    return batch


def assert_same(batch, games):
    np.testing.assert_array_equal(batch.boards(), [game.board() for game in games])
    np.testing.assert_array_equal(batch.legal_mask(), [game.legal_mask() for game in games])
    for layout in ("hoshi", "pgx", "openspiel"):
        np.testing.assert_array_equal(batch.planes(layout), [game.planes(layout) for game in games])
    assert batch.hashes().tolist() == [game.hash() for game in games]
    assert batch.is_over.tolist() == [game.is_over for game in games]
    assert batch.to_move.tolist() == [game.to_move == "white" for game in games]
    assert batch.scores().tolist() == [hoshi.score(game, dead="none").score for game in games]
    assert list(batch) == games


@pytest.mark.parametrize("rules", ["chinese", "new-zealand", "aga"])
def test_a_tree_of_batches_is_a_tree_of_games(rules):
    generator = np.random.default_rng(2)
    games = [hoshi.Game("3x2", rules=rules, komi=komi) for komi in (0, 1.5, -2, 4)]
    batch = hoshi.GameBatch(4, size="3x2", rules=rules, komi=[0, 1.5, -2, 4])
    for _ in range(40):
        indices = generator.integers(-4, 4, 4)
        actions = random_actions(batch[indices].legal_mask(), generator)
        children, copies = batch[indices].play(actions), [games[i].copy() for i in indices]
        for game, action in zip(copies, actions, strict=True):
            game.play(action)
        assert list(batch) == games
        batch, games = children, copies
        assert_same(batch, games)


def test_every_way_to_copy_keeps_the_history():
    batch = middle_games(moves=40, handicap="0-2", placement="free", rules="aga")
    games = list(batch)
    for clone in (
        pickle.loads(pickle.dumps(batch)),
        copy.deepcopy(batch),
        hoshi.GameBatch.from_games(games),
        hoshi.GameBatch.from_games(game.record() for game in games),
        hoshi.GameBatch.concatenate([batch[:2], batch[2], batch[np.arange(6) > 2]]),
    ):
        assert_same(clone, games)
        assert clone.handicap.tolist() == [0, 1, 2] * 2
    assert pickle.loads(pickle.dumps(batch[[]])).boards().shape == (0, 4, 4)


def test_the_stored_pickles_open_and_newer_ones_are_refused(root):
    batch, env = pickle.loads((root / "tests/samples/batch-1.pickle").read_bytes())
    assert [game.record().moves for game in batch] == [(("black", "B3"),), (("white", "C2"),)]
    assert (batch.komi.tolist(), batch.handicap.tolist()) == ([1.5, -2], [0, 2])
    assert list(env.get_state()) == list(batch)
    for kind in (hoshi.GameBatch, hoshi.VectorEnv):
        with pytest.raises(hoshi.Error, match="newer hoshi"):
            kind.__new__(kind).__setstate__((2,))


def test_boards_come_back_as_they_were_given():
    boards = middle_games(size="5x3").boards()
    batch = hoshi.GameBatch.from_boards(boards.astype(float), to_move=[0, 1] * 3, komi=2)
    np.testing.assert_array_equal(batch.boards(), boards)
    assert batch.to_move.tolist() == [0, 1] * 3
    assert (batch.komi == 2).all()


EMPTY, FULL = np.zeros((2, 2), int), np.ones((2, 2), int)


@pytest.mark.parametrize(
    ("call", "message", "kind"),
    [
        (lambda b: b.from_boards([EMPTY, FULL]), "game 1 .*libert", "invalid_position"),
        (lambda b: b.from_boards([EMPTY, 256 * FULL]), "game 1 .*256", "invalid_position"),
        (lambda b: b.from_boards([EMPTY, EMPTY[:1]]), "game 1 .*shape", "invalid_argument"),
        (lambda b: b.from_boards(EMPTY), r"shape \(N, rows", "invalid_argument"),
        (lambda b: b.from_boards([EMPTY] * 2, [0, -1]), "game 1 .*to_move", "invalid_argument"),
        (lambda b: b.with_komi([1, 0.3]), "game 1 .*komi", "invalid_argument"),
        (lambda b: b.from_games([b.game(0), hoshi.Game(9)]), "game 1 .*9x9", "invalid_argument"),
        (lambda b: b[[0, 2]], "game 2 ", "invalid_argument"),
        (lambda b: b[-3], "game -3 ", "invalid_argument"),
        (lambda b: b.play([1]), "2 elements", "invalid_argument"),
        (lambda b: b.play([1, 5]), "game 1 .*action 5", "invalid_argument"),
        (lambda b: b.play([1, 0]), "game 1 .*occupied", "illegal_move"),
    ],
)
def test_an_error_names_the_game_and_changes_nothing(call, message, kind):
    batch = hoshi.GameBatch(2, size=2).play([0, 0])
    before = list(batch)
    with pytest.raises(hoshi.Error, match=message) as caught:
        call(batch)
    assert caught.value.kind == kind
    assert list(batch) == before


@pytest.mark.parametrize("policy", ["uniform", "tactical"])
def test_a_rollouts_moves_lead_to_its_scores(policy):
    batch = middle_games(3, size="5x4", komi=[0, 3, -2.5])
    result = hoshi.rollout(batch, 4, policy=policy, ownership=True, scores=True, moves=True)
    for index in range(3):
        for actions, score in zip(result.moves[index], result.scores[index], strict=True):
            game = batch.game(index)
            for action in actions[actions >= 0]:
                game.play(action)
            assert hoshi.score(game, dead="none").score == score
    np.testing.assert_allclose(result.score, result.scores.mean(1))
    np.testing.assert_allclose(result.ownership.sum((1, 2)) - batch.komi, result.score)
    np.testing.assert_allclose(result.black_win_rate, (np.sign(result.scores).mean(1) + 1) / 2)
    alone = hoshi.rollout(batch[2], 9, policy=policy, seed=[7])
    assert hoshi.rollout(batch, 9, policy=policy, seed=[5, 6, 7]).score[2] == alone.score[0]


def test_results_draw_themselves():
    batch = middle_games(2)
    game = batch.game(0)
    drawn = [
        game,
        game.draw(np.ones((4, 4)), "<&>"),
        hoshi.score(game),
        hoshi.search(game, playouts=9),
    ]
    images = [each._repr_svg_() for each in drawn]
    assert all(ElementTree.fromstring(image).tag.endswith("svg") for image in images)
    assert len(set(images)) == 4
    assert pickle.loads(pickle.dumps(drawn[2])).result == drawn[2].result
    for each in (batch, hoshi.rollout(batch, 2, ownership=True)):
        assert each._repr_html_().count("<svg") == 2
    with pytest.raises(hoshi.Error, match="shape"):
        game.draw(np.ones(3))


def test_katago_planes_show_the_last_moves_and_the_ko():
    batch = hoshi.GameBatch(size="4x3", rules="tromp-taylor")
    for action in (1, 2, 4, 7, 9, 10, 6, 5):
        batch = batch.play([action])
    planes = batch.planes("katago")
    assert (planes.shape, planes.dtype) == ((1, 22, 3, 4), np.uint8)
    marked = [np.flatnonzero(plane).tolist() for plane in planes[0]]
    assert marked[:3] == [list(range(12)), [1, 4, 9], [2, 5, 7, 10]]
    assert marked[3:14] == [[1, 5, 9], [2, 4, 10], [7], [6], [], [], [5], [6], [10], [9], [7]]
    np.testing.assert_array_equal(batch.game(0).planes("katago"), planes[0])


@pytest.mark.parametrize(
    ("settings", "actions", "expected"),
    [
        ({"rules": "tromp-taylor"}, [0, 81], {0: 1, 5: -7.5, 6: 1, 7: 0.5, 8: 1, 14: 1, 18: -0.5}),
        # Where dead stones are agreed on, the network is not told that a pass would end the game.
        ({"rules": "chinese"}, [0, 81], {5: -7.5, 6: 1, 7: 0.5, 18: -0.5}),
        ({"rules": "chinese", "handicap": 3}, [], {5: 10.5, 6: 1, 7: 0.5, 18: -0.5}),
        # Under Ing rules a tie is Black's in an even game, and White's in a handicap game.
        ({"rules": "ing", "komi": 0}, [0], {5: -0.5, 6: 1, 7: -0.5, 8: 1, 18: 0.5}),
        ({"rules": "ing", "komi": 0, "handicap": 2}, [], {5: 2.5, 6: 1, 7: -0.5, 8: 1, 18: -0.5}),
        # Territory counting charges a point for each stone played.
        ({"rules": "japanese"}, [0, 81, 1], {1: 1, 5: 9.5, 9: 1, 10: 1}),
        # Nothing is shown from before the pass that ended a game.
        ({"rules": "japanese"}, [81, 81, 0], {1: 1, 5: 8.5, 9: 1, 10: 1}),
    ],
)
def test_global_features_give_the_passes_the_komi_and_the_rules(settings, actions, expected):
    batch = hoshi.GameBatch(**{"size": 9, "komi": 7.5} | settings)
    for action in actions:
        batch = batch.play([action])
    features = batch.global_features()
    assert (features.shape, features.dtype) == ((1, 19), np.float32)
    features[0, 5] *= 20
    assert features[0].tolist() == pytest.approx([expected.get(i, 0) for i in range(19)])
