"""An action's events as the players' side saw them."""

from game.engine.answers import Resolution
from game.model.event import Event
from game.model.fight import Fight


def witnessed(before: Fight, resolution: Resolution) -> tuple[Event, ...]:
    return tuple(event for event in resolution.events if event.token is None and not event.secret)
