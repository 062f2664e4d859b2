"""The players' seats, and the words of their cards and sheets."""

from game.draw.belongings import scores_of, sections_of, shots_left
from game.draw.table.cards import Card, Sheet
from game.draw.table.order import colour_of
from game.knowledge.view import View
from game.model.fight import Fight
from game.model.table import Edge, TableSettings
from game.model.token import Token
from game.rules.crews import weapon_at_hand
from game.ui.fight.phrases import states_of
from game.words import capitalised, named, tr

_SEATING_ORDER: tuple[Edge, ...] = ("bottom", "top", "left", "right")  # the long sides first


def party_of(fight: Fight) -> list[Token]:
    """With those who have left the board, so that nobody changes seats when one does."""
    party = (token for token in (*fight.tokens, *fight.escaped) if token.side == fight.players)
    return sorted(party, key=lambda token: (token.kind == "vehicle", token.id))


def edges_of(fight: Fight, settings: TableSettings) -> dict[int, Edge]:
    """By token. Those whom the game master has not seated go round the table."""
    return {
        token.id: settings.seats.get(token.name, _SEATING_ORDER[place % len(_SEATING_ORDER)])
        for place, token in enumerate(party_of(fight))
    }


def cards_of(view: View, settings: TableSettings) -> tuple[Card, ...]:
    present = (token for token in party_of(view.fight) if view.fight.find(token.id))
    return tuple(card_of(view, token) for token in present if token.name not in settings.no_card)


def _next_of_the_party(fight: Fight) -> int | None:
    """Whatever enemies play before, and in the next round if that keeps this one's order."""
    if fight.turn is None:
        return None
    again = [] if fight.rules.rolls.initiative_every_round else [place.token for place in fight.order]
    coming = map(fight.find, (*fight.waiting, *again))
    return next((token.id for token in coming if token and token.side == fight.players and token.fights), None)


def card_of(view: View, token: Token) -> Card:
    fight, weapon, health = view.fight, weapon_at_hand(view.fight, token), (token.force_vitale, token.full_force_vitale)
    playing = fight.active is not None and fight.active.id == token.id
    following = _next_of_the_party(fight) == token.id
    return Card(
        token.id,
        named(token.name),
        colour_of(view, token),
        tr("seats.vitality", left=health[0], full=health[1]),
        health,
        capitalised(named(weapon.name)) if weapon else tr("play.empty_hands"),
        shots_left(weapon) if weapon else "",
        tuple(states_of(view, token)),
        tr("seats.your_turn") if playing else tr("seats.next") if following else "",
        playing,
    )


def sheet_of(view: View, token: Token) -> Sheet:
    return Sheet(card_of(view, token), scores_of(token, view.fight.rules), sections_of(token))
