"""Fighting one battle, and keeping what the statistics need of it."""

from collections import Counter, defaultdict
from typing import Literal, get_args

from msgspec import Struct

from game.grid.hexes import Hex
from game.lab.battles.luck import luck_in
from game.lab.battles.trial import Arena, Bout
from game.model.event import Event
from game.model.fight import Fight

Incident = Literal["ally_hits", "jams", "explosions", "blasts", "knockdowns", "knockbacks", "collisions"]
INCIDENTS: tuple[Incident, ...] = get_args(Incident)
TraceKind = Literal["walked", "fired", "fell", "contact"]
TRACE_KINDS: tuple[TraceKind, ...] = get_args(TraceKind)

EVERY_SIDE = ""
Trace = tuple[TraceKind, str]  # and whose: a side, or EVERY_SIDE
Trail = dict[Trace, list[int]]  # hexes by `Grid.index`, each once
_Mark = tuple[TraceKind, int | None, tuple[Hex, ...]]  # with the token that left it

_MISHAPS: dict[str | None, Incident] = {"ally_hit": "ally_hits", "jam": "jams", "explode": "explosions"}
_ROUTINE = frozenset({"turn", "move", "note", "attack", "damage"})  # most events, and never an incident


class Battle(Struct, frozen=True):
    number: int
    shift: int  # see `Arena.start`
    winner: str | None
    reason: str
    rounds: int
    out: tuple[int, ...]  # tokens, in the order that they went out
    incidents: tuple[int, ...]  # how many of each of INCIDENTS
    first_attack: int | None  # its round
    left: dict[str, float] = {}  # by side, the share of its FV that it still has
    last_attack: int | None = None  # its round
    escaped: tuple[int, ...] = ()  # tokens that left by the exit
    unfound: bool = False  # whether some token was still hidden at the end
    luck: float = 0.0  # the attacker's, in a tournament between plans

    @property
    def won_on_time(self) -> bool:
        return self.reason == "round_limit" and self.winner is not None

    def count(self, incident: Incident) -> int:
        return self.incidents[INCIDENTS.index(incident)]


def fight_battle(arena: Arena, bout: Bout) -> tuple[Battle, Trail]:
    start = fight = arena.opening(bout)
    events: list[Event] = []
    marks: list[_Mark] = []
    first_attack = last_attack = None
    luck, rehearsing = 0.0, bout.playbook.attacker if bout.playbook and bout.number < 0 else None
    for _, result in arena.play(bout):
        events += result.events
        if rehearsing is not None:
            luck += luck_in(result, rehearsing)
        for event in result.events:
            if event.kind == "attack" and event.token is not None:
                if first_attack is None:
                    marks += ("contact", event.token, event.hexes[:1]), ("contact", event.other, event.hexes[1:])
                first_attack, last_attack = first_attack or fight.round, fight.round
                if (weapon := fight.token(event.token).weapon) and not weapon.melee:
                    marks.append(("fired", event.token, event.hexes[:1]))
        fight = result.fight
    assert fight.result is not None
    falls = [event for event in events if event.kind == "out"]
    pairs = zip(events, events[:1] + events, strict=False)
    counts = Counter([_incident(event, previous) for event, previous in pairs if event.kind not in _ROUTINE])
    battle = Battle(
        bout.number,
        bout.shift,
        fight.result.winner,
        fight.result.reason,
        fight.round,
        tuple(event.token for event in falls if event.token is not None),
        tuple(counts[incident] for incident in INCIDENTS),
        first_attack,
        {side: _force_vitale(fight, side) / _force_vitale(start, side) for side in arena.trial.sides},
        last_attack,
        tuple(token.id for token in fight.escaped),
        any(token.hidden for token in fight.on_board),
        luck,
    )
    marks += [("walked", event.token, event.hexes) for event in events if event.kind == "move"]
    marks += [("fell", event.token, event.hexes[:1]) for event in falls]
    return battle, _trail(start, marks)


def _trail(start: Fight, marks: list[_Mark]) -> Trail:
    sides = {token.id: token.side for token in (*start.tokens, *start.escaped)}
    places: defaultdict[Trace, set[Hex]] = defaultdict(set)
    for kind, token, cells in marks:
        places[kind, EVERY_SIDE].update(cells)
        if token is not None:
            places[kind, sides[token]].update(cells)
    return {trace: list(map(start.board.grid.index, cells)) for trace, cells in places.items()}


def _force_vitale(fight: Fight, side: str) -> int:
    return sum(token.force_vitale for token in (*fight.tokens, *fight.escaped) if token.side == side)


def _incident(event: Event, previous: Event) -> Incident | None:
    match event.kind:
        case "roll":
            return _MISHAPS.get(event.outcome)
        case "blast" if event.token is None:  # with a token, it is an old weapon that burst in its hands
            return "blasts"
        case "prone":
            return "knockdowns"
        case "thrown" if previous.kind != "thrown":  # there is one event a hex
            return "knockbacks"
        case "collision" if event.amount:
            return "collisions"
    return None
