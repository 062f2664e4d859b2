"""When each event of an action is shown. The fight has already changed: this only delays the picture of it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.grid.hexes import Grid, Point
from game.model.event import Event, EventKind
from game.model.fight import Fight
from game.model.token import Token

STEP_SECONDS = 0.08
LONGEST_WALK = 0.8

# How long the next event waits, and how long this one stays in sight after that.
_PACE: dict[EventKind, tuple[float, float]] = {
    "round": (0.0, 1.3),
    "turn": (0.0, 0.9),
    "door": (0.15, 0.3),
    "roll": (0.55, 1.1),
    "dice": (0.55, 3.0),
    "drift": (0.3, 0.5),
    "blast": (0.3, 0.35),
    "damage": (0.22, 1.0),
    "heal": (0.2, 1.0),
    "prone": (0.12, 0.0),
    "thrown": (0.28, 0.9),
    "collision": (0.25, 0.9),
    "wreck": (0.1, 0.5),
    "out": (0.1, 0.6),
    "reveal": (0.2, 0.6),
}
_CHANGES_A_TOKEN: frozenset[EventKind] = frozenset({"damage", "heal", "prone", "thrown", "collision", "out"})


class Beat(Struct, frozen=True):
    event: Event
    start: float
    end: float  # when the next one starts
    gone: float
    cause: Event | None = None  # the attack or the skill that came last

    def delayed(self, seconds: float) -> "Beat":
        return replace(self, start=self.start + seconds, end=self.end + seconds, gone=self.gone + seconds)

    def progress(self, elapsed: float) -> float:
        return min(1.0, max(0.0, (elapsed - self.start) / (self.end - self.start))) if self.end > self.start else 1.0

    def age(self, elapsed: float) -> float:
        """From 0 as it starts to 1 as it vanishes."""
        return (elapsed - self.start) / (self.gone - self.start)


class Timeline:
    """`before` is the fight as one seat knew it before the events. Times count from the first frame."""

    def __init__(
        self, events: Sequence[Event] = (), before: Fight | None = None, earlier: "Timeline | None" = None
    ) -> None:
        self.before = before
        self.beats = [*(earlier._lingering() if earlier else ()), *_beats(events)]
        self.elapsed = 0.0
        self._started: float | None = None

    def _lingering(self) -> Iterator[Beat]:
        """What has happened but is still in sight, timed from now: a quick next action does not wipe the dice."""
        for beat in self.beats:
            if beat.end <= self.elapsed < beat.gone:
                yield beat.delayed(-self.elapsed)

    def followed_by(self, later: "Timeline") -> "Timeline":
        """Two actions of one click, neither of which has been shown yet."""
        both, wait = Timeline(before=self.before), self.beats[-1].end if self.beats else 0.0
        both.beats = [*self.beats, *(beat.delayed(max(0.0, wait)) for beat in later.beats if beat not in self.beats)]
        return both

    def tick(self, now: float) -> None:
        if self._started is None:
            self._started = now
        self.elapsed = now - self._started

    @property
    def playing(self) -> bool:
        """Something is still to happen."""
        return bool(self.beats) and self.elapsed < self.beats[-1].end

    @property
    def showing(self) -> list[Beat]:
        return [beat for beat in self.beats if beat.start <= self.elapsed < beat.gone]

    def place(self, token: Token, grid: Grid) -> Point | None:
        """Where a token is on its way, or None once it has arrived."""
        for beat in self.beats:
            event = beat.event
            if event.token == token.id and event.kind in ("move", "thrown") and event.hexes and self.elapsed < beat.end:
                return along([grid.centre(cell) for cell in event.hexes], beat.progress(self.elapsed))
        return None

    def leaving(self, now: Fight) -> list[Token]:
        """Those still on their way out of the seat's sight."""
        known = self.before.tokens if self.before and self.playing else ()
        return [token for token in known if self.place(token, now.board.grid) and now.find(token.id) is None]

    def state(self, token: Token) -> Token:
        """The token with only the wounds that have been shown so far."""
        own = [beat for beat in self.beats if beat.event.token == token.id and beat.event.kind in _CHANGES_A_TOKEN]
        was = self.before.find(token.id) if self.before and own else None
        if was is None or self.elapsed >= own[-1].start:
            return token
        shown = [beat.event for beat in own if beat.start <= self.elapsed]
        left = next((event.left for event in reversed(shown) if event.left is not None), was.force_vitale)
        return replace(token, force_vitale=left, prone=was.prone or any(event.kind == "prone" for event in shown))


def along(points: Sequence[Point], share: float) -> Point:
    """The point that share of the way along a path of equal steps."""
    travelled = share * (len(points) - 1)
    step = min(int(travelled), max(0, len(points) - 2))
    (ax, ay), (bx, by) = points[step], points[min(step + 1, len(points) - 1)]
    return round(ax + (bx - ax) * (travelled - step)), round(ay + (by - ay) * (travelled - step))


def _beats(events: Sequence[Event]) -> Iterator[Beat]:
    clock, cause = 0.0, None
    for event in events:
        if event.kind in ("attack", "skill"):
            cause = event
        if event.kind == "move":
            wait, linger = min(LONGEST_WALK, STEP_SECONDS * max(0, len(event.hexes) - 1)), 0.0
        elif event.kind in _PACE:
            wait, linger = _PACE[event.kind]
        else:
            continue
        yield Beat(event, clock, clock + wait, clock + wait + linger, cause)
        clock += wait
