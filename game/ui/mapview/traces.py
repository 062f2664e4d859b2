"""What the tools draw over the map to show where they are."""

from collections.abc import Iterable

from pygame.draw import line as draw_line

from game.draw import shapes
from game.draw.palette import ACCENT, DANGER, GOOD, INK, WHITE, Colour, faded
from game.editing.selection import Selection
from game.editing.snapping import Snap, lines_around
from game.editing.walls import room_outline
from game.grid.hexes import Point
from game.model.scenario import Scenario
from game.model.token import Token
from game.space.geometry import Segment, Spot, centres_on, lattice_step
from game.ui.mapview.marks import Marks
from game.words import tr

_MOST_SMOOTH = 150  # segments; past that, plain lines keep the frame quick
_SMALLEST_DOTTED = 14  # pixels between centres


def trace_segments(marks: Marks, segments: Iterable[Segment], colour: Colour) -> None:
    camera, area = marks.camera, marks.surface.get_rect()
    lines = [line for a, b in segments if (line := area.clipline(camera.pixel(a), camera.pixel(b)))]
    for a, b in lines:
        if len(lines) > _MOST_SMOOTH:
            draw_line(marks.surface, colour, a, b, round(marks.stroke * 1.5))
        else:
            shapes.line(marks.surface, faded(colour, 90), a, b, max(7 * marks.scale, camera.spacing * 0.3))
            shapes.line(marks.surface, colour, a, b, marks.stroke)


def trace_selection(marks: Marks, scenario: Scenario, selection: Selection, colour: Colour) -> None:
    marks.fill(selection.hexes, colour, 45)
    trace_segments(marks, selection.segments, colour)
    for thing in selection.things_in(scenario):
        marks.ring(thing.at, colour, 1.4 if isinstance(thing, Token) and thing.large else 0.55)


def trace_box(marks: Marks, corner: Point, opposite: Point) -> None:
    outline = [marks.camera.pixel(point) for point in room_outline(corner, opposite)]
    shapes.polyline(marks.surface, WHITE, outline, 1.5 * marks.scale, 5 * marks.scale)


def trace_handle(marks: Marks, point: Point, colour: Colour = WHITE) -> None:
    at = marks.camera.pixel(point)
    shapes.disc(marks.surface, INK, at, 6 * marks.scale)
    shapes.disc(marks.surface, colour, at, 4 * marks.scale)


def trace_snap(marks: Marks, snap: Snap) -> None:
    """Mark where the mouse snaps: in green, and ringed, where it joins a wall."""
    joins = snap.to in ("end", "wall")
    if joins:
        radius = (11 if snap.to == "end" else 8) * marks.scale
        shapes.ring(marks.surface, GOOD, marks.camera.pixel(snap.point), radius, 2 * marks.scale)
    trace_handle(marks, snap.point, GOOD if joins else ACCENT)


def trace_lattice(marks: Marks, spot: Spot) -> None:
    """The snapping grid, fading away from the mouse."""
    camera = marks.camera
    if camera.spacing < _SMALLEST_DOTTED:
        return
    (x_step, y_step), (x_scale, y_scale) = lattice_step(camera.grid), camera.grid.stretch
    for x in lines_around(spot[0], x_step, 6):
        for y in lines_around(spot[1], y_step, 6):
            strength = 1 - (((x - spot[0]) * x_scale) ** 2 + ((y - spot[1]) * y_scale) ** 2) / 8
            if strength > 0.1:
                colour = faded(WHITE, round(strength * 6) * 30)
                shapes.disc(marks.surface, colour, camera.pixel((x, y)), 1.6 * marks.scale)


def trace_lost_hexes(marks: Marks, segments: Iterable[Segment]) -> None:
    lost = [cell for segment in segments for cell in centres_on(marks.camera.grid, segment)]
    if lost:
        marks.fill(lost, DANGER, 110)
        marks.tag_above(lost[len(lost) // 2], tr("editor.on_centres", n=len(set(lost))), DANGER)


def tag_beside(marks: Marks, spot: Spot, text: str, colour: Colour = WHITE) -> None:
    x, y = marks.camera.pixel(spot)
    marks.tag((x, y), text, colour, "below", clear=22 * marks.scale)
