from random import Random

import pytest
from msgspec.structs import replace

from game.lab.balance.site import Site
from game.lab.battles.battle import fight_battle
from game.lab.battles.trial import Arena
from game.lab.questions.asking import Baseline, Inquiry
from game.lab.questions.factors import rule_factors
from game.lab.questions.features import MOST_FEATURES, feature_factors
from game.lab.questions.telling import ranking_remark
from game.lab.questions.what_matters import WhatMatters
from game.model.board import Lamp, Light, Zone
from game.model.message import HexfireError
from game.words import say
from tests.builders import RULES, board, hazard, hexes, terrain, token, wall
from tests.lab.trials import fought, made_up, skirmish, trial

PAIR = token("Ada", "crew", "A1"), token("Rex", "raiders", "L1")


class LoadedDice:
    """A pool whose battles are tosses of a coin, which `chance` weights for each version."""

    def __init__(self, chance, seed=0):
        self.chance, self.seed, self.fought = chance, seed, 0
        self.twins = {won: made_up("c" if won else "r").battles[0] for won in (True, False)}

    def toss(self, version, number):
        won = Random(f"{self.seed} {number} {hash((version.rules, version.scenario.board))}").random()
        self.fought += 1
        return replace(self.twins[won < self.chance(version)], number=number)

    def battles(self, all_series):
        return [[self.toss(series.trial, number) for number in series.numbers] for series in all_series]


def ranked(chance, seed=0):
    pool, results = LoadedDice(chance, seed), made_up("c" * 400)
    results = replace(results, battles=tuple(pool.toss(results.trial, number) for number in range(1, 401)))
    study, pool.fought = WhatMatters(results), 0
    *early, last = study.answers(pool)
    assert last.complete and not any(ranking.complete for ranking in early) and pool.fought <= study.most_battles
    return last


def test_what_is_worth_much_comes_first_with_its_sign_and_the_rest_is_noise():
    def chance(version):
        rules = version.rules
        return 0.5 + 0.45 * rules.switches.knockdown_only_devastating - 0.35 * (rules.modifiers.dim_light == 0)

    worths = ranked(chance).worths
    real = {worth.factor.key: worth.change for worth in worths if worth.finding == "real"}
    assert real == pytest.approx({"knockdown_only_devastating": 0.45, "dim_light": 0.35}, abs=0.15)
    assert [worth.change for worth in worths[:2]] == sorted(real.values(), reverse=True)
    assert {worth.battles for worth in worths} <= {40, 100, 200, 400} and len({worth.battles for worth in worths}) > 2


def test_luck_seldom_passes_for_an_effect():
    alarms = sum(any(each.finding == "real" for each in ranked(lambda _: 0.5, seed).worths) for seed in range(20))
    assert alarms <= 2


def test_a_ranking_of_noise_alone_says_that_nothing_matters():
    assert "none changes that" in say(ranking_remark(ranked(lambda _: 1)).text)


def moot(tried):
    return {factor.key for factor in rule_factors(tried.scenario, tried.rules) if factor.moot}


def test_what_the_map_cannot_bring_into_play_is_skipped():
    plain = moot(trial(board(12, 7), *PAIR))
    assert plain >= {
        "dim_light",
        "darkness",
        "ally_hit",
        "ally_hit_in_darkness",
        "jams",
        "antique_on_first_die",
        "steel",
    }
    assert plain.isdisjoint({"cover", "knockback", "second_die_replaces", "steel_armour_for_all"})
    assert moot(skirmish()).isdisjoint({"dim_light", "ally_hit", "jams", "explosions", "antique_on_first_die"})


def features(on):
    return feature_factors(Site(trial(on, *PAIR).scenario, RULES, {}))


def test_each_feature_is_named_by_its_place_and_taken_away_alone():
    walls = wall("barricade", (6.5, 1.5), (6.5, 4.5)), wall("door", (10.5, 7.5), (10.5, 10.5))
    on = board(12, 7, *walls, wall("steel", (10.5, -3), (10.5, 7.5)), terrain("crate", "B5", "C5", "J6"))
    lamps = Lamp(1, *hexes("I2"), 1, 1), Lamp(2, *hexes("A7"), 1, 1)
    on = replace(on, zones=(Zone(1, Light.DARK, frozenset(hexes("H1:J3")), "Hold"),), lamps=lamps)
    found = {say(factor.name): factor.scenario.board for factor in features(on)}
    assert len(found) == 6 and [name.split()[0] for name in found].count("door") == 1
    assert found["crate × 2, from B5 to C5"].terrain[0].hexes == hexes("J6")
    assert found["crate at J6"].terrain[0].hexes == hexes("B5", "C5")
    assert found["dark room “Hold”, from H1 to J3"].zones[0].light == Light.BRIGHT
    assert found["lamp at I2"].lamps == lamps[1:]
    assert all(other != on for other in found.values())


def test_each_patch_of_a_hazard_is_cleared_alone():
    fire, smoke = hazard("fire", "C4", "D4", "J6", rounds=3), hazard("smoke", "C4")
    found = {say(f.name): f.scenario.board.hazards for f in features(replace(board(12, 7), hazards=(fire, smoke)))}
    assert found == {
        "fire × 2, from C4 to D4": (hazard("fire", "J6", rounds=3), smoke),
        "fire at J6": (hazard("fire", "C4", "D4", rounds=3), smoke),
        "smoke at C4": (fire,),
    }


@pytest.mark.parametrize("on", [False, True])
def test_an_optional_rule_is_weighed_like_a_switch(on):
    rules = replace(RULES, optional=replace(RULES.optional, watching=on))
    [factor] = (each for each in rule_factors(skirmish().scenario, rules) if each.key == "watching")
    assert (factor.family, factor.in_force, factor.rules.optional.watching) == ("switch", on, not on)
    assert (say(factor.name), factor.moot) == ("Watching", None)


def test_of_very_many_features_the_rest_are_listed_as_not_measured():
    found = features(
        board(20, 14, terrain("crate", *(f"{column}{row}" for column in "BFJNR" for row in (3, 6, 9, 12))))
    )
    assert len(found) == 20 and sum(not factor.moot for factor in found) == MOST_FEATURES


@pytest.mark.parametrize("swap", [False, True])
def test_a_version_that_changes_nothing_has_the_same_battles(swap):
    base = Baseline(fought(skirmish(swap=swap), 20 * (1 + swap)))
    series = base.series(base.version(), 2, 5)
    arena = Arena(series.trial)
    assert tuple(fight_battle(arena, arena.bout(n, series.playbooks))[0] for n in series.numbers) == base.battles[2:5]


def test_too_few_battles_are_refused():
    with pytest.raises(HexfireError):
        WhatMatters(made_up("cr" * 5))


def test_a_stopped_question_keeps_what_it_has():
    inquiry = Inquiry(WhatMatters(fought(trial(board(12, 2), *PAIR), 40)))
    answer = inquiry.run(1, lambda share: inquiry.answer and inquiry.stop())
    assert not answer.complete and {worth.battles for worth in answer.worths} == {20}
