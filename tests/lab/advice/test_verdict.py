import pytest
from msgspec.structs import replace

from game.lab.advice.compare import compare
from game.lab.advice.summary import length
from game.lab.advice.verdict import verdict
from game.lab.battles.notable import notable_battles
from game.lab.battles.results_json import results_json
from game.model.message import msg
from game.model.problem import Problem
from game.model.scenario import Objective
from game.words import LANGUAGES, say, set_language
from tests.builders import hexes
from tests.lab.trials import fought, made_up, skirmish


def wanting(difficulty, results):
    return replace(
        results, trial=replace(results.trial, scenario=replace(results.trial.scenario, difficulty=difficulty))
    )


def titles(remarks):
    """Saying them checks that no word or value is missing."""
    for language in LANGUAGES:
        set_language(language)
        assert all(say(remark.title) and say(remark.text) for remark in remarks)
    return [remark.title.key.partition(".")[2] for remark in remarks]


@pytest.mark.parametrize(
    ("results", "title"),
    [
        (lambda: made_up("cr" * 100), "fair"),
        (lambda: made_up("cr" * 10), "likely_fair"),
        (lambda: made_up("cccr" * 10), "likely_easy"),
        (lambda: made_up("crr" * 10), "likely_hard"),
        (lambda: made_up("cccr" * 200), "too_easy"),
        (lambda: made_up("crrr" * 50), "too_hard"),
        (lambda: made_up("c--" * 10), "undecided"),
        (lambda: made_up("cr"), "too_few"),
        (lambda: made_up("cr" * 10), "lively"),
        (lambda: made_up("ccrr-" * 10), "stalls"),
        (lambda: made_up("cr" * 10, rounds=1), "abrupt"),
        (lambda: made_up("cr" * 10, rounds=30), "drags"),
        (lambda: made_up("cr" * 10, rounds=14, first_attack=10), "slow_start"),
        (lambda: made_up("cr" * 10, first_attack=None), "no_fight"),
        (lambda: made_up("cr" * 10), "narrow"),
        (lambda: fought(skirmish(), 20), "roomy"),
        (lambda: made_up("cr" * 50, swap=True), "bias_map"),
        (lambda: made_up("cr" * 50, swap=True), "too_easy"),
        (lambda: made_up("cc" * 50, swap=True), "bias_cast"),
        (lambda: made_up("cccr" * 50, swap=True), "bias_both"),
        (lambda: made_up("ccrr" * 50, swap=True), "bias_none"),
    ],
)
def test_the_verdict_follows_the_battles(results, title):
    assert title in titles(verdict([], wanting("even", results())))


@pytest.mark.parametrize(
    ("wanted", "wins", "battles", "title", "tone"),
    [
        ("standard", 935, 1000, "As wanted: standard", "good"),
        ("standard", 47, 50, "Probably as wanted", "good"),
        ("standard", 43, 50, "Probably harder than wanted", "warning"),
        ("standard", 120, 200, "Harder than wanted: deadly", "bad"),
        ("standard", 97, 100, "Probably easier than wanted", "warning"),
        ("hard", 200, 200, "Easier than wanted: easy", "bad"),
        ("easy", 200, 200, "As wanted: easy", "good"),
        ("easy", 20, 20, "Probably as wanted", "good"),
        ("deadly", 0, 50, "Harder than wanted: hopeless", "bad"),
    ],
)
def test_the_difficulty_is_judged_against_the_wish_and_is_sure_only_when_the_interval_is(
    wanted, wins, battles, title, tone
):
    remark = verdict([], wanting(wanted, made_up("c" * wins + "r" * (battles - wins))))[1]
    assert (say(remark.title), remark.tone) == (title, tone)
    assert titles([remark])


def test_the_verdict_leads_with_what_the_fight_costs_the_party():
    results = made_up("c" * 20)
    outs = [(3, 4)] * 10 + [(2, 3, 4)] * 6 + [(2, 1)] * 4
    results = replace(results, battles=tuple(map(lambda each, out: replace(each, out=out), results.battles, outs)))
    assert results_json(results)["players_out"] == [10, 6, 4]
    text = say(verdict([], results)[0].text)
    assert all(part in text for part in ("goes out in 50%", "All do in 20%", "at risk: Bram (50%)", "lasts 6 rounds"))


def test_a_difficulty_that_is_met_is_named_once():
    text = say(verdict([], wanting("hard", made_up("c" * 820 + "r" * 180)))[1].text)
    assert text.endswith("That is “hard”, as the map asks: 75% to 90%.")


def test_the_verdict_says_so_when_nobody_is_more_at_risk_than_the_rest():
    results = made_up("c" * 20)
    outs = [(1,), (2,), (), ()] * 5
    results = replace(results, battles=tuple(map(lambda each, out: replace(each, out=out), results.battles, outs)))
    assert "Each runs the same risk (25%)" in say(verdict([], results)[0].text)


def test_the_verdict_follows_the_findings():
    error, warning = (Problem("gap", severity, msg("lab.wins")) for severity in ("error", "warning"))
    found = [titles(verdict(problems, None)) for problems in ([], [warning], [error, warning])]
    assert found == [["sound"], ["doubtful"], ["unsound"]]


def test_a_small_change_that_always_goes_one_way_is_larger_than_chance():
    comparison = compare(made_up("c" * 60 + "r" * 40), made_up("c" * 52 + "r" * 48))
    assert titles([comparison.remark]) == ["harder"]
    assert comparison.differences[0].p == pytest.approx(2 / 2**8)


def test_the_same_change_among_many_reversals_is_not():
    comparison = compare(made_up("c" * 60 + "r" * 40), made_up("r" * 48 + "c" * 52))
    assert titles([comparison.remark]) == ["no_difference"]


def test_a_change_toward_fairness_is_good_and_other_figures_are_tested_too():
    comparison = compare(made_up("c" * 40), wanting("even", made_up("cr" * 20, rounds=9)))
    assert comparison.remark.tone == "good"
    assert [row.what.key for row in comparison.differences if row.real] == ["report.players_wins", "report.rounds"]


def test_each_outcome_has_a_battle_to_watch():
    assert [number for _, number in notable_battles(made_up("r-c"))] == [3, 1, 2]


@pytest.mark.parametrize(("reason", "share"), [("objective", "100%"), ("last_side", "0%")])
def test_how_often_an_objective_is_met_is_told_even_if_never(reason, share):
    results = made_up("cccc", reason=reason)
    with_goal = replace(results, trial=skirmish(objective=Objective("reach", "crew", hexes("L7"))))
    assert f"objective is met in {share} of" in say(length(with_goal))
    assert "objective" not in say(length(made_up("cccc")))
