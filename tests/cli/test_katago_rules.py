"""KataGo's rules mean what KataGo means, over GTP and in the games that it records."""

import json

import pytest
from test_sources import lines

KEYS = ("ko", "scoring", "tax", "suicide", "hasButton", "whiteHandicapBonus", "friendlyPassOk")
# As KataGo 1.16.4 answers kata-get-rules.
MEANINGS = {
    "tromp-taylor": ("POSITIONAL", "AREA", "NONE", True, False, "0", False),
    "{}": ("POSITIONAL", "AREA", "NONE", True, False, "0", False),
    '{"ko": "SIMPLE"}': ("SIMPLE", "AREA", "NONE", True, False, "0", False),
    '{"scoring":"TERRITORY","friendlyPassOk":true}': (
        "POSITIONAL",
        "TERRITORY",
        "SEKI",
        True,
        False,
        "0",
        True,
    ),
    "chinese": ("SIMPLE", "AREA", "NONE", False, False, "N", True),
    "chinese-kgs": ("POSITIONAL", "AREA", "NONE", False, False, "N", True),
    "Korean": ("SIMPLE", "TERRITORY", "SEKI", False, False, "0", False),
    "stone-scoring": ("SIMPLE", "AREA", "ALL", False, False, "0", True),
    "ancient-area": ("SIMPLE", "AREA", "ALL", False, False, "0", True),
    "ancient-territory": ("SIMPLE", "TERRITORY", "ALL", False, False, "0", False),
    "bga": ("SITUATIONAL", "AREA", "NONE", False, False, "N-1", True),
    "aga-button": ("SITUATIONAL", "AREA", "NONE", False, True, "N-1", True),
    "new_zealand": ("SITUATIONAL", "AREA", "NONE", True, False, "0", True),
    "ing": ("POSITIONAL", "AREA", "NONE", True, False, "0", True),
    "koSITUATIONALscoreAREAtaxSEKIsui0whbN-1": (
        "SITUATIONAL",
        "AREA",
        "SEKI",
        False,
        False,
        "N-1",
        False,
    ),
}


def talk(hoshi, *commands):
    return hoshi.run("gtp", input="\n".join(commands)).stdout.strip().split("\n\n")


@pytest.mark.parametrize("text", MEANINGS)
def test_names_and_json(hoshi, text):
    accepted, answer = talk(hoshi, f"kata-set-rules {text}", "kata-get-rules")
    assert accepted.strip() == "="
    assert json.loads(answer[2:]) == dict(zip(KEYS, MEANINGS[text], strict=True))


@pytest.mark.parametrize(
    "text", ['{"ko":"BOGUS"}', '{"kos":"SIMPLE"}', '{"suicide":"maybe"}', '{"komi":7}', '{"ko"}']
)
def test_bad_json_is_refused(hoshi, text):
    assert talk(hoshi, f"kata-set-rules {text}")[0].startswith("? syntax error")


@pytest.mark.parametrize(("friendly", "result"), [("false", "W+10.5"), ("true", "B+8.5")])
def test_only_a_friendly_pass_leaves_a_stone_dead(hoshi, friendly, result):
    walls = [f"play {stone}{row}" for stone in ("b E", "w F") for row in range(1, 10)]
    rules = f'kata-set-rules {{"friendlyPassOk":{friendly}}}'
    ending = ["play w A1", "play b pass", "play w pass", "final_score"]
    inner = [f"play b {column}{row}" for column in "CD" for row in range(1, 10)]
    assert (
        talk(hoshi, "boardsize 9", "komi 0.5", rules, *walls, *inner, *ending)[-1] == f"= {result}"
    )


def test_a_cycle_has_no_result_once_it_is_played_twice(hoshi, cases):
    twice = (cases / "reports/katago-area-triple-ko.sgf").read_text()
    once = twice[: twice.rindex(";B[cb]")] + ")"
    reports = lines(hoshi, "score", "-", "--dead", "none", input=twice + once)
    assert [report["result"] == "Void" for report in reports] == [True, False]


def test_superko_does_not_apply_in_the_cleanup_phases(hoshi):
    game = (
        "(;SZ[7]RU[koPOSITIONALscore{}sui0]AB[ba][ab]AW[da][bb][cb][db];B[];W[];B[ca];W[aa];B[ba])"
    )
    reports = lines(hoshi, "check", "-", input=game.format("TERRITORY") + game.format("AREA"))
    assert [report["verdict"] for report in reports] == ["legal", "superko"]


def test_a_pass_for_ko_does_not_end_a_phase(hoshi):
    # Black takes a ko in the first cleanup phase. If White's answer is an ordinary pass, then the
    # second phase begins before Black's last stone, which so costs nothing.
    game = (
        "(;SZ[7:3]KM[0]RU[koSIMPLEscoreTERRITORYtaxNONEsui0]AB[ba][ab][bc][ea:ec]AW[ca][bb][db][cc]"
        ";B[];W[];B[cb];W[]{};B[];B[gb])"
    )
    sgf = game.format("TR[bb]") + game.format("")
    for_ko, plain = lines(hoshi, "score", "-", "--dead", "C1,C3,D2", input=sgf)
    assert plain["score"] == for_ko["score"] + 1


def test_its_own_games_are_legal_and_count_to_their_results(hoshi, cases):
    games = cases / "katago-games.sgfs"
    assert [line["verdict"] for line in lines(hoshi, "check", games)] == ["legal"] * 200
    reports = lines(hoshi, "score", games)
    assert [line["result"] for line in reports] == [line["recorded_result"] for line in reports]
