"""The whole account of an attack before it is made: the sum, the odds, the risk, and what a hit would do."""

import re
from collections.abc import Iterator
from fractions import Fraction

from pygame import Rect

from game.draw.palette import Colour
from game.draw.tokens import name_of
from game.engine.attack import Preview
from game.knowledge.view import View
from game.model.event import Outcome
from game.model.ruleset import Cover
from game.rules.hands import shove_effects, shoves
from game.rules.knockback import Knock, hazards_met
from game.ui.fight.overlays import line_that_counts
from game.ui.fight.phrases import obstacle_name, percent
from game.ui.kit import Ui, theme
from game.words import capitalised, named, say, tr
from game.words.dents import effects_on_things

OUTCOME_COLOURS: dict[Outcome, Colour] = {
    "hit": theme.GOOD,
    "miss": theme.MUTED,
    "ally_hit": theme.DANGER,
    "jam": theme.WARNING,
    "explode": theme.DANGER,
}
_MOST_VICTIMS = 4
_MARGIN, _ODDS_ROW = 10, 19

Note = tuple[str, Colour]


def draw_odds(ui: Ui, column: Rect, view: View, preview: Preview) -> None:
    """Cuts the height that it needs off the top of `column`."""
    width = column.w - 2 * ui.px(_MARGIN)
    the_sum = (
        _broken_between_terms(ui, say(preview.plan.roll.sum), width) if not preview.refusal else tr("play.not_allowed")
    )
    notes = list(_notes(view, preview))
    odds = {} if preview.refusal else {outcome: chance for outcome, chance in preview.odds.items() if chance}
    texts = ui.text_height(the_sum, width, 15, True) + sum(ui.text_height(text, width, 12) for text, _ in notes)
    rect = ui.cut_top(column, ui.units(texts) + 2 * _MARGIN + 36 + _ODDS_ROW * len(odds) + 4 * len(notes))
    ui.panel(rect, theme.PANEL, theme.FAINT if preview.refusal else theme.ACCENT)
    area = ui.inset(rect, _MARGIN)
    ui.label(ui.cut_top(area, 18, 4), _title(view, preview), theme.SMALL, theme.ACCENT, True, may_cut=True)
    ui.cut_paragraph(area, the_sum, 15, theme.TEXT, True, gap=6)
    for outcome, chance in odds.items():
        _odds_row(ui, ui.cut_top(area, _ODDS_ROW, 0), outcome, chance)
    ui.cut_top(area, 6, 0)
    for text, colour in notes:
        ui.cut_paragraph(area, text, theme.SMALL, colour, may_cut=True, gap=4)


def _broken_between_terms(ui: Ui, the_sum: str, width: int) -> str:
    lines: list[str] = []
    for term in re.split(" (?=[−+=] )", the_sum):
        if lines and ui.text_width(f"{lines[-1]} {term}", 15, True) <= width:
            lines[-1] += f" {term}"
        else:
            lines.append(term)
    return "\n".join(lines)


def _title(view: View, preview: Preview) -> str:
    plan = preview.plan
    target = name_of(view, plan.target) if plan.target else plan.aimed_at.name
    if plan.prop:
        target = capitalised(say(plan.prop.name))
    distance = view.fight.board.grid.distance(plan.origin, plan.aimed_at)
    return tr("play.attack_title", target=target, distance=distance)


def _odds_row(ui: Ui, rect: Rect, outcome: Outcome, chance: Fraction) -> None:
    colour = OUTCOME_COLOURS[outcome]
    ui.label(ui.cut_left(rect, 78, 2), capitalised(named(outcome)), theme.SMALL, bold=outcome == "hit")
    ui.label(ui.cut_right(rect, 40, 2), percent(chance), theme.SMALL, colour, True, "right")
    ui.label(ui.cut_right(rect, 36, 6), str(chance), theme.SMALL, theme.MUTED, align="right")
    ui.progress(ui.centred(rect, ui.units(rect.w), 7), float(chance), colour=colour)


def _notes(view: View, preview: Preview) -> Iterator[Note]:
    plan = preview.plan
    if preview.refusal:
        yield say(preview.refusal.reason), theme.WARNING
        if plan.trace.cover == Cover.BLOCKED and "vehicle" in plan.weapon.traits:
            yield tr("play.pierces_only", walls=view.fight.rules.attacks.pierced_walls), theme.MUTED
        return
    if plan.roll.total <= 0:
        yield tr("play.hopeless_warning", total=plan.roll.total), theme.WARNING
    if obstacle := line_that_counts(plan).obstacle:
        text = tr("play.obstacle", what=obstacle_name(view, obstacle), cover=named(plan.trace.cover.word))
        yield capitalised(text), theme.MUTED
    if plan.steel_armour and not (plan.prop and plan.prop.steel):
        yield tr("play.behind_steel", armour=plan.steel_armour), theme.MUTED
    if kind := view.fight.rules.hazard_kind(plan.weapon.leaves):
        key = "hazards.leaves_for" if kind.rounds else "hazards.leaves"
        yield capitalised(tr(key, kind=named(kind.name), rounds=kind.rounds)), theme.TEXT
    if plan.disarms:
        yield tr("play.disarms"), theme.TEXT
    if plan.ally and preview.odds["ally_hit"]:
        face = view.fight.rules.rolls.ally_hit_face
        yield tr("play.ally_at_risk", face=face, name=name_of(view, plan.ally)), theme.WARNING
    for knock in preview.knocks[:_MOST_VICTIMS]:
        friend = view.fight.token(knock.token).side == plan.attacker.side
        yield (_push if shoves(plan.weapon) else _effects)(view, knock), theme.WARNING if friend else theme.TEXT
    if len(preview.knocks) > _MOST_VICTIMS:
        yield tr("play.and_more", count=len(preview.knocks) - _MOST_VICTIMS), theme.MUTED
    for text in effects_on_things(preview, max(1, _MOST_VICTIMS - len(preview.knocks)), "\n· "):
        yield text, theme.TEXT


def _effects(view: View, knock: Knock) -> str:
    victim = view.fight.token(knock.token)
    name = name_of(view, victim)
    damage = str(knock.least) if knock.least == knock.most else f"{knock.least}–{knock.most}"
    if not view.shows_health(victim):
        return tr("play.on_a_hit_unknown", name=name, damage=damage, most=knock.most)
    parts = [tr("play.on_a_hit", name=name, damage=damage, most=knock.most, left=victim.force_vitale)]
    if knock.out:
        parts.append(_maybe(tr("play.state_out"), knock.out))
    if knock.prone and knock.out < 1:
        parts.append(_maybe(tr("play.knocked_prone"), knock.prone))
    if knock.throw and knock.throw.path:
        parts.append(_maybe(tr("play.thrown_to", hex=knock.throw.path[-1].name), knock.thrown))
    if knock.throw and (collision := knock.throw.collision):
        parts.append(_maybe(tr("play.strikes", what=collision.what, damage=-collision.damage), knock.thrown))
    parts += [_maybe(say(met), knock.thrown) for met in hazards_met(knock.throw)]
    return "\n· ".join(parts)


def _push(view: View, knock: Knock) -> str:
    victim = view.fight.token(knock.token)
    parts = [tr("hands.on_a_shove", name=name_of(view, victim)), *map(say, shove_effects(knock, view.fight.rules))]
    if knock.out and view.shows_health(victim):
        parts.append(tr("play.state_out"))
    return "\n· ".join(parts)


def _maybe(text: str, chance: Fraction) -> str:
    return text if chance == 1 else f"{text} ({percent(chance)})"
