"""Batches whose answer is known beforehand. They test the dice, the engine, the bots and the tally together."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from game.bundled import MAPS
from game.files.formats.maps import read_map
from game.grid.hexes import Hex
from game.lab.battles.chance import Share
from game.lab.battles.trial import Trial
from game.model.board import Terrain
from tests.benchmarks.decks import small_deck
from tests.builders import RULES, board, terrain, token, wall, weapon
from tests.lab.trials import fought, trial, with_equal_casts

COLUMNS, ROWS = 14, 8


def turned(cell):
    return Hex(COLUMNS - 1 - cell.column, ROWS - 1 - cell.row)


def half_turn_trial():
    walls = [
        wall("steel", (6.5, -3), (6.5, 4.5)),
        wall("door", (6.5, 4.5), (6.5, 7.5)),
        wall("steel", (6.5, 7.5), (6.5, 16.5)),
        wall("barricade", (10.5, 1.5), (10.5, 7.5)),
    ]
    right, bottom = 100 * (2 * COLUMNS - 1), 300 * (ROWS - 1)
    walls += [replace(each, points=tuple((right - x, bottom - y) for x, y in each.points)) for each in walls]
    crates = terrain("crate", "F6", "G2").hexes
    crew = [
        token("Ada", "crew", "A2", 8),
        token("Bram", "crew", "B5", 8, weapons=(weapon("shotgun", "1d6+2", 8, (), knockback=2),)),
    ]
    crew = [replace(each, orders="advance") for each in crew]
    twins = [replace(each, name=f"{each.name} 2", side="twins", at=turned(each.at)) for each in crew]
    return trial(board(COLUMNS, ROWS, *walls, Terrain("crate", crates | set(map(turned, crates)))), *crew, *twins)


def test_on_a_map_that_is_the_same_after_a_half_turn_each_side_wins_half(long):
    results = fought(half_turn_trial(), 4000 if long else 150)
    decided = Share(results.wins("crew").part, len(results.battles) - results.draws.part)
    assert results.draws.value < 0.05
    assert decided.low <= 0.5 <= decided.high


def exact_duel(target_numbers, hits_to_fall, repairs, habilites):
    """The first one's chance to win, from the house rules alone: every die of every turn, for fifty rounds."""
    first = Counter()
    for a, b in product(range(1, 7), repeat=2):
        first[int((a + habilites[0], habilites[0]) < (b + habilites[1], habilites[1]))] += Fraction(1, 36)
    wins = Fraction(0)
    for starter, chance in first.items():
        states = {(hits_to_fall, (0, 0)): chance}
        for turn in range(100):
            me, following = (starter + turn) % 2, Counter()
            hit, jam = Fraction(target_numbers[me], 6), Fraction(1, 36)
            for (left, jammed), reached in states.items():
                if jammed[me]:
                    following[left, changed(jammed, me, -1)] += reached
                    continue
                following[left, changed(jammed, me, repairs[me])] += reached * jam
                following[left, jammed] += reached * (1 - hit - jam)
                if left[1 - me] > 1:
                    following[changed(left, 1 - me, -1), jammed] += reached * hit
                elif me == 0:
                    wins += reached * hit
            states = following
    return wins


def changed(pair, place, by):
    return (pair[0] + by, pair[1]) if place == 0 else (pair[0], pair[1] + by)


@pytest.mark.parametrize(("kind", "damage", "hits_to_fall"), [("character", 20, (1, 1)), ("vehicle", 4, (2, 3))])
def test_a_duel_of_two_tokens_that_cannot_move_matches_its_exact_odds(kind, damage, hits_to_fall, long):
    """Neither is ever knocked down: the characters fall to one hit, and vehicles never are."""
    fixed = {"move": 0, "kind": kind, "weapons": (weapon("gun", damage, traits=()),)}
    duel = trial(
        board(9, 1, light="dim"),
        token("Ada", "crew", "A1", 8, tir=5, habilite=2, **fixed),
        token("Rex", "raiders", "I1", 12, tir=3, habilite=3, **fixed),
    )
    exact = exact_duel((5 - 1, 3 - 1), hits_to_fall, repairs=(6 - 5, 6 - 3), habilites=(2, 3))
    wins = fought(duel, 20_000 if long else 600).wins("crew")
    assert wins.low <= exact <= wins.high


@pytest.mark.parametrize(("baseline", "battles"), [("random", 10), ("charge", 40)])
def test_with_equal_casts_and_starts_swapped_the_bot_beats_each_baseline(baseline, battles, long):
    match = Trial(small_deck(), RULES, swap=True, players={"raiders": baseline}, rehearse=False)
    assert fought(match, 400 if long else battles).wins("crew").value >= 0.9


def test_it_beats_the_charge_on_the_tutorial_too(long):
    twins = with_equal_casts(read_map(MAPS / "tutorial.toml"))
    match = Trial(twins, RULES, swap=True, players={"twins": "charge"}, rehearse=False)
    assert fought(match, 1000 if long else 150).wins("crew").value >= 0.7
