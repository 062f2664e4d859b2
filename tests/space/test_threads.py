import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

from game.rules.cover import trace
from game.space.layout import Space
from game.space.stepping import Stepper, Walk
from game.space.structure import Structure
from tests.benchmarks.decks import deck
from tests.builders import RULES


def test_threads_that_share_a_board_get_the_answers_that_one_alone_does():
    board = deck(40, 30).board
    starts = Random(0).sample(list(board.grid.hexes()), 48)

    def answers(threads):
        space = Space(Structure(board.grid, board.walls, board.terrain, RULES))
        layout = space.layout(frozenset())

        def ask(start):
            flood = space.part(Stepper).flood(layout, Walk(start, 8, None, False), 0)
            return flood.rings, layout.visible_from(start), trace(layout, start, starts[0])

        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(ask, starts))

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        assert answers(6) == answers(1)
    finally:
        sys.setswitchinterval(usual)
