"""The left column: who plays when, and the card of the token in play."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from game.draw.belongings import weapon_figures
from game.draw.palette import SECRET, Colour, side_style
from game.draw.tokens import health_colour, name_of, token_face
from game.knowledge.view import View
from game.model.fight import Fight
from game.model.token import Token
from game.rules.crews import at_controls, weapon_at_hand
from game.rules.movement import move_points, points_left, turn_of
from game.ui.fight.desk import Desk
from game.ui.fight.enrolment import by_group, group_title
from game.ui.fight.phrases import objective_of, orders_of, states_of
from game.ui.kit import Ui, theme
from game.words import capitalised, named, tr

ROW_HEIGHT, CARD_HEIGHT = 38, 280
_LINE_HEIGHT = 24  # of a row that is a single line
_FEWEST_FULL_ROWS = 7  # with room for fewer, an order that does not fit is listed a line a token
_FEWEST_STANDING_BY = 2  # rows, however long the order is
_LEAST_STATES = 60  # cut any shorter, they would say nothing


class _Row(NamedTuple):
    """All that a token's row shows."""

    face: Surface
    name: str
    states: str
    ink: Colour
    score: int | None
    health: tuple[int, int] | None  # FV left, and in full
    out: bool
    current: bool
    by_a_bot: bool
    tight: bool


def draw_roster(desk: Desk, ui: Ui, rect: Rect) -> int | None:
    """Returns the token whose row is under the mouse."""
    ui.panel(rect, theme.BACKGROUND, None, 0)
    area = ui.inset(rect, 8)
    play = desk.play
    if token := desk.inspected():
        _card(desk, ui, ui.cut_bottom(area, CARD_HEIGHT), play.timeline.state(token))
    fight = play.view.fight
    if objective := objective_of(fight):
        words = ui.inset(area, 4, 0)
        ui.icon(ui.cut_top(ui.cut_left(words, 16, 6), 18), "flag", theme.WARNING)
        ui.cut_top(area, ui.units(ui.paragraph(words, objective, theme.SMALL, theme.WARNING, may_cut=True)), 6)
    title = tr("play.initiative", round=fight.round) if fight.order else tr("play.tokens")
    ui.heading(ui.inset(ui.cut_top(area, 20, 4), 4, 0), title)
    tokens = [token for token in in_order(fight) if token.id not in fight.standing_by]
    pointed_at = _standing_by(desk, ui, area, ui.units(area.h) - len(tokens) * _LINE_HEIGHT)
    tight = ui.units(area.h) < min(len(tokens), _FEWEST_FULL_ROWS) * ROW_HEIGHT
    current = fight.active if fight.phase == "fighting" else play.actor
    place = tokens.index(current) if current in tokens else None
    for index, row in ui.list_rows("order", area, len(tokens), _LINE_HEIGHT if tight else ROW_HEIGHT, place):
        if _row(desk, ui, ui.inset(row, 0, 1), play.timeline.state(tokens[index]), index == place, tight):
            pointed_at = tokens[index].id
    return pointed_at


