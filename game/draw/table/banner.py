"""The large plates along the table's edges, each turned to face the players who sit there."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import pygame
from pygame import Surface

from game.draw.objective import exit_tally
from game.draw.palette import DANGER, GOLD, GOOD, INK, MUTED, TEXT, WHITE, Colour, faded, mix, side_style
from game.draw.table.news import Roll
from game.draw.text import blit_at, render_tag, render_text, shorten, wrap
from game.draw.tokens import name_of
from game.knowledge.view import View
from game.model.fight import Fight
from game.model.message import Name
from game.model.table import EDGES, Edge
from game.model.token import Token
from game.words import named, say, signed, tr

# Sizes are for a picture 1,080 pixels high.
_REFERENCE = 1080
_HEIGHT, _MARGIN, _GAP = 100, 12, 26  # pixels on a canvas of the reference size, like the sizes below
_LARGE, _NOTICE, _SUM, _CAPTION = 46, 32, 29, 20
_NAME_WIDTH, _SUM_WIDTH = 380, 520
_PLATE = faded(INK, 238)
_FAILURE = mix(DANGER, WHITE, 0.35)  # pure red is a dark grey on a washed-out projector
_ANCHORS: dict[Edge, str] = {"bottom": "midbottom", "left": "midleft", "top": "midtop", "right": "midright"}


def draw_banners(surface: Surface, view: View, roll: Roll | None, edges: Mapping[str, Edge]) -> None:
    """Draw the roll, facing the player who makes or suffers it, and the turn, facing the player who has it."""
    fight, unit = view.fight, min(surface.get_size()) / _REFERENCE
    rows: dict[Edge, list[Surface]] = defaultdict(list)
    roller = fight.find(roll.token) if roll else None
    if roll is not None and roller is not None:
        target = fight.find(roll.target)
        name = _name(view, roller, unit, _against(view, target) if target else "")
        plate = _plate([name, *_roll_parts(view, roll, unit)], _colour(view, roller), unit)
        rows[_edge_of(fight, edges, roller, target)].append(plate)
    if (active := fight.active) is not None and active is not roller:
        name = _name(view, active, unit, tr("table.to_play", round=fight.round))
        rows[_edge_of(fight, edges, active)].append(_plate([name], _colour(view, active), unit))
    if fight.result is not None:
        winner = fight.result.winner
        text = tr("table.draw") if winner is None else tr("table.victory", side=Name(winner))
        on_time = winner is not None and fight.result.reason == "round_limit"
        caption = tr("orders.on_time") if on_time else exit_tally(fight)
        rows["bottom"].append(_plate([_words(text, GOLD, unit, caption)], GOLD, unit))
    elif fight.escaped and roller is None:
        rows["bottom"].append(_plate([_words(exit_tally(fight), GOLD, unit)], GOLD, unit))
    for edge, plates in rows.items():
        _lay(surface, _side_by_side(plates, _MARGIN * unit), edge, unit)


def draw_notice(surface: Surface, view: View, text: str, actor: Token | None, edges: Mapping[str, Edge]) -> None:
    """Draw a line of text just inside the plates, facing whoever clicked."""
    unit = min(surface.get_size()) / _REFERENCE
    tag = render_tag(text, max(1, round(_NOTICE * unit)), TEXT, _PLATE, GOLD)
    _lay(surface, tag, _edge_of(view.fight, edges, actor), unit, _HEIGHT + 2 * _MARGIN)


def _against(view: View, target: Token) -> str:
    return tr("table.against", name=tr("fog.a_shape") if target.id in view.shapes else named(target.name))


def _edge_of(fight: Fight, edges: Mapping[str, Edge], *tokens: Token | None) -> Edge:
    ours = (token for token in tokens if token is not None and token.side == fight.players)
    return next((edges.get(token.name, "bottom") for token in ours), "bottom")


def _colour(view: View, token: Token) -> Colour:
    return MUTED if token.id in view.shapes else side_style(view.fight.colour_order, token.side).colour


def _words(text: str, colour: Colour, unit: float, caption: str = "") -> Surface:
    large = render_text(shorten(text, _LARGE * unit, 2 * _NAME_WIDTH * unit, True), _LARGE * unit, colour, True)
    if not caption:
        return large
    caption = shorten(caption, _CAPTION * unit, _NAME_WIDTH * unit)
    return _stacked([render_text(caption, _CAPTION * unit, TEXT), large], overlap=7 * unit)


def _name(view: View, token: Token, unit: float, caption: str = "") -> Surface:
    name = name_of(view, token)
    return _words(shorten(name, _LARGE * unit, _NAME_WIDTH * unit, True), WHITE, unit, caption)


def _needed(number: int, unit: float) -> Surface:
    if number <= 0:
        return _words(signed(number) if number else "0", _FAILURE, unit, tr("table.hopeless"))
    return _words(tr("table.or_less", number=number) if number > 1 else "1", GOLD, unit, tr("table.to_roll"))


def _roll_parts(view: View, roll: Roll, unit: float) -> list[Surface]:
    parts = [] if roll.sum is None else [_sum(say(roll.sum), unit)]
    if view.shows_health(view.fight.token(roll.token)):
        parts.append(_needed(roll.number, unit))
    if roll.dice:
        parts.append(_side_by_side([_die(face, unit) for face in roll.dice], 8 * unit))
    if roll.verdict is not None:
        victim = view.fight.find(roll.victim)
        key = "table.damage" if victim and view.shows_health(victim) else "table.damage_dealt"
        caption = "" if roll.damage is None else tr(key, damage=roll.damage)
        parts.append(_words(say(roll.verdict).upper(), GOOD if roll.success else _FAILURE, unit, caption))
    return parts


def _sum(text: str, unit: float) -> Surface:
    size = _SUM * unit
    if len(lines := wrap(text, size, _SUM_WIDTH * unit)) > 2:
        size *= 0.72
        lines = wrap(text, size, 1.3 * _SUM_WIDTH * unit)
    if len(lines) > 3:
        lines[2:] = [shorten(" ".join(lines[2:]), size, 1.3 * _SUM_WIDTH * unit)]
    return _stacked([render_text(line, size, WHITE) for line in lines], overlap=size * 0.15)


def _die(face: int, unit: float) -> Surface:
    side = max(4, round(66 * unit))
    die = Surface((side, side), pygame.SRCALPHA)
    pygame.draw.rect(die, WHITE, die.get_rect(), border_radius=side // 6)
    blit_at(die, render_text(str(face), side * 0.8, INK, True), (side / 2, side / 2))
    return die


def _stacked(parts: Sequence[Surface], overlap: float) -> Surface:
    heights = [part.get_height() - round(overlap) for part in parts]
    whole = Surface((max(part.get_width() for part in parts), sum(heights) + round(overlap)), pygame.SRCALPHA)
    for place, part in enumerate(parts):
        blit_at(whole, part, (whole.get_width() / 2, sum(heights[:place])), "midtop")
    return whole


def _side_by_side(parts: Sequence[Surface], gap: float) -> Surface:
    widths = [part.get_width() + round(gap) for part in parts]
    whole = Surface((sum(widths) - round(gap), max(part.get_height() for part in parts)), pygame.SRCALPHA)
    for place, part in enumerate(parts):
        blit_at(whole, part, (sum(widths[:place]), whole.get_height() / 2), "midleft")
    return whole


def _plate(parts: Sequence[Surface], edge: Colour, unit: float) -> Surface:
    content = _side_by_side(parts, _GAP * unit)
    plate = Surface((content.get_width() + round(2 * _GAP * unit), max(1, round(_HEIGHT * unit))), pygame.SRCALPHA)
    pygame.draw.rect(plate, _PLATE, plate.get_rect(), border_radius=round(16 * unit))
    pygame.draw.rect(plate, edge, plate.get_rect(), max(1, round(3 * unit)), border_radius=round(16 * unit))
    blit_at(plate, content, plate.get_rect().center)
    return plate


def _lay(surface: Surface, row: Surface, edge: Edge, unit: float, margin: float = _MARGIN) -> None:
    """Put a row of plates along an edge, shrunk if need be to leave the corners to the edges on either side."""
    area = surface.get_rect().inflate(-2 * margin * unit, -2 * margin * unit)
    room = area.width - 2 * (_HEIGHT + _MARGIN) * unit if edge in ("bottom", "top") else area.height
    if 0 < room < row.get_width():
        row = pygame.transform.smoothscale_by(row, room / row.get_width())
    anchor = _ANCHORS[edge]
    blit_at(surface, pygame.transform.rotate(row, -90 * EDGES.index(edge)), getattr(area, anchor), anchor)
