"""What the map shows of the next action: where a token can go, and what a click would do."""

from functools import lru_cache

from game.draw.palette import ACCENT, DANGER, GOLD, GOOD, MUTED, TEXT, WARNING, Colour, faded
from game.draw.placing import HINT
from game.draw.shapes import Border, border_of
from game.draw.tokens import name_of
from game.engine.attack import Preview
from game.engine.commands import Move, UseDoor
from game.grid.hexes import Hex
from game.knowledge.view import View
from game.model.ruleset import Cover
from game.model.token import Token
from game.rules.attack import AttackPlan
from game.rules.cover import Trace
from game.rules.decks import deck_name
from game.rules.hands import dragged_along, dragging_points, shoves
from game.rules.hazards import met_on_the_way
from game.rules.knockback import Knock
from game.rules.movement import points_left
from game.session.intent import Intent, Options
from game.space.layout import layout_of
from game.ui.fight.phrases import obstacle_name, percent, perils_of_a_drag, perils_of_a_walk
from game.ui.mapview.marks import Marks
from game.ui.mapview.traces import trace_segments
from game.words import named, say, tr

WALK, RUN = ACCENT, GOLD
COVER_COLOURS = {Cover.NONE: GOOD, Cover.PARTIAL: GOLD, Cover.HINDERING: WARNING, Cover.BLOCKED: DANGER}


class ReachPainter:
    """Keep one for each window: it holds the outlines, which each frame needs again."""

    def __init__(self) -> None:
        self._border = lru_cache(maxsize=2)(_reach_border)  # a walk's and a run's

    def paint(self, marks: Marks, options: Options) -> None:
        """Tint the hexes that the actor can walk or run to. Outside a fight all are in reach, so none is tinted."""
        actor, mode = options.actor, options.stance.mode
        if actor is None or mode == "attack" or options.fight.phase != "fighting":
            return
        walk = {} if mode == "run" else options.reach(actor, False).costs
        run = {} if mode == "move" else options.reach(actor, True).costs
        if farther := run.keys() - walk.keys():
            marks.fill(farther, RUN, 56 if mode == "run" else 30)
            marks.border(self._border(options, actor, True), faded(RUN, 200), 0.5)
        if walk:
            marks.fill(walk, WALK, 52)
            marks.border(self._border(options, actor, False), WALK)


def _reach_border(options: Options, actor: Token, run: bool) -> Border:
    """The outline of the actor's reach. It leaves out edges along a wall, which would show on its far side."""
    layout, inside = layout_of(options.fight.board, options.fight.rules), {actor.at, *options.reach(actor, run).spent}
    return [
        [cell for cell in hexes if layout.step_cost(cell, layout.grid.step(cell, direction)) is not None]
        for direction, hexes in enumerate(border_of(layout.grid, inside, inside))
    ]


def paint_targets(marks: Marks, options: Options) -> None:
    """The chance to hit each enemy who can be attacked from here."""
    actor = options.actor
    if actor is None or (options.fight.phase != "fighting" and options.stance.mode != "attack"):
        return
    for token in options.fight.tokens:
        if token.side != actor.side and token.on_board and marks.camera.shows(token.at, -2 * marks.camera.spacing):
            intent = options.at(token.at)
            if intent and intent.preview and not intent.refusal:
                marks.ring(token.at, faded(DANGER, 190), 1.45 if token.large else 0.52)
                marks.labels.note(token.id, percent(intent.preview.odds["hit"]), first=True)


def paint_intent(marks: Marks, options: Options, intent: Intent) -> None:
    command = intent.command
    if intent.path and (intent.preview or intent.caption):
        marks.fill({intent.path[-1]}, WALK, 90)
        marks.path(intent.path, WALK)
    if intent.preview:
        _attack(marks, options.view, intent.preview, intent.cost)
    elif intent.caption and intent.at:
        text = say(intent.refusal.reason if intent.refusal else intent.caption)
        marks.ring(intent.at, MUTED if intent.refusal else GOOD)
        marks.tag_above(intent.at, tr("hands.after_walk", cost=intent.cost, what=text) if intent.path else text)
    elif isinstance(command, Move):
        _move(marks, options, command, intent)
    elif isinstance(command, UseDoor):
        _door(marks, options, command, intent)
    elif token := options.fight.find(intent.select):
        marks.ring(token.at, TEXT, 1.45 if token.large else 0.52)
        if options.actor and token.side != options.actor.side:
            text = tr("play.pick_or_attack", name=name_of(options.view, options.actor))
            marks.tag_above(token.at, text, large=token.large)
    if intent.path and options.fight.board.hazards:
        _warn_of_perils(marks, options, intent.path, command.dragging if isinstance(command, Move) else None)


