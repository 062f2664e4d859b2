"""A side's plan: how those of its tokens that have no orders go about a fight."""

from typing import Literal

from msgspec import Struct

from game.grid.hexes import Hex

Stance = Literal[
    "judge",  # one of the others, chosen for each token from its ground and the objective
    "advance",  # go for the objective or the enemy
    "rush",  # run for the objective, whatever the danger, and fight on the way
    "defend",  # fight from near the start, and go to help friends who fight elsewhere
    "stand",  # never take a step
    "ambush",  # keep still until an attack is a good one, then defend
    "guard",  # stand between the enemy and its objective
]
Lamps = Literal["judge", "lit", "out"]  # switched as the fight goes, or so from before its start


class Plan(Struct, frozen=True):
    stance: Stance = "judge"
    route: tuple[Hex, ...] = ()  # the waypoints to advance by
    lamps: Lamps = "judge"


OWN_JUDGEMENT = Plan()
