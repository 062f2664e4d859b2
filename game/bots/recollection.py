"""What a bot keeps in mind from turn to turn, beyond its side's memory. It does without, after a save is opened."""

from operator import attrgetter

from game.engine.commands import Command
from game.grid.hexes import Hex
from game.knowledge.briefing import Briefing
from game.model.token import Token

_WHO_AND_WHERE = attrgetter("id", "at")


class Recollection:
    def __init__(self) -> None:
        self.sheets: dict[int, Token] = {}  # of each enemy, as it was when last in sight
        self.scent = 0  # the hexes on which an enemy was last known to be
        self.cleared = 0  # those that have been seen empty since
        self.rode: set[int] = set()  # those who have been aboard a vehicle: once out, they go on on foot
        self._intention: tuple[object, Command] | None = None

    def note(self, briefing: Briefing) -> None:
        for enemy in briefing.sight.enemies:
            self.sheets[enemy.id] = enemy
        if briefing.last_seen.bits:
            self.scent, self.cleared = briefing.last_seen.bits, 0
        else:
            self.cleared |= briefing.sight.hexes.bits

    def intend(self, briefing: Briefing, at: Hex, command: Command) -> None:
        """The second half of a turn, once the token is on that hex. It spares weighing the same things again."""
        self._intention = _situation(briefing, at), command

    def intended(self, briefing: Briefing, at: Hex) -> Command | None:
        """Only if the first half has changed nothing that it was chosen by."""
        intention, self._intention = self._intention, None
        return intention[1] if intention and intention[0] == _situation(briefing, at) else None


def _situation(briefing: Briefing, at: Hex) -> object:
    fight, sight = briefing.fight, briefing.sight
    standing = [*map(_WHO_AND_WHERE, sight.enemies)]
    return fight.round, briefing.me.id, at, standing, len(sight.friends), id(fight.board)
