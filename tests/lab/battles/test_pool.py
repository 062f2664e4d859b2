import itertools
import multiprocessing

import pytest
from msgspec.structs import replace

from game.lab.battles.battle import fight_battle
from game.lab.battles.pool import Pool, Series, open_pool
from game.lab.battles.trial import Arena
from game.lab.battles.workers import Worker
from game.model.message import HexfireError
from tests.lab.trials import skirmish


def alone(series):
    arena = Arena(series.trial)
    return [fight_battle(arena, arena.bout(number))[0] for number in series.numbers]


def test_versions_of_a_map_share_a_pool_and_each_gets_its_own_battles():
    whole = skirmish()
    fewer = replace(whole, scenario=replace(whole.scenario, tokens=whole.scenario.tokens[:3]))
    asked = [
        Series(whole, range(1, 4)),
        Series(fewer, range(1, 6)),
        Series(fewer, range(0)),
        Series(whole, range(4, 6)),
    ]
    with open_pool(2) as pool:
        assert pool.battles(asked) == [alone(series) for series in asked]
        assert pool.fought == 10


def test_a_pulse_stops_the_work_by_raising():
    def pulse(fought):
        if fought >= 2:
            raise InterruptedByTest

    with pytest.raises(InterruptedByTest), open_pool(1, pulse) as pool:
        pool.battles([Series(skirmish(), range(1, 100_000))])


def test_a_worker_that_dies_while_starting_is_told_of_though_its_pipe_stays_open():
    def pulse(fought):
        assert next(pulses) < 3000, "the pool waits for ever"

    context, pulses = multiprocessing.get_context("spawn"), itertools.count()
    ours, theirs = context.Pipe()
    process = context.Process(target=int)
    process.start()
    with ours, theirs, pytest.raises(HexfireError) as raised:
        Pool([Worker(ours, process.sentinel)], pulse).battles([Series(skirmish(), range(1, 2))])
    assert raised.value.message.key == "lab.worker_lost"


class InterruptedByTest(Exception):
    pass
