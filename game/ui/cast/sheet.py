"""Characters, weapons and gear to read: a line in a list, or a whole sheet."""

from collections.abc import Sequence

from pygame import Rect

from game.draw.tokens import token_face
from game.model.ruleset import Ruleset
from game.model.token import GEAR_TRAITS, WEAPON_TRAITS, Gear, Token, Weapon
from game.rules.movement import move_points
from game.ui.cast.library import Entry
from game.ui.kit import Ui, add_icons, theme
from game.words import named, tr

add_icons({"gun": "M3 7H21V11.5H13L12 14.5H9.5L8.3 19H4L5.8 11.5H3Z M18.5 7V5.3"})


def traits_of(item: Weapon | Gear) -> list[str]:
    return [trait for trait in (*WEAPON_TRAITS, *GEAR_TRAITS) if trait in item.traits]


def figures_of(entry: Entry) -> list[tuple[str, str]]:
    """The name and value of each number that it has."""
    figures: list[tuple[str, object]]
    if isinstance(entry, Token):
        figures = [(named(name), getattr(entry, name)) for name in ("habilite", "tir", "combat")]
        figures += [(tr("cast.fv"), entry.full_force_vitale), (named("armour"), entry.armour)]
    elif isinstance(entry, Weapon):
        figures = [(tr("cast.damage"), entry.damage), (tr("cast.range"), None if entry.melee else entry.range)]
        figures += [(tr(f"cast.{name}"), getattr(entry, name)) for name in ("blast", "knockback", "magazine")]
        figures.append((tr("hazards.leaves_figure"), named(entry.leaves) or None))
    else:
        figures = [(tr(f"cast.{name}"), getattr(entry, name)) for name in ("heals", "bright", "dim")]
    return [(name, str(value).replace("-", "−")) for name, value in figures if value is not None]


def summary_of(entry: Entry) -> str:
    rest = [item.name for item in entry.weapons] if isinstance(entry, Token) else traits_of(entry)
    return " · ".join([*(f"{name} {value}" for name, value in figures_of(entry)), *map(named, rest)])


def gist_of(item: Weapon | Gear) -> str:
    """Enough to choose it by: its first two figures or traits."""
    return " · ".join(summary_of(item).split(" · ")[:2])


def _arms_of(ui: Ui, token: Token, width: int) -> str:
    """Its weapon, then as many of its figures as fit whole, the skill that the weapon needs first."""
    weapon = token.weapon or next(iter(token.weapons), None)
    line = named(weapon.name) if weapon else tr("cast.unarmed")
    skills = ("tir", "combat") if weapon and not weapon.melee else ("combat", "tir")
    shown = ("armour",) if token.seats else (*skills, "armour", "habilite")  # a crew brings its own skills
    figures = [f"{named(figure)} {getattr(token, figure)}" for figure in shown]
    for figure in (tr("crew.seat_count", count=token.seats), *figures) if token.seats else figures:
        longer = f"{line} · {figure}"
        if ui.text_width(longer, 12) >= width:
            break
        line = longer
    return line


def draw_face(ui: Ui, rect: Rect, entry: Entry, sides: Sequence[str] = ()) -> None:
    if not isinstance(entry, Token):
        size = ui.units(min(rect.size))
        ui.box(ui.centred(rect, size * 0.9, size * 0.9), theme.SUNKEN, theme.BORDER, size / 6)
        ui.icon(ui.centred(rect, size * 0.55, size * 0.55), _icon_of(entry), theme.ACCENT)
    elif ui.shows(rect):
        face = token_face(entry, sides, min(rect.size))
        ui.surface.blit(face, face.get_rect(center=rect.center))


def _icon_of(item: Weapon | Gear) -> str:
    if isinstance(item, Weapon):
        return "sword" if item.melee else "gun" if item.blast is None else "target"
    return "heart" if item.heals else "lamp" if item.is_lamp else "eye" if item.traits else "box"


def draw_line(ui: Ui, rect: Rect, entry: Entry, sides: Sequence[str] = (), note: str = "") -> None:
    rect = rect.copy()
    draw_face(ui, ui.cut_left(rect, ui.units(rect.h), 10), entry, sides)
    summary = _arms_of(ui, entry, rect.w) if isinstance(entry, Token) else summary_of(entry)
    top, bottom = ui.rows(rect, [6, 5], 0) if summary else (rect, rect)
    if isinstance(entry, Token):
        health = f"{tr('cast.fv')} {entry.full_force_vitale}"
        ui.label(ui.cut_right(top, ui.units(ui.text_width(health, 12)) + 2, 4), health, 12, align="right")
    if note:
        ui.label(ui.cut_right(top, ui.units(ui.text_width(note, 11)) + 2), note, 11, theme.WARNING, align="right")
    ui.label(top, named(entry.name), bold=True, may_cut=True)
    ui.label(bottom, summary, 12, theme.MUTED, may_cut=True)


def draw_sheet(ui: Ui, area: Rect, entry: Entry, rules: Ruleset, sides: Sequence[str] = ()) -> None:
    """Cut from the top of a scrolling area."""
    head = ui.cut_top(area, 76, 12)
    draw_face(ui, ui.cut_left(head, 76, 16), entry, sides)
    name, nature = ui.rows(ui.inset(head, 0, 8), [3, 2], 0)
    ui.label(name, named(entry.name), theme.TITLE, bold=True, may_cut=True)
    ui.label(nature, _nature_of(entry), 13, theme.MUTED)
    figures = figures_of(entry)
    if isinstance(entry, Token):
        figures.append((tr("cast.move"), str(move_points(entry, rules))))
    if figures:
        _draw_figures(ui, ui.cut_top(area, 62, 14), figures)
    if isinstance(entry, Token):
        _draw_belongings(ui, area, entry)
    else:
        for trait in traits_of(entry):
            ui.heading(ui.cut_top(area, 20, 2), named(trait))
            ui.cut_paragraph(area, tr(f"cast.about_{trait}"), 13, theme.MUTED, gap=10)


def _nature_of(entry: Entry) -> str:
    if isinstance(entry, Token):
        seats = [tr("crew.seat_count", count=entry.seats)] if entry.seats else []
        return " · ".join([named(entry.kind), *([tr("cast.large_note")] if entry.large else []), *seats])
    return named("weapon") if isinstance(entry, Weapon) else tr("cast.gear").lower()


def _draw_figures(ui: Ui, row: Rect, figures: list[tuple[str, str]]) -> None:
    for tile, (name, value) in zip(ui.columns(row, max(5, len(figures)), 6), figures, strict=False):
        ui.box(tile, theme.RAISED, None, 6)
        number, label = ui.rows(ui.inset(tile, 2, 5), [3, 2], 0)
        ui.label(number, value, 22, bold=True, align="center", may_cut=True)
        ui.label(label, name, 11, theme.MUTED, align="center")


def _draw_belongings(ui: Ui, area: Rect, token: Token) -> None:
    for heading, items in ((tr("cast.weapons"), token.weapons), (tr("cast.gear"), token.gear)):
        if items:
            ui.heading(ui.cut_top(area, 20, 5), heading)
        for item in items:
            draw_line(ui, ui.cut_top(area, 38, 6), item)
    if token.skills:
        ui.heading(ui.cut_top(area, 20, 5), tr("cast.skills"))
        ui.cut_paragraph(area, " · ".join(f"{named(skill.name)} {skill.level}" for skill in token.skills))
