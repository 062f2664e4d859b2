"""All that may be drawn for one seat."""

from dataclasses import dataclass

import numpy as np
from msgspec import Struct

from game.knowledge.disclosure import GAME_MASTER, OWN_SIDE, Clearance, clearance_of
from game.knowledge.fog.area import Area
from game.model.fight import Fight
from game.model.token import Token
from game.rules.light import light_of


@dataclass(frozen=True)
class ShownFloor:
    """The floor that a side is shown. `ever` holds `now`."""

    now: Area
    ever: Area

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ShownFloor):
            return NotImplemented
        return self is other or (np.array_equal(self.now, other.now) and np.array_equal(self.ever, other.ever))


class View(Struct, frozen=True):
    """For a side, `fight` is a copy from which every secret has been taken, so the rules can be asked about it."""

    fight: Fight
    light: bytes  # a `Light` for each hex, by `Grid.index`
    side: str | None = None  # None: the game master
    shapes: frozenset[int] = frozenset()  # tokens made out only as a nameless shape
    floor: ShownFloor | None = None  # None: no fog
    aiming: Fight | None = None  # `fight` with the cover that enemies have in the dark: for true odds, never drawn

    def for_attack_on(self, target: Token | None) -> Fight:
        return self.aiming if self.aiming and target else self.fight

    def clearance(self, token: Token) -> Clearance:
        return GAME_MASTER if self.side is None else clearance_of(token, self.side, token.id in self.shapes)

    def shows_health(self, token: Token) -> bool:
        """Whether its FV, and its other figures, are real rather than blank."""
        return self.clearance(token) >= OWN_SIDE


def gm_view(fight: Fight) -> View:
    return View(fight, light_of(fight))
