"""Plays a recorded battle, by redoing its actions one after the other."""

from game.session.bot_turns import PAUSE_SECONDS
from game.session.play import Play


class Playback:
    def __init__(self, play: Play) -> None:
        self.play = play
        self._position: int | None = None  # where it left the session; any other position stops it
        self._due: float | None = None

    @property
    def last(self) -> int:
        return len(self.play.session.steps) - 1

    @property
    def running(self) -> bool:
        return self.play.session.can_redo and self._position == self.play.session.position

    def toggle(self) -> None:
        """Play or pause. At the end of the battle, it starts again."""
        running = self.running
        if not self.play.session.can_redo:
            self.play.go_to(0, self.play.game_master)
        self._position = None if running else self.play.session.position

    def next_round(self) -> None:
        now = self.play.session.position
        self.play.go_to(next((start for start in self.round_starts() if start > now), self.last), self.play.game_master)

    def previous_round(self) -> None:
        now = self.play.session.position
        self.play.go_to(max((start for start in self.round_starts() if start < now), default=0), self.play.game_master)

    def round_starts(self) -> list[int]:
        rounds = [step.fight.round for step in self.play.session.steps]
        return [place for place in range(1, len(rounds)) if rounds[place] != rounds[place - 1]]

    def tick(self, now: float) -> float | None:
        """Returns the seconds until the next call, if one is needed."""
        if not self.running:
            self._position = self._due = None
            return None
        if self.play.timeline.playing:
            return 0.0
        if self._due is not None and now < self._due:
            return self._due - now
        self.play.redo(self.play.game_master)
        self._position, self._due = self.play.session.position, now + PAUSE_SECONDS
        return 0.0
