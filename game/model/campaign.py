"""What a game holds beyond the map in play: the other maps visited, the party's stores and notes, and the journal."""

from typing import Annotated

from msgspec import Meta, Struct

from game.model.fight import Fight
from game.model.message import Message
from game.model.token import Token

Place = Annotated[int, Meta(ge=0)]
Day = Annotated[int, Meta(ge=0, le=3_652_059)]  # an ordinal, up to the year 9999; 0 if unknown


class Site(Struct, frozen=True, forbid_unknown_fields=True):
    """A map that was visited. The history holds it as it was left, so only its party is kept here, to rest and heal."""

    name: str
    side: str  # the party's, there
    left_at: Place | None = None  # the last step of its last stay; None until it is first left
    party: tuple[Token, ...] = ()  # those who stayed; none while it is in play


class Stock(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    quantity: int = 1


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """A fight, a journey or a rest, in a few sentences."""

    day: Day
    lines: tuple[Message, ...]
    told: tuple[Message, ...]  # as the players witnessed it


class Campaign(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""  # "" takes the first map's
    sites: tuple[Site, ...] = ()  # in the order entered; none until the first journey
    here: Place = 0  # among them
    arrived: Place = 0  # the step that began this stay
    stores: tuple[Stock, ...] = ()
    notes: str = ""
    journal: tuple[Entry, ...] = ()  # of the stays before this one

    def visited(self, fight: Fight) -> tuple[Site, ...]:
        return self.sites or (Site(fight.name, fight.players),)

    def title(self, fight: Fight) -> str:
        return self.name or self.visited(fight)[0].name


ONE_MAP = Campaign()


def players_tokens(fight: Fight) -> tuple[Token, ...]:
    """The fallen too, and those who have left by the exit."""
    return tuple(token for token in (*fight.tokens, *fight.escaped) if token.side == fight.players)
