"""A cache of one answer, for a question that the bot, the check and the action ask in turn of the same fight."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from game.model.fight import Fight

P = ParamSpec("P")
T = TypeVar("T")


def keeps_last(ask: Callable[Concatenate[Fight, P], T]) -> Callable[Concatenate[Fight, P], T]:
    """A fight never changes, so the same object is the same content, and far quicker to tell."""
    last: list[tuple[Fight, object, T]] = []

    @wraps(ask)
    def recall(fight: Fight, /, *arguments: P.args, **named: P.kwargs) -> T:
        for asked_of, question, answer in last:
            if asked_of is fight and question == (arguments, named):
                return answer
        answer = ask(fight, *arguments, **named)
        last[:] = [(fight, (arguments, named), answer)]
        return answer

    return recall
