"""Number steppers."""

import re

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.buttons import Buttons
from game.ui.kit.core import Core
from game.ui.kit.fields import Fields
from game.ui.kit.paint import Paint
from game.ui.kit.text_edit import TextEdit
from game.words import tr

_WHOLE = re.compile(r"[+-]?[0-9]+")
_LONGEST = 9  # characters


class Numbers:
    """Number steppers. What is typed wrong is never guessed at: it stays in red, and the value stays as it was."""

    def __init__(self, core: Core, paint: Paint, buttons: Buttons, fields: Fields) -> None:
        self.core, self.measures = core, core.measures
        self.paint = paint
        self.buttons = buttons
        self.fields = fields
        self.bad_number = ""  # why a stepper's text is refused, if one is
        self._bad_so_far = ""
        self._drafts: dict[str, tuple[str, int]] = {}  # what is typed in each, and its value at the time
        self._drawn: set[str] = set()

    def begin(self) -> None:
        self._drafts = {id: draft for id, draft in self._drafts.items() if id in self._drawn}
        self.bad_number, self._bad_so_far, self._drawn = self._bad_so_far, "", set()

    def stepper(
        self,
        id: str,
        rect: Rect,
        value: int,
        low: int,
        high: int,
        step: int = 1,
        signed: bool = False,
        tip: str = "",
        why_not: str = "",
    ) -> int:
        self._drawn.add(id)
        middle, side = rect.copy(), min(28, self.measures.units(rect.w) / 3.4)
        for name, icon, cut, sign in (
            ("less", "remove", self.measures.cut_left, -1),
            ("more", "add", self.measures.cut_right, 1),
        ):
            if self.buttons.button(f"{id}.{name}", cut(middle, side, 2), icon=icon, tip=tip, why_not=why_not):
                value = max(low, min(high, value + sign * step))
                self._drafts.pop(id, None)
        text, then = self._drafts.get(id, ("", None))
        wrong = then is not None and not why_not and _read(text, low, high) is None
        if then is None or not (self.core.focused == id or (wrong and then == value)):
            self._drafts.pop(id, None)
            text, wrong = (f"{value:+}" if signed and value else str(value)).replace("-", "−"), False
        refusal = tr("kit.bad_number", typed=text, least=low, most=high) if wrong else ""
        if wrong and self.core.listening:
            self._bad_so_far = refusal
        inner = self.measures.centred(
            middle, self.measures.units(self.paint.text_width(text)) + 3, self.measures.units(middle.h)
        )
        edit = self.fields.field(
            id, middle, inner, TextEdit(id, text, _LONGEST), wrong, refusal or tip, why_not, whole=True
        )
        if edit is None:
            self.paint.label(middle, text, colour=theme.FAINT if why_not else theme.TEXT, align="center", may_cut=wrong)
        elif edit.text != text:
            typed = _read(edit.text, low, high)
            value = value if typed is None else typed
            self._drafts[id] = edit.text, value
        return value


def _read(text: str, low: int, high: int) -> int | None:
    text = text.strip().replace("−", "-")
    return int(text) if _WHOLE.fullmatch(text) and low <= int(text) <= high else None
