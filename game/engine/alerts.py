"""Alerts: a token notices an enemy, a blow or a noise, and its whole group with it.

Sight alerts when something comes into view or walks in it, not for as long as it stays there. Otherwise a sentry whom
the game master has stood down would be alerted again by the next command.
"""

from collections.abc import Callable, Collection, Iterable, Sequence

from game.engine.run import Run
from game.grid.hexes import Hex
from game.grid.hexset import bits_of
from game.knowledge.sight import changes_sight, sight_of
from game.model.fight import Fight
from game.model.message import msg
from game.model.token import Token
from game.rules.decks import with_lifts_unlocked
from game.space.layout import Layout, layout_of
from game.space.stepping import Stepper


def unaware(fight: Fight) -> list[Token]:
    """The tokens that are still to be alerted."""
    alerted = fight.alerted
    return [] if len(alerted) == len(fight.tokens) else [token for token in fight.manned if token.id not in alerted]


def with_groups(fight: Fight, ids: Collection[int]) -> frozenset[int]:
    """These tokens and all who share a group or a vehicle with one. Two sides may use one name for two groups."""
    ids = _with_crews(fight, ids)
    groups = {(token.side, token.group) for token in fight.tokens if token.group and token.id in ids}
    mates = [token.id for token in fight.tokens if (token.side, token.group) in groups] if groups else ()
    return _with_crews(fight, ids.union(mates)) if mates else ids


def _with_crews(fight: Fight, ids: Collection[int]) -> frozenset[int]:
    pairs = [(token.aboard, token.id) for token in fight.tokens if token.aboard is not None]
    if not pairs:
        return frozenset(ids)
    vehicles = {vehicle for vehicle, rider in pairs if vehicle in ids or rider in ids}
    return frozenset(ids).union(vehicles, (rider for vehicle, rider in pairs if vehicle in vehicles))


def alert(run: Run, ids: Collection[int]) -> None:
    """Nothing is told until the command ends, so that an alert never splits a walk or an attack in the log."""
    fight = run.fight
    if not ids or len(fight.alerted) == len(fight.tokens):
        return
    if new := with_groups(fight, ids) - fight.alerted:
        run.update(alerted=fight.alerted | new, standing_by=fight.standing_by - new)


def make_noise(run: Run, source: Hex) -> None:
    """A shot or a blast. Its noise goes where a walker could, with every door and lift open."""
    fight = run.fight
    grid, steps = fight.board.grid, fight.rules.alerts.noise_steps
    lifts = fight.board.lifts
    if near := [token for token in unaware(fight) if lifts or grid.distance(source, token.at) <= steps + token.large]:
        earshot = layout_of(with_lifts_unlocked(fight.board), fight.rules).space.part(Stepper).within(source, steps)
        alert(run, [token.id for token in near if token.is_in(earshot)])


def on_the_way(run: Run, walker: Token, way: Sequence[Hex]) -> Callable[[Hex], bool] | None:
    """Alerts those who see the walker pass, and the walker if it sees an enemy. It never stops the walk.

    Sight is mutual, so only the sight of those who stand still is needed, and that is known already.
    """
    fight = run.fight
    if len(fight.alerted) == len(fight.tokens) or not (walker.large or _is_overlooked(fight, walker.side, way)):
        return None
    alerted = fight.alerted
    notices = walker.id not in alerted
    # The enemies for whom a line of sight to the walker would alert somebody.
    enemies = [
        enemy
        for enemy in fight.manned
        if enemy.side != walker.side and ((notices and not enemy.hidden) or not (walker.hidden or enemy.id in alerted))
    ]
    if not enemies:
        return None
    layout = layout_of(fight.board, fight.rules)
    exposed = layout.visible_to(enemies)

    def enter(cell: Hex) -> bool:
        if (cell in exposed or walker.large) and (met := _in_sight_of(layout, enemies, walker, cell)):
            alert(run, [] if walker.hidden else [enemy.id for enemy in met])
            alert(run, [] if all(enemy.hidden for enemy in met) else [walker.id])
        return False

    return enter


def _is_overlooked(fight: Fight, side: str, way: Sequence[Hex]) -> bool:
    """By any other side."""
    walked = bits_of(fight.board.grid, way)
    return any(other != side and sight_of(fight, other).hexes.bits & walked for other in fight.sides)


def _in_sight_of(layout: Layout, enemies: list[Token], walker: Token, cell: Hex) -> list[Token]:
    return [enemy for enemy in enemies if walker.is_in(layout.visible_to((enemy,)), cell)]


def enemies_seen(fight: Fight, tokens: Iterable[Token]) -> set[tuple[int, int]]:
    """Each of these tokens with each enemy that it sees with its own eyes, by id."""
    sight, side, pairs = None, None, set()
    for token in tokens:
        if sight is None or token.side != side:
            sight, side = sight_of(fight, token.side), token.side
        if sight.enemies:
            in_sight = layout_of(fight.board, fight.rules).visible_to((token,))
            if in_sight.bits & sight.strangers_fill:
                pairs |= {(token.id, enemy.id) for enemy in sight.enemies if enemy.is_in(in_sight)}
    return pairs


def settle_alerts(run: Run, before: Fight) -> None:
    """After a command: alert whoever has just come to see an enemy, and tell the game master of all new alerts."""
    fight = run.fight
    if len(fight.alerted) < len(fight.tokens) and (run.by_gm or (changes_sight(before, fight) and _in_contact(fight))):
        tokens = unaware(fight)
        if seen := enemies_seen(fight, tokens):
            seeing = {token for token, _ in seen}
            seen -= enemies_seen(before, [token for token in before.manned if token.id in seeing])
            alert(run, {token for token, _ in seen})
        if run.by_gm:
            alert(run, _joining_an_alert(before, fight, tokens))
    if run.fight.alerted is not before.alerted:
        _tell(run, before)


def _in_contact(fight: Fight) -> bool:
    return any(sight_of(fight, side).enemies for side in fight.sides)


def _joining_an_alert(before: Fight, fight: Fight, tokens: list[Token]) -> list[int]:
    """Those whom the game master has just added to a group that is alerted."""
    members = {(token.id, token.side, token.group) for token in before.tokens}
    joining = [token.id for token in tokens if token.group and (token.id, token.side, token.group) not in members]
    return list(with_groups(fight, fight.alerted).intersection(joining)) if joining else []


def _tell(run: Run, before: Fight) -> None:
    """Only where it changes something, or the log would say of every token that it has seen an enemy."""
    new = run.fight.alerted - before.alerted
    names = tuple(
        token.mention
        for token in run.fight.fighters
        if token.id in new and (token.id in before.standing_by or token.orders in ("patrol", "wait"))
    )
    if names:
        run.tell("note", msg("event.alerted", names=names), by_gm=False, secret=True)
