"""How long a bot holds the window up, on the large deck."""

from msgspec.structs import replace

from game.session.history import Seating
from tests.benchmarks.decks import large_deck
from tests.benchmarks.figures import Figure, ms, seconds_of
from tests.benchmarks.sitting import Sitting

_MOST_SECONDS = 0.1
_GAP = 22  # columns between the squads, so that they search, meet and fight


def figures(run):
    times = sorted(run.on_display(_ticks, 60 if run.quick else 300))
    measured = f"{ms(times[-1])} at most (19 in 20 under {ms(times[len(times) * 19 // 20])})"
    yield Figure("A bot holds the window up, large deck", measured, ms(_MOST_SECONDS), times[-1] <= _MOST_SECONDS)


def _ticks(actions):
    """The seconds of each pass in which the window waits for a bot or plays its command. Nothing is cached at first."""
    deck = large_deck()
    tokens = [each if each.side == "crew" else replace(each, at=each.at._replace(column=_GAP)) for each in deck.tokens]
    sitting = Sitting(replace(deck, tokens=tuple(replace(each, orders="advance") for each in tokens)))
    play, times = sitting.play, []
    play.session.seat(Seating(bots=frozenset(play.fight.sides)))
    while play.session.position < actions and play.fight.phase == "fighting":
        sitting.now += 4
        times.append(seconds_of(play.tick, sitting.now))
    return times
