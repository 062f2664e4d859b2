"""Maps as cards with a picture: the bundled ones, the user's, and those opened lately from elsewhere."""

from collections.abc import Callable, Iterator
from pathlib import Path

from pygame import Rect

from game.files.catalogue import bundled_maps, is_bundled, user_maps
from game.files.formats.settings import recent_maps
from game.ui.dialogs.chooser import FileChooser
from game.ui.dialogs.previews import THUMBNAIL_SIZE, MapPreview, Previews, resized
from game.ui.kit import Dialog, Ui, theme
from game.ui.shell.base import Shell
from game.words import named, say, tr

_CARD_WIDTH, _CARD_GAP, _WORDS_HEIGHT = 270, 12, 99


class MapGallery:
    def __init__(self, app: Shell) -> None:
        self.previews = Previews(app)
        self.cards: list[tuple[str, Path]] = []
        self.across = 1
        self.selected: int | None = None  # by the arrows
        self.refresh()

    def refresh(self) -> None:
        recent = recent_maps()
        self.cards, taken = [], set()
        for path in {path.resolve(): path for path in (*bundled_maps(), *user_maps(), *recent)}.values():
            id = f"maps.{path.stem}" if path.stem not in taken else f"maps.{path.stem}.{len(self.cards)}"
            taken.add(path.stem)
            self.cards.append((id, path))
        self.previews.refresh()

    def cells(self, ui: Ui, rect: Rect, count: int, footer: float = 0) -> Iterator[tuple[int, Rect]]:
        """The places in sight of a scrolling grid of cards, each with `footer` more units for buttons."""
        across = max(1, int((ui.units(rect.w) + _CARD_GAP) // (_CARD_WIDTH + _CARD_GAP)))
        across = self.across = min(across, max(3, (count + 1) // 2))
        width = (ui.units(rect.w) + _CARD_GAP) / across - _CARD_GAP
        height = min(width, 400) * THUMBNAIL_SIZE[1] / THUMBNAIL_SIZE[0] + _WORDS_HEIGHT + footer
        reveal = None if self.selected is None else self.selected // across
        for line, row in ui.list_rows("maps", rect, -(-count // across), height + _CARD_GAP, reveal):
            cells = ui.columns(ui.cut_top(row, height), across, _CARD_GAP)
            yield from zip(range(line * across, count), cells, strict=False)

    def read_arrows(self, ui: Ui) -> Path:
        """The map that they have selected; at first, the first."""
        step = ui.key("right") - ui.key("left") + self.across * (ui.key("down") - ui.key("up"))
        self.selected = self.selected or 0
        if 0 <= self.selected + step < len(self.cards) or step > 1:
            self.selected = min(self.selected + step, len(self.cards) - 1)
        return self.cards[self.selected][1]

    def card(self, ui: Ui, rect: Rect, id: str, path: Path, footer: float = 0) -> bool:
        """Whether it was clicked. `rect` is left as the room for buttons."""
        preview, touch = self.previews.get(path), ui.row(id, rect)
        # Where Enter would take one card, no other has its border.
        marked = touch.hovered if self.selected is None else self.cards[self.selected][0] == id
        ui.box(rect, theme.RAISED if touch.hovered or marked else theme.PANEL, theme.ACCENT if marked else theme.BORDER)
        frame = ui.inset(ui.cut_top(rect, ui.units(rect.h) - _WORDS_HEIGHT - footer + 4, 0), 5)
        draw_preview(ui, frame, preview)
        if not is_bundled(path):
            tag = ui.cut_left(ui.cut_top(ui.inset(frame, 6), 20), ui.units(ui.text_width(tr("menu.yours"), 11)) + 16)
            ui.box(tag, theme.PANEL, theme.BORDER, 4)
            ui.label(tag, tr("menu.yours"), 11, theme.WARNING, align="center")
            ui.tooltip(frame, str(path))
        rect.update(ui.inset(rect, 12, 0))
        ui.label(ui.cut_top(rect, 26, 1), named(preview.name), 16, bold=True, may_cut=True)
        words = ui.cut_top(rect, _WORDS_HEIGHT - 31, 0)
        if preview.trouble is not None:
            ui.paragraph(words, say(preview.trouble), 12, theme.DANGER, may_cut=True)
        else:
            ui.paragraph(words, named(preview.description), 12, theme.MUTED, may_cut=True)
        return touch.clicked


def draw_preview(ui: Ui, frame: Rect, preview: MapPreview) -> None:
    ui.box(frame, theme.SUNKEN, None, 4)
    if preview.picture is None:
        ui.icon(ui.centred(frame, 44, 44), "grid" if preview.trouble is None else "warning", theme.BORDER)
    elif ui.shows(frame):
        place = preview.picture.get_rect().fit(frame)
        ui.surface.blit(resized(preview.picture, place.size), place)
    if preview.grid is not None:
        grid = preview.grid
        key = "menu.ship_facts" if grid.decks else "menu.facts"
        facts = tr(key, columns=grid.columns, rows=grid.rows, decks=len(grid.decks), tokens=preview.tokens)
        tag = ui.cut_right(ui.cut_bottom(ui.inset(frame, 5), 19), ui.units(ui.text_width(facts, 11)) + 14)
        ui.box(tag, theme.SUNKEN, None, 4)
        ui.label(tag, facts, 11, theme.MUTED, align="center")


class MapPicker(Dialog):
    size = (960, 670)

    def __init__(self, app: Shell, title: str, on_chosen: Callable[[Path], object]) -> None:
        self.app, self._title, self.on_chosen = app, title, on_chosen
        self.gallery = MapGallery(app)

    def title(self) -> str:
        return self._title

    def draw(self, ui: Ui, rect: Rect) -> None:
        row, text = ui.cut_bottom(rect, 34), tr("menu.other_file")
        if ui.button("dialog.cancel", ui.cut_right(row, 110), tr("kit.cancel")):
            self.cancel()
        if ui.button("maps.other", ui.cut_left(row, ui.button_width(text, "folder")), text, "folder"):
            self.app.open(FileChooser(self.app, self._title, self._choose))
        selected = self.gallery.read_arrows(ui)
        if ui.key("enter"):
            self._choose(selected)
        for index, cell in self.gallery.cells(ui, rect, len(self.gallery.cards)):
            id, path = self.gallery.cards[index]
            if self.gallery.card(ui, cell, id, path):
                self._choose(path)

    def _choose(self, path: Path) -> None:
        self.app.conclude(self, lambda: self.on_chosen(path))
