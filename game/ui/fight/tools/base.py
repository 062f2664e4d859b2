"""What every ruling's tool has, and how it learns what a ruling would do."""

from msgspec.structs import replace

from game.engine.answers import Refusal, Resolution
from game.engine.commands import Command
from game.engine.resolve import check, resolve
from game.model.fight import Fight
from game.model.fog import Fog
from game.session.play import Play
from game.ui.fight.desk import Desk
from game.ui.kit import MenuItem
from game.ui.mapview.tool import Tool
from game.words import say


class RulingTool(Tool):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.play = desk.play

    def finish(self, command: Command) -> None:
        """Play the ruling, and put the tool down unless it is refused."""
        if check(self.play.fight, command) is None:
            self.desk.use(None)
        self.play.submit(command)


class Rehearsal:
    """Plays rulings on a copy without fog or turns. The last few are kept, as each frame asks again."""

    def __init__(self) -> None:
        self._fight: Fight | None = None
        self._kept: list[tuple[Command, Resolution | Refusal]] = []

    def of(self, fight: Fight, command: Command) -> Resolution | Refusal:
        if fight is not self._fight:
            self._fight, self._kept = fight, []
        for tried, result in self._kept:
            if tried == command:
                return result
        outcome = resolve(replace(fight, phase="exploring", fog=Fog(enabled=False)), command)
        assert isinstance(outcome, Resolution | Refusal)
        self._kept = [*self._kept[-3:], (command, outcome)]
        return outcome


def ruling_item(play: Play, id: str, text: str, command: Command, icon: str = "") -> MenuItem:
    """A line of a menu that plays a ruling, or tells the engine's reason against it."""
    refusal = check(play.fight, command)
    why_not = say(refusal.reason) if refusal else ""
    return MenuItem(id, text, lambda: play.submit(command), icon, why_not=why_not)