def _warn_of_perils(marks: Marks, options: Options, path: tuple[Hex, ...], dragging: int | None) -> None:
    fight, walker = options.fight, options.body or options.actor
    if walker is None:
        return
    warnings, steps = list(perils_of_a_walk(fight, walker, path)), [(walker, cell) for cell in path[1:]]
    if (body := fight.find(dragging)) and not body.out:
        trail = dragged_along(fight, walker, body, path)
        warnings += perils_of_a_drag(fight, body, trail)
        steps += [(body, cell) for cell in trail[1:]]
    if warnings:
        first = next((cell for token, cell in steps if met_on_the_way(fight, token, (cell,))), path[-1])
        marks.ring(first, DANGER)
        marks.tag_below(first, "\n".join(warnings), WARNING)


def _move(marks: Marks, options: Options, move: Move, intent: Intent) -> None:
    if not intent.path or options.actor is None:
        marks.outline({move.to}, MUTED, 0.5)
        return
    colour = RUN if move.run else WALK
    marks.fill((options.body or options.actor).hexes(marks.camera.grid, move.to), colour, 90)
    marks.path(intent.path, colour)
    left = points_left(options.fight, options.actor, move.run)
    if body := options.fight.find(move.dragging):
        marks.ring(dragged_along(options.fight, options.actor, body, intent.path)[-1], colour, 0.4)
        left = left and dragging_points(left, options.fight.rules)
    if left is None:
        text = tr("play.cost_free", hex=move.to.name, cost=intent.cost)
    elif move.run:
        text = tr("play.cost_run", cost=intent.cost, left=left)
    else:
        text = tr("play.cost_walk", cost=intent.cost, left=left)
    if intent.then:
        text = tr("play.then_door", walk=text)
    if not marks.camera.on_deck(move.to):
        landing = next(filter(marks.camera.on_deck, reversed(intent.path)), move.to)
        marks.ring(landing, colour)
        marks.tag_above(landing, tr("decks.towards", deck=named(deck_name(options.fight.board, move.to)), walk=text))
        return
    going_up = marks.camera.centre(intent.path[-2])[1] >= marks.camera.centre(move.to)[1]
    (marks.tag_above if going_up else marks.tag_below)(move.to, text, colour)


def _door(marks: Marks, options: Options, command: UseDoor, intent: Intent) -> None:
    board = options.fight.board
    door = board.wall(command.wall)
    if door is None:
        return
    colour = MUTED if intent.refusal else GOOD
    ends = [marks.camera.pixel(point) for point in door.points]
    for end in (ends[0], ends[-1]):
        marks.dot(end, colour)
    verb = tr("play.close_door") if door.id in board.open_doors else tr("play.open_door")
    middle = (ends[0][0] + ends[-1][0]) / 2, (ends[0][1] + ends[-1][1]) / 2
    marks.labels.spare_line(ends, marks.stroke * 3)
    text = say(intent.refusal.reason) if intent.refusal else verb
    marks.tag(middle, text, TEXT, "above", clear=abs(middle[1] - ends[0][1]) + 10 * marks.scale)


def paint_line(marks: Marks, view: View, origin: Hex, end: Hex, trace: Trace) -> None:
    """A line of fire, and the very thing that blocks it or gives cover."""
    a, b = marks.camera.centre(origin), marks.camera.centre(end)
    colour, obstacle = COVER_COLOURS[trace.cover], trace.obstacle
    if obstacle is None:
        marks.line(a, b, colour)
        return
    spot = marks.camera.pixel(obstacle.point)
    if obstacle.at is not None:
        marks.fill({obstacle.at}, colour, 70)
        marks.outline({obstacle.at}, colour)
    if trace.cover == Cover.BLOCKED:
        marks.line(spot, b, MUTED, dashed=True)
        marks.line(a, spot, colour)
        marks.cross(spot, colour)
    else:
        marks.line(a, b, colour)
        marks.dot(spot, colour)
    text = tr("play.obstacle", what=obstacle_name(view, obstacle), cover=named(trace.cover.word))
    marks.tag(spot, text, colour, "below", clear=marks.camera.spacing * 0.3, rank=HINT)


