import csv
import multiprocessing
from collections import Counter

import pytest
from msgspec.structs import replace

from game.lab.battles.batch import Batch
from game.lab.battles.battle import INCIDENTS, fight_battle
from game.lab.battles.spreadsheet import as_text, write_csv
from game.lab.battles.trial import Arena, Trial, refuse_trial, session_of, usual_battles
from game.lab.heat.traces import trace_map
from game.model.message import HexfireError
from game.model.scenario import Objective
from game.rules.faults import faults
from tests.benchmarks.decks import large_deck, small_deck
from tests.builders import RULES, H, board, hexes, scenario_of, terrain, token, weapon
from tests.lab.trials import fought, skirmish, trial


def opening(tried, number):
    arena = Arena(tried)
    return arena.opening(arena.bout(number))


def test_workers_give_what_one_process_gives():
    assert Batch(skirmish(swap=True), 14, jobs=3).run() == fought(skirmish(swap=True), 14)
    assert multiprocessing.active_children() == []


def test_a_battle_depends_on_the_seed_and_its_number_alone():
    results, arena = fought(skirmish(), 8), Arena(skirmish())
    assert fight_battle(arena, arena.bout(7, results.playbooks))[0] == results.battles[6]
    assert len({opening(skirmish(seed=seed), n).dice.seed for seed in range(-3, 9) for n in range(1, 9)}) == 96


def test_a_batch_that_is_cancelled_is_a_shorter_batch_and_leaves_no_worker():
    batch = Batch(skirmish(), 100_000, jobs=2)
    results = batch.run(lambda share: batch.cancel() if batch.done >= 3 else None)
    assert not results.complete
    assert replace(results, asked=batch.done) == fought(skirmish(), batch.done)
    assert multiprocessing.active_children() == []


def test_a_worker_that_dies_is_told_of():
    def end_the_workers(share):
        for worker in multiprocessing.active_children():
            worker.kill()

    with pytest.raises(HexfireError) as raised:
        Batch(skirmish(), 100_000, jobs=1).run(end_the_workers)
    assert raised.value.message.key == "lab.worker_lost"


def test_the_battles_to_step_through_are_those_counted_and_their_logs_bear_the_counts_out():
    tried, told = skirmish(swap=True), Counter()
    results = fought(tried, 60)
    for battle in results.battles:
        session = session_of(tried, battle.number, results.playbooks)
        end = session.steps[-1].fight
        assert (session.position, end.result.winner, end.round) == (0, battle.winner, battle.rounds)
        assert {each.id for each in end.tokens if each.out} == set(battle.out)
        told.update(event.message.key.removeprefix("event.") for step in session.steps for event in step.events)
    lines = {
        "jams": told["jammed"],
        "explosions": told["burst"],
        "blasts": told["blast"],
        "knockdowns": told["knocked_down"] + told["thrown_back"],
        "collisions": told["collision"],
    }
    assert all(lines.values())
    assert {incident: results.total(incident) for incident in lines} == lines


def test_a_throw_of_three_hexes_is_one_knockback_and_the_traces_say_where():
    cannon = weapon("cannon", 30, traits=(), knockback=3)
    shot = trial(
        board(9, 1),
        token("Ada", "crew", "A1", move=0, weapons=(cannon,)),
        token("Rex", "foes", "D1", move=0, weapons=()),
    )
    results = fought(shot, 5)
    assert results.total("knockbacks") == results.out(2).part == 5
    assert trace_map(results, "fired").value_at(H("A1")) == trace_map(results, "fell").value_at(H("G1")) == 100
    assert trace_map(results, "fell").value_at(H("D1")) is None


def test_ally_hits_are_counted():
    shield = token("Bram", "crew", "E1", 500, move=0, weapons=())
    tokens = token("Ada", "crew", "A1", tir=6, move=0), shield, token("Rex", "foes", "F1", 60, move=0, weapons=())
    assert fought(trial(board(9, 1, light="dim"), *tokens), 5).total("ally_hits") > 0


def starts(tried, number):
    return {each.name: each.at.name for each in opening(tried, number).tokens}


