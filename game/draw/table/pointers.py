"""Marks that draw the players' eyes: where a figure goes, what befell it, and the game master's pings."""

from collections.abc import Iterable

from pygame import Surface

from game.draw import shapes
from game.draw.camera import Camera
from game.draw.labels import Labels
from game.draw.palette import GOLD, INK, WARNING, WHITE, faded
from game.draw.placing import URGENT, Side, Tag
from game.draw.table.news import Toll, Trail
from game.draw.text import render_tag
from game.draw.tokens import token_radius
from game.grid.hexes import Hex
from game.model.token import Token
from game.words import signed, tr

PING_SECONDS = 3.0

_WAVE_SECONDS = 1.0
_WAVES = 2


def draw_trail(surface: Surface, camera: Camera, trail: Trail, token: Token) -> None:
    """Draw the way from where the figure still stands to the hex that it has to be put on."""
    spacing, colour = camera.spacing, GOLD if trail.thrown else WHITE
    points, width = camera.lines(trail.path)[-1], max(2.0, spacing * (0.13 if trail.thrown else 0.07))
    if len(points) > 1:
        shapes.ring(surface, faded(colour, 170), points[0], spacing * 0.42, width * 0.5)
        if trail.thrown:
            shapes.fill_hexes(surface, camera, token.hexes(camera.grid, trail.path[-1]), faded(GOLD, 200), 1.0)
            shapes.outline_hexes(surface, camera, token.hexes(camera.grid, trail.path[-1]), WHITE, width * 0.7)
        shapes.arrow(surface, faded(INK, 200), points, width * 1.5)
        shapes.arrow(surface, WHITE, points, width)


def draw_blast(surface: Surface, camera: Camera, hexes: frozenset[Hex]) -> None:
    if hexes:
        shapes.fill_hexes(surface, camera, hexes, faded(WARNING, 90), 1.0)
        shapes.outline_hexes(surface, camera, hexes, WARNING, max(2.0, camera.spacing * 0.07))


def draw_impact(surface: Surface, camera: Camera, trail: Trail) -> None:
    """Mark a collision. It goes between the two hexes, as a figure may stand on either."""
    if trail.struck is not None:
        (ax, ay), (bx, by), spacing = camera.centre(trail.path[-1]), camera.centre(trail.struck), camera.spacing
        for colour, width in ((INK, 0.22), (WHITE, 0.1)):
            shapes.cross(surface, colour, ((ax + bx) / 2, (ay + by) / 2), spacing * 0.22, max(2.0, spacing * width))


def keep_off_trail(labels: Labels, trail: Trail) -> None:
    """No label lies on the arrow, on the figure that may still stand at its start, or on the collision."""
    camera = labels.camera
    points = camera.lines(trail.path)[-1]
    labels.keep_off_line(points, camera.spacing * 0.2)
    labels.keep_off([labels.disc(points[0], camera.spacing * 0.5)])
    if trail.struck is not None:
        (ax, ay), (bx, by) = points[-1], camera.centre(trail.struck)
        labels.keep_off([labels.disc(((ax + bx) / 2, (ay + by) / 2), camera.spacing * 0.33)])


def label_harms(labels: Labels, harms: Iterable[tuple[Token, Toll]], trails: Iterable[Trail]) -> None:
    """By each victim: what it lost, whether to lay the figure down, and the hex that it was thrown to."""
    camera = labels.camera
    size = round(max(14, camera.spacing * 0.36))
    came_from = {trail.token: trail.path[0] for trail in trails if trail.thrown and len(trail.path) > 1}
    for token, harm in sorted(harms, key=lambda pair: camera.centre(pair[0].at)[::-1], reverse=True):
        state = tr("table.out") if harm.out else tr("table.down") if harm.down else ""
        thrown, loss = token.id in came_from, signed(-harm.lost) if harm.lost else "0"
        lines = f"{token.at.name} · {loss}" if thrown else loss, state
        tag = render_tag("\n".join(filter(None, lines)), size, INK, GOLD if thrown else WHITE, INK)
        x, y = camera.centre(token.at)
        side: Side = "below" if camera.centre(came_from.get(token.id, token.at))[1] < y else "above"
        about = labels.disc((x, y), token_radius(token, camera.spacing) + camera.spacing * 0.27)
        if camera.shows(token.at):
            labels.add(Tag(about, (tag,), " ".join(filter(None, lines)), URGENT, side, 4.8, WHITE))


def draw_ping(surface: Surface, camera: Camera, cell: Hex, age: float) -> None:
    """Rings that close in on the hex, wide enough to show round a figure that stands there."""
    centre, spacing = camera.centre(cell), max(camera.spacing, 24.0)
    strength = min(1.0, 3 * (PING_SECONDS - age))
    for wave in range(_WAVES):
        phase = (age / _WAVE_SECONDS + wave / _WAVES) % 1
        colour = faded(WHITE, round(strength * phase * 16) * 16)
        shapes.ring(surface, colour, centre, round(spacing * (2.2 - 1.5 * phase)), spacing * 0.12)
    shapes.fill_hexes(surface, camera, [cell], faded(GOLD, round(strength * 8) * 20), 1.0)
    shapes.outline_hexes(surface, camera, [cell], WHITE, max(2.0, spacing * 0.08))
