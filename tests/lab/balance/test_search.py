from itertools import combinations
from random import Random

import pytest

from game.lab.balance.balancer import BalanceResult
from game.lab.balance.budget import budget_for
from game.lab.balance.edits import Edit
from game.lab.balance.forecast import SOURCE, Forecast
from game.lab.balance.telling import conclusion
from game.lab.balance.wish import wish_for_wins
from game.words import say
from tests.lab.balance.made_up import MadeUpMap


def test_the_first_proposal_is_truly_near_the_wish_and_the_budget_holds():
    random, near = Random(5), 0
    for seed in range(12):
        made_up, wish = MadeUpMap(seed, random.choice((0.02, 0.3, 0.7, 0.995)), ground=15), random.choice((0.55, 0.85))
        offers = made_up.search(wish)[-1][0].offers
        near += abs(made_up.chance(offers[0][0]) - wish) <= 0.05
        assert made_up.spent <= 1.1 * budget_for(1000, wish).total
        assert [len(version) for version, _ in offers] == sorted(len(version) for version, _ in offers)
        assert offers[0][1].total == budget_for(1000, wish).measure
        assert not any(a <= b or b <= a for (a, _), (b, _) in combinations(offers, 2))
    assert near >= 11


def test_after_some_crates_have_done_nothing_little_is_expected_of_the_next_but_not_of_a_lamp():
    edits = [*(Edit(None, ("cover", number), 0, 0.4) for number in range(9)), Edit(None, ("light",), 0, 0.4)]
    evidence = {version: [0.5, -0.5] * 200 for version in (SOURCE, *(frozenset({place}) for place in range(8)))}
    untried = [frozenset({8}), frozenset({9})]
    first = Forecast(edits, evidence)
    crate, lamp = Forecast(edits, evidence, first).of(untried)[1]
    assert first.of(untried)[1].tolist() == pytest.approx([lamp, lamp], abs=0.03)
    assert crate < lamp / 2


def test_a_map_that_is_already_there_is_not_edited():
    made_up = MadeUpMap(1, 0.85)
    assert [version for version, _ in made_up.search(0.85)[-1][0].offers] == [SOURCE]
    assert made_up.screened <= {SOURCE}


def test_a_wish_out_of_reach_gets_the_nearest_version_alone():
    made_up = MadeUpMap(2, 0.2, enemies=0, ground=3)
    made_up.effects = [0.6, 0.5, -0.5]
    standing = made_up.search(0.95)[-1][0]
    [(version, wins)] = standing.offers
    assert version == {0, 1}
    assert standing.source.value < wins.value < 0.6


def test_the_nearest_version_holds_no_edit_that_is_far_from_the_fight():
    for seed in range(4):
        made_up = MadeUpMap(seed, 0.2, enemies=0, ground=2)
        made_up.edits.append(Edit(None, ("corner",), 0.4, 0.2, remote=True))
        made_up.effects = [0.6, 0.5, 0]
        [(version, wins)] = made_up.search(0.95)[-1][0].offers
        assert version and version <= {0, 1}
        assert wins.total == budget_for(1000, 0.95).measure
        assert made_up.spent <= budget_for(1000, 0.95).total


def test_with_nothing_to_edit_there_is_no_proposal():
    standing = MadeUpMap(3, 0.2, enemies=0, ground=0).search(0.9)[-1][0]
    assert standing.offers == ()


def test_a_version_is_shown_before_it_is_measured():
    told = [standing for standing, _ in MadeUpMap(4, 0.4).search(0.8)]
    assert next(standing for standing in told if standing.candidate or standing.offers).offers == ()
    assert told[-1].candidate is None


def test_a_version_that_only_stalls_the_fight_is_not_proposed():
    class Stalling(MadeUpMap):
        def _fight(self, version, count):
            return [max(margin, 0) if version else margin for margin in super()._fight(version, count)]

    standing = Stalling(5, 0.98).search(0.6, usual=100)[-1][0]
    assert standing.offers == () and standing.stalled
    assert "name a winner on time" in say(conclusion(BalanceResult(wish_for_wins(0.6), complete=True, stalled=True)))


def test_an_edit_that_only_luck_made_seem_needed_is_mostly_left_out():
    class Unlucky(MadeUpMap):
        def screen(self, version, count):
            margins = super().screen(version, count)
            wins = round(0.55 * count)
            return [0.3] * wins + [-0.3] * (count - wins) if version == {0} else margins

        def chance(self, version, planned=True):
            return 0.6 if 0 in version else 0.9

    firsts = []
    for seed in range(10):
        made_up = Unlucky(seed, 0.9, enemies=0, ground=6)
        made_up.edits[0] = Edit(None, ("enemy",), -1.8, 0.5)
        firsts.append(made_up.search(0.6)[-1][0].offers[0][0])
    assert firsts.count({0}) > len(firsts) / 2
