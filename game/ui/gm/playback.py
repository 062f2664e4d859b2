"""Plays a recorded battle, by redoing its actions one after the other."""

from game.ui.gm.bots import PAUSE_SECONDS
from game.ui.gm.play import Play


class Playback:
    def __init__(self, play: Play, recorded: bool) -> None:
        self.play = play
        self._last = play.session.steps[-1] if recorded else None
        self._position: int | None = None  # where it left the session; any other position stops it
        self._due: float | None = None

    @property
    def is_offered(self) -> bool:
        """Until the recording ends, or somebody plays something else."""
        return self.play.session.can_redo and self.play.session.steps[-1] is self._last

    @property
    def running(self) -> bool:
        return self.is_offered and self._position == self.play.session.position

    def toggle(self) -> None:
        self._position = None if self.running else self.play.session.position

    def tick(self, now: float) -> float | None:
        """Returns the seconds until the next call, if one is needed."""
        if not self.running:
            self._position = self._due = None
            return None
        if self.play.timeline.playing:
            return 0.0
        if self._due is not None and now < self._due:
            return self._due - now
        self.play.redo()
        self._position, self._due = self.play.session.position, now + PAUSE_SECONDS
        return 0.0
