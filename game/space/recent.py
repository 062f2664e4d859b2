"""Caches of the last fight asked about, for questions that the bot, the check and the action ask in turn.

Each keeps the fight with its answers and is replaced whole, so one thread is never given another's answer.
"""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from game.model.fight import Fight

Ts = TypeVarTuple("Ts")
K = TypeVar("K")
T = TypeVar("T")


def keeps_last(ask: Callable[[Fight, *Ts], T]) -> Callable[[Fight, *Ts], T]:
    """Keep the last answer. A fight is immutable, so it is recognised by identity, which is quicker than by value."""
    last: tuple[Fight, object, T] | None = None

    @wraps(ask)
    def recall(fight: Fight, /, *arguments: *Ts) -> T:
        nonlocal last
        kept = last
        if kept is None or kept[0] is not fight or kept[1] != arguments:
            kept = last = fight, arguments, ask(fight, *arguments)
        return kept[2]

    return recall


def keeps_until_moved(ask: Callable[[Fight, K], T]) -> Callable[[Fight, K], T]:
    """Keep every answer until a token, the board or the rules change. An answer must depend on nothing else.

    Two fights are kept, as the engine compares the fight before a command with the one after it.
    """
    last: tuple[tuple[Fight, dict[K, T]], ...] = ()

    @wraps(ask)
    def recall(fight: Fight, question: K) -> T:
        nonlocal last
        for kept in last:
            if (then := kept[0]).tokens is fight.tokens and then.board is fight.board and then.rules is fight.rules:
                break
        else:
            kept = fight, {}
            last = (kept, *last[:1])
        answer = kept[1].get(question)
        if answer is None:
            answer = kept[1][question] = ask(fight, question)
        return answer

    return recall
