import gc

import pytest

from game.ui.shell.sweeper import Sweeper


@pytest.mark.parametrize(
    ("last_input", "is_still", "is_swept"), [(10, True, True), (59.5, True, False), (10, False, False)]
)
def test_garbage_is_collected_only_when_neither_the_user_nor_the_screen_moves(last_input, is_still, is_swept):
    sweeper = Sweeper()
    gc.collect()
    for _ in range(3):
        gc.collect(1)
    sweeper.follow(0, had_input=False, is_still=True)
    sweeper.follow(last_input, had_input=True, is_still=True)
    sweeper.follow(60, had_input=False, is_still=is_still)
    assert (gc.get_count()[2] == 0) == is_swept
