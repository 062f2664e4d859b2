"""A campaign as one seat is given it."""

from msgspec import Struct

from game.knowledge.disclosure import OWN_SIDE, disclosed
from game.knowledge.view import View
from game.model.campaign import Stock, players_tokens
from game.model.message import Message
from game.model.token import Token
from game.session.history import Session
from game.session.journal import journal_of


class Visited(Struct, frozen=True):
    name: str
    party: tuple[Token, ...]
    here: bool


class Evening(Struct, frozen=True):
    day: int  # an ordinal; 0 if unknown
    entries: tuple[tuple[Message, ...], ...]


class Overview(Struct, frozen=True):
    name: str
    maps: tuple[Visited, ...]  # in the order entered
    stores: tuple[Stock, ...] = ()
    notes: str = ""
    evenings: tuple[Evening, ...] = ()


def overview_of(session: Session, view: View) -> Overview:
    """Built anew, so that a field added to Campaign stays secret until it is listed here."""
    campaign, fight, whole = session.campaign, session.fight, view.side is None
    if not whole and (view.side != fight.players or fight.players_guessed):
        return Overview(fight.name, (Visited(fight.name, (), True),))
    maps = []
    for place, site in enumerate(campaign.visited(fight)):
        party = site.party if whole else tuple(disclosed(token, OWN_SIDE) for token in site.party)
        here = place == campaign.here
        maps.append(Visited(site.name, players_tokens(view.fight) if here else party, here))
    evenings: list[Evening] = []
    for entry in journal_of(session):
        earlier = evenings.pop().entries if evenings and evenings[-1].day == entry.day else ()
        evenings.append(Evening(entry.day, (*earlier, entry.lines if whole else entry.told)))
    return Overview(campaign.title(fight), tuple(maps), campaign.stores, campaign.notes, tuple(evenings))
