import pytest

from game.lab.battles.batch import Batch
from tests.bots.choices import KINDS, choice

# One map of each orientation runs every time. All the kinds take a quarter of an hour.
_QUICK = [("sniper", "flat"), ("niche", "pointy")]


@pytest.mark.whole_tournaments
@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_side_left_to_choose_does_within_ten_points_as_well_as_one_made_to_choose_well(kind, orientation, long):
    if not long and (kind, orientation) not in _QUICK:
        pytest.skip("only with --long")
    pair = choice(kind, orientation)
    free, made = (pair.score(Batch(trial, 400 if long else 60).run()) for trial in pair.trials())
    print(f"{kind}, {orientation}: {free:.0%} left to choose, {made:.0%} made to")
    assert free >= made - 0.1
