"""What the forms share: a name, numbers within the limits that files have, and a refusal that says why."""

from collections.abc import Callable, Collection
from typing import Any, Generic

from msgspec.structs import replace
from pygame import Rect

from game.files.text import fold, tidy
from game.model import limits
from game.model.dice import Amount, parse_amount
from game.model.limits import Bounds
from game.ui.cast.library import E
from game.ui.kit import Dialog, Ui, theme
from game.ui.shell.base import Shell
from game.words import named, tr

STEPPER_WIDTH = 116
STAY_OPEN = object()  # from an `on_done` that closes the form itself, maybe after a question


def read_amount(text: str) -> Amount | None:
    amount = parse_amount(tidy(text))
    return amount if amount is not None and limits.amount_fits(amount) else None


def amount_refusal(field: str) -> str:
    expected = tr("files.an_amount", most=limits.DAMAGE.most, dice=limits.DICE.most, sides=limits.DIE_SIDES.most)
    return tr("cast.bad_amount", field=field, expected=expected)


def name_field(ui: Ui, id: str, rect: Rect, name: str, hint: str = "") -> str:
    """A bundled name shows translated, and stays the bundled name as long as it is left so."""
    shown = name if name != tidy(name) else named(name)
    typed = ui.text_field(id, rect, shown, hint, limit=limits.NAME_LENGTH)
    return name if typed == shown else typed


class Form(Dialog, Generic[E]):
    """`draft` is the entry as it stands. If `on_done` fails, the form stays open with all that was typed."""

    prefix = ""  # of its controls' ids

    def __init__(self, app: Shell, entry: E, on_done: Callable[[E], object], taken: Collection[str]) -> None:
        self.app, self.entry, self.draft, self.on_done = app, entry, entry, on_done
        self.name = named(entry.name)
        self.taken = {fold(name) for name in taken} - {fold(entry.name), fold(self.name)} | {""}
        self.first_field = None if entry.name else f"{self.prefix}.name"

    def draw_fields(self, ui: Ui, rect: Rect) -> None:
        raise NotImplementedError

    def refusal(self) -> str:
        if not fold(self.name):
            return tr("cast.needs_name")
        return tr("cast.name_taken", name=tidy(self.name)) if fold(self.name) in self.taken else ""

    def result(self) -> E:
        kept = tidy(self.name) == named(self.entry.name)
        return replace(self.draft, name=self.entry.name if kept else tidy(self.name))

    def change(self, **fields: Any) -> None:
        if any(getattr(self.draft, name) != value for name, value in fields.items()):
            self.draft = replace(self.draft, **fields)

    def draw(self, ui: Ui, rect: Rect) -> None:
        refusal = self.refusal()
        done = self.footer(ui, rect, tr("kit.ok"), refusal)
        colour = theme.DANGER if self.name or ui.bad_number else theme.MUTED
        ui.paragraph(self.footer_rest, ui.bad_number or refusal, 12, colour, may_cut=True)
        self.draw_fields(ui, rect)
        if done and self.on_done(self.result()) is not STAY_OPEN:
            self.close()

    def cancel(self) -> None:
        if self.result() == self.entry:
            self.close()
        else:
            self.app.confirm(self.title(), tr("cast.discard_question"), tr("cast.discard"), self.close, danger=True)

    def draw_name(self, ui: Ui, rect: Rect) -> None:
        taken = bool(self.name) and fold(self.name) in self.taken
        self.name = ui.text_field(f"{self.prefix}.name", rect, self.name, tr("cast.name"), taken, limits.NAME_LENGTH)

    def number(self, ui: Ui, rect: Rect, field: str, label: str, bounds: Bounds, why_not: str = "") -> None:
        """Cuts a row off `rect`."""
        row = ui.cut_top(rect, theme.ROW)
        place, now = ui.cut_right(row, STEPPER_WIDTH), getattr(self.draft, field)
        ui.label(row, label, colour=theme.MUTED)
        value = ui.stepper(f"{self.prefix}.{field}", place, now, bounds.least, bounds.most, why_not=why_not)
        self.change(**{field: value})

    def optional(self, ui: Ui, rect: Rect, field: str, label: str, bounds: Bounds, usual: int, tip: str) -> None:
        """A number that may be left out, with the toggle that says so."""
        row = ui.cut_top(rect, theme.ROW)
        place, now, id = ui.cut_right(row, STEPPER_WIDTH), getattr(self.draft, field), f"{self.prefix}.{field}"
        given = ui.toggle(f"{id}.given", row, label, now is not None, tip=tip)
        value = usual if now is None else now
        value = ui.stepper(id, place, value, bounds.least, bounds.most, why_not="" if given else tip)
        self.change(**{field: value if given else None})

    def flag(self, ui: Ui, rect: Rect, field: str, label: str, tip: str = "") -> None:
        self.change(**{field: ui.toggle(f"{self.prefix}.{field}", rect, label, getattr(self.draft, field), tip=tip)})

    def member(self, ui: Ui, rect: Rect, field: str, word: str, label: str) -> None:
        """A toggle for one word of a set."""
        words = getattr(self.draft, field)
        on = ui.toggle(f"{self.prefix}.{field}.{word}", rect, label, word in words)
        self.change(**{field: words | {word} if on else words - {word}})
