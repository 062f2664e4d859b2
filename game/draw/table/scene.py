"""All that one frame of the table shows. It has been through the players' filter."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.draw.camera import Camera
from game.draw.table.cards import Card, Sheet
from game.draw.table.news import Errand, Roll, Told
from game.grid.hexes import Hex
from game.knowledge.view import View
from game.model.props import NO_PROPS, Props
from game.model.table import Edge
from game.model.token import Token


@dataclass(frozen=True)
class TableScene:
    view: View
    camera: Camera  # at true scale
    told: Told = ()  # the last action
    aiming: Roll | None = None  # the roll about to be made, which takes the last one's place
    overview: bool = False
    miniatures: frozenset[int] = frozenset()  # the tokens that a real figure stands for
    edges: Mapping[int, Edge] = field(default_factory=dict)  # by token: where its player sits
    pings: tuple[tuple[Hex, float], ...] = ()  # each with its age in seconds
    notice: str = ""
    actor: Token | None = None  # whom a click on the table plays
    props: Props = NO_PROPS
    cards: tuple[Card, ...] = ()
    sheet: Sheet | None = None  # in its card's place
    errands: tuple[Errand, ...] = ()
    pointed: tuple[Hex, ...] = ()  # the way and the area of what a click would do
