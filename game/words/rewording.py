"""Where a message's values call for other words than its own.

This is chosen as a message is read, so that the log of an old save gains by it too.
"""

from collections.abc import Mapping

from game.model.message import Message, Name, Value

# A line that gives a target number has these variants, as "0 or under" and "1 or under" mean nothing on a die.
_NEEDS_A_NUMBER = ("event.rolled", "event.rolled_twice", "ask.first", "play.needed")
# The face that hits an ally is no success, so it must not be said to have been needed.
_WITHOUT_THE_NUMBER = {"event.rolled": "fog.rolled", "event.rolled_twice": "event.rolled_mishap"}
# The value which, at 0, calls for a sentence of its own.
_AT_ZERO = {
    "event.damage": "damage",
    "event.damage_sum": "damage",
    "things.amount": "damage",
    "things.sum": "damage",
    "saves.log_left": "left",
    "gm.condition": "modifier",
}
_COUNTS_DICE = ("ask.damage", "ask.healing")
_MEETS_AN_OBSTACLE = ("event.collision", "event.stopped")
_GAINS_OR_LOSES = ("gm.gains", "gm.loses")
_BELONGINGS = {
    "roll.wounded_arm": "arm",
    "roll.wounded_leg": "leg",
    "gm.condition": "condition",
    "hazards.costly_condition": "condition",
}
_IN_MID_SENTENCE = {"fog.shape": Message("fog.a_shape"), "fog.someone": Message("fog.a_stranger")}

VARIANTS = frozenset(
    {f"{key}_{case}" for key in _NEEDS_A_NUMBER for case in ("one", "hopeless")}
    | {f"{key}_alone" for key in _COUNTS_DICE}
    | {f"{key}_{case}" for key in _GAINS_OR_LOSES for case in _BELONGINGS.values()}
    | {f"{key}_none" for key in _AT_ZERO}
    | {f"{key}_body" for key in _MEETS_AN_OBSTACLE}
    | {"event.heals_self", "event.holds_all"}
)


def key_for(key: str, values: Mapping[str, Value]) -> str:
    number, what, verdict = values.get("number"), values.get("what"), values.get("verdict")
    if key in _WITHOUT_THE_NUMBER and isinstance(verdict, Message) and verdict.key == "roll.ally_hit":
        return _WITHOUT_THE_NUMBER[key]
    if key in _NEEDS_A_NUMBER and isinstance(number, int) and number <= 1:
        return f"{key}_one" if number == 1 else f"{key}_hopeless"
    if key in _COUNTS_DICE and values.get("count") == 1:
        return f"{key}_alone"
    if key in _GAINS_OR_LOSES and isinstance(what, Message) and what.key in _BELONGINGS:
        return f"{key}_{_BELONGINGS[what.key]}"
    if key in _MEETS_AN_OBSTACLE and isinstance(what, Message) and _is_a_token(what.values.get("name")):
        return f"{key}_body"
    if key in _AT_ZERO and values.get(_AT_ZERO[key]) == 0:
        return f"{key}_none"
    if key == "event.heals" and isinstance(name := values.get("name"), Name) and name == values.get("patient"):
        return "event.heals_self"
    if key == "event.holds" and values.get("held") == values.get("needed"):
        return "event.holds_all"
    return key


def _is_a_token(name: Value | None) -> bool:
    return name.token is not None if isinstance(name, Name) else name in _IN_MID_SENTENCE.values()


def in_mid_sentence(value: Value) -> Value:
    """What stands for an unknown token's name has a capital only where it opens a sentence."""
    return _IN_MID_SENTENCE.get(value.key, value) if isinstance(value, Message) else value
