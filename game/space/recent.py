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
_Answers = tuple[object, object, object, dict[K, T]]  # after the tokens, the board and the rules that they are about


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
    latest: _Answers[K, T] = None, None, None, {}
    earlier = latest

    @wraps(ask)
    def recall(fight: Fight, question: K) -> T:
        nonlocal latest, earlier
        tokens, board, rules, answers = latest
        if tokens is not fight.tokens or board is not fight.board or rules is not fight.rules:
            tokens, board, rules, answers = earlier
            if tokens is not fight.tokens or board is not fight.board or rules is not fight.rules:
                answers = {}
                earlier, latest = latest, (fight.tokens, fight.board, fight.rules, answers)
        if question not in answers:
            answers[question] = ask(fight, question)
        return answers[question]

    return recall
