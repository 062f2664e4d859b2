"""All that may be drawn for one audience."""

from msgspec import Struct

from game.model.fight import Fight
from game.model.token import Token
from game.rules.fog_area import Area
from game.rules.light import light_of


class Veil(Struct, frozen=True, eq=False):
    """The floor that a side is shown. `ever` holds `now`."""

    now: Area
    ever: Area


class View(Struct, frozen=True):
    """For a side, `fight` is a copy from which every secret has been taken, so the rules can be asked about it."""

    fight: Fight
    light: bytes  # a `Light` for each hex, by `Grid.index`
    side: str | None = None  # None: the game master
    shapes: frozenset[int] = frozenset()  # tokens made out only as a nameless shape
    veil: Veil | None = None  # None: no fog

    def shows_health(self, token: Token) -> bool:
        return self.side is None or token.side == self.side


def gm_view(fight: Fight) -> View:
    return View(fight, light_of(fight))
