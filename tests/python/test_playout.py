import _thread
import dataclasses
import json
import threading

import hoshi
import numpy as np
import pytest


@pytest.mark.parametrize(
    "keywords",
    [
        {"size": 9, "handicap": "2-4", "games": 500},
        {"size": "5x3", "rules": "japanese", "ko": "positional", "komi": -1.5, "seed": 2**64 - 1},
        {"size": 7, "stones": "A1,D4", "first_game": 70, "games": 50, "verify": "all"},
        {"size": 7, "stream": 3, "games": 200},
        {"size": 7, "policy": "tactical", "games": 200, "verify": "scores"},
    ],
)
def test_the_figures_are_the_commands(command, keywords):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in keywords.items()]
    expected = command("playout", *flags)
    report = json.loads(json.dumps(dataclasses.asdict(hoshi.playout(**keywords))))
    for name in report.keys() - {"seconds", "ownership", "mismatch_sgf"}:
        assert report[name] == expected[name], name


def test_games_go_on_from_a_position(command, tmp_path):
    game = hoshi.Game(5, komi=2)
    game.play("C3")
    (tmp_path / "game.sgf").write_text(game.record().to_sgf())
    expected = command("playout", "--from", tmp_path / "game.sgf")
    report = hoshi.playout(start=game, ownership=True)
    assert (report.signature, report.mean_score) == (expected["signature"], expected["mean_score"])
    assert report.policy == "tactical"
    assert report.ownership.sum() == pytest.approx(report.mean_score + 2)
    assert report == hoshi.playout(start=game.record(), threads=1, backend="scalar")
    assert report != hoshi.playout(start=game, seed=np.int64(2))


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"games": -1}, hoshi.Error, "invalid games '-1'"),
        ({"games": 2.5}, hoshi.Error, "invalid games"),
        ({"threads": 0}, hoshi.Error, "invalid threads"),
        ({"verify": "most"}, hoshi.Error, "none, sample, scores or all"),
        ({"stones": ["D4", "d4"]}, hoshi.Error, "twice"),
        ({"stones": "D4,E5", "handicap": 3}, hoshi.Error, "leave out handicap"),
        ({"start": hoshi.Record(), "size": 9}, hoshi.Error, "leave out size"),
        ({"start": "game.sgf"}, TypeError, "hoshi.Game or a hoshi.Record"),
        ({"size": (9, 9)}, TypeError, "size must be a string or a number, not tuple"),
    ],
)
def test_bad_keywords_are_named(keywords, error, words):
    with pytest.raises(error, match=words):
        hoshi.playout(**keywords)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: hoshi.playout(games=10**15),
        lambda: hoshi.search(hoshi.Game(25), playouts=10**7),
    ],
)
def test_another_thread_runs_meanwhile_and_ctrl_c_stops_the_call(endless):
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    assert hoshi.playout(size=3, games=7).games == 7