def line_that_counts(plan: AttackPlan) -> Trace:
    """The line of fire to draw. Cover that changes nothing, as against an explosive, is left out."""
    return Trace(Cover.NONE) if plan.weapon.explosive and plan.trace.cover != Cover.BLOCKED else plan.trace


def _attack(marks: Marks, view: View, preview: Preview, walk: int) -> None:
    plan = preview.plan
    if preview.reached:
        marks.fill(preview.reached, TEXT if plan.weapon.harmless else DANGER, 70)
        marks.outline(preview.reached, TEXT if plan.weapon.harmless else DANGER)
    trace = line_that_counts(plan)
    if preview.refusal and trace.cover != Cover.BLOCKED:
        marks.line(marks.camera.centre(plan.origin), marks.camera.centre(plan.aimed_at), MUTED, dashed=True)
    else:
        paint_line(marks, view, plan.origin, plan.aimed_at, trace)
    _single_out(marks, preview, MUTED if preview.refusal else DANGER)
    if preview.refusal:
        if plan.trace.cover != Cover.BLOCKED:
            marks.tag_above(plan.aimed_at, say(preview.refusal.reason), TEXT)
        return
    text = f"{say(plan.roll.sum)}\n{tr('play.chance_to_hit', chance=percent(preview.odds['hit']))}"
    if walk:
        text = tr("play.then_strike", cost=walk, attack=text)
    for knock in preview.knocks:
        if _throw_is_known(view, plan, knock):
            _throw(marks, view, knock)
    large = plan.target if plan.target and plan.target.large else None
    colour = WARNING if plan.roll.total <= 0 else TEXT
    marks.tag_above(large.at if large else plan.aimed_at, text, colour, 13, bool(large))
    if plan.ally and preview.odds["ally_hit"]:
        marks.ring(plan.ally.at, WARNING)
        marks.tag_below(plan.ally.at, tr("play.at_risk", name=name_of(view, plan.ally)), WARNING, HINT)


def _single_out(marks: Marks, preview: Preview, colour: Colour) -> None:
    """A ring on what is aimed at, and a stroke along each stretch of wall that would be struck."""
    plan, camera = preview.plan, marks.camera
    props = [plan.prop] if plan.prop else [dent.prop for dent in preview.dents]
    trace_segments(marks, [prop.panel.ends for prop in props if prop.panel], colour)
    if plan.prop and not plan.prop.fills(camera.grid):
        marks.line(camera.centre(plan.aimed_at), camera.pixel(plan.prop.thing.point), colour, dashed=True)
        marks.dot(camera.pixel(plan.prop.thing.point), colour)
    else:
        marks.ring(plan.aimed_at, colour)


def _throw_is_known(view: View, plan: AttackPlan, knock: Knock) -> bool:
    """Whether a blow throws depends on its victim's FV. A shove always does."""
    return shoves(plan.weapon) or view.shows_health(view.fight.token(knock.token))


def _throw(marks: Marks, view: View, knock: Knock) -> None:
    victim = view.fight.token(knock.token)
    if knock.throw is None:
        return
    path = (victim.at, *knock.throw.path)
    if len(path) > 1:
        marks.outline({path[-1]}, DANGER)
        marks.path(path, DANGER)
        points = [marks.camera.centre(cell) for cell in path]
        marks.labels.keep_off_line(points, marks.stroke * 3, passing=True)
        marks.labels.keep_off([marks.labels.disc(points[-1], marks.camera.spacing / 2)], passing=True)
    if collision := knock.throw.collision:
        (ax, ay), (bx, by) = marks.camera.centre(path[-1]), marks.camera.centre(collision.at)
        spot = ax + (bx - ax) * 0.6, ay + (by - ay) * 0.6
        marks.cross(spot, DANGER)
        text = tr("play.strikes_tag", what=collision.what, damage=-collision.damage)
        marks.tag(spot, text, DANGER, "above" if by < ay else "below", clear=marks.stroke * 5, rank=HINT)
