"""The editor's decks: their menu, their tabs, and the next one seen through the floor."""

from functools import partial

import pygame
from pygame import Rect

from game.editing import decks
from game.editing.selection import Selection
from game.editing.transform import reoriented
from game.files.importers.convert import SUFFIXES
from game.files.text import fold, tidy
from game.model import limits
from game.model.message import HexfireError, msg
from game.model.scenario import Scenario
from game.space.geometry import along, segments_of
from game.ui.dialogs.chooser import FileChooser
from game.ui.dialogs.maps import MapPicker
from game.ui.editor.bench import Bench
from game.ui.kit import MenuItem, Ui, add_icons
from game.ui.mapview.deck_tabs import deck_band, deck_controls, deck_tabs
from game.ui.mapview.marks import Marks
from game.ui.mapview.plugin import Plugin
from game.ui.shell.opening import open_map
from game.words import named, tr

add_icons({"decks": "M3 8L12 3.5L21 8L12 12.5L3 8 M3 12L12 16.5L21 12 M3 16L12 20.5L21 16"})

_GHOST = (205, 230, 255, 110)


def deck_items(bench: Bench) -> list[MenuItem | None]:
    """For the deck that shows."""
    app, scenario, deck = bench.app, bench.scenario, bench.deck

    def choose_map() -> None:
        app.open(MapPicker(app, tr("decks.import_title"), partial(open_map, app, rules=bench.rules, then=add)))

    def choose_foreign() -> None:
        take = partial(app.routes.import_file, take=add, orientation=bench.grid.orientation)
        app.open(FileChooser(app, tr("decks.import_title"), take, suffixes=SUFFIXES))

    add = partial(_add, bench)
    items: list[MenuItem | None] = [
        MenuItem("decks.add", tr("decks.add"), lambda: add(decks.blank_deck(scenario, deck)), "add"),
        MenuItem("decks.copy", tr("decks.copy"), lambda: add(decks.copy_of_deck(scenario, deck)), "copy"),
        MenuItem("decks.import_map", tr("decks.import_map"), choose_map, "map"),
        MenuItem("decks.import_file", tr("decks.import_file"), choose_foreign, "import"),
    ]
    if not scenario.board.decks:
        return items
    items += None, MenuItem("decks.rename", tr("decks.rename"), partial(_ask_name, bench), "edit")
    for way, other in (("up", deck - 1), ("down", deck + 1)):
        if 0 <= other < len(scenario.board.decks):
            items.append(MenuItem(f"decks.{way}", tr(f"decks.move_{way}"), partial(_swap, bench, other), way))
    return [*items, MenuItem("decks.remove", tr("decks.remove"), partial(_remove, bench), "delete", danger=True)]


def _add(bench: Bench, piece: Scenario) -> None:
    orientation, under, before = bench.grid.orientation, bench.deck, bench.scenario
    if piece.board.decks and piece.board.grid.orientation != orientation:
        raise HexfireError(msg("decks.other_orientation"))
    taken = {fold(deck.name) for deck in bench.board.decks} or {fold(tr("decks.numbered", n=1))}
    fresh = next(name for n in range(1, limits.DECKS + 2) if fold(name := tr("decks.numbered", n=n)) not in taken)
    names = tr("decks.numbered", n=1), named(piece.name) or fresh
    bench.commit_reframed(decks.with_decks_added(before, under, reoriented(piece, orientation), names))
    if bench.scenario is not before:
        bench.pane.deck = under + 1


def _swap(bench: Bench, other: int) -> None:
    bench.commit_reframed(decks.with_decks_swapped(bench.scenario, bench.deck, other))
    bench.pane.show_deck(other)


def _remove(bench: Bench) -> None:
    name = named(bench.board.decks[bench.deck].name)
    bench.commit(decks.without_deck(bench.scenario, bench.deck), Selection())
    bench.app.toast(tr("decks.removed", deck=name))


def _ask_name(bench: Bench) -> None:
    number = bench.deck
    old = named(bench.board.decks[number].name)

    def rename(typed: str) -> None:
        name = tidy(typed)[: limits.NAME_LENGTH]
        if any(fold(deck.name) == fold(name) for n, deck in enumerate(bench.board.decks) if n != number):
            bench.app.toast(tr("decks.name_taken"), "warning")
        elif name and name != old:
            bench.commit(bench.on(decks.with_deck_renamed(bench.board, number, name)))

    bench.app.ask_text(tr("decks.rename_title"), tr("editor.name"), old, rename)


class DeckBar(Plugin):
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self._sees_through = True
        self._shown = 0

    def above_map(self, ui: Ui, rect: Rect) -> None:
        bench = self.bench
        if not bench.board.decks:
            return
        row, text = deck_band(ui, rect), tr("decks.menu")
        place = ui.cut_right(row, ui.button_width(text, "decks"), 4)
        if ui.button("deck.menu", place, text, "decks"):
            ui.menu(deck_items(bench), place)
        icon, tip = "eye" if self._sees_through else "eye_off", tr("decks.see_through")
        self._sees_through ^= ui.button("deck.ghost", ui.cut_right(row, 30, 6), icon=icon, tip=tip)
        for number, touch in deck_tabs(ui, row, bench.pane, bench.view).items():
            if touch.right_clicked:
                bench.pane.show_deck(number)
                ui.menu(deck_items(bench))
            elif touch.double:
                _ask_name(bench)
        if bench.deck != self._shown:
            self._shown, bench.selection = bench.deck, Selection()

    def paint_under(self, marks: Marks) -> None:
        """The walls of the deck below or, from the lowest, of the one above."""
        board, deck = self.bench.board, self.bench.deck
        if not (self._sees_through and len(board.decks) > 1):
            return
        other = deck + 1 if deck + 1 < len(board.decks) else deck - 1
        (top, bottom), down = board.grid.heights(other), board.grid.bounds(deck)[1] - board.grid.bounds(other)[1]
        layer = pygame.Surface(marks.surface.size, pygame.SRCALPHA)
        for ends in segments_of(board.walls):
            if top <= along(ends, 0.5)[1] <= bottom:
                a, b = (marks.camera.pixel((x, y + down)) for x, y in ends)
                pygame.draw.line(layer, _GHOST, a, b, round(2 * marks.stroke))
        marks.surface.blit(layer)

    def controls(self) -> list[tuple[str, str]]:
        return [*deck_controls(), ("j", tr("decks.lay_lift"))] if self.bench.board.decks else []
