"""rollout() answers for the position that it is given."""

import csv
import pickle

import hoshi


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
