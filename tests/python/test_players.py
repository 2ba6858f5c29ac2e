"""A network as a player: batches of leaves, the arena, and GTP."""

import json
import math
import os
import subprocess
import sys
from pathlib import Path

import hoshi
import numpy as np
import pytest
from test_selfplay import network


def watched(evaluator, sizes):
    return lambda batch: sizes.append(len(batch["legal"])) or evaluator(batch)


@pytest.mark.parametrize(("size", "simulations"), [(2, 60), (5, 7), (5, 200)])
def test_one_game_sends_batches_and_gets_the_same_result(size, simulations):
    game, sizes, singly = hoshi.Game(size), [], []
    game.play("A1")
    options = {"simulations": simulations}
    batched = hoshi.gumbel_search([game], watched(network(), sizes), **options)
    plain = hoshi.gumbel_search([game], watched(network(), singly), leaves_per_game=1, **options)
    for name in ("actions", "policy", "visits", "value"):
        np.testing.assert_array_equal(getattr(batched, name), getattr(plain, name))
    assert set(singly) == {1}
    assert len(sizes) < 0.7 * len(singly)
    assert sum(sizes) < 1.2 * len(singly)


def test_a_batch_is_searched_as_its_games_are():
    batch = hoshi.GameBatch(3, size=7, handicap="0-2", komi=[1, 2, 3]).play([0, 1, 2])
    options = {"simulations": 9, "layout": "leela-zero"}
    result = hoshi.gumbel_search(batch, network(), **options)
    expected = hoshi.gumbel_search(list(batch), network(), **options)
    np.testing.assert_array_equal(result.policy, expected.policy)
    played = batch.play(result.actions, "leela-zero")
    assert tuple(game.record().moves[-1][1] for game in played) == expected.moves


def test_the_arena_ranks_every_kind_of_player():
    command = [Path(os.environ["PYTHONPATH"].split(os.pathsep)[0]).parent / "hoshi", "gtp"]

    def passer(batch):
        logits = np.full(batch["legal"].shape, -np.inf)
        logits[:, -1] = 0
        return logits, np.zeros(len(logits))

    players = {
        "search": "mcts",
        "random": [*command, "--policy", "random"],
        "passer": passer,
    }
    options = {
        "size": 5,
        "komi": 0.5,
        "games": 6,
        "playouts": 100,
        "simulations": 1,
        "processes": 2,
    }
    ratings = hoshi.arena(players, **options)
    assert ratings["search"].elo > ratings["random"].elo > ratings["passer"].elo == 0
    assert ratings["search"].interval[0] > 0
    assert ratings["passer"].losses == 12
    assert sum(game.players == ("search", "random") for game in ratings.games) == 3
    assert hoshi.arena(players, **options | {"processes": 3}).games == ratings.games
    assert str(ratings).splitlines()[1].startswith("search")


def test_a_network_in_the_arena_gets_its_games_in_one_batch():
    sizes = []
    players = {"network": watched(network(), sizes), "other": "uniform"}
    hoshi.arena(players, size=5, games=12, simulations=1, random_moves=2)
    assert max(sizes) >= 10


def test_ratings_follow_the_win_rate_and_ignore_repeats():
    def game(number, result):
        return hoshi.Record(players=("a", "b"), moves=(("black", number),), result=result)

    games = [game(n, "B+R" if n < 74 else "W+1" if n < 98 else "0") for n in range(99)]
    rating = hoshi.Ratings(["a", "b"], games + games[:10], "b")["a"]
    error = 1.96 * 400 / math.log(10) / math.sqrt(100 * 0.75 * 0.25)
    assert rating.elo == pytest.approx(400 * math.log10(3))
    assert rating.interval == pytest.approx((rating.elo - error, rating.elo + error), abs=0.01)
    assert (rating.wins, rating.losses, rating.draws) == (84, 24, 1)


def test_a_faulty_program_forfeits_and_a_missing_one_is_an_error():
    always_a1 = (
        "for line in open(0): print('= A1' if 'genmove' in line else '=', '\\n', flush=True)"
    )
    options = {"size": 5, "games": 2, "playouts": 5}
    with pytest.warns(UserWarning, match="2 of 2 games were forfeited"):
        ratings = hoshi.arena({"bad": [sys.executable, "-c", always_a1], "good": "mcts"}, **options)
    assert [game.result for game in ratings.games] == ["W+F", "B+F"]
    assert (ratings["bad"].forfeits, ratings["good"].forfeits) == (2, 0)
    assert ratings.games[0].comment == "bad forfeits: move 3, B A1, is illegal (occupied)"
    with pytest.raises(hoshi.Error, match="no-such-program") as caught:
        hoshi.arena({"absent": ["./no-such-program"], "good": "mcts"}, **options)
    assert caught.value.kind == "engine"
    with pytest.raises(hoshi.Error, match="as a list"):
        hoshi.arena({"text": "gnugo --mode gtp", "good": "mcts"}, **options)


def test_komi_gives_the_figures_of_the_command():
    command = [Path(os.environ["PYTHONPATH"].split(os.pathsep)[0]).parent / "hoshi"]
    options = {"size": 5, "handicap": "0-1", "games": 4, "playouts": 20, "threads": 1}
    flags = [f"--{name}={value}" for name, value in options.items()]
    rows = json.loads(subprocess.check_output([*command, "komi", "--json", *flags]))["by_handicap"]
    expected = [hoshi.EvenKomi(**row | {"interval": tuple(row["interval"])}) for row in rows]
    assert list(hoshi.komi(**options)) == expected
    (row,) = hoshi.komi(size=4, games=2, engine=[*command, "gtp", "--policy", "uniform"])
    assert row.games > 0
    assert math.isnan(hoshi.komi(playouts=10**6, seconds=0.05)[0].komi)


SERVER = """
import hoshi, numpy as np

def network(batch):
    print("thinking")
    logits = np.zeros(batch["legal"].shape)
    logits[:, 1] = 9
    return logits, np.zeros(len(logits))

hoshi.serve_gtp(network, size=9, simulations=4)
"""


def test_a_network_speaks_gtp():
    commands = [
        "genmove b",
        "boardsize 5",
        "time_settings 1 0 0",
        "7 genmove w",
        "play b B5",
        "quit",
        "name",
    ]
    done = subprocess.run(
        [sys.executable, "-c", SERVER],
        input="\r\n".join(commands),
        capture_output=True,
        text=True,
        check=True,
    )
    answers = [answer.strip() for answer in done.stdout.strip().split("\n\n")]
    assert answers == ["= B9", "=", "=", "=7 B5", "? illegal move", "="]
    assert "thinking" in done.stderr
