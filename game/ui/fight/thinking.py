"""The bots of a fight on screen. They think on a thread of their own, as a first look at a large deck takes long."""

from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor, wait

from game.bots.tactician import Tactician
from game.engine.commands import Command
from game.knowledge.briefing import Briefing
from game.session.bot_turns import Rehearsal

PATIENCE: float | None = 0.02  # seconds for which the window waits for an answer before it draws again


class Thinker:
    def __init__(self) -> None:
        self._bots = defaultdict[str, Tactician](Tactician)
        self._thread = ThreadPoolExecutor(1)
        self._thinking: tuple[Briefing, Future[Command]] | None = None

    def __call__(self, briefing: Briefing, rehearse: Rehearsal) -> Command | None:
        if self._thinking is None or self._thinking[0] is not briefing:
            self._thinking = briefing, self._thread.submit(self._think, briefing, rehearse)
        answer = self._thinking[1]
        return answer.result() if wait([answer], PATIENCE).done else None

    def _think(self, briefing: Briefing, rehearse: Rehearsal) -> Command:
        command = self._bots[briefing.me.side](briefing)
        rehearse(command)
        return command
