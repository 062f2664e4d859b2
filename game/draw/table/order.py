"""The order of play, as far as the players know it."""

from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from game.draw.cache import cached_surface
from game.draw.palette import INK, MUTED, TEXT, WHITE, Colour, mix, side_style
from game.draw.table.plates import backing, side_by_side
from game.draw.text import blit_at, render_text, shorten
from game.draw.tokens import name_of
from game.knowledge.view import View
from game.model.token import Token
from game.words import tr

_MOST = 9
_SIZE, _NAME_WIDTH, _HEIGHT = 22, 130, 46  # pixels on a picture 1,080 high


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
            name_of(view, token),
            colour_of(view, token),
            "playing" if token is fight.active else "played" if token.id in played else "waiting",
        )
        for token in tokens
        if fight.phase == "fighting"
    )


def order_strip(view: View, unit: float) -> Surface | None:
    places = places_in(view)
    return _strip(tr("seats.round", round=view.fight.round), places, unit) if places else None


@cached_surface
def _strip(heading: str, places: tuple[Place, ...], unit: float) -> Surface:
    """A long order shows those whose turn is nearest, and counts the rest."""
    start = max(0, min(sum(place.state == "played" for place in places), len(places) - _MOST))
    size, after = _SIZE * unit, len(places) - start - _MOST
    parts = [render_text(heading, size, TEXT), *([render_text("…", size, MUTED)] if start else [])]
    parts += [_chip(place, unit) for place in places[start : start + _MOST]]
    content = side_by_side([*parts, render_text(f"+{after}", size, TEXT)] if after > 0 else parts, 7 * unit)
    whole = backing(content.width + 24 * unit, _HEIGHT * unit, MUTED, unit, 1)
    blit_at(whole, content, whole.get_rect().center)
    return whole


def _chip(place: Place, unit: float) -> Surface:
    size = _SIZE * unit
    stem, _, letter = place.name.rpartition(" ")
    # A copy's letter is what tells it from the others.
    stem, letter = (stem, f" {letter}") if stem and len(letter) < 4 else (place.name, "")
    ink = {"playing": INK, "waiting": WHITE, "played": MUTED}[place.state]
    words = render_text(shorten(stem, size, _NAME_WIDTH * unit, True) + letter, size, ink, place.state != "played")
    chip = Surface((words.width + round(16 * unit), words.height + round(2 * unit)), pygame.SRCALPHA)
    if place.state != "played":
        fill = WHITE if place.state == "playing" else mix(place.colour, INK, 0.72)
        pygame.draw.rect(chip, fill, chip.get_rect(), border_radius=round(7 * unit))
        pygame.draw.rect(chip, place.colour, chip.get_rect(), max(1, round(2 * unit)), border_radius=round(7 * unit))
    blit_at(chip, words, chip.get_rect().center)
    return chip
