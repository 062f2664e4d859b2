"""A heat map that follows a changing map."""

from game.lab.heat.catalogue import HeatRequest, heat_map, with_doors_open
from game.lab.progress import Progress
from game.model.fight import Fight
from game.model.heat import HeatMap
from game.model.message import HexfireError, Message
from game.ui.lab.job import Job
from game.ui.shell.base import Shell

# The slowest kinds depend on the board alone, so a token's move does not start them again.
_BOARD_ALONE = ("exposure", "cover", "chokes")


class LiveHeat:
    """Keeps a heat map up to date on a thread. Work that is out of date is called off, and one job runs at a time."""

    def __init__(self, app: Shell) -> None:
        self.app = app
        self.heat: HeatMap | None = None
        self.opened: frozenset[int] = frozenset()  # the shut doors that `heat` counts as open
        self.trouble: Message | None = None
        self._job: Job | None = None
        self._asked: tuple[object, ...] = ()
        self._subject: tuple[object, ...] = ()

    @property
    def share(self) -> float | None:
        """How far the work has got, while there is any."""
        return self._job.share if self._job and self._job.running else None

    def follow(self, fight: Fight, request: HeatRequest, doors_open: bool) -> None:
        moving = () if request.kind in _BOARD_ALONE else (fight.tokens, fight.ground, fight.players)
        asked = (request, doors_open, fight.board, fight.rules, *moving)
        if asked == self._asked:
            return
        # The last picture stays up meanwhile, unless it is about something else altogether.
        if (request.kind, fight.board.grid) != self._subject:
            self.heat, self.trouble, self._subject = None, None, (request.kind, fight.board.grid)
        if self._job and self._job.running:
            self._job.cancel()
            self._asked = ()
            return

        def work(progress: Progress) -> tuple[HeatMap, frozenset[int]]:
            counted = with_doors_open(fight) if doors_open else fight
            return heat_map(counted, request, progress), counted.board.open_doors - fight.board.open_doors

        self._asked, self._job = asked, Job(self.app, work, self._show, self._fail)

    def stop(self) -> None:
        self.heat, self.trouble, self._asked = None, None, ()
        if self._job:
            self._job.cancel()

    def _show(self, answer: tuple[HeatMap, frozenset[int]]) -> None:
        (self.heat, self.opened), self.trouble = answer, None

    def _fail(self, error: HexfireError) -> None:
        self.heat, self.trouble = None, error.message
