"""Getting through a locked door, when there is no other way to what the token is after."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.bots.missions import Mission
from game.bots.navigation import Network
from game.bots.outlook import Outlook
from game.bots.search import on_the_scent, unexplored
from game.bots.threats import in_line
from game.engine.attack import Preview, attack_on, preview
from game.engine.commands import Attack, Command, Draw
from game.engine.resolve import check
from game.engine.rounds import objective_side
from game.grid.memo import Memo
from game.model.fight import Turn
from game.model.token import Token
from game.rules.doorways import breakable_doors, with_doors_broken
from game.rules.odds import spread_of
from game.rules.panels import panels_near
from game.rules.things import Prop, props_of_panel
from game.space.geometry import hex_at
from game.space.layout import Space

_NEAR = 2  # hexes from which a door is attacked, whatever is in the way
_MUCH_BETTER = 2  # times the progress, for which another weapon is worth drawing


class Breach:
    """The door to get through, as the things that can be attacked on this side of it."""

    def __init__(self, outlook: Outlook, props: list[Prop]) -> None:
        self.outlook, self.props = outlook, props

    def mission(self, searching: Mission) -> Mission:
        """To the door or, with an explosive in hand, to where its blast does not reach."""
        outlook, weapon, at = self.outlook, self.outlook.me.weapon, self.props[0].at
        goal = outlook.bits(prop.at for prop in self.props)
        if weapon and weapon.explosive:
            goal = in_line(outlook, at, weapon.range) & ~in_line(outlook, at, (weapon.blast or 0) + 1) or goal
        return Mission("breach", searching.duty, goal, presses=True)

    def command(self) -> Command | None:
        """The attack that gets through soonest, or the weapon for it. None if the token should come nearer first."""
        outlook, me = self.outlook, self.outlook.me
        progress, attack = max(self._attacks(me), key=lambda each: each[0], default=(0.0, None))
        for place in range(len(me.weapons)) if outlook.fresh else ():
            better = max((each for each, _ in self._attacks(replace(me, in_hand=place))), default=0.0)
            if better > _MUCH_BETTER * progress and check(outlook.fight, draw := Draw(place, actor=me.id)) is None:
                return draw
        return attack if attack and check(outlook.fight, attack) is None else None

    def _attacks(self, me: Token) -> Iterator[tuple[float, Attack]]:
        """Each with the share of the work that it may be expected to do, as if the turn had just begun."""
        fight = self.outlook.fight
        fight = replace(
            fight, tokens=tuple(me if each.id == me.id else each for each in fight.tokens), turn=Turn(me.id)
        )
        for prop in self.props:
            attack = attack_on(prop, me)
            for each in (attack, replace(attack, bare="strike")) if prop.full else (attack,):
                foreseen = preview(fight, each)
                if isinstance(foreseen, Preview) and (progress := _progress(foreseen, prop)):
                    yield progress, each


def _progress(foreseen: Preview, prop: Prop) -> float:
    """None at all for an attack that could harm a token, or that a few steps would improve."""
    plan = foreseen.plan
    hindered = plan.trace.cover and plan.line.distance > _NEAR and not plan.weapon.explosive
    if foreseen.refusal or foreseen.knocks or plan.allies or hindered:
        return 0.0
    if prop.small:
        return float(foreseen.odds["hit"])
    armour = next((dent.armour for dent in foreseen.dents if dent.prop.panel == prop.panel), None)
    rolls = () if armour is None else ((rolled - armour, p) for rolled, p in spread_of(plan.weapon.damage).items())
    return float(foreseen.odds["hit"] * sum(p * min(max(0, dealt), prop.left) for dealt, p in rolls) / prop.left)


def _networks(space: Space) -> Memo[frozenset[int], Network]:
    return Memo(2)


def breach_for(outlook: Outlook) -> Breach | None:
    """For a token with nothing better to do than search."""
    layout = outlook.layout
    if not (doors := breakable_doors(layout)) or not (wanted := _wanted_elsewhere(outlook)):
        return None
    forced, kept = with_doors_broken(outlook.fight.board, outlook.rules), layout.space.part(_networks)
    network = kept.get(forced.open_doors) or kept.keep(forced.open_doors, Network(forced, large=False))
    beyond = network.region(outlook.me.at) & ~outlook.region
    ring = next((ring & outlook.region for ring in network.rings(wanted & beyond) if ring & outlook.region), 0)
    for door in (wall for wall in outlook.fight.board.walls if wall.id in doors) if ring else ():
        panels = {panel for point in door.points for panel in panels_near(layout, hex_at(outlook.grid, point))}
        props = [
            prop.shot_at(cell)
            for panel in sorted(panel for panel in panels if panel.wall == door)
            for prop in props_of_panel(outlook.fight, layout, panel)
            for cell in prop.before
            if outlook.bits((cell,)) & outlook.region
        ]
        if outlook.bits(prop.at for prop in props) & outlook.network().within(ring, 1):
            return Breach(outlook, props)
    return None


def _wanted_elsewhere(outlook: Outlook) -> int:
    """Its objective, an enemy, or else, once its own part of the deck is searched, any hex not yet seen."""
    fight, region = outlook.fight, outlook.region
    if fight.objective.kind != "eliminate" and objective_side(fight) == outlook.me.side:
        return 0 if (zone := outlook.bits(fight.objective.hexes)) & region else zone
    if outlook.last_seen:
        return outlook.last_seen & ~region
    if unexplored(outlook) or on_the_scent(outlook) or region & ~outlook.recollection.cleared:
        return 0
    return ~outlook.memory.explored_hexes(outlook.grid).bits
