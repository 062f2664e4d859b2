"""Fighting one battle, and keeping what the statistics need of it."""

from collections import Counter
from typing import Literal, get_args

from msgspec import Struct

from game.lab.battles.trial import Arena, Bout
from game.model.event import Event
from game.model.fight import Fight

Incident = Literal["ally_hits", "jams", "explosions", "blasts", "knockdowns", "knockbacks", "collisions"]
INCIDENTS: tuple[Incident, ...] = get_args(Incident)
TraceKind = Literal["walked", "fired", "fell"]
TRACE_KINDS: tuple[TraceKind, ...] = get_args(TraceKind)

Trail = dict[TraceKind, list[int]]  # hexes by `Grid.index`, each once

_MISHAPS: dict[str | None, Incident] = {"ally_hit": "ally_hits", "jam": "jams", "explode": "explosions"}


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

    def count(self, incident: Incident) -> int:
        return self.incidents[INCIDENTS.index(incident)]


def fight_battle(arena: Arena, bout: Bout) -> tuple[Battle, Trail]:
    start = fight = arena.opening(bout)
    events: list[Event] = []
    shots, first_attack = [], None
    for _, result in arena.play(bout):
        events += result.events
        for event in result.events:
            if event.kind == "attack" and event.token is not None:
                first_attack = first_attack or fight.round
                if (weapon := fight.token(event.token).weapon) and not weapon.melee:
                    shots.append(event.hexes[0])
        fight = result.fight
    assert fight.result is not None
    falls = [event for event in events if event.kind == "out"]
    counts = Counter(map(_incident, events, events[:1] + events))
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
    )
    walked = [cell for event in events if event.kind == "move" for cell in event.hexes]
    places = walked, shots, [event.hexes[0] for event in falls]
    index = fight.board.grid.index
    return battle, {kind: list(map(index, set(cells))) for kind, cells in zip(TRACE_KINDS, places, strict=True)}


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
