"""The process is killed at random moments of a campaign, in the middle of autosaves and of "save as"."""

import multiprocessing
import os
import random
import time
from pathlib import Path

from game.files.saves.autosave import Autosaver
from game.files.saves.store import load_save, write_save
from game.session.history import Session
from tests.files.saves.playing import change, opening, state

CHANGES = 150


def play_until_killed(home, ready, done):
    os.environ["HEXFIRE_HOME"] = home
    rng, session = random.Random(1), Session.of(opening())
    # However busy the machine that runs the test, the disk is not to be given up on.
    Autosaver(session, patience=60).flush()
    write_save(Path(home, "named.hexfire"), session)
    ready.send(True)
    for number in range(1, CHANGES + 1):
        change(rng, session, journeys=True)
        done.value = number
        if number % 5 == 0:
            write_save(Path(home, "named.hexfire"), session)
    time.sleep(60)


def test_fifty_kills_each_leave_a_whole_save_at_most_one_action_behind(tmp_path, long):
    rng, session = random.Random(1), Session.of(opening())
    states = [state(session)]
    for _ in range(CHANGES):
        change(rng, session, journeys=True)
        states.append(state(session))
    assert any(steps[position].campaign.here for steps, position, _ in states[:10])

    context = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    context.set_forkserver_preload([__name__])
    reached = set()
    for kill in range(500 if long else 50):
        home, done = tmp_path / str(kill), context.RawValue("i", 0)
        waiting, ready = context.Pipe(duplex=False)
        process = context.Process(target=play_until_killed, args=(str(home), ready, done))
        process.start()
        try:
            assert waiting.poll(120)
            time.sleep(rng.uniform(0, 0.15))
        finally:
            process.kill()
            process.join()
        (autosave,) = (home / "autosaves").glob("*.hexfire")
        assert state(load_save(autosave)) in states[max(0, done.value - 1) : done.value + 2], kill
        assert state(load_save(home / "named.hexfire")) in states[max(0, done.value - 5) : done.value + 1], kill
        reached.add(done.value)
    assert len(reached) > 1
