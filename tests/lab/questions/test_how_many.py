from msgspec.structs import replace

from game.lab.questions.how_many import HowMany, enemies_of
from game.lab.questions.telling import curve_remark
from game.rules.faults import faults
from game.words import say
from tests.builders import RULES, board, token
from tests.lab.trials import made_up, trial

HORDE = [token(name, "raiders", at) for name, at in (("Rat", "L2"), ("Rat 2", "L4"), ("Rat 3", "L6"))]


class Attrition:
    """A pool in which each enemy costs the players the same number of wins in twenty."""

    def __init__(self, cost):
        self.cost, self.versions = cost, []

    def battles(self, all_series):
        [series] = all_series
        self.versions.append(series.trial.scenario)
        lost = min(20, self.cost * (len(series.trial.scenario.tokens) - 1))
        return [list(made_up("r" * lost + "c" * (20 - lost)).battles)]


def curve_of(tried, pool):
    results = replace(made_up("r" * 3 * pool.cost + "c" * (20 - 3 * pool.cost)), trial=tried)
    return list(HowMany(results, enemies_of(tried)[0]).answers(pool))[-1]


def test_enemies_are_counted_by_their_sheet_the_most_numerous_first():
    tried = trial(board(12, 7), token("Ada", "crew", "A1"), token("Ogre", "raiders", "K1", 30), *HORDE)
    assert [(enemy.name, len(enemy.tokens)) for enemy in enemies_of(tried)] == [("Rat", 3), ("Ogre", 1)]


def test_the_curve_runs_from_one_enemy_until_the_players_have_no_chance():
    tried, pool = trial(board(12, 7), token("Ada", "crew", "A1"), *HORDE), Attrition(4)
    tried = replace(tried, scenario=replace(tried.scenario, difficulty="hard"))
    curve = curve_of(tried, pool)
    assert [(point.number, point.wins.part) for point in curve.points] == [(1, 16), (2, 12), (3, 8), (4, 4), (5, 0)]
    assert curve.complete and curve.drawn.number == 3 and curve.points[0].losses.part == 4
    assert say(curve_remark(curve).title) == "Rat × 1 makes it “hard”"
    for version in pool.versions:
        assert version.tokens[0] == tried.scenario.tokens[0] and not faults(version, RULES)


def test_it_says_when_there_is_no_room_for_more():
    rats = [replace(rat, at=rat.at._replace(column=5 + place, row=0)) for place, rat in enumerate(HORDE)]
    curve = curve_of(trial(board(9, 1), token("Ada", "crew", "A1"), *rats), Attrition(0))
    assert curve.full and 3 < curve.points[-1].number < 9
    assert "no room" in say(curve_remark(curve).text)


def test_wins_on_the_edge_of_two_grades_fit_only_the_easier():
    tried = trial(board(12, 7), token("Ada", "crew", "A1"), *HORDE)
    tried = replace(tried, scenario=replace(tried.scenario, difficulty="hard"))
    curve = curve_of(tried, Attrition(2))
    assert [point.wins.value for point in curve.points[:2]] == [0.9, 0.8]
    assert "Numbers within" not in say(curve_remark(curve).text)
