"""What the parts of the fight's screen share: the play, the map, the tool in hand and the plugins."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from game.engine.commands import SetPlayers
from game.grid.hexes import Grid
from game.model.fight import Fight
from game.model.token import Token
from game.session.campaign import Direction
from game.session.history import Session
from game.session.play import Play
from game.ui.dialogs.players import PlayersDialog
from game.ui.fight.camera_work import CameraWork
from game.ui.fight.keeping import Keeper
from game.ui.fight.targets import TargetCycle
from game.ui.kit import Ui
from game.ui.mapview.host import MapHost
from game.ui.mapview.plugin import Chore, Plugin
from game.ui.mapview.tool import Tool
from game.ui.shell.base import Shell
from game.words import say


class Ending(Protocol):
    """The ways out of a fight. They are the screen's to give, as a play-test or a replay ends differently."""

    def leave_text(self) -> str: ...

    def show_result(self) -> None: ...

    def start_over(self, session: Session) -> None: ...


class Desk(MapHost):
    def __init__(self, app: Shell, screen: Ending, play: Play, keeper: Keeper) -> None:
        super().__init__(app)
        self.screen, self.play, self.keeper = screen, play, keeper
        self.camera_work = CameraWork(play, self.pane)
        self.targets = TargetCycle(play, self.camera_work)
        self.tool: Tool | None = None
        self._wants_log = True
        self.selected: set[int] = set()  # the tokens that the game master has gathered
        self.unfolded: frozenset[tuple[str, str]] = frozenset()  # of the groups that stand by: side and name
        self.pointed_at: int | None = None  # the token under the mouse in the initiative list

    @property
    def grid(self) -> Grid:
        return self.play.fight.board.grid

    @property
    def fight(self) -> Fight:
        return self.play.fight

    @property
    def shows_log(self) -> bool:
        return self._wants_log and not (self.tool and self.tool.hides_log)

    @shows_log.setter
    def shows_log(self, wanted: bool) -> None:
        """Ignored while a tool hides the log, which comes back as it was."""
        if not (self.tool and self.tool.hides_log):
            self._wants_log = wanted

    @property
    def active_plugins(self) -> list[Plugin]:
        return [plugin for plugin in self.plugins if self.play.seat.is_game_master or not plugin.gm_only]

    @property
    def chore(self) -> Chore | None:
        return next(filter(None, (plugin.chore() for plugin in self.active_plugins)), None)

    def use(self, tool: Tool | None) -> None:
        self.tool = tool
        self.play.choose("auto")
        if tool:
            tool.taken_up()

    def show_players_view(self, shown: bool) -> None:
        self.tool = None
        if shown:
            self.once_players_are_known(partial(self.play.sit, self.play.players))
        else:
            self.play.sit(self.play.game_master)

    def once_players_are_known(self, then: Callable[[], object]) -> None:
        if self.fight.players_guessed:
            self.ask_for_players(then)
        else:
            then()

    def ask_for_players(self, then: Callable[[], object] | None = None) -> None:
        settled = "" if self.fight.players_guessed else self.fight.players

        def choose(side: str) -> None:
            if side != settled:
                self.play.submit(SetPlayers(side))
            if then and not self.fight.players_guessed:
                then()

        self.app.open(PlayersDialog(self.app, self.fight.tokens, settled, self.fight.colour_order, choose))

    def direct(self, direction: Direction) -> None:
        if refusal := self.play.direct(direction):
            self.app.toast(say(refusal.reason), "warning")

    def step_back(self) -> bool:
        """Leave the tool or the chosen action. False if there was neither."""
        busy = self.tool is not None or self.play.stance.mode != "auto"
        self.use(None)
        return busy

    def inspected(self) -> Token | None:
        """Whose card is shown: the token under the mouse, or else the one in play."""
        fight = self.play.view.fight
        under = fight.token_at(self.hovered) if self.hovered else None
        return under or fight.find(self.pointed_at) or self.play.actor or fight.active

    def open_token_menu(self, ui: Ui, token: Token) -> None:
        ui.menu([item for plugin in self.active_plugins for item in (*plugin.token_menu(token), None)])


FightPlugins = Sequence[Callable[[Desk], Plugin]]
