"""The lists of a character's form: weapons, gear, skills and conditions."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from pygame import Rect

from game.files.formats.casts import full_cast
from game.files.formats.toml.values import spelling
from game.files.text import fold, tidy
from game.model import limits
from game.model.token import Condition, Gear, Skill, Token, Weapon
from game.ui.cast.form import Form, name_field
from game.ui.cast.items import NEW_GEAR, NEW_WEAPON, GearForm, WeaponForm
from game.ui.cast.library import by_shown_name, section_of
from game.ui.cast.sheet import draw_line, gist_of
from game.ui.kit import MenuItem, Ui
from game.words import named, tr

T = TypeVar("T")


def _with(things: tuple[T, ...], place: int, *new: T) -> tuple[T, ...]:
    """The thing at that place replaced or, given nothing, taken out."""
    return (*things[:place], *new, *things[place + 1 :])


def refusal_of_lists(token: Token) -> str:
    skills = [fold(skill.name) for skill in token.skills]
    if "" in skills or any(not fold(condition.name) for condition in token.conditions):
        return tr("cast.row_needs_name")
    for skill in token.skills:
        if spelling(skill.name) in ("tir", "combat", "habilite") or skills.count(fold(skill.name)) > 1:
            return tr("cast.skill_twice", name=tidy(skill.name))
    return ""


class Belongings:
    def __init__(self, form: Form[Token], placed: bool) -> None:
        self.form, self.placed = form, placed

    @property
    def token(self) -> Token:
        return self.form.draft

    def draw(self, ui: Ui, area: Rect) -> None:
        for section, new, heading in (("weapons", NEW_WEAPON, tr("cast.weapons")), ("gear", NEW_GEAR, tr("cast.gear"))):
            if self._heading(ui, area, section, heading):
                ui.menu(self._offers(new))
            for place, item in enumerate(getattr(self.token, section)):
                self._draw_item(ui, ui.cut_top(area, 40, 4), f"character.{section}.{place}", place, item)
        if self._heading(ui, area, "skills", tr("cast.skills")):
            ui.focus(f"character.skills.{len(self.token.skills)}.name")
            self.form.change(skills=(*self.token.skills, Skill("", 3)))
        self._draw_rows(ui, area, "skills", _skill_row)
        if self.placed:
            if self._heading(ui, area, "conditions", tr("cast.conditions")):
                ui.focus(f"character.conditions.{len(self.token.conditions)}.name")
                self.form.change(conditions=(*self.token.conditions, Condition("", -1, 1)))
            self._draw_rows(ui, area, "conditions", _condition_row)

    def _heading(self, ui: Ui, area: Rect, field: str, text: str) -> bool:
        """Whether its button to add was pressed."""
        if field != "weapons":
            ui.cut_top(area, 8, 0)
        row, add = ui.cut_top(area, 28, 6), tr("cast.add")
        full = tr("cast.list_full", most=limits.ITEMS) if len(getattr(self.token, field)) >= limits.ITEMS else ""
        button = ui.cut_right(row, ui.button_width(add, "add"))
        ui.heading(row, text)
        return ui.button(f"character.{field}.add", button, add, "add", why_not=full)

    def _offers(self, new: Weapon | Gear) -> list[MenuItem | None]:
        section = section_of(new)
        own = MenuItem("offer.new", tr(f"cast.new_{section}"), partial(self._edit, new, limits.ITEMS), "edit")
        known = by_shown_name(getattr(full_cast(), section))
        put = partial(self._put, limits.ITEMS)
        offers = (
            MenuItem(f"offer.{item.name}", named(item.name), partial(put, item), note=gist_of(item)) for item in known
        )
        return [own, None, *offers]

    def _put(self, place: int, item: Weapon | Gear) -> None:
        """A place past the end adds it."""
        section = section_of(item)
        if isinstance(item, Weapon) and not self.token.weapons:
            self.form.change(in_hand=0)
        self.form.change(**{section: _with(getattr(self.token, section), place, item)})

    def _edit(self, item: Weapon | Gear, place: int) -> None:
        app, put = self.form.app, partial(self._put, place)
        app.open(
            WeaponForm(app, item, put, placed=self.placed) if isinstance(item, Weapon) else GearForm(app, item, put)
        )

    def _remove(self, place: int, item: Weapon | Gear) -> None:
        section, held = section_of(item), self.token.in_hand
        self.form.change(**{section: _with(getattr(self.token, section), place)})
        if isinstance(item, Weapon) and held is not None and held >= place:
            self.form.change(in_hand=held - 1 if held > place else 0)

    def _draw_item(self, ui: Ui, row: Rect, id: str, place: int, item: Weapon | Gear) -> None:
        remove, edit = (ui.centred(ui.cut_right(row, 28, 2), 28, 28) for _ in range(2))
        if isinstance(item, Weapon):
            text, held = tr("cast.in_hand"), self.token.in_hand == place
            button = ui.centred(ui.cut_right(row, 76, 6), 76, 26)
            if ui.button(f"{id}.held", button, text if held else tr("cast.stowed"), selected=held, tip=tr("cast.hold")):
                self.form.change(in_hand=None if held else place)
        draw_line(ui, row, item)
        if ui.button(f"{id}.edit", edit, icon="edit", style="flat", tip=tr("cast.edit")):
            self._edit(item, place)
        if ui.button(f"{id}.remove", remove, icon="close", style="flat", tip=tr("cast.remove")):
            self._remove(place, item)

    def _draw_rows(self, ui: Ui, area: Rect, field: str, draw: Callable[[Ui, Rect, str, T], T]) -> None:
        kept = []
        for place, thing in enumerate(getattr(self.token, field)):
            row, id = ui.cut_top(area, 30, 5), f"character.{field}.{place}"
            removed = ui.button(
                f"{id}.remove", ui.cut_right(row, 28, 4), icon="close", style="flat", tip=tr("cast.remove")
            )
            changed = draw(ui, row, id, thing)
            kept += [] if removed else [changed]
        self.form.change(**{field: tuple(kept)})


def _skill_row(ui: Ui, row: Rect, id: str, skill: Skill) -> Skill:
    place = ui.cut_right(row, 104)
    name = name_field(ui, f"{id}.name", row, skill.name, tr("cast.skill_name"))
    return Skill(name, ui.stepper(f"{id}.level", place, skill.level, limits.SKILL.least, limits.SKILL.most))


def _condition_row(ui: Ui, row: Rect, id: str, condition: Condition) -> Condition:
    (last, third, middle), bounds = (ui.cut_right(row, 84, 4) for _ in range(3)), limits.MODIFIER
    name = name_field(ui, f"{id}.name", row, condition.name, tr("cast.condition_name"))
    about = tr("cast.about_modifier")
    modifier = ui.stepper(f"{id}.modifier", middle, condition.modifier, bounds.least, bounds.most, 1, True, about)
    damage = ui.stepper(f"{id}.damage", third, condition.damage, 0, limits.DAMAGE.most, tip=tr("hazards.each_turn"))
    before = condition.rounds or 0
    rounds = ui.stepper(f"{id}.rounds", last, before, 0, limits.ROUNDS.most, tip=tr("cast.about_rounds"))
    return Condition(name, modifier, condition.rounds if rounds == before else rounds or None, damage)
