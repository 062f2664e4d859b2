"""Keeping a fight: the autosave, saving under a name, and the log as text."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from game.files.exporters.log import export_log
from game.files.folders import saves_folder, slug
from game.files.saves.autosave import Autosaver
from game.files.saves.origin import Stamp, is_autosave, stamp_of
from game.files.saves.schema import SUFFIX
from game.files.saves.writer import Change, SaveWriter
from game.model.message import HexfireError
from game.session.play import Play
from game.ui.dialogs.chooser import FileChooser
from game.ui.kit import Choice, Ui
from game.ui.shell.base import Shell
from game.ui.shell.progress import ProgressBox, work_behind
from game.words import named, say, tr

_UNNOTICED = 0.3  # seconds: an autosave that is written sooner shows no progress


class Keeper:
    def __init__(self, app: Shell, play: Play, source: Path | None, autosave: bool) -> None:
        self.app = app
        self.play = play
        self.source = source
        self.autosaver = Autosaver(play.session, on_news=lambda: app.call_soon(app.redraw)) if autosave else None
        self._writing_since: float | None = None
        self._named_stamp: Stamp | None = None  # of `source`, if it was saved since the last change
        self._saving: ProgressBox | None = None
        self._leave_once_saved: Callable[[], None] | None = None
        play.session.listeners.append(self._changed)

    def _changed(self, _first_new: int) -> None:
        self._named_stamp = None

    def watch(self) -> None:
        if self.autosaver:
            failure = self.autosaver.failure
            self.app.banner("autosave", tr("play.autosave_failed", cause=say(failure)) if failure else None)

    def draw_progress(self, ui: Ui, area: Rect) -> None:
        """Of an autosave that is being written whole. Play goes on meanwhile."""
        share = self.autosaver.progress if self.autosaver and not self.autosaver.failure else None
        if share is None:
            self._writing_since = None
            return
        if self._writing_since is None:
            self._writing_since = ui.now
        if ui.now - self._writing_since >= _UNNOTICED:
            below_the_buttons = area.move(0, ui.px(44))
            bar = ui.cut_right(ui.cut_top(below_the_buttons, 24), 250)
            ui.progress(bar, share, tr("saves.autosaving", percent=int(100 * share)))
        ui.animate(_UNNOTICED)

    def save_as(self) -> None:
        own = self.source if self.source and not is_autosave(self.source) else None
        name, folder = (own.name, own.parent) if own else (self._stem() + SUFFIX, saves_folder())

        def save(path: Path) -> None:
            game = Change.of(self.play.session)
            self._saving, self._leave_once_saved = ProgressBox(tr("saves.writing", name=path.name)), None
            write = partial(SaveWriter(path).write_anew, [game])
            work_behind(self.app, self._saving, write, partial(self._saved, path, game, chooser))

        chooser = FileChooser(self.app, tr("play.save_as"), save, suffixes=(SUFFIX,), save_as=name, folder=folder)
        self.app.open(chooser)

    def _saved(self, path: Path, game: Change, chooser: FileChooser, outcome: Callable[[], None]) -> None:
        try:
            outcome()
        except HexfireError as error:
            self.app.open(chooser)
            self.app.show_error(error)
            return
        self.source = path
        self._named_stamp = stamp_of(path) if game == Change.of(self.play.session) else None
        self.app.toast(tr("play.saved", path=str(path)), "good")
        if self._leave_once_saved:
            self.ask_to_leave(self._leave_once_saved)

    def export_log(self) -> None:
        def export(path: Path) -> None:
            export_log(path, self.play.seat)
            self.app.toast(tr("play.saved", path=str(path)), "good")

        name = f"{self._stem()}.txt"
        self.app.open(FileChooser(self.app, tr("play.export_log"), export, suffixes=(".txt",), save_as=name))

    def _stem(self) -> str:
        return slug(named(self.play.session.campaign.title(self.play.fight)))

    def is_safe(self) -> bool:
        """Whether leaving now would lose nothing that was meant to be kept. It may wait for the disk."""
        if self.autosaver is None or self.autosaver.flush():
            return True
        return self.source is not None and self._named_stamp is not None and self._named_stamp == stamp_of(self.source)

    def ask_to_leave(self, leave: Callable[[], None]) -> None:
        saver = self.autosaver
        if self._saving and not self._saving.is_closed:
            self._leave_once_saved = leave
        elif saver is None:
            leave()
        else:
            box = ProgressBox(tr("saves.finishing"), lambda: saver.progress or 0.0)
            work_behind(
                self.app, box, lambda _: self.is_safe(), lambda safe: leave() if safe() else self._warn(saver, leave)
            )

    def _warn(self, saver: Autosaver, leave: Callable[[], None]) -> None:
        anyway = Choice("leave.anyway", tr("play.leave_anyway"), leave, "danger")
        save = Choice("dialog.ok", tr("play.save_as"), self.save_as, "primary")
        cause = f"{say(saver.failure)}\n\n" if saver.failure else ""
        self.app.choose(tr("play.unsaved_title"), cause + tr("play.unsaved"), [anyway, save], "warning")

    def rescue(self) -> Path | None:
        return self.autosaver.rescue() if self.autosaver else None

    def close(self) -> None:
        self.play.session.listeners.remove(self._changed)
        self.app.banner("autosave", None)
        if self.autosaver:
            if self.app.interrupted and not self.is_safe():
                self._save_elsewhere(self.autosaver)
            self.autosaver.close()

    def _save_elsewhere(self, saver: Autosaver) -> None:
        """Ctrl+C in the terminal leaves no window to ask in, so the terminal is told."""
        path = saver.rescue()
        cause = say(saver.failure) if saver.failure else ""
        outcome = tr("app.rescued", path=str(path)) if path else tr("play.unsaved")
        print(f"hexfire: {tr('play.unsaved_title')}. {cause}", outcome, sep="\n", file=sys.stderr)
