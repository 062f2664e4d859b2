"""What lies by each seat: a small card, or the whole sheet."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import pygame
from pygame import Rect, Surface

from game.draw.cache import cached_surface
from game.draw.palette import BORDER, GOLD, INK, MUTED, TEXT, WHITE, Colour, mix
from game.draw.table.plates import backing, side_by_side, stacked, warning_tag
from game.draw.table.rim import Piece
from game.draw.text import blit_at, render_text, shorten, text_width, wrap
from game.draw.tokens import health_colour
from game.model.table import Edge

# In pixels, on a picture 1,080 high.
_CARD, _SHEET, _PADDING = 290, 620, 14
_TITLE, _PLAIN, _SMALL = 28, 23, 20
_MOST_STATE_LINES = 3
_ALONE = 0.14  # a lone card leaves the middle of its edge to the roll


@dataclass(frozen=True)
class Card:
    token: int
    name: str
    colour: Colour
    vitality: str
    health: tuple[int, int]  # left, and full
    weapon: str
    shots: str = ""
    states: tuple[str, ...] = ()
    cue: str = ""  # that its turn has come, or is next
    playing: bool = False


@dataclass(frozen=True)
class Sheet:
    card: Card
    scores: tuple[tuple[str, str], ...]  # each name with its value
    sections: tuple[tuple[str, tuple[str, ...]], ...]  # each heading with its lines


def card_pieces(cards: Sequence[Card], edges: Mapping[int, Edge], unit: float) -> Iterator[Piece]:
    rows: dict[Edge, list[Card]] = defaultdict(list)
    for card in cards:
        rows[edges.get(card.token, "bottom")].append(card)
    for edge, row in rows.items():
        for place, card in enumerate(row):
            along = _ALONE if len(row) == 1 else 0.1 + 0.8 * place / (len(row) - 1)
            yield Piece(render_card(card, unit), edge, along, card.token)


@cached_surface
def render_card(card: Card, unit: float) -> Surface:
    width = (_CARD - 2 * _PADDING) * unit
    shots = render_text(card.shots, _PLAIN * unit, WHITE, True)
    weapon = shorten(card.weapon, _PLAIN * unit, width - shots.width - 8 * unit)
    rows = [*_head(card, width, unit), _ends(render_text(weapon, _PLAIN * unit, TEXT), shots, width)]
    return _framed([*rows, *_states(card.states, width, unit, _MOST_STATE_LINES)], card, unit)


@cached_surface
def render_sheet(sheet: Sheet, unit: float) -> Surface:
    width = (_SHEET - 2 * _PADDING) * unit
    scores = [
        stacked([render_text(value, 38 * unit, WHITE, True), render_text(name, _SMALL * unit, TEXT)], -8 * unit)
        for name, value in sheet.scores
    ]
    gap = (width - sum(score.width for score in scores)) / max(1, len(scores) - 1)
    rows = [*_head(sheet.card, width, unit), side_by_side(scores, max(0, int(gap))), _space(8 * unit)]
    rows += _states(sheet.card.states, width, unit)
    for heading, lines in sheet.sections:
        rows += [_space(8 * unit), render_text(heading.upper(), _SMALL * unit, GOLD, True)]
        rows += [render_text(row, _PLAIN * unit, WHITE) for line in lines for row in wrap(line, _PLAIN * unit, width)]
    return _framed(rows, sheet.card, unit)


def _head(card: Card, width: float, unit: float) -> list[Surface]:
    cue = warning_tag(card.cue, _SMALL * unit) if card.playing else render_text(card.cue, _SMALL * unit, GOLD)
    room = width - cue.width - 8 * unit
    size = _TITLE * unit if text_width(card.name, _TITLE * unit, True) <= room else _SMALL * unit
    name = shorten(card.name, size, room, True)
    figures = render_text(card.vitality, _PLAIN * unit, WHITE, True)
    bar = Surface((max(1, round(width - figures.width - 10 * unit)), max(2, round(14 * unit))), pygame.SRCALPHA)
    left, full = card.health
    bar.fill(INK)
    bar.fill(mix(health_colour(left, full), WHITE, 0.25), Rect(0, 0, bar.width * left / max(1, full), bar.height))
    pygame.draw.rect(bar, MUTED, bar.get_rect(), 1)
    return [_ends(render_text(name, size, WHITE, True), cue, width), _ends(figures, bar, width)]


def _states(states: Sequence[str], width: float, unit: float, most: int | None = None) -> list[Surface]:
    """Rows of tags. Past `most` rows, the last one counts the states that only the sheet has room for."""
    size, gap = _SMALL * unit, 5 * unit
    rows: list[list[Surface]] = []
    for tag in (warning_tag(shorten(state, size, width - size, True), size) for state in states):
        if not rows or sum(each.width + gap for each in rows[-1]) + tag.width > width:
            rows.append([])
        rows[-1].append(tag)
    if most is not None and len(rows) > most:
        rows[most - 1 :] = [[warning_tag(f"+{sum(map(len, rows[most - 1 :]))}", size)]]
    return [stacked([_space(4 * unit), side_by_side(row, gap)], 0, "topleft") for row in rows]


def _space(height: float) -> Surface:
    return Surface((1, max(1, round(height))), pygame.SRCALPHA)


def _ends(left: Surface, right: Surface, width: float) -> Surface:
    return side_by_side([left, right], max(0, width - left.width - right.width))


def _framed(rows: Sequence[Surface], card: Card, unit: float) -> Surface:
    content, padding = stacked(rows, -2 * unit, "topleft"), _PADDING * unit
    colour = WHITE if card.playing else card.colour if card.health[0] else BORDER
    whole = backing(content.width + 2 * padding, content.height + 1.2 * padding, colour, unit, 5 if card.playing else 2)
    blit_at(whole, content, (padding, 0.4 * padding), "topleft")
    return whole
