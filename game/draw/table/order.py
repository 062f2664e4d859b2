"""The order of play, as far as the players know it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from game.draw.cache import cached_surface
from game.draw.nameplates import copy_mark
from game.draw.palette import INK, MUTED, TEXT, WHITE, Colour, mix, side_style
from game.draw.table.plates import backing, side_by_side
from game.draw.text import blit_at, render_text, shorten
from game.draw.tokens import name_of
from game.knowledge.view import View
from game.model.token import Token
from game.words import tr

_SIZE, _NAME_WIDTH, _HEIGHT, _GAP = 21, 188, 44, 6  # pixels on a picture 1,080 high


class Place(NamedTuple):
    name: str
    colour: Colour
    state: Literal["played", "playing", "waiting"]


def colour_of(view: View, token: Token) -> Colour:
    return MUTED if token.id in view.shapes else side_style(view.fight.colour_order, token.side).colour


def places_in(view: View) -> tuple[Place, ...]:
    """This round's: those who have played, whoever plays, then those who wait."""
    fight = view.fight
    to_come = [*([fight.turn.token] if fight.turn else []), *fight.waiting]
    played = [place.token for place in fight.order if place.token not in to_come]
    tokens = [token for token in map(fight.find, dict.fromkeys(played + to_come)) if token and not token.out]
    return tuple(
        Place(
            tr("fog.shape_in_order") if token.id in view.shapes else name_of(view, token),
            colour_of(view, token),
            "playing" if token is fight.active else "played" if token.id in played else "waiting",
        )
        for token in tokens
        if fight.phase == "fighting"
    )


def order_strip(view: View, unit: float, room: float) -> Surface | None:
    places = places_in(view)
    return _strip(round_heading(view), places, unit, room) if places else None


def round_heading(view: View) -> str:
    number, limit = view.fight.round, view.fight.round_limit
    return tr("seats.round_of", round=number, limit=limit) if limit else tr("seats.round", round=number)


def places_shown(places: Sequence[Place], widths: Sequence[float], room: float) -> list[int]:
    """By number. An order that is too long starts at whoever plays, and goes on into the next round."""
    shown = list(range(len(places)))
    if sum(widths) > room:
        shown.sort(key=lambda number: places[number].state == "played")
    while len(shown) > 1 and sum(widths[number] for number in shown) > room:
        shown.pop()
    return shown


@cached_surface
def _strip(heading: str, places: tuple[Place, ...], unit: float, room: float) -> Surface:
    size, gap = _SIZE * unit, _GAP * unit
    title, chips = render_text(heading, size, TEXT), [_chip(place, unit) for place in places]
    shown = places_shown(places, [chip.width + gap for chip in chips], room - title.width - 3 * size)
    parts, left_out = [title, *(chips[place] for place in shown)], len(places) - len(shown)
    content = side_by_side([*parts, render_text(f"+{left_out}", size, TEXT)] if left_out else parts, gap)
    whole = backing(content.width + 24 * unit, _HEIGHT * unit, MUTED, unit, 1)
    blit_at(whole, content, whole.get_rect().center)
    return whole


def _chip(place: Place, unit: float) -> Surface:
    size = _SIZE * unit
    letter = f" {mark}" if (mark := copy_mark(place.name)) else ""
    stem = place.name.removesuffix(letter)
    ink = {"playing": INK, "waiting": WHITE, "played": MUTED}[place.state]
    words = render_text(shorten(stem, size, _NAME_WIDTH * unit, True) + letter, size, ink, place.state != "played")
    chip = Surface((words.width + round(16 * unit), words.height + round(2 * unit)), pygame.SRCALPHA)
    if place.state != "played":
        fill = WHITE if place.state == "playing" else mix(place.colour, INK, 0.72)
        pygame.draw.rect(chip, fill, chip.get_rect(), border_radius=round(7 * unit))
        pygame.draw.rect(chip, place.colour, chip.get_rect(), max(1, round(2 * unit)), border_radius=round(7 * unit))
    blit_at(chip, words, chip.get_rect().center)
    return chip
