"""Lets bots play their sides' turns, slowly enough to be watched."""

from game.engine.commands import EndTurn
from game.model.token import Token
from game.ui.gm.play import Play

PAUSE_SECONDS = 0.45


class BotDriver:
    def __init__(self, play: Play) -> None:
        self.play = play
        self._halted = False
        self._resumed_at: int | None = None
        self._due: float | None = None

    @property
    def token(self) -> Token | None:
        """The active token, if a bot plays it."""
        fight = self.play.fight
        active = fight.active if fight.phase == "fighting" else None
        return active if active and active.side in self.play.session.seating.bots else None

    @property
    def paused(self) -> bool:
        """A bot that played straight after an undo would make it impossible to go further back."""
        session = self.play.session
        return self._halted or (session.can_redo and self._resumed_at != session.position)

    @property
    def playing(self) -> bool:
        return self.token is not None and not self.paused

    def pause(self, paused: bool) -> None:
        self._halted = paused
        self._resumed_at = None if paused else self.play.session.position

    def tick(self, now: float) -> float | None:
        """Plays one command if it is time to. Returns the seconds until the next call is needed, if one is."""
        play, token = self.play, self.token
        if token is None or self.paused or play.pending or play.timeline.playing:
            self._due = None
            return None
        if self._due is None:
            self._due = now + (PAUSE_SECONDS if self._watched(token) else 0.0)
        if now < self._due:
            return self._due - now
        self._due = self._resumed_at = None
        from game.bots.tactician import choose

        play.submit_as_is(choose(play.fight))
        if play.notice:
            play.submit_as_is(EndTurn(actor=token.id))
        return 0.0

    def _watched(self, token: Token) -> bool:
        return self.play.view.fight.find(token.id) is not None
