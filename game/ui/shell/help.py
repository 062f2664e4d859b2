"""The one help screen: the controls, the modifiers of the rules in force, the legend, and the way to the manual."""

from collections.abc import Callable, Iterator, Sequence

from pygame import Rect, Surface

from game.draw.swatches import lamp_swatch, light_swatch, terrain_swatch, wall_swatch
from game.model.board import Light
from game.model.ruleset import Ruleset
from game.ui.kit import Dialog, Ui, theme
from game.ui.kit.keys import is_chord
from game.words import named, signed, tr

Entry = tuple[str, str]

_SWATCH, _LEGEND_COLUMNS = 30, 4


def _general_controls() -> list[Entry]:
    return [
        (tr("help.drag"), tr("help.pan")),
        (tr("help.arrows"), tr("help.pan")),
        (tr("help.wheel"), tr("help.zoom")),
        ("home", tr("help.fit")),
        ("f1", tr("help.this_help")),
        ("f11", tr("help.full_screen")),
        ("ctrl+q", tr("help.quit")),
    ]


def _modifiers(rules: Ruleset) -> list[Entry]:
    numbers = rules.modifiers
    entries = [
        (tr("help.partial_cover"), numbers.partial_cover),
        (tr("help.hindering_cover"), numbers.hindering_cover),
        (tr("help.dim_light"), numbers.dim_light),
        (tr("help.darkness"), numbers.darkness),
        (tr("help.prone_tir"), numbers.prone_tir),
        (tr("help.prone_combat"), numbers.prone_combat),
        (tr("help.prone_target"), numbers.prone_target),
        (tr("help.aim", part=named("arm")), numbers.aim_arm),
        (tr("help.aim", part=named("leg")), numbers.aim_leg),
        (tr("help.aim_head", damage=rules.attacks.head_damage), numbers.aim_head),
        (tr("help.aim", part=named("weapon")), numbers.aim_weapon),
        (tr("help.aim", part=named("object")), numbers.aim_object),
        (tr("help.wounded_arm"), numbers.wounded_arm),
    ]
    return [(text, signed(value) if value else "0") for text, value in entries]


def _rules_in_brief(rules: Ruleset) -> list[str]:
    switches, attacks, knock = rules.switches, rules.attacks, rules.knockback
    return [
        tr("help.roll_replaced" if switches.second_die_replaces else "help.roll"),
        tr("help.initiative_every_round" if rules.rolls.initiative_every_round else "help.initiative"),
        tr("help.turn", points=rules.movement.points, factor=rules.movement.run_factor),
        tr("help.ally_in_darkness" if switches.ally_hit_in_darkness else "help.ally", face=rules.rolls.ally_hit_face),
        tr("help.steel_for_all" if switches.steel_armour_for_all else "help.steel", armour=attacks.steel_armour),
        tr("help.jam", rounds=attacks.repair_rounds),
        tr(
            "help.antique_first" if switches.antique_on_first_die else "help.antique",
            jam=attacks.antique_jam_faces,
            explode=attacks.antique_explode_faces,
            damage=attacks.antique_damage,
        ),
        tr("help.knock", prone=knock.prone_percent, thrown=knock.thrown_percent, cost=knock.cost_per_hex),
        *([tr("help.knock_devastating")] if switches.knockdown_only_devastating else []),
    ]


class HelpDialog(Dialog):
    size = (1180, 680)

    def __init__(self, controls: Sequence[Entry], rules: Ruleset, show_manual: Callable[[], object]) -> None:
        meanings: dict[str, list[str]] = {}
        for key, text in controls:
            meanings.setdefault(key, []).append(text)
        self.controls = [(key, " / ".join(texts)) for key, texts in meanings.items()]
        self.rules = rules
        self.show_manual = show_manual

    def title(self) -> str:
        return tr("help.title")

    def draw(self, ui: Ui, rect: Rect) -> None:
        controls, modifiers, rules = ui.columns(rect, [9.6, 6.8, 11.6], 26)
        button = ui.cut_top(controls, 34, 10)
        if ui.button("help.manual", button, tr("manual.open"), "file", style="primary", tip=tr("manual.tip")):
            self.show_manual()
        with ui.scroll("help.controls", controls) as area:
            for heading, entries in ((tr("help.here"), self.controls), (tr("help.everywhere"), _general_controls())):
                if entries:
                    ui.heading(ui.cut_top(area, 22, 4), heading)
                    for key, text in entries:
                        _control(ui, area, key, text)
                    ui.cut_top(area, 4)
        ui.heading(ui.cut_top(modifiers, 22, 4), tr("help.modifiers"))
        for place, (text, value) in enumerate(_modifiers(self.rules)):
            row = ui.cut_top(modifiers, 32, 0)
            ui.box(row, theme.RAISED if place % 2 == 0 else None, None, 4)
            row = ui.inset(row, 10, 0)
            ui.label(ui.cut_right(row, 34, 2), value, 15, theme.WARNING, True, "right")
            ui.label(row, text, 13)
        ui.cut_top(modifiers, 2)
        ui.paragraph(modifiers, tr("help.modifiers_note"), 13, theme.MUTED)
        ui.heading(ui.cut_top(rules, 22, 6), tr("help.rules"))
        with ui.scroll("help.rules", rules) as area:
            for text in _rules_in_brief(self.rules):
                ui.cut_paragraph(area, text, 13, gap=6)
            ui.heading(ui.cut_top(area, 22, 4), tr("help.legend"))
            _legend(ui, area, self.rules)


def _samples(rules: Ruleset, size: int) -> Iterator[tuple[str, Surface]]:
    for kind in rules.walls:
        yield named(kind.name), wall_swatch(rules, kind.name, size)
        if kind.opens:
            yield tr("help.open", kind=named(kind.name)), wall_swatch(rules, kind.name, size, is_open=True)
            yield tr("help.locked", kind=named(kind.name)), wall_swatch(rules, kind.name, size, locked=True)
    yield from ((named(kind.name), terrain_swatch(rules, kind.name, size)) for kind in rules.terrain)
    yield from ((named(light.word), light_swatch(light, size)) for light in reversed(Light))
    yield tr("help.lamp"), lamp_swatch(size)


def _legend(ui: Ui, area: Rect, rules: Ruleset) -> None:
    samples = list(_samples(rules, ui.px(_SWATCH)))
    for first in range(0, len(samples), _LEGEND_COLUMNS):
        cells = ui.columns(ui.cut_top(area, 34, 0), [1] * _LEGEND_COLUMNS, 4)
        for (name, picture), cell in zip(samples[first:], cells, strict=False):
            place = ui.cut_left(cell, _SWATCH, 5)
            if ui.shows(place):
                ui.surface.blit(picture, picture.get_rect(center=place.center))
            cell.y += (cell.h - ui.text_height(name, cell.w, 11)) // 2
            ui.paragraph(cell, name, 11)


def _control(ui: Ui, area: Rect, key: str, text: str) -> None:
    keys, words = area.copy(), area.copy()
    keys.w = ui.cut_left(words, 122).w
    if is_chord(key):
        ui.keycap(ui.cut_left(ui.cut_top(keys, 19), ui.keycap_width(key)), key, theme.TEXT)
        height = 0
    else:
        height = ui.paragraph(keys, key, 13, theme.MUTED)
    ui.cut_top(area, ui.units(max(height, ui.paragraph(words, text, 13))), 5)
