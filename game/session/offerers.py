"""All that can be done to what is under the pointer."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from game.grid.hexes import Hex, Point
from game.model.token import Token
from game.session import crew_deeds, hand_deeds, lift_deeds, thing_deeds
from game.session.deeds import Deed
from game.session.intent import Options

Offerer = Callable[[Options, Token, Hex, Point | None], Iterator[Deed]]

_OFFERERS: tuple[Offerer, ...] = (
    lift_deeds.offers,
    crew_deeds.offers,
    hand_deeds.offers,
    thing_deeds.offers,
)


@lru_cache(maxsize=2)  # the mouse asks again at every frame
def deeds_at(options: Options, cell: Hex, point: Point | None = None) -> tuple[Deed, ...]:
    actor = options.actor
    return tuple(deed for offerer in _OFFERERS for deed in offerer(options, actor, cell, point)) if actor else ()
