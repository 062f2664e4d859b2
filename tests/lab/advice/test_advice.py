from collections import Counter

import pytest
from msgspec.structs import replace

from game.lab.advice.verdict import battle_remarks
from game.model.scenario import Objective
from game.words import say, set_language
from tests.builders import H, board, hexes, terrain, token
from tests.lab.trials import made_up, trial

OPEN = board(22, 11)
CORRIDOR = board(22, 11, terrain("solid", "J1:M5", "J7:M11"))
TWO_WAYS = board(22, 11, terrain("solid", "E3:R5"))
SEALED = board(22, 11, terrain("solid", "J1:J11"))
GOAL = Objective("reach", "crew", hexes("V6"))
QUIET = {"first_attack": None, "rounds": 50}


def advice(on, winners, fields, ada=None, rex=None, **more):
    """The verdict's words, as if the crew had always walked along row 6."""
    tokens = token("Ada", "crew", "A6", **ada or {}), token("Rex", "raiders", "U6", **rex or {})
    walked = Counter({on.grid.index(cell): 20 for cell in hexes("A6:U6")})
    results = replace(
        made_up(winners * 20, **fields), trial=trial(on, *tokens, **more), traces={("walked", ""): walked}
    )
    remarks = battle_remarks(results)
    set_language("fr")
    assert all(say(remark.title) and say(remark.text) for remark in remarks)
    set_language("en")
    return " ".join(say(remark.text) for remark in remarks)


@pytest.mark.parametrize(
    ("on", "winners", "fields", "more", "said", "unsaid"),
    [
        (CORRIDOR, "c", {}, {}, "open another", "crop"),
        (TWO_WAYS, "c", {}, {}, "They could go by the north side", "open another"),
        (OPEN, "c", {}, {}, "set an objective there", "open another"),
        (OPEN, "c", {}, {"objective": GOAL}, "move the objective", "set an objective"),
        (OPEN, "c", {}, {"ada": {"orders": "advance", "route": (H("K6"),)}}, "Their orders keep them", "crop"),
        (OPEN, "-", {"rounds": 50}, {}, "Set an objective", "Raise the limit"),
        (OPEN, "-", {"rounds": 50}, {"objective": GOAL}, "Set a round limit", "an objective"),
        (OPEN, "-", {"rounds": 50, "last_attack": 50}, {}, "to little effect", "more light"),
        (CORRIDOR, "-", {"last_attack": 6}, {"objective": GOAL, "round_limit": 6}, "Raise the limit", "an objective"),
        (CORRIDOR, "-", {}, {"objective": GOAL, "round_limit": 6}, "open a second", "an objective"),
        (OPEN, "r", {"reason": "round_limit"}, {"round_limit": 6, "round_limit_winner": "raiders"}, "on time", "Raise"),
        (SEALED, "-", QUIET, {}, "no way on foot", "closer"),
        (CORRIDOR, "-", QUIET, {"ada": {"orders": "hold"}}, "its orders keep it back", "closer"),
        (OPEN, "-", QUIET, {"ada": {"weapons": ()}, "rex": {"weapons": ()}}, "No token has a weapon", "closer"),
        (OPEN, "-", {"first_attack": None}, {"round_limit": 6}, "falls before they meet", "find each other"),
        (OPEN, "c", {"first_attack": None, "reason": "objective"}, {"objective": GOAL}, "unopposed", "closer"),
        (OPEN, "c", {"rounds": 2, "reason": "objective"}, {"objective": GOAL}, "reached at once", "starts apart"),
        (OPEN, "c", {"rounds": 1, "first_attack": 1}, {}, "starts apart", "more FV"),
        (OPEN, "c", {"rounds": 30}, {"objective": GOAL}, "shorten it: stronger weapons", "an objective"),
        (
            board(22, 11, terrain("crate", "C3"), light="dim"),
            "c",
            {"rounds": 30},
            {},
            "more light, less cover",
            "armour",
        ),
    ],
)
def test_advice_fits_the_map_and_its_battles(on, winners, fields, more, said, unsaid):
    text = advice(on, winners, fields, **more)
    assert said in text
    assert unsaid not in text
