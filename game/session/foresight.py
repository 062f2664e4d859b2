"""While a walk or a door is only previewed, the sights that it would give are worked out: the click then waits less."""

from collections.abc import Iterator
from itertools import islice

from game.engine.commands import UseDoor
from game.knowledge.fog.board_sight import get_ready
from game.model.fight import Fight
from game.rules.board_edits import with_door
from game.session.intent import Intent

_SIGHTS_AT_A_TIME = 2  # a few milliseconds, which fit between two frames


class Foresight:
    """It only fills caches: nothing is shown, remembered or stored."""

    def __init__(self) -> None:
        self._of: object = None
        self._work: Iterator[None] = iter(())

    def go_on(self, fight: Fight, intent: Intent | None) -> None:
        if intent is None or intent.refusal or not fight.fog.enabled:
            return
        if self._of != (previewed := (id(fight), intent.command, intent.path)):
            self._of, self._work = previewed, _sights(fight, intent)
        for _ in islice(self._work, _SIGHTS_AT_A_TIME):
            pass


def _sights(fight: Fight, intent: Intent) -> Iterator[None]:
    actor = fight.find(intent.command.actor) if intent.command else None
    if actor is None or actor.side != fight.players:
        return
    board, places = fight.board, intent.path[1:]
    if isinstance(intent.command, UseDoor):
        door = intent.command.wall
        board, places = with_door(board, door, door not in board.open_doors), (actor.at,)
    for place in places:
        for cell in actor.hexes(board.grid, place):
            get_ready(board, fight.rules, cell)
            yield
