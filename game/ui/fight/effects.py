"""The animations over the map: shots, blasts, and each FV lost or regained."""

from math import sin

from game.draw import shapes
from game.draw.camera import Pixel
from game.draw.palette import DANGER, GOLD, GOOD, INK, TEXT, WARNING, WHITE, Colour, faded
from game.draw.placing import ANSWER, Tag
from game.draw.text import render_text
from game.grid.hexes import Hex
from game.knowledge.view import View
from game.session.timeline import Beat, Timeline
from game.ui.mapview.marks import Marks
from game.words import signed, tr

TRACER_SHARE = 0.35  # of a roll's time: the dice tumble first, then the shot flies


def paint_effects(marks: Marks, timeline: Timeline, view: View) -> None:
    elapsed = timeline.elapsed
    for beat in timeline.showing:
        event = beat.event
        if event.kind == "roll":
            _shot(marks, timeline, beat)
        elif event.kind == "drift" and len(event.hexes) > 1:
            marks.path(event.hexes, WARNING)
        elif event.kind == "blast" and event.hexes:
            _blast(marks, event.hexes, beat.age(elapsed))
        elif event.kind == "wreck" and event.hexes:
            _sparks(marks, event.hexes, beat.age(elapsed))
        elif event.kind == "reveal" and (token := view.fight.find(event.token)):
            marks.ring(token.at, faded(WARNING, 255 * (1 - beat.age(elapsed))), 0.5 + beat.age(elapsed))
        elif event.kind in ("damage", "heal", "thrown", "collision") and event.hexes:
            _wound(marks, beat, beat.age(elapsed))


def _shot(marks: Marks, timeline: Timeline, roll: Beat) -> None:
    attack = roll.cause
    if attack is None or attack.kind != "attack" or len(attack.hexes) < 2:
        return
    start, end = (marks.camera.centre(cell) for cell in attack.hexes[:2])
    outcome, spacing = roll.event.outcome, marks.camera.spacing
    flight = (timeline.elapsed - roll.end) / ((roll.end - roll.start) * TRACER_SHARE) + 1
    if flight < 0:
        shapes.line(marks.surface, faded(DANGER, 150), start, end, marks.stroke * 0.5, marks.stroke * 2)
    elif outcome in ("jam", "explode"):
        if flight < 3:
            shapes.glow(marks.surface, WARNING, start, spacing * (2 if outcome == "explode" else 0.9))
    elif flight < 2:
        if outcome == "ally_hit" and (ally := timeline.before and timeline.before.find(roll.event.other)):
            end = marks.camera.centre(ally.at)
        elif outcome == "miss":
            end = _wide_of(start, end, spacing)
        _tracer(marks, start, end, flight, outcome != "miss")


def _wide_of(start: Pixel, end: Pixel, spacing: float) -> Pixel:
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = max(1.0, (dx * dx + dy * dy) ** 0.5) / spacing
    return end[0] + (0.4 * dx - 0.5 * dy) / length, end[1] + (0.4 * dy + 0.5 * dx) / length


def _tracer(marks: Marks, start: Pixel, end: Pixel, flight: float, strikes: bool) -> None:
    """Draw a shot in flight. `flight` is 1 as it lands, and 2 once its trail is gone."""
    tail, head = (_between(start, end, min(1.0, max(0.0, share))) for share in (flight - 0.6, flight))
    if flight < 1:
        shapes.glow(marks.surface, GOLD, start, marks.camera.spacing * 0.8)
    elif strikes:
        shapes.glow(marks.surface, GOLD, end, marks.camera.spacing * (0.6 + 0.6 * sin((flight - 1) * 3)))
    if flight < 1.6:
        shapes.line(marks.surface, faded(WARNING, 110), tail, head, marks.stroke * 2.6)
        shapes.line(marks.surface, WHITE, tail, head, marks.stroke * 0.9)


def _between(a: Pixel, b: Pixel, share: float) -> Pixel:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def _blast(marks: Marks, hexes: tuple[Hex, ...], age: float) -> None:
    # In steps, so that the same few sprites serve every blast.
    strength = round((1 - age) * 8) / 8
    radius = max(marks.camera.grid.distance(hexes[0], cell) for cell in hexes) + 0.6
    marks.fill(hexes, WARNING, 190 * strength)
    shapes.glow(marks.surface, faded(WHITE, 255 * strength), marks.camera.centre(hexes[0]), marks.camera.spacing * 1.5)
    marks.ring(hexes[0], faded(GOLD, 255 * strength), radius * min(1.0, 2.2 * (1.125 - strength)))


def _sparks(marks: Marks, hexes: tuple[Hex, ...], age: float) -> None:
    xs, ys = zip(*map(marks.camera.centre, hexes), strict=True)
    colour = faded(GOLD, 255 * round((1 - age) * 8) / 8)
    shapes.glow(marks.surface, colour, (sum(xs) / len(xs), sum(ys) / len(ys)), marks.camera.spacing)


def _wound(marks: Marks, beat: Beat, age: float) -> None:
    """A number shows by the hex, and fades."""
    event, camera = beat.event, marks.camera
    cell = event.hexes[-1] if event.kind == "thrown" else event.hexes[0]
    x, y = camera.centre(cell)
    if event.kind == "collision" and len(event.hexes) > 1 and age < 0.5:
        spot = _between((x, y), camera.centre(event.hexes[1]), 0.55)
        shapes.glow(marks.surface, GOLD, spot, camera.spacing * 0.8)
        marks.cross(spot, WARNING)
    if not event.amount and event.kind != "damage":
        return
    colour: Colour = GOOD if event.kind == "heal" else DANGER if event.amount else TEXT
    text = signed(event.amount if event.kind == "heal" else -event.amount) if event.amount else tr("play.no_damage")
    size = max(20 * marks.scale, min(camera.spacing * 0.5, 34 * marks.scale))
    alpha = 255 * min(1.0, round((1 - age) * 16) / 4)
    number = render_text(text, size, faded(colour, alpha), True, INK)
    about = marks.labels.disc((x, y), camera.spacing * 0.54)
    marks.labels.add(Tag(about, (number,), text, ANSWER, "above", 4.8, colour))
