"""The first screen: continue a fight, or pick a map to play, edit or test."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

import pygame
from pygame import Rect

from game.files.drafts import abandoned_drafts
from game.files.importers.convert import SUFFIXES
from game.files.saves.listing import SaveInfo, list_saves
from game.files.saves.schema import SUFFIX
from game.ui.dialogs.chooser import FileChooser, date_text
from game.ui.dialogs.maps import MapGallery
from game.ui.dialogs.settings import SettingsDialog, choose_language, language_options
from game.ui.kit import Ui, theme
from game.ui.menu.saves import SavesDialog, progress_text
from game.ui.shell.backdrop import backdrop
from game.ui.shell.base import Shell
from game.ui.shell.display import window_icon
from game.ui.shell.screen import Screen
from game.words import language, named, tr

_SIDE_WIDTH, _CARD_BUTTONS = 316, 47
_logo = lru_cache(maxsize=2)(window_icon)

Entry = tuple[str, str, str, str, Callable[[], object]]  # id, text, icon, key, action


class MenuScreen(Screen):
    def __init__(self, app: Shell) -> None:
        self.app = app
        self.gallery = MapGallery(app)
        self.latest: SaveInfo | None = None
        self.has_drafts = False

    def shown(self) -> None:
        self.has_drafts = bool(abandoned_drafts())
        self.gallery.refresh()
        self.latest = next((save for save in list_saves(1) if not save.set_aside), None)

    def controls(self) -> list[tuple[str, str]]:
        keyed = [(key, text) for group in self._entries() for _, text, _, key, _ in group if key not in ("", "f1")]
        return [("enter", tr("menu.continue")), *keyed, (tr("menu.drop"), tr("menu.drop_does"))]

    def _entries(self) -> list[list[Entry]]:
        app = self.app
        return [
            [
                ("menu.saves", tr("menu.saves"), "clock", "l", lambda: app.open(SavesDialog(app, self.shown))),
                ("menu.open", tr("menu.open_file"), "folder", "o", self._open),
            ],
            [
                ("menu.new", tr("menu.new_map"), "edit", "n", lambda: app.routes.edit_map(None)),
                ("menu.import", tr("menu.import"), "import", "i", self._import),
                ("menu.cast", tr("menu.cast"), "users", "c", app.routes.edit_cast),
            ],
            [
                ("menu.settings", tr("settings.title"), "settings", "s", lambda: app.open(SettingsDialog(app))),
                ("menu.help", tr("help.title"), "help", "f1", app.show_help),
            ],
        ]

    def _open(self) -> None:
        self._choose(tr("menu.open_file"), self.app.routes.open_file, (".toml", SUFFIX, *SUFFIXES))

    def _import(self) -> None:
        self._choose(tr("menu.import"), self.app.routes.import_file, SUFFIXES)

    def _choose(self, title: str, route: Callable[[Path], None], suffixes: Sequence[str]) -> None:
        self.app.open(FileChooser(self.app, title, route, suffixes=suffixes))

    def draw(self, ui: Ui) -> None:
        rect = ui.rect
        if ui.painting:
            ui.surface.blit(backdrop(ui.surface.size, ui.scale))
        self._draw_side(ui, ui.inset(ui.cut_left(rect, _SIDE_WIDTH, 0), 26, 24))
        ui.cut_right(rect, 24, 0)
        ui.cut_top(rect, 16, 0)
        head = ui.cut_top(rect, 36, 8)
        ui.label(ui.cut_left(head, 320), tr("menu.choose_map"), 20, bold=True)
        if self.has_drafts:
            text = tr("editor.recover_map")
            place = ui.cut_right(head, ui.button_width(text, "warning"))
            if ui.button("menu.recover", place, text, "warning", style="primary"):
                self.app.routes.recover_map()
        else:
            ui.label(head, tr("menu.drop_hint"), 12, theme.MUTED, align="right")
        cards = self.gallery.cards
        for index, cell in self.gallery.cells(ui, rect, len(cards) + 1, _CARD_BUTTONS):
            if index < len(cards):
                self._draw_card(ui, cell, *cards[index])
            else:
                self._draw_invitation(ui, cell)

    def _draw_card(self, ui: Ui, cell: Rect, id: str, path: Path) -> None:
        clicked = self.gallery.card(ui, cell, id, path, _CARD_BUTTONS)
        play, edit, test = ui.columns(ui.cut_top(ui.inset(cell, 0, 6), 30), [1, 1.2, 1.05], 5)
        if ui.button(f"{id}.play", play, tr("menu.play"), "play", selected=True) or clicked:
            self.app.routes.play_map(path)
        if ui.button(f"{id}.edit", edit, tr("menu.edit"), "edit"):
            self.app.routes.edit_map(path)
        if ui.button(f"{id}.test", test, tr("labui.test"), "chart", tip=tr("labui.test_tip")):
            self.app.routes.examine_map(path)

    def _draw_invitation(self, ui: Ui, cell: Rect) -> None:
        ui.box(cell, (*theme.PANEL[:3], 110), theme.BORDER)
        middle = ui.centred(ui.inset(cell, 22), 250, 220)
        mark = ui.cut_top(middle, 54, 10)
        ui.icon(mark, "grid", theme.FAINT)
        ui.icon(ui.centred(mark, 26, 26), "add", theme.ACCENT)
        ui.label(ui.cut_top(middle, 24, 2), tr("menu.own_map"), 16, bold=True, align="center")
        ui.paragraph(ui.cut_top(middle, 54), tr("menu.own_map_how"), 12, theme.MUTED, align="center")
        if ui.button("menu.draw", ui.cut_top(middle, 30, 6), tr("menu.new_map"), "edit"):
            self.app.routes.edit_map(None)
        if ui.button("menu.bring", ui.cut_top(middle, 30), tr("menu.import"), "import"):
            self._import()

    def _draw_side(self, ui: Ui, rect: Rect) -> None:
        self._draw_title(ui, ui.cut_top(rect, 62, 10))
        ui.paragraph(ui.cut_top(rect, 56, 10), tr("menu.tagline"), 13, theme.MUTED)
        if self.latest is not None:
            self._draw_continue(ui, ui.cut_top(rect, 82, 14), self.latest)
        foot = ui.cut_bottom(rect, theme.ROW)
        if ui.button("menu.quit", ui.cut_right(foot, 86), tr("help.quit")):
            self.app.quit()
        if (chosen := ui.segmented("menu.language", foot, language(), language_options())) != language():
            choose_language(self.app, chosen)
        for group in self._entries():
            ui.rule(ui.cut_top(rect, 9, 4))
            for entry in group:
                _draw_entry(ui, ui.cut_top(rect, 40, 2), entry)

    def _draw_title(self, ui: Ui, rect: Rect) -> None:
        logo = ui.cut_left(rect, 62, 12)
        if ui.shows(logo):
            ui.surface.blit(_logo(min(logo.size)), logo)
        for place, letter in enumerate("HEXFIRE"):
            cell = ui.cut_left(rect, ui.units(ui.text_width(letter, 37, True)), 4)
            ui.write(cell, letter, 37, theme.TEXT if place < 3 else theme.WARNING, True)

    def _draw_continue(self, ui: Ui, rect: Rect, save: SaveInfo) -> None:
        touch = ui.touch("menu.continue", rect, cursor=pygame.SYSTEM_CURSOR_HAND)
        ui.box(rect, theme.mix(theme.ACCENT, theme.TEXT, 0.25 * touch.hovered), None)
        rect, ink = ui.inset(rect, 14, 9), theme.BACKGROUND
        ui.icon(ui.cut_left(rect, 24, 12), "play", ink)
        ui.label(ui.cut_top(rect, 26, 0), tr("menu.continue"), 18, ink, True)
        ui.label(ui.cut_top(rect, 19, 0), named(save.name), 13, ink, True, may_cut=True)
        ui.label(rect, f"{progress_text(save)} · {date_text(save.saved_at)}", 12, ink, may_cut=True)
        if touch.clicked or ui.key("enter"):
            self.app.routes.resume(save.path)


def _draw_entry(ui: Ui, row: Rect, entry: Entry) -> None:
    id, text, icon, key, action = entry
    touch = ui.row(id, row)
    row = ui.inset(row, 12, 0)
    ui.icon(ui.cut_left(row, 20, 14), icon, theme.ACCENT)
    ui.keycap(ui.cut_right(row, ui.keycap_width(key)), key, theme.MUTED if touch.hovered else theme.FAINT)
    ui.label(row, text, 15)
    if touch.clicked or ui.key(key):
        action()
