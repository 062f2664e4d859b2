"""A deck as Universal VTT. One of its squares is the distance between two hexes' centres."""

import base64
import json
import math
from collections.abc import Iterator

from msgspec.structs import replace

from game.draw.camera import Camera
from game.files.exporters.floor import Floor, Segment
from game.files.exporters.picture import camera_over, picture_of
from game.grid.hexes import Hex, Point
from game.model.board import Light
from game.model.message import Message, Name, msg
from game.rules.light import board_light

_AMBIENT = {Light.BRIGHT: "ffffffff", Light.DIM: "ff808080", Light.DARK: "ff1a1a1a"}
_LAMP_COLOUR = "ffffebbf"


def uvtt_of(floor: Floor, pictured: Floor, hex_pixels: int) -> bytes:
    """The players will see the picture, so it is of `pictured`, which has no secrets even if the walls do."""
    camera, board = camera_over(floor, hex_pixels), floor.board
    walls: list[Segment] = []
    portals = []
    for wall, ends in floor.segments():
        kind = floor.rules.wall_kind(wall.kind)
        if kind.blocks_sight and not kind.opens:
            walls.append(ends)
        elif kind.opens or kind.blocks_walking:
            closed = kind.opens and wall.id not in board.open_doors
            portals.append(
                _portal(camera, ends, closed) | {"window": not kind.opens, "continued": ends[0] != wall.points[0]}
            )
    lights = [
        {"position": _spot(camera, floor.grid.centre(lamp.at)), "range": max(lamp.bright, lamp.dim, 0.5)}
        | {"intensity": 1, "color": _LAMP_COLOUR, "shadows": True, "bright": lamp.bright}
        for lamp in board.lamps
        if lamp.on and lamp.at in floor
    ]
    first, stop = floor.grid.band(floor.deck)
    content = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": camera.size[0] // round(camera.spacing), "y": camera.size[1] // round(camera.spacing)},
            "pixels_per_grid": round(camera.spacing),
        },
        # Ours, as are `window`, `continued` and `bright`: they bring the deck back on the same hexes.
        "hex_grid": {
            "orientation": floor.grid.orientation,
            "first_centre": _spot(camera, floor.grid.centre(Hex(0, first))),
            "columns": floor.grid.columns,
            "rows": stop - first,
            "terrain": {
                kind: [Hex(column, row - first).name for column, row in sorted(hexes)]
                for kind, hexes in floor.terrain.items()
            },
        },
        "line_of_sight": [[_spot(camera, end) for end in ends] for ends in walls],
        "objects_line_of_sight": [],
        "portals": portals,
        "environment": {"baked_lighting": False, "ambient_light": _AMBIENT[board.light_on(floor.deck)]},
        "lights": lights,
        "image": base64.b64encode(picture_of(pictured, camera, light=_shadows(floor))).decode(),
    }
    return json.dumps(content).encode()


def only_painted(floor: Floor) -> Iterator[Message | Name]:
    """What the format has no word for."""
    kinds = (floor.rules.wall_kind(wall.kind) for wall, _ in floor.segments())
    low = [kind.name for kind in kinds if not (kind.opens or kind.blocks_sight or kind.blocks_walking)]
    terrain = [kind for kind in floor.terrain if not floor.rules.terrain_kind(kind).edges]
    hazards = [hazard.kind for hazard in floor.board.hazards if any(cell in floor for cell in hazard.hexes)]
    lifts = [lift.kind for lift in floor.board.lifts if any(cell in floor for cell in lift.hexes)]
    yield from map(Name, dict.fromkeys((*low, *terrain, *hazards, *lifts)))
    if any(cell in floor for zone in floor.board.zones for cell in zone.hexes):
        yield msg("export.zones")


def _shadows(floor: Floor) -> bytes:
    """The other tabletop lights the picture itself, so only zones darker than their deck are painted dark."""
    ambient = floor.board.light_on(floor.deck)
    levels = board_light(replace(floor.board, lamps=(), hazards=()), floor.rules)
    return bytes(level if level < ambient else Light.BRIGHT for level in levels)


def _spot(camera: Camera, point: Point | tuple[float, float]) -> dict[str, float]:
    x, y = camera.pixel(point)
    return {"x": round(x / camera.spacing, 5), "y": round(y / camera.spacing, 5)}


def _portal(camera: Camera, ends: Segment, closed: bool) -> dict[str, object]:
    (x, y), (far_x, far_y) = ends
    a, b = (_spot(camera, end) for end in ends)
    return {
        "position": _spot(camera, ((x + far_x) / 2, (y + far_y) / 2)),
        "bounds": [a, b],
        "rotation": round(math.atan2(b["y"] - a["y"], b["x"] - a["x"]), 6),
        "closed": closed,
        "freestanding": False,
    }
