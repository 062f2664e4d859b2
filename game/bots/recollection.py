"""What a bot keeps in mind from turn to turn, beyond its side's memory. It does without, after a save is opened."""

from game.knowledge.briefing import Briefing
from game.model.token import Token


class Recollection:
    def __init__(self) -> None:
        self.sheets: dict[int, Token] = {}  # of each enemy, as it was when last in sight
        self.scent = 0  # the hexes on which an enemy was last known to be
        self.cleared = 0  # those that have been seen empty since

    def note(self, briefing: Briefing) -> None:
        for enemy in briefing.enemies:
            self.sheets[enemy.id] = enemy
        if briefing.last_seen:
            self.scent, self.cleared = briefing.last_seen.bits, 0
        else:
            self.cleared |= briefing.sight.bits
