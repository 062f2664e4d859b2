"""When the bots play their sides' turns: slowly enough to be watched, and never straight after an undo."""

from collections.abc import Callable
from functools import partial

from game.engine.commands import Command, EndTurn
from game.engine.resolve import resolve
from game.knowledge.briefing import Briefing, briefing_of
from game.model.fight import Fight
from game.model.token import Token
from game.session.history import Session

PAUSE_SECONDS = 0.5
_GLANCE_SECONDS = 0.02  # between two looks at a bot that is still thinking

# Asked again with the same briefing for as long as it gives None, so that it may think on another thread.
# There it also hands its command to the rehearsal, so that what the walk brings into sight is known beforehand.
Rehearsal = Callable[[Command], object]
Chooser = Callable[[Briefing, Rehearsal], Command | None]


class Bots:
    def __init__(self, session: Session, choose: Chooser) -> None:
        self.session = session
        self._choose = choose
        self._halted = False
        self._resumed_in: Fight | None = None
        self._briefed: tuple[Fight, Briefing] | None = None
        self._plan: tuple[Fight, Command, float] | None = None

    @property
    def token(self) -> Token | None:
        """The active token, if a bot plays it."""
        active = self.session.fight.active
        return active if active and active.side in self.session.seating.bots else None

    @property
    def paused(self) -> bool:
        """A bot that played straight after an undo would make it impossible to go further back."""
        return self._halted or (self.session.can_redo and self._resumed_in is not self.session.fight)

    @property
    def playing(self) -> bool:
        return self.token is not None and not self.paused

    def pause(self, paused: bool) -> None:
        self._halted = paused
        self._resumed_in = None if paused else self.session.fight

    def next_command(self, now: float, watched: bool) -> Command | float:
        """The command, or the seconds still to wait for it. Nobody waits for what they cannot see."""
        fight = self.session.fight
        if self._plan is None or self._plan[0] is not fight:
            if self._briefed is None or self._briefed[0] is not fight:
                self._briefed = fight, briefing_of(fight)
            if (command := self._choose(self._briefed[1], partial(resolve, fight))) is None:
                return _GLANCE_SECONDS
            self._plan = fight, command, now + (PAUSE_SECONDS if watched and not isinstance(command, EndTurn) else 0)
        _, command, due = self._plan
        if now < due:
            return due - now
        self._plan = self._resumed_in = None
        return command
