"""The forms of a weapon and of a piece of gear."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace
from pygame import Rect

from game.model import limits
from game.model.dice import Amount
from game.model.limits import Bounds
from game.model.token import GEAR_TRAITS, WEAPON_TRAITS, Gear, Weapon
from game.ui.cast.form import STEPPER_WIDTH, Form, amount_refusal, read_amount
from game.ui.kit import Ui, theme
from game.ui.shell.base import Shell
from game.words import capitalised, named, tr

NEW_WEAPON = Weapon("", Amount(4), range=12)
NEW_GEAR = Gear("")


class WeaponForm(Form[Weapon]):
    """`placed`: it is carried in a fight, so it also has spent shots and a jam."""

    size = (840, 560)
    prefix = "weapon"

    def __init__(
        self,
        app: Shell,
        weapon: Weapon,
        on_done: Callable[[Weapon], object],
        *,
        placed: bool = False,
        taken: Collection[str] = (),
    ) -> None:
        super().__init__(app, weapon, on_done, taken)
        self.placed, self.damage = placed, str(weapon.damage)

    def title(self) -> str:
        return named(self.entry.name) or tr("cast.new_weapons")

    def refusal(self) -> str:
        return super().refusal() or ("" if read_amount(self.damage) else amount_refusal(tr("cast.damage")))

    def result(self) -> Weapon:
        weapon = super().result()
        damage, fired = read_amount(self.damage) or weapon.damage, min(weapon.fired, weapon.magazine or weapon.fired)
        return replace(weapon, damage=damage, fired=fired, leaves=weapon.leaves if weapon.explosive else "")

    def draw_fields(self, ui: Ui, rect: Rect) -> None:
        left, right = ui.columns(rect, [9, 11], 28)
        self.draw_name(ui, ui.cut_top(left, theme.ROW, 14))
        row = ui.cut_top(left, theme.ROW)
        self.damage = _amount_field(ui, "weapon.damage", ui.cut_right(row, STEPPER_WIDTH), self.damage)
        ui.label(row, tr("cast.damage_or_dice"), colour=theme.MUTED)
        self.number(ui, left, "range", tr("cast.range"), limits.RANGE, tr("cast.melee_range") * self.draft.melee)
        knock = self.app.rules_in_use.knockback
        usual = knock.hexes if self.draft.blast is None else knock.explosive_hexes
        self.optional(ui, left, "blast", tr("cast.explosive"), limits.BLAST, 1, tr("cast.about_blast"))
        if self.draft.explosive:
            self._draw_leaves(ui, ui.cut_top(left, theme.ROW))
        self.optional(ui, left, "knockback", tr("cast.own_knockback"), limits.KNOCKBACK, usual, tr("cast.about_knock"))
        self.optional(ui, left, "magazine", tr("cast.magazine"), limits.MAGAZINE, 6, tr("cast.about_magazine"))
        if self.placed:
            ui.heading(ui.cut_top(left, 28, 4), tr("cast.state"))
            no_magazine = tr("cast.about_magazine") * (self.draft.magazine is None)
            self.number(ui, left, "fired", tr("cast.fired"), Bounds(0, self.draft.magazine or 0), no_magazine)
            self.number(ui, left, "jammed_rounds", tr("cast.jammed_rounds"), Bounds(0, limits.ROUNDS.most))
        _draw_traits(ui, right, self, WEAPON_TRAITS)

    def _draw_leaves(self, ui: Ui, row: Rect) -> None:
        """Its own kind stays on offer, though the rules in use may lack it."""
        kinds = dict.fromkeys(("", *(kind.name for kind in self.app.rules_in_use.hazards), self.draft.leaves))
        options = [(kind, capitalised(named(kind)) or tr("hazards.nothing")) for kind in kinds]
        self.change(leaves=ui.dropdown("weapon.leaves", ui.cut_right(row, 170), self.draft.leaves, options))
        ui.label(row, tr("hazards.leaves_field"), colour=theme.MUTED)


class GearForm(Form[Gear]):
    size = (840, 360)
    prefix = "gear"

    def __init__(
        self, app: Shell, gear: Gear, on_done: Callable[[Gear], object], *, taken: Collection[str] = ()
    ) -> None:
        super().__init__(app, gear, on_done, taken)
        self.heals, self.amount = gear.heals is not None, str(gear.heals or "1d3")

    def title(self) -> str:
        return named(self.entry.name) or tr("cast.new_gear")

    def refusal(self) -> str:
        wrong = self.heals and not read_amount(self.amount)
        return super().refusal() or (amount_refusal(tr("cast.heals")) if wrong else "")

    def result(self) -> Gear:
        return replace(super().result(), heals=read_amount(self.amount) if self.heals else None)

    def draw_fields(self, ui: Ui, rect: Rect) -> None:
        left, right = ui.columns(rect, [9, 11], 28)
        self.draw_name(ui, ui.cut_top(left, theme.ROW, 14))
        row, about = ui.cut_top(left, theme.ROW), tr("cast.about_heals")
        place = ui.cut_right(row, STEPPER_WIDTH)
        self.heals = ui.toggle("gear.heals.given", row, tr("cast.heals_once"), self.heals, tip=about)
        self.amount = _amount_field(ui, "gear.heals", place, self.amount, "" if self.heals else about)
        self.optional(ui, left, "bright", tr("cast.bright_within"), limits.LAMP_RADIUS, 1, tr("cast.about_lamp"))
        self.optional(ui, left, "dim", tr("cast.dim_within"), limits.LAMP_RADIUS, 3, tr("cast.about_lamp"))
        if self.draft.is_lamp:
            self.flag(ui, ui.cut_top(left, theme.ROW), "on", tr("cast.lamp_on"))
        _draw_traits(ui, right, self, GEAR_TRAITS)


def _amount_field(ui: Ui, id: str, rect: Rect, text: str, why_not: str = "") -> str:
    return ui.text_field(id, rect, text, "1d6+2", not why_not and read_amount(text) is None, 20, why_not=why_not)


def _draw_traits(ui: Ui, rect: Rect, form: WeaponForm | GearForm, traits: Sequence[str]) -> None:
    ui.heading(ui.cut_top(rect, 20, 4), tr("cast.traits"))
    with ui.scroll(f"{form.prefix}.traits", rect) as area:
        for trait in traits:
            form.member(ui, ui.cut_top(area, 24, 0), "traits", trait, named(trait).capitalize())
            words = area.copy()
            ui.cut_left(words, 41, 0)
            ui.cut_top(area, ui.units(ui.paragraph(words, tr(f"cast.about_{trait}"), 12, theme.MUTED)), 8)
