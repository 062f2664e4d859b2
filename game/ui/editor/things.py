"""Changing one token, lamp, label or note."""

from collections.abc import Callable

from msgspec.structs import replace
from pygame import Rect

from game.editing.things import with_thing
from game.model import limits
from game.model.board import Label, Lamp
from game.model.token import Token
from game.ui.cast.character import CharacterForm
from game.ui.editor.bench import Bench
from game.ui.kit import Dialog, Ui, theme
from game.ui.shell.base import Shell
from game.words import named, tr


def edit_token(bench: Bench, token: Token) -> None:
    def done(changed: Token) -> None:
        bench.commit(with_thing(bench.scenario, changed))

    others = [other.name for other in bench.scenario.tokens if other.id != token.id]
    sides = bench.view.fight.colour_order
    bench.app.open(CharacterForm(bench.app, token, done, placed=True, sides=sides, taken=others))


def edit_label(bench: Bench, label: Label) -> None:
    bench.app.open(LabelDialog(bench.app, label, lambda changed: bench.commit(with_thing(bench.scenario, changed))))


def lamp_form(ui: Ui, area: Rect, lamp: Lamp) -> Lamp:
    """A lamp's fields. One radius pushes the other, as the dim ring lies beyond the bright one."""
    least, most = limits.LAMP_RADIUS.least, limits.LAMP_RADIUS.most
    bright = ui.stepper("lamp.bright", ui.form_row(area, tr("editor.bright_to"), 130), lamp.bright, least, most)
    dim = ui.stepper("lamp.dim", ui.form_row(area, tr("editor.dim_to"), 130), lamp.dim, least, most)
    if bright != lamp.bright:
        dim = max(dim, bright)
    elif dim != lamp.dim:
        bright = min(dim, bright)
    on = ui.toggle("lamp.on", ui.cut_top(area, theme.ROW), tr("editor.lamp_on"), lamp.on)
    return replace(lamp, bright=bright, dim=dim, on=on)


def secrecy_choice(ui: Ui, rect: Rect, id: str, secret: bool) -> bool:
    options = [("label", tr("editor.label")), ("note", tr("editor.note"))]
    return ui.segmented(id, rect, options[secret][0], options) == "note"


class LabelDialog(Dialog):
    """Asks for a label's text, which is one line that Enter ends, or a note's, which may be a page."""

    first_field = "label.text"

    def __init__(self, app: Shell, label: Label, on_done: Callable[[Label], object]) -> None:
        self.app, self.label, self.on_done = app, label, on_done
        self.text = named(label.text)
        self.long = label.secret or "\n" in label.text
        self.size = (520, 340 if self.long else 208)

    def title(self) -> str:
        return tr("editor.note_at" if self.label.secret else "editor.label_at", hex=self.label.at.name)

    def cancel(self) -> None:
        if self.long and self.text.strip() and self.text != named(self.label.text):
            self.app.confirm(self.title(), tr("editor.discard_note"), tr("cast.discard"), self.close, danger=True)
        else:
            self.close()

    def draw(self, ui: Ui, rect: Rect) -> None:
        done = self.footer(ui, rect, tr("kit.ok"), "" if self.text.strip() else tr("kit.type_something"))
        ui.label(
            ui.cut_top(rect, 22, 6), tr("editor.note_is" if self.label.secret else "editor.label_is"), 13, theme.MUTED
        )
        field = rect if self.long else ui.cut_top(rect, theme.ROW)
        self.text = ui.text_field("label.text", field, self.text, limit=limits.TEXT_LENGTH, multiline=self.long)
        if done or (self.text.strip() and ui.key("ctrl+enter")):
            self.close()
            # Bundled words that were left alone stay in both languages.
            untouched = self.text == named(self.label.text)
            self.on_done(self.label if untouched else replace(self.label, text=self.text.strip()))