def test_swapped_sides_take_each_others_hexes_in_order():
    assert starts(skirmish(swap=True), 2) == {"Ada": "L1", "Bram": "L3", "Rex": "A1", "Vex": "A3"}
    assert starts(skirmish(swap=True), 3) == starts(skirmish(), 2)


def test_a_larger_side_and_a_large_token_find_room_near_the_other_start():
    crew = [token(f"Marine {row}", "crew", f"A{row}") for row in (1, 2, 3)]
    arena = Arena(trial(board(14, 7), *crew, token("Tank", "foes", "L4", large=True), swap=True))
    before, after = arena.start(0), arena.start(1)
    assert faults(scenario_of(after), RULES) == []
    distance = after.board.grid.distance
    assert max(distance(each.at, H("L4")) for each in after.tokens[:3]) == 1
    assert distance(after.token(4).at, before.token(1).at) <= 2


def test_three_sides_each_have_every_start_and_the_objective_stays_with_its_start():
    tokens = token("A", "a", "A1"), token("B", "b", "F7"), token("C", "c", "L1")
    tried = trial(board(), *tokens, swap=True, objective=Objective("reach", "a", hexes("L7")))
    assert {starts(tried, number)["A"] for number in (1, 2, 3)} == {"A1", "F7", "L1"}
    for start in map(Arena(tried).start, (0, 1, 2)):
        assert start.token_at(H("A1")).side == start.objective.side


def test_a_swap_tells_the_maps_bias_from_the_casts():
    walkers = token("A", "a", "A1", weapons=()), token("B", "b", "L7", weapons=())
    by_map = fought(trial(board(), *walkers, swap=True, objective=Objective("reach", "a", hexes("B1"))), 10)
    assert (by_map.wins("a").part, by_map.wins_from("a").part) == (5, 10)
    by_cast = fought(trial(board(), token("A", "a", "A1"), walkers[1], swap=True), 10)
    assert (by_cast.wins("a").part, by_cast.wins_from("a").part) == (10, 5)


def test_a_map_with_a_fault_or_one_side_is_refused_unless_that_side_has_an_objective():
    alone = token("Ada", "crew", "A1")
    assert refuse_trial(trial(board(), alone, token("Rex", "foes", "C3", 0))).key == "lab.needs_sides"
    assert refuse_trial(trial(board(9, 9, terrain("crate", "A1")), alone)).key == "fault.unplayable"
    assert fought(trial(board(), alone, objective=Objective("reach", "crew", hexes("L7"))), 2).wins("crew").part == 2


def test_a_larger_map_has_fewer_battles_by_default():
    assert 1000 == usual_battles(skirmish().scenario) > usual_battles(small_deck()) > usual_battles(large_deck())


@pytest.mark.parametrize("name", ["=1+1", "+a", "-a", "@SUM(A1)", " =a", "007", "1/2", "TRUE", "Mar-1", "SEPT2"])
def test_a_name_stays_text_in_a_spreadsheet(name):
    assert as_text(name) == "'" + name


def test_the_spreadsheet_has_a_row_a_battle(tmp_path):
    results = fought(trial(board(), token('Zoé, "Z"', "=crew", "A1"), token("Rex", "foes", "C3", weapons=())), 3)
    write_csv(tmp_path / "out.csv", results)
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["battle"], row["winner"], row["out: Rex"], row['out: Zoé, "Z"']) for row in rows] == [
        (number, "'=crew", "1", "0") for number in "123"
    ]
    assert [int(rows[0][incident]) for incident in INCIDENTS] == list(results.battles[0].incidents)
    assert (as_text("équipage"), as_text("a;=b")) == ("équipage", "a;'=b")
    assert (as_text("Zoé, Z", ";"), as_text("a, =b", ";")) == ("Zoé, Z", "a,' =b")


def test_battles_on_a_deck_of_many_doors_owe_nothing_to_what_a_worker_has_cached(long):
    deck, battles = Trial(small_deck(), RULES), 200 if long else 24
    assert Batch(deck, battles, jobs=1).run() == Batch(deck, battles, jobs=3).run()
