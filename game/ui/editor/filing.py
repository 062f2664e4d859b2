"""New, open, save and recover, without ever losing unsaved work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.files.catalogue import is_bundled
from game.files.drafts import abandoned_drafts
from game.files.folders import maps_folder, slug
from game.files.formats.maps import read_map
from game.files.formats.settings import recent_maps
from game.files.importers.convert import SUFFIXES
from game.model.message import HexfireError, msg
from game.model.scenario import Scenario
from game.ui.dialogs.chooser import FileChooser
from game.ui.dialogs.maps import MapPicker
from game.ui.editor.bench import Bench
from game.ui.editor.document import Document, blank_map
from game.ui.editor.exporting import EXPORT_KEY, ExportDialog
from game.ui.editor.players import ask_for_players
from game.ui.editor.properties import PropertiesDialog
from game.ui.editor.recovery import offer_drafts
from game.ui.kit import Choice, MenuItem
from game.ui.shell.opening import open_map
from game.ui.shell.sources import kind_of
from game.words import named, tr

Then = Callable[[], object]


class Filing:
    def __init__(self, bench: Bench, show: Callable[[Document], None]) -> None:
        self.bench, self.app, self.show = bench, bench.app, show

    def items(self) -> list[MenuItem | None]:
        maps = recent_maps()
        recent = [MenuItem(f"file.recent.{n}", path.name, partial(self.open, path)) for n, path in enumerate(maps)]
        no_draft = "" if abandoned_drafts() else tr("editor.no_drafts")
        return [
            MenuItem("file.new", tr("editor.new"), self.new, "file", "ctrl+n"),
            MenuItem("file.open", tr("editor.open"), self.choose, "folder", "ctrl+o"),
            MenuItem(
                "file.recent",
                tr("editor.recent"),
                None,
                "clock",
                why_not="" if maps else tr("editor.no_recent"),
                items=recent,
            ),
            MenuItem("file.import", tr("editor.import"), self.choose_foreign, "import"),
            MenuItem("file.recover", tr("editor.recover_menu"), self.offer_recovery, "refresh", why_not=no_draft),
            None,
            MenuItem("file.save", tr("editor.save"), self.save, "save", "ctrl+s"),
            MenuItem("file.save_as", tr("editor.save_as"), self.save_as, "export", "ctrl+shift+s"),
            MenuItem("file.export", tr("export.menu"), self.export, "printer", EXPORT_KEY),
        ]

    def export(self) -> None:
        self.app.open(ExportDialog(self.bench))

    def new(self) -> None:
        def create(scenario: Scenario) -> None:
            self.when_safe(lambda: self.show(Document(scenario, self.bench.rules)))

        self.app.open(PropertiesDialog(blank_map(), create, new=True))

    def choose(self) -> None:
        self.app.open(MapPicker(self.app, tr("editor.open_title"), self.open))

    def choose_foreign(self) -> None:
        self.app.open(FileChooser(self.app, tr("editor.import_title"), self.open, suffixes=SUFFIXES))

    def open(self, path: Path) -> None:
        if kind_of(path) == "foreign":
            self.app.routes.import_file(path)
            return
        rules = self.bench.rules

        def show() -> None:
            # Read again, as the present map may just have been saved to that very file.
            self.show(Document.opened(path, rules, read_map(path, rules, self.app.may_read)))

        # A bad file is refused before the present map is given up.
        open_map(self.app, path, rules, lambda _: self.when_safe(show))

    def save(self, then: Then | None = None) -> None:
        document = self.bench.document
        if document.path is None or document.read_only:
            self.save_as(then)
        elif document.changed_on_disk:
            choices = [
                Choice("save.over", tr("editor.overwrite"), partial(self._write, then, document.path), "danger"),
                Choice("dialog.ok", tr("editor.save_as"), partial(self.save_as, then), "primary"),
            ]
            self.app.choose(
                tr("editor.save"), tr("editor.changed_on_disk", file=document.path.name), choices, "warning"
            )
        else:
            self._write(then, document.path)

    def save_as(self, then: Then | None = None) -> None:
        document = self.bench.document
        own = None if document.read_only else document.path
        name = own.name if own else f"{slug(named(document.scenario.name))}.toml"
        title = tr("editor.save_copy_title" if document.read_only else "editor.save_title")
        folder = own.parent if own else maps_folder()
        self.app.open(FileChooser(self.app, title, partial(self._write, then), save_as=name, folder=folder))

    def when_safe(self, then: Then) -> None:
        """Go on once the changes are saved, or given up."""
        document = self.bench.document
        if not document.modified:
            then()
            return

        def abandon() -> None:
            document.abandon()
            then()

        choices = [
            Choice("unsaved.discard", tr("editor.discard"), abandon, "danger"),
            Choice("dialog.ok", tr("editor.save"), partial(self.save, then), "primary"),
        ]
        self.app.choose(
            tr("editor.unsaved_title"), tr("editor.unsaved", name=named(document.scenario.name)), choices, "warning"
        )

    def offer_recovery(self) -> None:
        def recover(folder: Path) -> None:
            self.when_safe(lambda: self.show(Document.recovered(folder, self.bench.rules)))

        offer_drafts(self.app, recover)

    def _write(self, then: Then | None, path: Path) -> None:
        if is_bundled(path):
            raise HexfireError(msg("editor.bundled_folder"))
        bench, untitled = self.bench, blank_map().name
        if not bench.scenario.players:
            if bench.scenario.tokens:
                ask_for_players(bench, partial(self._write, then, path))
                return
            bench.commit(replace(bench.scenario, players=blank_map().players))
        if bench.scenario.name == untitled and path.stem != slug(untitled):
            bench.commit(replace(bench.scenario, name=path.stem))
        bench.document.save(path)
        self.app.toast(tr("editor.saved", path=str(path)), "good")
        if then is not None:
            then()
