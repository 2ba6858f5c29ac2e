"""rollout() answers for the position that it is given."""

import csv
import pickle
from pathlib import Path

import hoshi
import numpy as np
import pytest

WEIGHTS = Path(__file__).resolve().parents[1] / "samples/weights-2/weights.txt"


def test_other_weights_give_the_games_of_playout_singly_in_lanes_and_on_the_reference():
    weights = pickle.loads(pickle.dumps(hoshi.PolicyWeights(WEIGHTS)))
    start = hoshi.parse_sgf("(;SZ[5]KM[0.5];B[cc];W[cb])")
    batch = hoshi.GameBatch.from_games(start)
    scores = hoshi.rollout(batch, 100, weights=weights, seed=[7], scores=True, threads=1).scores
    assert not np.array_equal(scores, hoshi.rollout(batch, 100, seed=[7], scores=True).scores)
    for backend in ("auto", "reference"):
        few = hoshi.rollout(batch, 5, weights=WEIGHTS, seed=[7], scores=True, backend=backend)
        assert np.array_equal(few.scores, scores[:, :5])
    report = hoshi.playout(start=start[0], games=100, seed=7, weights=str(WEIGHTS))
    assert (report.weights, report.mean_score) == (weights.name, pytest.approx(scores.mean()))
    with pytest.raises(hoshi.Error, match="uniform games have no weights"):
        hoshi.rollout(batch, policy="uniform", weights=weights)


def test_it_names_the_winner_of_games_that_end_in_two_passes(shared):
    folder = shared / "corpus/servers"
    with (folder / "results.tsv").open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    verdicts = []
    for row in rows:
        record = hoshi.load_sgf(folder / row["file"])
        if [move for _, move in record.moves[-2:]] == ["pass", "pass"]:
            rate = hoshi.rollout(hoshi.GameBatch.from_games([record])).black_win_rate[0]
            verdicts.append((rate > 0.5) == (float(row["score"]) > 0))
    print(sum(verdicts), "of", len(verdicts))
    assert len(verdicts) > 150
    assert sum(verdicts) >= 0.9 * len(verdicts)


def test_a_game_of_a_batch_keeps_the_prisoners_from_before_an_edit():
    sgf = "(;SZ[5]RU[Japanese]KM[0.5];B[ba];W[aa];B[ab];W[ee];AB[cc];B[dd])"
    batch = hoshi.GameBatch.from_games(hoshi.parse_sgf(sgf)).play([25])
    for game in (batch.game(0), pickle.loads(pickle.dumps(batch)).game(0)):
        assert game.prisoners == (1, 0)
        assert game.record().moves[-2:] == (("black", "D2"), ("white", "pass"))
