"""Which heat maps a report shows. Each row has one for each map, or None where that map cannot have it."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from msgspec.structs import replace

from game.grid.hexes import Hex
from game.lab.battles.battle import TRACE_KINDS, TraceKind
from game.lab.battles.results import Results
from game.lab.heat.bands import even_ranges
from game.lab.heat.catalogue import HEAT_KINDS, TAKES_HEX, HeatKind, HeatRequest, heat_map
from game.lab.heat.traces import trace_map
from game.lab.progress import Progress, part_of
from game.model.fight import Fight
from game.model.heat import HeatMap
from game.model.message import HexfireError, Name, msg
from game.model.token import standing_sides

Row = list[HeatMap | None]

_MOST_WALKERS = 4  # sides that get maps of their own
_OWN_SCALE = ("exposure", "walking", "meeting")  # their bands follow their values
_SPOTS: dict[HeatKind, TraceKind] = {"hit-from": "fired", "hit-at": "fell"}


def trace_rows(batches: Sequence[Results | None]) -> list[Row]:
    """Each kind of trace, for each side."""
    sides = list(dict.fromkeys(side for results in batches if results for side in results.trial.sides))
    return [
        [trace_map(results, kind, side) if results and side in results.sides else None for results in batches]
        for kind in TRACE_KINDS
        for side in sides[:_MOST_WALKERS]
    ]


def heat_rows(fights: Sequence[Fight], results: Results | None, progress: Progress) -> list[Row]:
    """The report's rows of heat maps. The chances to hit are worked out where the first map's `results` were fought."""
    walkers = list(dict.fromkeys(side for fight in fights for side in standing_sides(fight.tokens)))[:_MOST_WALKERS]
    requests = [
        HeatRequest(kind, _busiest(results, kind), side=side, rough=True)
        for kind in HEAT_KINDS
        for side in (walkers if kind == "walking" else [None])
    ]
    rows, parts = [], len(requests) * len(fights)
    for done, request in enumerate(requests):
        row = [_try(fight, request, part_of(progress, done * len(fights) + n, parts)) for n, fight in enumerate(fights)]
        row = [heat and _captioned(heat, request) for heat in row]
        if any(row):
            rows.append(_on_one_scale(row) if request.kind in _OWN_SCALE else row)
    return rows


def _busiest(results: Results | None, kind: HeatKind) -> Hex | None:
    counts = results.trace(_SPOTS[kind]) if results and kind in _SPOTS else None
    if results is None or not counts:
        return None
    return results.trial.scenario.board.grid.at_index(max(sorted(counts), key=counts.__getitem__))


def _try(fight: Fight, request: HeatRequest, progress: Progress) -> HeatMap | None:
    with suppress(HexfireError):
        return heat_map(fight, request, progress)
    return _try(fight, HeatRequest(request.kind), progress) if request.at and request.kind in TAKES_HEX else None


def _captioned(heat: HeatMap, request: HeatRequest) -> HeatMap:
    """The heat map with a caption that names its token and hex, since the reader did not choose them."""
    if request.side is not None:
        return replace(heat, title=msg("report.heat_of", title=heat.title, side=Name(request.side)))
    if request.at is not None and heat.chosen == request.at:
        why = msg(f"report.most_{_SPOTS[request.kind]}", hex=request.at.name)
        return replace(heat, notes=(*heat.notes, why))
    return heat


def _on_one_scale(row: Row) -> Row:
    bands = even_ranges(np.concatenate([heat.values for heat in row if heat]))
    return [heat and replace(heat, bands=bands) for heat in row]
