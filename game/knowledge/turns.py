"""Rounds and turns as the players are shown them: nothing seems to move on while unknown tokens play."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.knowledge.fog.tokens import Shown
from game.model.event import Event
from game.model.fight import Initiative, Turn
from game.model.message import msg


class Order(NamedTuple):
    round: int
    places: tuple[Initiative, ...]
    waiting: tuple[int, ...]
    turn: Turn | None


def apparent_order(shown: Shown) -> Order:
    """While an unknown token plays, the last turn that the players saw stays on show, with nothing left to spend."""
    fight = shown.fight
    places = tuple(place for place in fight.order if shown.includes(place.token))
    standing = {token.id for token in shown.tokens if not token.out}
    waiting = tuple(token for token in fight.waiting if token in standing)
    if fight.turn is None or shown.includes(fight.turn.token):
        return Order(fight.round, places, waiting, fight.turn)
    if fight.shown_turn is None or shown.side != fight.players:
        return Order(fight.round, places, waiting, None)
    number, token = fight.shown_turn
    waiting = waiting if number == fight.round else ()
    has_ended = token not in waiting and any(place.token == token for place in places)
    return Order(number, places, waiting, Turn(token, acted=True, move_over=True) if has_ended else None)


class Herald:
    """Heads the players' log: a turn when a known token has it, a round just before the first thing told of it."""

    def __init__(self, start: Shown, told_before: Iterable[Event]) -> None:
        """`told_before` is the players' log so far, newest first."""
        fight = start.fight
        self._round, self._turn = fight.round, fight.shown_turn
        if fight.turn is not None and start.includes(fight.turn.token):
            self._turn = fight.round, fight.turn.token
        elif fight.turn is not None:
            rounds = (event.amount for event in told_before if event.kind == "round")
            self._round = next(rounds, apparent_order(start).round)

    def start_fight(self) -> Iterator[Event]:
        self._round, self._turn = 0, None
        return self.round(1)

    def round(self, number: int) -> Iterator[Event]:
        if number > self._round:
            self._round = number
            yield Event("round", msg("event.round", number=number), amount=number)

    def turn(self, now: Shown) -> Iterator[Event]:
        """The token's name is still the game master's."""
        fight = now.fight
        if fight.turn is not None and now.includes(fight.turn.token) and (fight.round, fight.turn.token) != self._turn:
            self._turn = fight.round, fight.turn.token
            yield from self.round(fight.round)
            yield Event("turn", msg("event.turn", name=fight.token(fight.turn.token).mention), fight.turn.token)
