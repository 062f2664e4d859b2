from random import Random
from statistics import correlation, fmean, stdev

import pytest

from game.bots.plans import OWN_JUDGEMENT
from game.lab.battles.battle import Battle, fight_battle
from game.lab.battles.luck import effect_of_luck
from game.lab.battles.planning.tournament import choose_plans
from game.lab.battles.playbook import Playbook
from game.lab.battles.trial import Arena, Bout, Trial
from tests.bots.choices import choice
from tests.builders import RULES, board, token
from tests.lab.trials import trial

PLAYBOOK = Playbook("crew", OWN_JUDGEMENT, OWN_JUDGEMENT)


def duel(tir):
    return Arena(trial(board(9, 1), token("Ada", "crew", "A1", tir=tir, move=0), token("Rex", "raiders", "I1", move=0)))


@pytest.mark.parametrize("tir", [2, 5])
def test_luck_goes_with_winning_but_not_with_skill(tir):
    arena = duel(tir)
    battles = [fight_battle(arena, Bout(-number, 0, PLAYBOOK))[0] for number in range(1, 301)]
    lucks = [battle.luck for battle in battles]
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5
    assert correlation(lucks, [battle.winner == "crew" for battle in battles]) > 0.4


def test_a_batch_spends_no_time_on_luck():
    assert fight_battle(duel(4), Bout(1, 0, PLAYBOOK))[0].luck == 0


@pytest.mark.parametrize("effect", [0, 0.4, 1])
def test_the_effect_of_luck_is_learnt_within_each_plan(effect):
    rng = Random(0)
    series = [[(luck := rng.gauss(level, 0.3), effect * luck - level) for _ in range(200)] for level in (-1, 0, 1)]
    assert effect_of_luck(series) == pytest.approx(effect, abs=0.02)


@pytest.mark.whole_tournaments
def test_a_plan_that_owes_its_wins_to_the_dice_is_not_chosen():
    """Both win when the dice are kind. By a route they mostly were, though it takes kinder ones."""

    def made_up(bout):
        by_route = bool(bout.playbook.attack.route)
        luck = Random(bout.number).uniform(-0.5, 0.5) + 0.35 * by_route
        winner = "crew" if luck > 0.2 * by_route else "foe"
        left = {"crew": 0, "foe": 0, winner: 0.5}
        return Battle(bout.number, 0, winner, "last_side", 5, (), (), 1, left=left, luck=luck)

    arena = Arena(Trial(choice("barricade", "pointy").free, RULES, players={"foe": "charge"}))
    (playbook,) = choose_plans(arena, lambda bouts: list(map(made_up, bouts)))
    assert max(playbook.tried, key=lambda pairing: pairing.attacker_wins.value).attack.route
    assert playbook.attack == OWN_JUDGEMENT
