"""Text fields. Letters come from SDL's text events, so dead keys and any layout work."""

from bisect import bisect_left
from contextlib import suppress

import pygame
from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.buttons import Buttons
from game.ui.kit.core import Core, Touch
from game.ui.kit.keys import key_name
from game.ui.kit.paint import Paint
from game.ui.kit.scrolling import Scrolling
from game.ui.kit.text_edit import TextEdit

TextRow = tuple[int, str]  # where it starts in the text, and its letters


class Fields:
    def __init__(self, core: Core, paint: Paint, buttons: Buttons, scrolling: Scrolling) -> None:
        self.core, self.measures = core, core.measures
        self.paint = paint
        self.buttons = buttons
        self.scrolling = scrolling
        self._edit: TextEdit | None = None
        self._entered: str | None = None
        self._fields: list[str] = []

    def begin(self) -> None:
        self._entered, self._fields = None, []
        if self._edit is not None and self._edit.id != self.core.focused:
            self._edit = None

    def end(self) -> None:
        event = self.core.event
        pressed = key_name(event) if event is not None and event.type == pygame.KEYDOWN else ""
        if pressed == "tab" and self._fields:
            step = -1 if self.core.shift else 1
            place = self._fields.index(self.core.focused) if self.core.focused in self._fields else min(0, -step)
            self.core.focus(self._fields[(place + step) % len(self._fields)])
        elif pressed in ("enter", "escape"):
            self.core.focus(None)

    @property
    def typing_paragraph(self) -> bool:
        return self._edit is not None and self._edit.multiline

    def entered(self, id: str) -> bool:
        """Whether Enter was just pressed in that field. Asking takes the key."""
        if self._entered == id:
            self.core.event = None
        return self._entered == id

    def text_field(
        self,
        id: str,
        rect: Rect,
        text: str,
        hint: str = "",
        error: bool = False,
        limit: int = 200,
        multiline: bool = False,
        tip: str = "",
        why_not: str = "",
    ) -> str:
        inner = self.measures.inset(rect, 9, 6 if multiline else 0)
        edit = self.field(id, rect, inner, TextEdit(id, text, limit, multiline), error, tip, why_not)
        if edit is not None and edit.text:
            return edit.text
        shown = "" if edit is not None else text
        ink = theme.TEXT if shown and not why_not else theme.FAINT
        (self.paint.paragraph if multiline else self.paint.label)(inner, shown or hint, colour=ink, may_cut=bool(shown))
        return shown

    def field(
        self,
        id: str,
        rect: Rect,
        inner: Rect,
        fresh: TextEdit,
        error: bool,
        tip: str,
        why_not: str,
        whole: bool = False,
    ) -> TextEdit | None:
        """The frame and, if it has the focus, the editing. `whole`: a first click selects everything."""
        control = self.buttons.control(id, rect, fresh.text, why_not)
        touch = self.core.record(control, why_not or tip, None if why_not else pygame.SYSTEM_CURSOR_IBEAM)
        usable = self.core.listening and not why_not
        if usable:
            self._fields.append(id)
            if touch.pressed:
                self.core.focus(id)
        active = usable and self.core.focused == id
        edge = theme.DANGER if error else theme.ACCENT if active else theme.FAINT if touch.hovered else theme.BORDER
        self.paint.box(rect, theme.SUNKEN, edge, 5)
        if not active:
            return None
        if self._edit is None or self._edit.id != id:
            self._edit = fresh
            fresh.select(0, len(fresh.text))
            self.scrolling.reveal(rect)
            pygame.key.set_text_input_rect(rect)
        elif self._edit.text != fresh.text:
            self._edit = fresh
            fresh.move(len(fresh.text))
        edit = self._edit
        if not whole:
            self._read_mouse(edit, inner, touch)
        self._read_keys(edit, inner)
        if self.core.shows(rect):
            self._paint_edit(edit, inner)
        return edit

    def _lines(self, edit: TextEdit, width: int) -> list[TextRow]:
        if not edit.multiline:
            return [(0, edit.text)]
        lines, start = [], 0
        for paragraph in edit.text.split("\n"):
            while self.paint.text_width(paragraph) > width and len(paragraph) > 1:
                fits = max(1, self._letters_within(paragraph, width))
                cut = paragraph.rfind(" ", 0, fits + 1) + 1 or fits
                lines.append((start, paragraph[:cut]))
                start, paragraph = start + cut, paragraph[cut:]
            lines.append((start, paragraph))
            start += len(paragraph) + 1
        return lines

    def _letters_within(self, line: str, width: int) -> int:
        return bisect_left(range(len(line)), width, key=lambda count: self.paint.text_width(line[: count + 1]))

    def _place_at(self, lines: list[TextRow], row: int, x: int) -> int:
        start, line = lines[max(0, min(len(lines) - 1, row))]
        return start + self._letters_within(line, x + self.measures.px(4))

    def _caret_at(self, edit: TextEdit, lines: list[TextRow]) -> tuple[int, int]:
        """The caret's row, and its distance in pixels from that row's start."""
        row = max(row for row, (start, _) in enumerate(lines) if start <= edit.caret)
        return row, self.paint.text_width(edit.text[lines[row][0] : edit.caret])

    def _read_mouse(self, edit: TextEdit, inner: Rect, touch: Touch) -> None:
        if touch.double:
            edit.select_word()
        elif touch.pressed or (touch.held and self.core.happened(pygame.MOUSEMOTION)):
            x = self.core.mouse[0] - inner.x + (0 if edit.multiline else edit.shift)
            row = (self.core.mouse[1] - inner.y + edit.shift) // self.paint.line_height()
            edit.move(self._place_at(self._lines(edit, inner.w), row, x), self.core.shift or not touch.pressed)

    def _read_keys(self, edit: TextEdit, inner: Rect) -> None:
        if event := self.core.happened(pygame.TEXTINPUT):
            edit.insert(event.text)
        elif event := self.core.happened(pygame.TEXTEDITING):
            edit.composing = event.text
        elif (event := self.core.happened(pygame.KEYDOWN)) is None or not self._edit_by_key(
            edit, inner, key_name(event)
        ):
            return
        self.core.event = None

    def _edit_by_key(self, edit: TextEdit, inner: Rect, key: str) -> bool:
        lines = self._lines(edit, inner.w)
        row, x = self._caret_at(edit, lines)
        if key in ("left", "right"):
            edit.step(-1 if key == "left" else 1, self.core.ctrl, self.core.shift)
        elif key in ("backspace", "delete"):
            edit.erase(-1 if key == "backspace" else 1, self.core.ctrl)
        elif key in ("home", "end"):
            edit.move(lines[row][0] + (len(lines[row][1]) if key == "end" else 0), self.core.shift)
        elif key in ("up", "down") and edit.multiline:
            edit.move(self._place_at(lines, row + (1 if key == "down" else -1), x), self.core.shift)
        elif key == "enter" and edit.multiline and not self.core.ctrl:
            edit.insert("\n")
        else:
            self._entered = edit.id if key == "enter" else None
            return self.core.ctrl and not self.core.alt and _edit_by_command(edit, key)
        return True

    def _paint_edit(self, edit: TextEdit, inner: Rect) -> None:
        self.core.texts.append(edit.text)
        lines, step = self._lines(edit, inner.w), self.paint.line_height()
        caret_row, caret_x = self._caret_at(edit, lines)
        if edit.multiline:
            edit.shift = max((caret_row + 1) * step - inner.h, min(edit.shift, caret_row * step))
            left, top = inner.x, inner.y - edit.shift
        else:
            spare = self.paint.text_width(edit.text) + self.measures.px(2) - inner.w
            edit.shift = max(0, caret_x + self.measures.px(2) - inner.w, min(edit.shift, caret_x, spare))
            left, top = inner.x - edit.shift, inner.centery - step // 2
        with self.core.clipped(inner):
            for row, (start, line) in enumerate(lines):
                first, last = (self.paint.text_width(line[: max(0, end - start)]) for end in edit.span)
                self.paint.box(Rect(left + first, top + row * step, last - first, step), theme.SELECTION, None, 0)
                self.paint.write(
                    Rect(left, top + row * step, inner.right - left, step), line, theme.BODY, theme.TEXT, False
                )
            caret = Rect(left + caret_x, top + caret_row * step, self.measures.px(1.5), step)
            pending = Rect(caret.topright, (self.paint.text_width(edit.composing), step))
            self.paint.box(pending, theme.SELECTED, None, 0)
            self.paint.write(pending, edit.composing, theme.BODY, theme.ACCENT, False)
            self.paint.box(caret, theme.ACCENT, None, 0)


def _edit_by_command(edit: TextEdit, key: str) -> bool:
    # A desktop may have no clipboard, or hold something there that is not text.
    with suppress(pygame.error, UnicodeError):
        if key == "a":
            edit.select(0, len(edit.text))
        elif key == "z":
            edit.undo()
        elif key == "v":
            edit.insert(pygame.scrap.get_text())
        elif key in ("c", "x") and edit.selection:
            pygame.scrap.put_text(edit.selection)
            if key == "x":
                edit.insert("")
    return key in ("a", "z", "v", "c", "x")
