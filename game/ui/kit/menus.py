"""Menus that pop up at a point, with their submenus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pygame
from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.buttons import Buttons
from game.ui.kit.core import Core
from game.ui.kit.paint import Paint
from game.ui.kit.scrolling import Scrolling

_ROW, _SEPARATOR, _PADDING = 28, 9, 5
_LEAST_ROW = 22  # rows close up this far to spare a scroll bar


@dataclass(frozen=True)
class MenuItem:
    """A line of a menu. Its `key` is only shown: the screen reads that shortcut itself."""

    id: str
    text: str
    action: Callable[[], object] | None = None
    icon: str = ""
    key: str = ""
    why_not: str = ""
    checked: bool | None = None
    danger: bool = False
    heading: bool = False  # only read
    items: Sequence["MenuItem | None"] = ()
    note: str = ""  # in small type, at the right


@dataclass
class Popup:
    items: list[MenuItem | None]
    at: tuple[int, int]
    width: int = 0  # the least, in pixels
    turn_at: int | None = None  # where its right edge goes if there is no room on the right
    rise_to: int | None = None  # where its bottom goes if there is no room below
    chosen: int | None = None


class Menus:
    def __init__(self, core: Core, paint: Paint, buttons: Buttons, scrolling: Scrolling) -> None:
        self.core, self.measures = core, core.measures
        self.paint = paint
        self.buttons = buttons
        self.scrolling = scrolling
        self.popups: list[Popup] = []

    def menu(
        self, items: Sequence[MenuItem | None], at: tuple[int, int] | Rect | None = None, chosen: int | None = None
    ) -> None:
        """At a point, under a control's rectangle, or at the mouse. None is a separator; Enter takes `chosen`."""
        self.core.focus(None)
        self.popups = []
        if isinstance(at, Rect):
            under = at.x, at.bottom + self.measures.px(3)
            self._add_popup(Popup(list(items), under, at.w, rise_to=at.y - self.measures.px(3), chosen=chosen))
        else:
            self._add_popup(Popup(list(items), at or self.core.mouse, chosen=chosen))

    def stand_aside(self, left: int, right: int) -> None:
        """Move the menu that has just been opened off a band of the screen."""
        for popup in self.popups:
            popup.at, popup.turn_at = (right, popup.at[1] - self.measures.px(_ROW)), left

    @property
    def lit(self) -> str:
        """The id of the line that the mouse or the keys are on, or ""."""
        chosen = [popup.items[popup.chosen] for popup in self.popups if popup.chosen is not None]
        return chosen[-1].id if chosen and chosen[-1] else ""

    def _add_popup(self, popup: Popup) -> None:
        items = popup.items
        items = [item for place, item in enumerate(items) if item or (place and items[place - 1])]
        popup.items = items[:-1] if items and items[-1] is None else items
        if popup.items:
            self.scrolling.scroll_to_top(f"popup.{len(self.popups)}")
            self.popups.append(popup)

    def draw_popups(self) -> None:
        outside = self.core.touch("popup.outside", self.core.surface.get_rect(), wheel=True)
        if outside.pressed or outside.right_clicked or self.core.key("escape"):
            self.popups = []
        self._read_popup_keys()
        for depth, popup in enumerate(self.popups):
            self._draw_popup(depth, popup)

    def _read_popup_keys(self) -> None:
        if not self.popups:
            return
        popup = self.popups[-1]
        places = [place for place, item in enumerate(popup.items) if item and not item.heading]
        for chord, step in (("down", 1), ("up", -1)):
            if self.core.key(chord):
                now = places.index(popup.chosen) if popup.chosen in places else min(0, -step)
                popup.chosen = places[(now + step) % len(places)]
        if len(self.popups) > 1 and self.core.key("left"):
            self.popups.pop()

    def _height(self, popup: Popup, line: int) -> int:
        px = self.measures.px
        return sum(px(line if item else _SEPARATOR) for item in popup.items) + 2 * px(_PADDING)

    def _fits(self, popup: Popup, line: int) -> bool:
        return self._height(popup, line) <= self.core.area.h - self.measures.px(16)

    def _draw_popup(self, depth: int, popup: Popup) -> None:
        line = next((each for each in range(_ROW, _LEAST_ROW - 1, -1) if self._fits(popup, each)), _ROW)
        height = self._height(popup, line)
        width = max(popup.width, self.measures.px(max(self._item_width(item) for item in popup.items if item)))
        card = Rect(popup.at, (width, min(height, self.core.area.h - self.measures.px(16))))
        if card.right > self.core.area.right and popup.turn_at is not None:
            card.right = popup.turn_at
        if card.bottom > self.core.area.bottom and popup.rise_to is not None:
            card.bottom = popup.rise_to
        card.clamp_ip(self.measures.inset(self.core.area, 4))
        self.paint.panel(card, theme.PANEL, theme.FAINT, 6)
        with self.scrolling.scroll(f"popup.{depth}", self.measures.inset(card, _PADDING)) as area:
            for place, item in enumerate(popup.items):
                row = self.measures.cut_top(area, line if item else _SEPARATOR, 0)
                if item is None:
                    self.paint.rule(row)
                elif item.heading:
                    text = self.measures.inset(row, 7, 0)
                    self.paint.label(text, item.text, theme.SMALL, theme.ACCENT, True, may_cut=True)
                else:
                    self._draw_item(depth, popup, place, item, row)
            self.measures.cut_top(area, theme.GAP, 0)

    def _item_width(self, item: MenuItem) -> float:
        tail = self.paint.keycap_width(item.key) + 16 if item.key else 24 if item.items else 0
        tail += self._note_width(item)
        return min(520, max(150, self.measures.units(self.paint.text_width(item.text)) + tail + 72))

    def _note_width(self, item: MenuItem) -> float:
        return self.measures.units(self.paint.text_width(item.note, theme.SMALL)) + 2 if item.note else 0

    def _draw_item(self, depth: int, popup: Popup, place: int, item: MenuItem, row: Rect) -> None:
        keyed = popup.chosen == place and depth == len(self.popups) - 1
        touch = self.buttons.press(self.buttons.control(item.id, row, item.text, item.why_not, bool(item.checked)))
        entered = keyed and not item.why_not and self.core.key("enter", "right" if item.items else "enter")
        moved_in = touch.hovered and self.core.happened(pygame.MOUSEMOTION) and popup.chosen != place
        if moved_in or touch.clicked or entered:
            popup.chosen = place
            del self.popups[depth + 1 :]
            if item.items:
                corner = (row.right + self.measures.px(2), row.y - self.measures.px(_PADDING))
                self._add_popup(Popup(list(item.items), corner, turn_at=row.x))
        self._paint_item(item, row.copy(), popup.chosen == place or touch.hovered)
        if (touch.clicked or entered) and not item.items:
            self.popups, self.core.event = [], None
            if item.action is not None:
                item.action()

    def _paint_item(self, item: MenuItem, row: Rect, lit: bool) -> None:
        if lit:
            self.paint.box(row, theme.SELECTED, None, 4)
        ink = theme.FAINT if item.why_not else theme.DANGER if item.danger else theme.TEXT
        row = self.measures.inset(row, 7, 0)
        mark = self.measures.cut_left(row, 16, 9)
        if item.checked:
            self.paint.icon(mark, "check", theme.ACCENT)
        elif item.icon:
            self.paint.icon(mark, item.icon, theme.MUTED if ink == theme.TEXT else ink)
        if item.items:
            self.paint.icon(self.measures.cut_right(row, 14), "right", theme.MUTED)
        elif item.key:
            self.paint.keycap(self.measures.cut_right(row, self.paint.keycap_width(item.key)), item.key)
        if item.note:
            self.paint.label(self.measures.cut_right(row, self._note_width(item)), item.note, theme.SMALL, theme.MUTED)
        self.paint.label(row, item.text, colour=ink, may_cut=True)
