"""Keeping a fight: the autosave, saving under a name, and the log as text."""

from pathlib import Path

from game.files.exporters.log import export_log
from game.files.folders import autosaves_folder, saves_folder, slug
from game.files.saves.autosave import Autosaver
from game.files.saves.schema import SUFFIX
from game.files.saves.store import write_save
from game.ui.dialogs.chooser import FileChooser
from game.ui.fight.play import Play
from game.ui.kit import Ui
from game.ui.shell.base import Shell
from game.words import named, say, tr

# The autosave is written on a thread: look again soon after each change, then a while later for a slow disk.
_CHECKS_AFTER = (0.1, 0.5, 2.0, 8.0)


class Keeper:
    def __init__(self, app: Shell, play: Play, source: Path | None, autosave: bool) -> None:
        self.app = app
        self.play = play
        self.source = source
        self.autosaver = Autosaver(play.session) if autosave else None
        self._changed_at: float | None = None
        self._warning: str | None = None
        self._saved_by_name = False  # since the last change
        play.session.listeners.append(self._changed)

    def _changed(self, _first_new: int) -> None:
        self._changed_at, self._saved_by_name = None, False

    def watch(self, ui: Ui) -> None:
        if self.autosaver is None:
            return
        if self._changed_at is None:
            self._changed_at = ui.now
        if waits := [wait for after in _CHECKS_AFTER if (wait := self._changed_at + after - ui.now) > 0]:
            ui.animate(waits[0])
        failure = self.autosaver.failure
        warning = tr("play.autosave_failed", cause=say(failure)) if failure else None
        if warning != self._warning:
            self._warning = warning
            self.app.banner("autosave", warning)
            ui.animate()

    def save_as(self) -> None:
        def save(path: Path) -> None:
            write_save(path, self.play.session)
            self.source, self._saved_by_name = path, True
            self.app.toast(tr("play.saved", path=str(path)), "good")

        own = self.source if self.source and self.source.parent != autosaves_folder() else None
        name, folder = (own.name, own.parent) if own else (self._stem() + SUFFIX, saves_folder())
        self.app.open(FileChooser(self.app, tr("play.save_as"), save, suffixes=(SUFFIX,), save_as=name, folder=folder))

    def export_log(self) -> None:
        def export(path: Path) -> None:
            export_log(path, self.play.session, self.play.for_players)
            self.app.toast(tr("play.saved", path=str(path)), "good")

        name = f"{self._stem()}.txt"
        self.app.open(FileChooser(self.app, tr("play.export_log"), export, suffixes=(".txt",), save_as=name))

    def _stem(self) -> str:
        return slug(named(self.play.fight.name))

    def is_safe(self) -> bool:
        """Whether leaving now would lose nothing that was meant to be kept."""
        return self.autosaver is None or self.autosaver.flush() or self._saved_by_name

    def rescue(self) -> Path | None:
        return self.autosaver.rescue() if self.autosaver else None

    def close(self) -> None:
        self.play.session.listeners.remove(self._changed)
        self.app.banner("autosave", None)
        if self.autosaver:
            self.autosaver.close()
