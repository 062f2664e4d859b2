"""Importing another tool's map: a picture of the result, the report, then play or edit."""

from collections.abc import Callable
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.files.folders import free_path, maps_folder, slug
from game.files.formats.casts import full_cast
from game.files.importers.convert import import_map, save_import
from game.files.importers.result import Imported, ImportOptions, OpenPortals
from game.files.text import tidy
from game.grid.hexes import Orientation
from game.model import limits
from game.model.message import HexfireError
from game.model.scenario import Scenario
from game.ui.cast.sides import HEROES
from game.ui.dialogs.maps import draw_preview
from game.ui.dialogs.previews import MapPreview, picture_of
from game.ui.kit import Dialog, Ui, theme
from game.ui.shell.base import Shell
from game.ui.shell.opening import ask_about_pictures
from game.words import say, tr

_SCALES = (0.5, 1.0, 1.5, 2.0, 3.0)


class ImportDialog(Dialog):
    """Nothing is written until the user goes on to play or to edit."""

    size = (1080, 650)

    def __init__(
        self, app: Shell, source: Path, take: Callable[[Scenario], object] | None, orientation: Orientation
    ) -> None:
        """With `take`, the map goes there as a deck, and no file is written."""
        self.app, self.source, self._take = app, source, take
        self.options = ImportOptions(orientation=orientation)
        self.name = ""
        self._made: tuple[ImportOptions, Imported, pygame.Surface] | None = None
        self._busy = False

    def title(self) -> str:
        return tr("menu.import_title", name=self.source.name)

    def start(self) -> None:
        """Read the file, and open the dialog if that succeeds."""

        def first(made: tuple[ImportOptions, Imported, pygame.Surface]) -> None:
            self._made, self.name = made, made[1].scenario.name
            if outside := [picture for picture in made[1].outside if not self.app.may_read(picture)]:
                ask_about_pictures(self.app, self.source, outside, lambda: self.app.open(self))
            else:
                self.app.open(self)

        self.app.work(self._reader(), first, title=tr("menu.importing", name=self.source.name))

    def _reader(self) -> Callable[[], tuple[ImportOptions, Imported, pygame.Surface]]:
        options, rules = self.options, self.app.rules

        def read() -> tuple[ImportOptions, Imported, pygame.Surface]:
            imported = import_map(self.source, rules, full_cast(), options)
            return options, imported, picture_of(imported.scenario, rules)

        return read

    def _read_again(self, last_good: ImportOptions) -> None:
        def done(made: tuple[ImportOptions, Imported, pygame.Surface]) -> None:
            self._made, self._busy = made, False

        def failed(error: HexfireError) -> None:
            self.options, self._busy = last_good, False
            self.app.show_error(error)

        self._busy = True
        self.app.work(self._reader(), done, failed)

    def draw(self, ui: Ui, rect: Rect) -> None:
        assert self._made is not None
        options, imported, picture = self._made
        self._draw_buttons(ui, rect, imported, tr("menu.import_wait") if options != self.options else "")
        left, scenario = ui.cut_left(rect, 600, 24), imported.scenario
        preview = MapPreview(self.name, grid=scenario.board.grid, tokens=len(scenario.tokens), picture=picture)
        draw_preview(ui, ui.cut_top(left, 338, 14), preview)
        row = ui.form_row(left, tr("menu.import_name"))
        self.name = ui.text_field("import.name", row, self.name, limit=limits.NAME_LENGTH)
        self._draw_options(ui, left, imported)
        _draw_report(ui, rect, imported)
        if options != self.options and not self._busy:
            self._read_again(options)

    def _draw_buttons(self, ui: Ui, rect: Rect, imported: Imported, waiting: str) -> None:
        why_not = waiting or ("" if tidy(self.name) else tr("cast.needs_name"))
        if take := self._take:
            if self.footer(ui, rect, tr("decks.import_title"), why_not):
                self.app.conclude(self, lambda: take(replace(imported.scenario, name=tidy(self.name))))
            return
        if self.footer(ui, rect, tr("menu.open_in_editor"), why_not):
            self._keep(imported, self.app.routes.edit_map)
        button = ui.cut_right(self.footer_rest, 120, 16)
        why_not = ui.bad_number or why_not or ("" if imported.scenario.tokens else tr("menu.import_no_tokens"))
        if ui.button("import.play", button, tr("menu.play"), "play", why_not=why_not):
            self._keep(imported, self.app.routes.play_map)
        ui.label(self.footer_rest, waiting or tr("menu.import_where"), 12, theme.MUTED)

    def _draw_options(self, ui: Ui, rect: Rect, imported: Imported) -> None:
        options = self.options
        if imported.format in ("uvtt", "picture"):
            ways: list[tuple[Orientation, str]] = [("pointy", tr("menu.pointy")), ("flat", tr("menu.flat"))]
            row = ui.form_row(rect, tr("import.option_orientation"))
            options = replace(options, orientation=ui.segmented("import.orientation", row, options.orientation, ways))
        if imported.format == "uvtt":
            scales = [(scale, tr("menu.number", number=scale)) for scale in _SCALES]
            row = ui.form_row(rect, tr("import.option_scale"))
            options = replace(
                options, hexes_per_square=ui.segmented("import.scale", row, options.hexes_per_square, scales)
            )
            portals: list[tuple[OpenPortals, str]] = [
                ("auto", tr("import.as_placed")),
                ("open", tr("import.as_open")),
                ("closed", tr("import.as_closed")),
                ("window", tr("import.as_windows")),
            ]
            row = ui.form_row(rect, tr("import.option_portals"))
            options = replace(options, open_portals=ui.segmented("import.portals", row, options.open_portals, portals))
        if imported.format == "tiled":
            grounds = [("void", tr("import.as_void")), ("floor", tr("import.as_floor"))]
            row = ui.form_row(rect, tr("import.option_empty"))
            ground = ui.segmented("import.empty", row, "floor" if options.empty_is_floor else "void", grounds)
            options = replace(options, empty_is_floor=ground == "floor")
        if imported.format == "picture":
            row = ui.cut_left(ui.form_row(rect, tr("import.option_columns")), 130)
            options = replace(
                options, columns=ui.stepper("import.columns", row, options.columns, 1, limits.COLUMNS.most)
            )
        if imported.pages > 1:
            row = ui.form_row(rect, tr("import.option_page"))
            options = replace(
                options, page=ui.stepper("import.page", ui.cut_left(row, 130), options.page, 1, imported.pages)
            )
            ui.label(row, tr("import.of_pages", count=imported.pages), colour=theme.MUTED)
        self.options = options

    def _keep(self, imported: Imported, route: Callable[[Path], None]) -> None:
        name = tidy(self.name)
        path = free_path(maps_folder(), slug(name), ".toml")
        scenario = replace(imported.scenario, name=name)
        if not scenario.tokens:  # like a new map, it is the heroes' until told otherwise
            scenario = replace(scenario, players=scenario.players or HEROES)
        save_import(replace(imported, scenario=scenario), path, self.app.rules)
        self.close()
        self.app.toast(tr("menu.imported", name=name), "good")
        self.app.screen.shown()
        route(path)


def _draw_report(ui: Ui, rect: Rect, imported: Imported) -> None:
    parts = (
        (tr("import.taken"), imported.taken, "check", theme.GOOD),
        (tr("import.left_out"), imported.left_out, "close", theme.WARNING),
        (tr("import.advice"), imported.advice, "info", theme.ACCENT),
    )
    with ui.scroll("import.report", rect) as area:
        for heading, messages, icon, colour in parts:
            if messages:
                ui.heading(ui.cut_top(area, 22, 4), heading)
            for message in messages:
                words = area.copy()
                ui.icon(ui.cut_top(ui.cut_left(words, 15), 19), icon, colour)
                ui.cut_top(area, ui.units(ui.paragraph(words, say(message), 13)), 6)
