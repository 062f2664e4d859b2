import random
from itertools import permutations

import pytest

from game.rules.attack import AIMS, plan_attack, with_aim
from tests.builders import weapon
from tests.playing import random_fight


@pytest.mark.parametrize("seed", range(5))
def test_aiming_a_planned_shot_equals_planning_it_aimed(seed):
    state = random_fight(random.Random(seed))
    for shooter, target in permutations(state.tokens, 2):
        plain = plan_attack(state, shooter, weapon(), target)
        for aim in AIMS:
            assert with_aim(state, plain, aim) == plan_attack(state, shooter, weapon(), target, aim)
