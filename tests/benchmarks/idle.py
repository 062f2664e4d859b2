"""`hexfire play --table`, left alone in the middle of a fight."""

import time

from msgspec.structs import replace

from tests.benchmarks.decks import small_deck
from tests.benchmarks.figures import Figure
from tests.benchmarks.processes import cpu_seconds

_SETTLING_SECONDS = 5  # the round's banner fades, and the table is smoothed


def figures(run):
    display = run.display
    window = display.launch("play", run.map_file(replace(small_deck(), players="crew")), "--table", windows=2)
    try:
        display.saved()
        display.run("xdotool", "mousemove", "--window", window, 800, 450)
        display.key("Return")
        time.sleep(_SETTLING_SECONDS)
        display.key("Return")  # accepts the list of who is in the fight
        display.saved(lambda session: session.fight.phase == "fighting", "initiative")
        time.sleep(_SETTLING_SECONDS)
        before, start = cpu_seconds(display.game.pid), time.perf_counter()
        time.sleep(4 if run.quick else 15)
        share = (cpu_seconds(display.game.pid) - before) / (time.perf_counter() - start)
    finally:
        display.game.terminate()
        display.game.wait()
    yield Figure("Idle, both windows open", f"{share:.1%} of a core", "5%", share < 0.05)
