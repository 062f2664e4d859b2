"""The events that a side witnessed, without the figures of the other sides' tokens.

`witness` decides what was seen, and a save stores that. The figures come out as it is read, so that every save
gives the same. An event is rebuilt from the fields and values listed here: one that holds anything else is not told.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.model.event import Event
from game.model.fight import Fight
from game.model.message import Message, Name, Value, msg

# Of an event about another side's token: the fields that are always given, and those given only for these kinds.
OPEN_FIELDS = ("kind", "message", "token", "other", "wall", "hexes", "outcome", "by_gm")
GUARDED_FIELDS: dict[str, tuple[str, ...]] = {
    "dice": ("roll", "damage"),
    "amount": ("thrown", "collision"),  # what the ruleset says that they cost
    "left": (),
    "secret": (),
}
# The values of its message that give nothing away.
OPEN_VALUES = frozenset(
    {"name", "other", "target", "hex", "what"}  # who and where
    | {"weapon", "item", "gear", "condition"}  # the names of things in plain sight
    | {"die", "second", "verdict", "cost"}
)
# Messages with other values, and what is said instead. None: nothing.
REWORDED: dict[str, str | None] = {
    "event.initiative": None,
    "event.shoots": "fog.shoots",
    "event.strikes": "fog.strikes",
    "hands.shoves": "hands.shoves_unseen",
    "event.lobs": "fog.lobs",
    "event.tries": "fog.tries",
    "event.rolled": "fog.rolled",
    "event.rolled_twice": "event.rolled_mishap",
    "event.jammed": "fog.jammed",
    "event.jam_cleared": "fog.jammed",
    "event.repairs": "fog.repairs",
    "event.knocked_down": "fog.knocked_down",
    "event.thrown_back": "fog.thrown_back",
    "event.heals": "fog.healed",
    "crew.boards": "crew.seen_boarding",
    "crew.seizes": "crew.seen_boarding",
}


def retold(told: Sequence[Event], fight: Fight, side: str) -> tuple[Event, ...]:
    """`told` is one action's events, and `fight` the state that it left."""
    return tuple(_retold(told, fight, side))


def _retold(told: Sequence[Event], fight: Fight, side: str) -> Iterator[Event]:
    drifted = any(event.kind == "drift" for event in told)
    own = {token.id for token in (*fight.tokens, *fight.escaped) if token.side == side}
    for event in told:
        if event.message.key == "event.holds" and event.message.values.get("side") != Name(side):
            continue  # Another side's objective is a secret.
        if event.token is None or event.token in own:
            yield Event(**{name: getattr(event, name) for name in (*OPEN_FIELDS, *GUARDED_FIELDS)})
        elif event.message.key == "hazards.hurts":  # Armure has no part in it.
            yield replace(_of_a_stranger(event, event.message), amount=event.amount)
        elif event.kind == "damage":
            yield _before_armour(event)
        elif event.kind == "roll" and drifted:
            # The drift is as long as the margin of the miss, so with the die it would give the target number.
            yield replace(_of_a_stranger(event, msg("fog.goes_wide")), dice=())
        elif message := _open_message(event.message):
            yield _of_a_stranger(event, message)


def _of_a_stranger(event: Event, message: Message) -> Event:
    names = (*OPEN_FIELDS, *(name for name, kinds in GUARDED_FIELDS.items() if event.kind in kinds))
    return replace(Event(**{name: getattr(event, name) for name in names}), message=message)


def _open_message(message: Message) -> Message | None:
    if message.key not in REWORDED:
        return message if OPEN_VALUES.issuperset(message.values) else None
    key = REWORDED[message.key]
    return Message(key, {name: value for name, value in message.values.items() if name in OPEN_VALUES}) if key else None


def _before_armour(event: Event) -> Event:
    """The players know what they rolled, so the damage that got through would give them the Armure."""
    values = event.message.values
    name, terms = values.get("name", ""), values.get("terms")
    if not isinstance(terms, tuple):
        return replace(_of_a_stranger(event, msg("fog.hit", name=name, damage=event.amount)), amount=event.amount)
    dealt = tuple(term for term in terms if isinstance(term, Message) and term.key != "roll.minus")
    damage = sum(_worth(term) for term in dealt)
    if event.dice or len(dealt) > 1:
        message = msg("fog.hit_sum", name=name, damage=damage, terms=dealt)
    else:
        message = msg("fog.hit", name=name, damage=damage)
    return replace(_of_a_stranger(event, message), amount=damage)


def _worth(term: Message) -> int:
    """What one term of a damage sum adds to it."""
    total = sum(map(_number, term.values.values()))
    return -total if term.key == "roll.weapon_minus" else total


def _number(value: Value) -> int:
    if isinstance(value, tuple):
        return sum(map(_number, value))
    return value if isinstance(value, int) else 0
