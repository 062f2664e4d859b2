import random
from fractions import Fraction
from itertools import product

import pytest
from shapely import Point, Polygon

from game.model.dice import Amount
from game.rules.blast import blast_area, drift_path
from game.rules.knockback import Blow, forecast, throw_path
from game.rules.odds import spread_of
from game.space.layout import layout_of
from tests.builders import RULES, H, board, fight, token, wall


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize("seed", range(10))
def test_a_closed_outline_lets_no_throw_drift_or_blast_through(orientation, seed):
    rng = random.Random(seed)
    corners = Polygon([(rng.randint(0, 20), rng.randint(0, 20)) for _ in range(7)]).convex_hull
    deck = board(9, 9, wall("steel", *corners.exterior.coords), orientation=orientation)
    layout = layout_of(deck, RULES)
    floor = [cell for cell in deck.grid.hexes() if layout.standable(cell)]
    inside = {cell: corners.contains(Point(*(part / 100 for part in deck.grid.centre(cell)))) for cell in floor}
    assert len(set(inside.values())) == 2
    for cell in floor:
        state = fight(deck, token("Rex", "raiders", cell))
        reached = [end for source in rng.sample(floor, 12) for end in throw_path(state, state.token(1), source, 6).path]
        reached += [end for face in range(1, 7) for end in drift_path(layout, cell, face, 6)]
        assert {inside[end] for end in (*reached, *blast_area(layout, cell, 2))} == {inside[cell]}


@pytest.mark.parametrize("amount", [Amount(4), Amount(2, 1, 3), Amount(-1, 3, 6)])
def test_the_spread_of_an_amount_is_a_count_of_every_roll(amount):
    totals = [amount.bonus + sum(dice) for dice in product(range(1, amount.sides + 1), repeat=amount.dice)]
    assert spread_of(amount) == {total: Fraction(totals.count(total), len(totals)) for total in totals}


def test_the_forecast_gives_the_chances_of_flooring_and_of_throwing():
    state = fight(board(), token("Rex", "raiders", "F3", 8))
    knock = forecast(state, state.token(1), Blow(H("B3"), 2, False, 1), Amount(2, 1))
    assert (knock.least, knock.most, knock.prone, knock.thrown) == (2, 7, Fraction(4, 6), Fraction(1, 6))
    assert knock.out == Fraction(1, 6)
    assert knock.throw.path == (H("G3"), H("H3"))
