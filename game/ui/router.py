"""Opens each screen, with its plugins. Screens reach it as `app.routes`."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.files.formats.settings import note_recent
from game.files.saves.errors import DamagedSave
from game.files.saves.schema import CURRENT_LINE
from game.files.saves.store import is_save, load_save
from game.grid.hexes import Orientation
from game.lab.battles.trial import Trial
from game.lab.party import Party
from game.model.message import HexfireError, Message
from game.model.scenario import Scenario
from game.session.history import Session
from game.ui.cast.screen import CastScreen
from game.ui.editor import opening
from game.ui.fight.playtest import PlaytestScreen
from game.ui.fight.screen import FightScreen
from game.ui.kit import Choice
from game.ui.lab.balance.opening import Balancing
from game.ui.lab.balance.run import MapToBalance
from game.ui.lab.replay import ReplayScreen
from game.ui.lab.screen import open_test
from game.ui.lab.tester import LastTests
from game.ui.menu.importing import ImportDialog
from game.ui.plugins import FIGHT_PLUGINS, editor_plugins
from game.ui.shell.base import Shell
from game.ui.shell.opening import open_map
from game.ui.shell.progress import ProgressBox, work_behind
from game.ui.shell.routes import Routes
from game.ui.shell.sources import kind_of, new_session
from game.words import say, tr


class Router(Routes):
    def __init__(self, app: Shell) -> None:
        self.app = app
        self._last_tests: LastTests = {}
        self._editor_plugins = editor_plugins(self._last_tests)
        self._balancing = Balancing(app, self._editor_plugins)

    def start_fight(self, session: Session, path: Path) -> None:
        self.app.push(FightScreen(self.app, session, path if is_save(path) else None, plugins=FIGHT_PLUGINS))

    def open_file(self, path: Path) -> None:
        openers: dict[str, Callable[[Path], None]] = {
            "save": self.resume,
            "foreign": self.import_file,
            "map": self.play_map,
        }
        openers[kind_of(path)](path)

    def open_dropped(self, path: Path) -> None:
        if self.app.dialogs:
            self.app.toast(tr("menu.close_dialog_first"), "warning")
        elif len(self.app.screens) == 1:
            self.open_file(path)
        else:
            question = tr("menu.leave_for", name=path.name)
            self.app.confirm(
                tr("menu.open_file"), question, tr("menu.open"), lambda: self.app.home(lambda: self.open_file(path))
            )

    def play_map(self, path: Path) -> None:
        open_map(self.app, path, self.app.rules, partial(self._play, path))

    def _play(self, path: Path, scenario: Scenario) -> None:
        try:
            session = new_session(scenario, self.app.rules)
        except HexfireError as error:
            mend = Choice("dialog.ok", tr("menu.open_in_editor"), lambda: self.edit_map(path), "primary")
            self.app.choose(tr("menu.unplayable"), say(error.message), [mend], "warning")
            return
        note_recent(path)
        self.start_fight(session, path)

    def resume(self, path: Path, line: int = CURRENT_LINE) -> None:
        self.read_save(path, lambda outcome: self.start_saved(path, outcome), line)

    def read_save(
        self, path: Path, on_end: Callable[[Callable[[], Session]], object], line: int = CURRENT_LINE
    ) -> None:
        work_behind(self.app, ProgressBox(tr("saves.opening")), partial(load_save, path, line), on_end)

    def start_saved(self, path: Path, outcome: Callable[[], Session]) -> None:
        try:
            session = outcome()
        except DamagedSave as error:
            self.offer_last_good(error)
        else:
            self.start_fight(session, path)

    def offer_last_good(self, damage: DamagedSave) -> None:
        if (fallback := damage.fallback) is None:
            raise damage
        good = Choice("dialog.ok", tr("menu.open_last_good"), lambda: self.resume(fallback), "primary")
        self.app.choose(tr("menu.damaged_save"), say(damage.message), [good], "error")

    def edit_map(self, path: Path | None) -> None:
        if path is None:
            opening.edit_new(self.app, self._editor_plugins)
        else:
            opening.edit_file(self.app, path, self._editor_plugins)

    def recover_map(self) -> None:
        opening.recover_map(self.app, self._editor_plugins)

    def examine_map(self, path: Path, party: Party = ()) -> None:
        open_test(self.app, path, self._last_tests, party)

    def balance_map(self, trial: Trial, path: Path | None, party: Party = ()) -> None:
        self._balancing.open(MapToBalance(trial, party, path))

    def import_file(
        self, path: Path, take: Callable[[Scenario], object] | None = None, orientation: Orientation = "pointy"
    ) -> None:
        if path.suffix.lower() != ".toml" or kind_of(path) != "map":
            ImportDialog(self.app, path, take, orientation).start()
        elif take:
            open_map(self.app, path, self.app.rules, take)
        else:
            self.edit_map(path)

    def play_test(self, session: Session) -> None:
        self.app.push(PlaytestScreen(self.app, session, FIGHT_PLUGINS))

    def replay(self, session: Session, number: int, plans: Sequence[Message] = ()) -> None:
        self.app.push(ReplayScreen(self.app, session, number, FIGHT_PLUGINS, plans))

    def edit_cast(self) -> None:
        self.app.push(CastScreen(self.app))
