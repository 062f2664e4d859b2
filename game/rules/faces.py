"""What each face of a die that is about to be rolled would mean."""

from game.model.event import Outcome
from game.model.ruleset import Ruleset
from game.rules.odds import SIDES, Stakes, read_roll


def meanings_of(stakes: Stakes, rules: Ruleset, first: int | None = None) -> dict[int, Outcome | None]:
    """By face: of the first die or, given `first`, of the second. None calls for a second die."""
    faces = range(1, SIDES + 1)
    if first is not None:
        return {face: read_roll(stakes, rules, first, iter([face]).__next__).outcome for face in faces}
    readings = {face: read_roll(stakes, rules, face, lambda: SIDES) for face in faces}
    return {face: reading.outcome if len(reading.dice) == 1 else None for face, reading in readings.items()}
