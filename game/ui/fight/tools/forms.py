"""Small dialogs for the values that a menu cannot offer."""

from collections.abc import Callable

from pygame import Rect

from game.files.text import tidy
from game.grid.hexes import Hex
from game.model import limits
from game.model.limits import Bounds
from game.model.token import Condition
from game.ui.kit import Dialog, Ui, theme
from game.words import named, tr


class _SmallForm(Dialog):
    def __init__(self, title: str) -> None:
        self._title = title

    def title(self) -> str:
        return self._title

    def number(self, ui: Ui, rect: Rect, id: str, label: str, value: int, bounds: Bounds, why_not: str = "") -> int:
        row = ui.cut_top(rect, theme.ROW)
        place = ui.cut_right(row, 130)
        ui.label(row, label, colour=theme.MUTED)
        return ui.stepper(id, place, value, bounds.least, bounds.most, signed=bounds.least < 0, why_not=why_not)

    def remark(self, ui: Ui, rect: Rect, text: str) -> None:
        """A line of advice under a form, or the reason why a number in it is refused."""
        colour = theme.DANGER if ui.bad_number else theme.MUTED
        ui.paragraph(rect, ui.bad_number or text, theme.SMALL, colour, may_cut=True)


class VitalityForm(_SmallForm):
    size = (440, 212)
    first_field = "gm.form.value"

    def __init__(self, who: str, value: int, on_done: Callable[[int], object]) -> None:
        super().__init__(who)
        self.value, self.on_done = value, on_done

    def draw(self, ui: Ui, rect: Rect) -> None:
        done = self.footer(ui, rect, tr("kit.ok"))
        self.value = self.number(ui, rect, "gm.form.value", named("force_vitale"), self.value, limits.FORCE_VITALE)
        self.remark(ui, rect, tr("rulings.about_vitality"))
        if done:
            self.close()
            self.on_done(self.value)


class ModifierForm(_SmallForm):
    """A name and a modifier: for one roll or, if `lasting`, for a number of turns."""

    first_field = "gm.form.name"

    def __init__(self, title: str, on_done: Callable[[Condition], object], lasting: bool = False) -> None:
        super().__init__(title)
        self.on_done, self.lasting = on_done, lasting
        self.name, self.modifier, self.rounds, self.until_cleared = "", -1, 1, False
        self.damage = 0
        self.size = (460, 374 if lasting else 252)

    def draw(self, ui: Ui, rect: Rect) -> None:
        done = self.footer(ui, rect, tr("kit.ok"), "" if tidy(self.name) else tr("cast.needs_name"))
        hint = tr("rulings.condition_name" if self.lasting else "rulings.modifier_name")
        self.name = ui.text_field(
            "gm.form.name", ui.cut_top(rect, theme.ROW), self.name, hint, False, limits.NAME_LENGTH
        )
        self.modifier = self.number(ui, rect, "gm.form.value", tr("rulings.modifier"), self.modifier, limits.MODIFIER)
        if self.lasting:
            self.damage = self.number(ui, rect, "gm.form.damage", tr("hazards.each_turn"), self.damage, limits.DAMAGE)
            endless = tr("rulings.until_cleared")
            why_not = endless if self.until_cleared else ""
            self.rounds = self.number(
                ui, rect, "gm.form.rounds", tr("rulings.turns"), self.rounds, limits.ROUNDS, why_not
            )
            self.until_cleared = ui.toggle("gm.form.endless", ui.cut_top(rect, theme.ROW), endless, self.until_cleared)
        self.remark(ui, rect, tr("rulings.about_condition" if self.lasting else "rulings.about_modifier"))
        if done:
            self.close()
            rounds = None if self.until_cleared else self.rounds
            self.on_done(Condition(tidy(self.name), self.modifier, rounds, self.damage))


class NoteForm(_SmallForm):
    size = (520, 212)
    first_field = "gm.form.text"

    def __init__(self, cell: Hex, on_done: Callable[[str, bool], object]) -> None:
        super().__init__(tr("hazards.note_at", hex=cell.name))
        self.on_done, self.text, self.shown = on_done, "", False

    def draw(self, ui: Ui, rect: Rect) -> None:
        done = self.footer(ui, rect, tr("kit.ok"), "" if tidy(self.text) else tr("hazards.no_text"))
        row, hint = ui.cut_top(rect, theme.ROW), tr("hazards.note_hint")
        self.text = ui.text_field("gm.form.text", row, self.text, hint, False, limits.TEXT_LENGTH)
        self.shown = ui.toggle("gm.form.shown", ui.cut_top(rect, theme.ROW), tr("hazards.note_shown"), self.shown)
        if done:
            self.close()
            self.on_done(tidy(self.text), not self.shown)
