"""Words for the things that several parts of the screen show."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from game.draw.countdowns import hazard_text
from game.draw.crews import crew_state
from game.draw.objective import exit_tally
from game.draw.tokens import name_of
from game.engine.rounds import objective_side
from game.grid.hexes import Hex
from game.knowledge.view import View
from game.model.board import Light
from game.model.fight import Fight
from game.model.fog import UNEXPLORED
from game.model.message import Name
from game.model.token import Condition, Token
from game.rules.cover import Obstacle
from game.rules.hazards import hazards_at, met_by_staying, met_on_the_way
from game.space.layout import layout_of
from game.ui.orders.phrases import orders_summary
from game.words import capitalised, named, signed, tr


def percent(chance: Fraction) -> str:
    return tr("number.percent", n=round(100 * chance))


def obstacle_name(view: View, obstacle: Obstacle) -> str:
    if token := view.fight.find(obstacle.token):
        return name_of(view, token)
    return tr("play.corner") if obstacle.what == "corner" else named(obstacle.kind)


def perils_of_a_walk(fight: Fight, walker: Token, path: Sequence[Hex]) -> Iterator[str]:
    crossed = met_on_the_way(fight, walker, path[1:])
    for kind in crossed:
        yield capitalised(tr("hazards.on_the_way", kind=named(kind.name), cost=kind.damage))
    for kind in met_by_staying(fight, walker, path[-1]):
        if kind not in crossed:
            yield capitalised(tr("hazards.if_it_stays", kind=named(kind.name), cost=kind.damage))


def perils_of_a_drag(fight: Fight, body: Token, trail: Sequence[Hex]) -> Iterator[str]:
    for kind in met_on_the_way(fight, body, trail[1:]):
        yield tr("hazards.dragged_into", name=body.mention, kind=named(kind.name), cost=kind.damage)


def states_of(view: View, token: Token) -> Iterator[str]:
    if token.out:
        yield tr("play.state_out")
        return
    if token.seat or token.seats:
        yield crew_state(view.fight, token)
    if token.prone:
        yield tr("play.state_prone")
    if token.weapon and token.weapon.jammed_rounds:
        rounds = token.weapon.jammed_rounds
        yield tr("play.state_jammed", rounds=rounds) if view.shows_health(token) else tr("play.state_jammed_unknown")
    if token.watching:
        yield tr("watching.state")
    if token.hidden:
        yield tr("play.state_hidden")
    if "arm" in token.marks:
        yield tr("play.state_arm")
    if "leg" in token.marks:
        yield tr("play.state_leg")
    yield from map(condition_text, token.conditions)


def condition_text(condition: Condition) -> str:
    text = f"{condition.name} {signed(condition.modifier)}" if condition.modifier else condition.name
    text = tr("hazards.costly_condition", what=text, cost=condition.damage) if condition.damage else text
    return text if condition.rounds is None else tr("play.for_turns", what=text, turns=condition.rounds)


def facts_of(view: View, cell: Hex) -> Iterator[str]:
    fight = view.fight
    terrain = layout_of(fight.board, fight.rules).terrain_at(cell)
    yield cell.name
    if terrain and terrain.name == UNEXPLORED:
        yield tr("play.unexplored")
        return
    yield named(Light(view.light[fight.board.grid.index(cell)]).word)
    if terrain:
        yield named(terrain.name)
    yield from map(hazard_text, hazards_at(fight.board.hazards, cell))
    yield from (named(dropped.item.name) for dropped in fight.ground if dropped.at == cell)


def orders_of(fight: Fight, token: Token) -> str:
    """Its group, its orders and its alert, for the game master."""
    if token.id in fight.standing_by:
        state = tr("orders.stands_by")
    elif token.side == fight.players and not (token.group or token.orders):
        state = ""  # the players' own tokens are in every fight, alerted or not
    elif token.id in fight.alerted:
        state = tr("orders.alerted")
    else:
        state = tr("orders.unaware") if token.group or token.orders else ""
    return " · ".join(filter(None, (orders_summary(token), "" if token.out else state)))


def objective_of(fight: Fight) -> str:
    """With the round limit on a line of its own."""
    return "\n".join(filter(None, (_goal_of(fight), _limit_of(fight))))


def _limit_of(fight: Fight) -> str:
    if fight.round_limit is None:
        return ""
    if fight.round_limit_winner:
        return tr("orders.time_winner", rounds=fight.round_limit, side=Name(fight.round_limit_winner))
    return tr("orders.time_limit", rounds=fight.round_limit)


def _goal_of(fight: Fight) -> str:
    objective = fight.objective
    if tally := exit_tally(fight):
        return tr("orders.objective_exit", side=Name(objective_side(fight)), tally=tally)
    if objective.kind == "reach":
        return tr("play.objective_reach", side=Name(objective_side(fight)))
    if objective.kind == "hold":
        return tr(
            "play.objective_hold", side=Name(objective_side(fight)), held=fight.held_rounds, rounds=objective.rounds
        )
    return ""
