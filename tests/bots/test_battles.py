import random
from itertools import pairwise

import pytest
from msgspec.structs import replace

from game.bots.battle import play_out
from game.model.ruleset import MAY_BE_FREE, Switches
from game.rules.faults import faults
from game.space.layout import layout_of
from game.space.room import is_walled_off, walls_between
from tests.builders import scenario_of, switched
from tests.playing import random_fight

_MOST_COMMANDS = 50 * 8 * 20


@pytest.mark.parametrize("batch", range(4))
def test_battles_on_random_maps_never_overlap_tokens_cross_a_wall_or_fail_to_end(batch, long):
    for seed in range(batch, 10_000 if long else 60, 4):
        rng = random.Random(seed)
        rules = switched(**{name: rng.random() < 0.3 for name in Switches.__struct_fields__})
        if seed % 5 == 0:
            allowed = {name: rng.random() < 0.5 for name in rules.with_move.__struct_fields__}
            allowed |= dict.fromkeys(MAY_BE_FREE if seed % 10 else (), "free")
            rules = replace(rules, with_move=replace(rules.with_move, **allowed))
        count, size = rng.randint(2, 8), {"columns": rng.randint(6, 16), "walls": rng.randint(0, 20)}
        state = random_fight(rng, rules, count, decks=count % 3 == 0, **size)
        for count, (_, result) in enumerate(play_out(state)):
            assert count < _MOST_COMMANDS, seed
            assert faults(scenario_of(result.fight), rules) == [], seed
            layout = layout_of(result.fight.board, rules)
            for event in result.events:
                for a, b in pairwise(event.hexes if event.kind in ("move", "thrown") else ()):
                    if event.kind == "move" and b in layout.structure.rides.get(a, ()):
                        continue
                    assert layout.grid.distance(a, b) == 1, seed
                    assert not (walls_between if event.kind == "thrown" else is_walled_off)(layout, a, b), seed
        assert result.fight.result is not None
