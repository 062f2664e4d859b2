"""Modal dialogs: the frame that they share, and the few plain ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pygame import BLEND_RGB_MULT, Rect, Surface

from game.ui.kit import theme
from game.ui.kit.buttons import Style
from game.ui.kit.notices import LOOKS, ToastKind
from game.ui.kit.ui import Ui
from game.words import tr

MARGIN, TITLE_HEIGHT, FOOTER_HEIGHT = 20, 48, 34


@lru_cache(maxsize=1)
def _shade(size: tuple[int, int]) -> Surface:
    """What dims the window under a dialog. Multiplying by a surface is many times faster than filling with a blend."""
    shade = Surface(size)
    shade.fill((88, 92, 104))
    return shade


class Dialog:
    size: tuple[float, float] = (520, 300)
    dim = True
    anchor = "centre"
    first_field: str | None = None  # has the caret when the dialog opens
    is_closed = False

    def title(self) -> str:
        return ""

    def draw(self, ui: Ui, rect: Rect) -> None:
        raise NotImplementedError

    def measure(self, ui: Ui) -> tuple[float, float]:
        """The whole box, in design units."""
        return self.size

    def close(self) -> None:
        self.is_closed = True

    def cancel(self) -> None:
        self.close()

    def dropped(self, path: Path) -> bool:
        """Whether it takes a file dropped on the window."""
        return False

    def footer(self, ui: Ui, rect: Rect, ok_text: str, why_not: str = "") -> bool:
        """Cancel and OK, cut off the bottom of `rect`. The rest of their row is left in `footer_rest`."""
        row = self.footer_rest = ui.cut_bottom(rect, FOOTER_HEIGHT, 14)
        ok = ui.cut_right(row, max(110, ui.button_width(ok_text)))
        if ui.button("dialog.cancel", ui.cut_right(row, 110), tr("kit.cancel")):
            self.cancel()
        why_not = ui.bad_number or why_not
        entered = not ui.typing_paragraph and ui.key("enter")
        if entered and why_not:
            ui.toast(why_not, "warning")
        return ui.button("dialog.ok", ok, ok_text, style="primary", why_not=why_not) or (entered and not why_not)

    def draw_framed(self, ui: Ui) -> None:
        window = ui.surface.get_rect()
        ui.touch("dialog.outside", window, wheel=True)
        if self.dim and ui.painting:
            ui.surface.blit(_shade(window.size), window, special_flags=BLEND_RGB_MULT)
        card = ui.centred(ui.inset(ui.rect, 12), *self.measure(ui))
        if self.anchor == "bottom":
            card.bottom = ui.rect.bottom - ui.px(20)
        ui.panel(card, theme.PANEL, theme.FAINT, 10)
        head = ui.cut_top(card, TITLE_HEIGHT, 0)
        ui.rule(Rect(head.x + 1, head.bottom, head.w - 2, 0))
        ui.box(Rect(head.x + ui.px(MARGIN), head.bottom - ui.px(1), ui.px(44), ui.px(2)), theme.ACCENT, None, 0)
        cross = ui.centred(ui.cut_right(head, TITLE_HEIGHT, 0), 30, 30)
        ui.label(ui.inset(head, MARGIN, 0), self.title(), theme.HEADING, bold=True, may_cut=True)
        self.draw(ui, ui.inset(card, MARGIN, 16))
        if ui.button("dialog.close", cross, icon="close", style="flat") or ui.key("escape"):
            self.cancel()


@dataclass(frozen=True)
class Choice:
    id: str
    text: str
    action: Callable[[], object] | None = None
    style: Style = "normal"


class ChoiceDialog(Dialog):
    """A text and a row of buttons. Enter presses the primary one."""

    def __init__(self, title: str, text: str, choices: Sequence[Choice], kind: ToastKind | None = None) -> None:
        self._title, self.text, self.choices, self.kind = title, text, choices, kind

    def title(self) -> str:
        return self._title

    def measure(self, ui: Ui) -> tuple[float, float]:
        width = max(520, sum(self._width(ui, choice) + theme.GAP for choice in self.choices) + 2 * MARGIN)
        text = ui.units(ui.text_height(self.text, ui.px(width - 2 * MARGIN - (58 if self.kind else 16))))
        return width, min(560, max(text, 30) + TITLE_HEIGHT + FOOTER_HEIGHT + 54)

    def _width(self, ui: Ui, choice: Choice) -> float:
        return max(110, ui.button_width(choice.text))

    def draw(self, ui: Ui, rect: Rect) -> None:
        row = ui.cut_bottom(rect, FOOTER_HEIGHT, 16)
        if self.kind is not None:
            ui.icon(ui.cut_top(ui.cut_left(rect, 28, 14), 28), *LOOKS[self.kind])
        with ui.scroll("dialog.words", rect) as area:
            ui.cut_paragraph(area, self.text)
        for choice in reversed(self.choices):
            clicked = ui.button(choice.id, ui.cut_right(row, self._width(ui, choice)), choice.text, style=choice.style)
            if clicked or (choice.style == "primary" and ui.key("enter")):
                self.close()
                if choice.action is not None:
                    choice.action()


class TextPrompt(Dialog):
    size = (480, 200)
    first_field = "dialog.text"

    def __init__(self, title: str, label: str, text: str, on_done: Callable[[str], object]) -> None:
        self._title, self.label, self.text, self.on_done = title, label, text, on_done

    def title(self) -> str:
        return self._title

    def draw(self, ui: Ui, rect: Rect) -> None:
        done = self.footer(ui, rect, tr("kit.ok"), "" if self.text.strip() else tr("kit.type_something"))
        ui.label(ui.cut_top(rect, 22, 4), self.label, colour=theme.MUTED)
        self.text = ui.text_field("dialog.text", ui.cut_top(rect, theme.ROW), self.text)
        if done:
            self.close()
            self.on_done(self.text.strip())


class Working(Dialog):
    """Shown while a thread works. Closing it gives up on the result."""

    size = (420, 110)

    def __init__(self, title: str) -> None:
        self._title = title

    def title(self) -> str:
        return self._title

    def draw(self, ui: Ui, rect: Rect) -> None:
        groove = ui.centred(rect, ui.units(rect.w), 6)
        ui.box(groove, theme.SUNKEN, None, 3)
        runner = Rect(groove.x + round((ui.now % 1.2 - 0.25) * groove.w), groove.y, groove.w // 4, groove.h)
        ui.box(runner.clip(groove), theme.ACCENT, None, 3)
        ui.animate(0.06)