def _standing_by(desk: Desk, ui: Ui, area: Rect, spare: float) -> int | None:
    """Cut off the bottom of the list, a row for each group. `spare` is the height that the order can do without."""
    fight = desk.play.view.fight
    tokens = [token for token in fight.tokens if token.id in fight.standing_by]
    rows: list[list[Token] | Token] = []
    for group in by_group(tokens):
        rows += [group, *(group if (group[0].side, group[0].group) in desk.unfolded else ())]
    if not rows:
        return None
    room = ui.units(area.h) * 0.45 if desk.unfolded else min(spare - 4, ui.units(area.h) * 0.45)
    shown = min(len(rows), max(_FEWEST_STANDING_BY, (room - 22) // _LINE_HEIGHT))
    part = ui.cut_bottom(area, 23 + _LINE_HEIGHT * shown, 3)
    ui.heading(ui.inset(ui.cut_top(part, 20, 2), 4, 0), tr("orders.standing_by", count=len(tokens)))
    pointed = [
        _folded_row(desk, ui, row, rows[index]) for index, row in ui.list_rows("standby", part, len(rows), _LINE_HEIGHT)
    ]
    return next((token.id for token in pointed if token), None)


def _folded_row(desk: Desk, ui: Ui, rect: Rect, entry: list[Token] | Token) -> Token | None:
    """A group, or one member of an unfolded group. Returns a token of it if it is under the mouse."""
    is_member = isinstance(entry, Token)
    token, title = (entry, named(entry.name)) if isinstance(entry, Token) else (entry[0], group_title(entry))
    folds, key = bool(token.group) and not is_member, (token.side, token.group)
    touch = ui.row(f"standby.group.{token.id}" if folds else f"standby.{token.id}", rect)
    if touch.clicked:
        desk.camera_work.bring_into_sight(token.at)
        desk.unfolded ^= {key} if folds else set()
    if touch.right_clicked:
        desk.open_token_menu(ui, token)
    rest = ui.inset(rect, 6, 2)
    ui.cut_left(rest, 14 if is_member else 0, 0)
    draw_face(ui, ui.cut_left(rest, 22, 6), desk.play.view, token)
    if folds:
        ui.icon(ui.cut_right(rest, 14, 2), "down" if key in desk.unfolded else "right", theme.MUTED)
    ui.label(rest, title, 13, theme.MUTED, may_cut=True)
    return token if touch.hovered else None


def in_order(fight: Fight) -> list[Token]:
    places = {entry.token: place for place, entry in enumerate(fight.order)}
    return sorted(fight.tokens, key=lambda token: (places.get(token.id, len(places)), token.side != fight.players))


def _row(desk: Desk, ui: Ui, rect: Rect, token: Token, current: bool, tight: bool) -> bool:
    play = desk.play
    touch = ui.row(f"order.{token.id}", rect, current, ", ".join(states_of(play.view, token)) if tight else "")
    if touch.clicked:
        desk.camera_work.bring_into_sight(token.at)
        if play.fight.phase != "fighting" and play.options().may_play(token):
            play.select(token.id)
    if touch.right_clicked:
        desk.open_token_menu(ui, token)
    if ui.shows(rect):
        view, fight = play.view, play.view.fight
        played = fight.phase == "fighting" and not current and token.id not in fight.waiting
        score = next((entry.score for entry in fight.order if entry.token == token.id), None)
        shows_health = view.shows_health(token)
        row = _Row(
            token_face(token, fight.colour_order, _face_size(ui, rect, tight), token.id in view.shapes),
            name_of(view, token),
            ", ".join(states_of(view, token)),
            theme.FAINT if token.out else theme.MUTED if played else SECRET if token.hidden else theme.TEXT,
            score if shows_health else None,
            (token.force_vitale, token.full_force_vitale) if shows_health else None,
            token.out,
            current,
            token.side in play.session.seating.bots,
            tight,
        )
        ui.kept(rect, row, partial(_row_face, ui, row))
    return touch.hovered


def _face_size(ui: Ui, rect: Rect, tight: bool) -> int:
    return min(ui.px(22), rect.h) if tight else min(ui.px(30), ui.inset(rect, 0, 1).h)


def _row_face(ui: Ui, row: _Row, rect: Rect) -> None:
    rest = ui.inset(rect, 6, 0 if row.tight else 1)
    ui.surface.blit(row.face, row.face.get_rect(center=ui.cut_left(rest, 22 if row.tight else 30, 7).center))
    if row.score is not None:
        ink = theme.ACCENT if row.current else theme.FAINT
        ui.label(ui.cut_right(rest, 20, 4), str(row.score), theme.BODY, ink, True, "right")
    if row.tight:
        _on_one_line(ui, rest, row)
        return
    top = ui.cut_top(rest, 18 if row.states or row.health else ROW_HEIGHT, 0)
    if row.by_a_bot:
        ui.icon(ui.cut_right(top, 14, 3), "bot", theme.FAINT)
    ui.label(top, row.name, 13, row.ink, row.current, may_cut=True)
    if row.health and not row.out:
        left, full = row.health
        figures, colour = f"{left}/{full}", health_colour(left, full)
        # The bar gives way to a state that would be cut; the figures then take its colour.
        has_bar = not row.states or ui.text_width(figures + row.states, 11) + ui.px(56) <= rest.w
        if has_bar:
            ui.progress(ui.centred(ui.cut_left(rest, 44, 5), 44, 5), left / max(1, full), colour=colour)
        place = ui.cut_left(rest, ui.units(ui.text_width(figures, 11)) + 1, 5)
        ui.label(place, figures, 11, theme.MUTED if has_bar else colour)
    ui.label(rest, row.states, 11, theme.FAINT if row.out else theme.WARNING, may_cut=True)


def _on_one_line(ui: Ui, rest: Rect, row: _Row) -> None:
    if row.health and not row.out:
        left, full = row.health
        figures, colour = f"{left}/{full}", health_colour(left, full)
        ui.label(ui.cut_right(rest, ui.units(ui.text_width(figures, 11)) + 1, 4), figures, 11, colour)
    place = ui.cut_left(rest, ui.units(min(rest.w, ui.text_width(row.name, 13) + ui.px(1))), 4)
    ui.label(place, row.name, 13, row.ink, may_cut=True)
    ink = theme.FAINT if row.out else theme.WARNING
    if rest.w >= min(ui.text_width(row.states, 10), ui.px(_LEAST_STATES)):
        ui.label(rest, row.states, 10, ink, may_cut=True)
    elif rest.w >= ui.px(12):  # the row's tip spells them out
        ui.icon(ui.centred(ui.cut_left(rest, 12), 12, 12), "info", ink)


def draw_face(ui: Ui, rect: Rect, view: View, token: Token) -> None:
    if ui.shows(rect):
        face = token_face(token, view.fight.colour_order, min(rect.size), token.id in view.shapes)
        ui.surface.blit(face, face.get_rect(center=rect.center))


def _health(token: Token) -> float:
    return token.force_vitale / max(1, token.full_force_vitale)


def _card(desk: Desk, ui: Ui, rect: Rect, token: Token) -> None:
    view = desk.play.view
    colour = side_style(view.fight.colour_order, token.side).colour
    ui.panel(rect, theme.PANEL, theme.mix(colour, theme.PANEL, 0.55))
    if ui.touch("card", rect).right_clicked:
        desk.open_token_menu(ui, token)
    area = ui.inset(rect, 10)
    head = ui.cut_top(area, 44, 6)
    draw_face(ui, ui.cut_left(head, 44), view, token)
    if desk.play.seat.is_game_master:
        more = ui.cut_top(ui.cut_right(head, 24, 0), 24)
        if ui.button("card.more", more, icon="more", style="flat", tip=tr("play.token_menu")):
            desk.open_token_menu(ui, token)
    ui.label(ui.cut_top(head, 25, 0), name_of(view, token), 16, bold=True, may_cut=True)
    where = token.at.name if token.id in view.shapes else f"{capitalised(named(token.side))} · {token.at.name}"
    ui.label(head, where, theme.SMALL, colour, may_cut=True)
    if orders := orders_of(view.fight, token):
        lines = Rect(area.topleft, (area.w, 2 * ui.line_height(11)))
        ui.cut_top(area, ui.units(ui.paragraph(lines, orders, 11, SECRET, may_cut=True)), 3)
    if view.shows_health(token):
        _figures(ui, area, token)
        _budget(ui, ui.cut_bottom(area, 20, 2), view.fight, token)
        _belongings(ui, area, view, token)
    else:
        ui.cut_paragraph(area, ", ".join(states_of(view, token)), theme.SMALL, theme.WARNING, may_cut=True)
        if token.weapon:
            ui.label(ui.cut_top(area, 19), capitalised(named(token.weapon.name)), 13, bold=True, may_cut=True)
        ui.paragraph(area, tr("play.figures_unknown"), theme.SMALL, theme.MUTED)


def _figures(ui: Ui, area: Rect, token: Token) -> None:
    vitality = f"{named('force_vitale')}  {token.force_vitale} / {token.full_force_vitale}"
    ui.progress(
        ui.cut_top(area, 20, 6), _health(token), vitality, health_colour(token.force_vitale, token.full_force_vitale)
    )
    figures = ("habilite", token.habilite), ("tir", token.tir), ("combat", token.combat), ("armour", token.armour)
    ui.kept(ui.cut_top(area, 36, 6), figures, partial(_characteristics, ui, figures))


def _characteristics(ui: Ui, figures: tuple[tuple[str, int], ...], rect: Rect) -> None:
    for (name, value), cell in zip(figures, ui.columns(rect, [6, 4, 6, 6], 3), strict=True):
        ui.box(cell, theme.SUNKEN, None, 4)
        ui.label(ui.cut_top(cell, 21, 0), str(value), 15, bold=True, align="center")
        ui.label(ui.cut_top(cell, 12, 0), named(name), 10, theme.MUTED, align="center")


def _belongings(ui: Ui, area: Rect, view: View, token: Token) -> None:
    weapon = weapon_at_hand(view.fight, token)
    line = ui.cut_top(area, 19, 0)
    if weapon and weapon.magazine is not None:
        shots = f"{max(0, weapon.magazine - weapon.fired)}/{weapon.magazine}"
        ink = theme.DANGER if weapon.empty else theme.MUTED
        ui.label(ui.cut_right(line, ui.units(ui.text_width(shots, 12)) + 1, 2), shots, theme.SMALL, ink)
        ui.icon(ui.cut_right(line, 13, 2), "magazine", ink)
    ui.label(line, capitalised(named(weapon.name)) if weapon else tr("play.empty_hands"), 13, bold=True, may_cut=True)
    lines = (
        [(weapon_figures(weapon), theme.MUTED), (", ".join(map(named, sorted(weapon.traits))), theme.MUTED)]
        if weapon
        else []
    )
    carried = [other.name for place, other in enumerate(token.weapons) if place != token.in_hand or token.seat]
    carried += [gear.name for gear in token.gear]
    lines += [
        (", ".join(states_of(view, token)), theme.WARNING),
        (", ".join(named(name) + f" ×{count}" * (count > 1) for name, count in Counter(carried).items()), theme.TEXT),
    ]
    for text, colour in lines:
        if text and area.h >= ui.line_height(11):
            ui.cut_paragraph(area, text, 11, colour, may_cut=True, gap=1)


def _budget(ui: Ui, rect: Rect, fight: Fight, token: Token) -> None:
    """Show what is left of the token's turn."""
    if fight.active is None or fight.active.id != token.id or fight.phase != "fighting":
        ui.label(
            rect,
            tr("play.move_points", points=move_points(at_controls(fight, token), fight.rules)),
            theme.SMALL,
            theme.MUTED,
        )
        return
    turn, points = turn_of(fight, token), points_left(fight, token) or 0
    action = tr("play.action_spent") if turn.acted else tr("play.action_ready")
    pills = ((tr("play.points_left", points=points), points > 0), (action, not turn.acted))
    for (text, left), cell in zip(
        pills, ui.columns(rect, [ui.text_width(text, 11, True) for text, _ in pills], 4), strict=True
    ):
        ui.box(cell, theme.SELECTED if left else theme.SUNKEN, None, 10)
        ui.label(cell, text, 11, theme.ACCENT if left else theme.FAINT, True, "center")
