"""A game that holds every command, kind of event and field. What a played game lacks is made up from the types."""

from itertools import chain
from typing import get_args

from msgspec import Struct
from msgspec import inspect as types
from msgspec.structs import replace

from game.engine.commands import Command
from game.files.saves.writer import Change, SaveWriter
from game.grid.hexes import Hex
from game.model.board import Deck, Hazard, Lift
from game.model.campaign import Campaign, Entry, Site, Stock
from game.model.event import Event, EventKind
from game.model.message import Message, msg
from game.model.props import Props
from game.model.ruleset import Cover, DifficultyScale, HazardKind
from game.model.token import Token
from game.session.history import Seating, Step
from tests.files.stored import default_of, structs_in, structs_of, unused_fields

_STAYED = Token(98, "Restée", "crew", Hex(1, 2), 3, 3, 3, 5, 5)
_ENTRY = Entry(739_000, (msg("campaign.rests"),), (msg("campaign.rests"),))
_SITES = Site("Cale", "crew", 0, (_STAYED,)), Site("Pont", "crew")

# By "Class.field": a value for each field whose made-up one a save would refuse.
EXAMPLES = {
    "Step.campaign": Campaign("Été", _SITES, 1, 1, (Stock("crédits", 40),), "12 XP", (_ENTRY,)),
    "Board.lifts": (Lift(1, (Hex(1, 2), Hex(4, 2)), "ladder", True),),
    "Seen.lifts": (Lift(1, (Hex(1, 2), Hex(4, 2))),),
    "Board.hazards": (Hazard("smoke", frozenset({Hex(1, 2)}), 2),),
    "Ruleset.hazards": (HazardKind("smoke", Cover.PARTIAL, 1, True, True, True, 2, "fire"),),
    "Fight.escaped": (Token(99, "Partie", "crew", Hex(1, 2), 3, 3, 3, 5, 5),),
    "Ruleset.difficulty": DifficultyScale(95, 85, 70, 45, 35, 65),
    "TerrainKind.leaves": "",
    "WallKind.leaves": "railing",
}

_SIMPLE = {
    types.BoolType: (True, False),
    types.IntType: (1, 2),
    types.FloatType: (1.5, 2.5),
    types.StrType: ("é",),
    types.BytesType: (b"\1",),
}


def unused(steps):
    """The commands, fields and kinds of event that these steps lack."""
    kinds = set(get_args(EventKind)) - {event.kind for step in steps for event in step.events}
    return unused_fields([Step], steps) | {f"Event.kind={kind}" for kind in kinds}


class _Filler:
    def __init__(self, steps):
        self._kinds = structs_in(Step, Seating, Props)
        self.lacking = unused(steps)
        self._played = {type(struct): struct for struct in structs_of(steps)}
        self._played[Message] = msg("roll.text", text="fumée")
        self._picture = steps[0].fight.board.backdrop.picture

    def filled(self, value):
        """With something in each field that was never used, however deep."""
        if isinstance(value, Struct):
            name, changes = type(value).__name__, {}
            for field in self._kinds[name].fields:
                lacking = f"{name}.{field.name}" in self.lacking
                changes[field.name] = self._field(name, field) if lacking else self.filled(getattr(value, field.name))
            if name == "Fight":
                changes["standing_by"] -= {entry.token for entry in value.order}
            return replace(value, **changes)
        if type(value) is dict:
            return {key: self.filled(item) for key, item in value.items()}
        return type(value)(map(self.filled, value)) if type(value) in (tuple, frozenset) else value

    def struct(self, cls):
        if cls in self._played:
            return self.filled(self._played[cls])
        return cls(**{field.name: self._field(cls.__name__, field) for field in self._kinds[cls.__name__].fields})

    def _field(self, owner, field):
        name = f"{owner}.{field.name}"
        return EXAMPLES[name] if name in EXAMPLES else self._made_up(field.type, default_of(field))

    def _made_up(self, kind, default=None):
        match kind:
            case types.StructType():
                return self.struct(kind.cls)
            case types.UnionType():
                return self._made_up(next(one for one in kind.types if not isinstance(one, types.NoneType)), default)
            case types.NamedTupleType(cls=cls) if cls is Hex:
                return Hex(1, 2)
            case types.TupleType():
                return tuple(map(self._made_up, kind.item_types))
            case types.VarTupleType():
                return (self._made_up(kind.item_type),)
            case types.FrozenSetType():
                return frozenset({self._made_up(kind.item_type)})
            case types.DictType():
                return {self._made_up(kind.key_type): self._made_up(kind.value_type)}
            case types.CustomType():
                return self._picture
            case types.LiteralType():
                choices = kind.values
            case types.EnumType():
                choices = kind.cls
            case _:
                choices = _SIMPLE[type(kind)]
        return next(choice for choice in choices if choice != default)


def _with_a_deck(step):
    """A map's grid never changes, so every step gets it."""
    board = step.fight.board
    board = replace(board, grid=replace(board.grid, decks=((0, board.grid.rows),)), decks=(Deck("Pont"),))
    return replace(step, fight=replace(step.fight, board=board))


def completed(steps):
    """These steps, then as many as it takes to use all that they lack."""
    steps = list(map(_with_a_deck, steps))
    filler = _Filler(steps)
    last, event = steps[-1].fight, filler.struct(Event)
    lacking = unused(steps)
    events = tuple(replace(event, kind=kind) for kind in get_args(EventKind) if f"Event.kind={kind}" in lacking)
    made_up = [Step(last, filler.struct(command), (event, *events), (event,)) for command in get_args(Command)]
    for step in chain(made_up, map(filler.filled, steps[1:])):
        if not lacking:
            break
        if lacking - (still := unused([step])):
            steps.append(step)
            # What suited one step, such as a token standing by, may not suit the next.
            filler.lacking = lacking = lacking & still
    return steps


def write_every_field(path, steps):
    """With a line set aside, an action undone, and every field of the seating and the props."""
    seating = _Filler(steps).struct(Seating)
    props = _Filler(steps).struct(Props)
    changes = [
        Change(0, tuple(steps[:3]), 2, Seating()),
        Change(1, tuple(steps[1:]), len(steps) - 2, seating, False, props, {1: props}),
    ]
    SaveWriter(path).write_anew(changes)
    return seating
