"""The things on a board as an attack finds them: what they are, what they can take, and what a blast reaches."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from game.grid.hexes import Grid, Hex, Point, reading_order
from game.model.dice import Amount
from game.model.fight import Fight
from game.model.message import Message, Name, msg
from game.model.ruleset import Ruleset, TerrainKind, WallKind, full_force_vitale
from game.model.thing import Damage, Sort, Thing
from game.rules.odds import spread_of
from game.rules.panels import ON_IT, Panel, hexes_before, is_before, panels_at, panels_near
from game.space.geometry import gap, gap_to, hex_at
from game.space.layout import Layout, layout_of

# These have words of their own, with their article. The gender of any other name is not known.
_WORDED = frozenset({"steel", "door", "window", "railing", "barricade", "solid", "crate", "machinery", "rubble"})


class Prop(Struct, frozen=True):
    """A thing that is there. Like a token, it can be an attack's target."""

    thing: Thing
    kind: str  # of wall or terrain, or an item's name
    before: tuple[Hex, ...]  # the hexes at which it is shot, and from which a blast reaches it
    full: int = 0  # its FV; 0 if it is small, or yields only to the game master
    damage: Damage | None = None
    armour: int = 0  # its own, without what steel gives
    steel: bool = False
    panel: Panel | None = None

    id: ClassVar[None] = None
    large: ClassVar[bool] = False

    @property
    def at(self) -> Hex:
        return self.thing.at

    def hexes(self, grid: Grid) -> tuple[Hex, ...]:
        return (self.thing.at,)

    @property
    def small(self) -> bool:
        """Whether it takes an aimed shot, and one hit does for it."""
        return self.thing.sort in ("lamp", "lock", "item")

    @property
    def yields(self) -> bool:
        """Whether any attack can harm it."""
        return self.small or self.full > 0

    @property
    def left(self) -> int:
        return force_vitale_left(self.full, self.damage)

    @property
    def name(self) -> Message:
        return name_of(self.thing.sort, self.kind)

    def shot_at(self, cell: Hex) -> "Prop":
        return replace(self, thing=replace(self.thing, at=cell))

    def fills(self, grid: Grid) -> bool:
        """Whether it is in the hex that is shot at, rather than just beyond it."""
        return grid.centre(self.at) == self.thing.point


class Dent(Struct, frozen=True):
    """What a hit would do to a thing: its damage after Armure, and the chance that it breaks."""

    prop: Prop
    armour: int
    least: int
    most: int
    breaks: Fraction


def name_of(sort: Sort, kind: str) -> Message:
    if sort in ("lamp", "lock"):
        return msg(f"things.the_{sort}")
    return msg(f"things.the_{kind}") if sort != "item" and kind in _WORDED else msg("things.named", kind=Name(kind))


def force_vitale_left(full: int, damage: Damage | None) -> int:
    """A change of rules does not break what was only damaged."""
    if damage is None:
        return full
    return 0 if damage.broken else max(1, full - damage.lost)


def full_of(damage: Damage, rules: Ruleset) -> int:
    if damage.sort in ("lamp", "item"):
        return 0
    kinds: tuple[WallKind | TerrainKind, ...] = rules.walls if damage.sort == "wall" else rules.terrain
    return next((full_force_vitale(kind) for kind in kinds if kind.name == damage.kind), 0)


def armour_of(prop: Prop, rules: Ruleset) -> int:
    return prop.armour + rules.attacks.steel_armour * prop.steel


def dent_of(prop: Prop, armour: int, amount: Amount) -> Dent:
    breaks = sum((chance for rolled, chance in spread_of(amount).items() if rolled - armour >= prop.left), Fraction(0))
    return Dent(prop, armour, max(0, amount.least - armour), max(0, amount.most - armour), breaks)


def facing(grid: Grid, prop: Prop, origin: Hex) -> list[Hex]:
    """The hexes at which it is shot from there: for a wall, those on the near side, if any is."""
    if prop.panel is None:
        return list(prop.before)
    (px, py), (qx, qy) = prop.panel.ends

    def side(cell: Hex) -> int:
        x, y = grid.centre(cell)
        return (qx - px) * (y - py) - (qy - py) * (x - px)

    return [cell for cell in prop.before if side(cell) * side(origin) >= 0] or list(prop.before)


def prop_of(fight: Fight, thing: Thing) -> Prop | None:
    """What a command names, if it is there and the hex given is one at which it can be shot."""
    layout = layout_of(fight.board, fight.rules)
    if thing.sort in ("wall", "lock"):
        found = [prop for prop in props_on_walls(fight, thing.point) if prop.thing.sort == thing.sort]
        # Where a window was drawn over a wall, it is the window that is meant.
        prop = min(found, key=lambda prop: not prop.full, default=None)
        return replace(prop, thing=thing) if prop and is_before(layout, thing.at, thing.point) else None
    for prop in props_in(fight, hex_at(layout.grid, thing.point)):
        if thing.at in prop.before and (aimed := prop.shot_at(thing.at)).thing == thing:
            return aimed
    return None


def props_in(fight: Fight, cell: Hex) -> Iterator[Prop]:
    """A hex's lamp, dropped items and terrain."""
    layout = layout_of(fight.board, fight.rules)
    centre = layout.grid.centre(cell)
    if any(lamp.at == cell for lamp in fight.board.lamps):
        yield Prop(Thing("lamp", centre, cell), "", (cell,))
    for dropped in fight.ground:
        if dropped.at == cell:
            yield Prop(Thing("item", centre, cell, dropped.id), dropped.item.name, (cell,))
    if prop := _terrain(fight, layout, cell):
        yield prop


def props_by(fight: Fight, cell: Hex) -> Iterator[Prop]:
    """All that can be shot at a hex: what is in it, then the walls that it is before, those that it faces first."""
    layout = layout_of(fight.board, fight.rules)
    grid = layout.grid
    yield from props_in(fight, cell)
    panels = [panel for panel in panels_near(layout, cell) if is_before(layout, cell, panel.middle)]
    panels.sort(key=lambda panel: gap(grid, panel.middle, grid.centre(cell)))
    props = [prop.shot_at(cell) for panel in panels for prop in props_of_panel(fight, layout, panel)]
    yield from sorted(props, key=lambda prop: cell not in prop.before)


def _terrain(fight: Fight, layout: Layout, cell: Hex) -> Prop | None:
    """Terrain that is walled in is shot at a hex before it, as a wall is."""
    kind = layout.terrain_at(cell)
    if kind is None or not (full_force_vitale(kind) or kind.cover or kind.edges):
        return None
    before = tuple(filter(layout.holds_blast, layout.grid.around(cell))) if kind.edges else (cell,)
    thing = Thing("terrain", layout.grid.centre(cell), before[0] if before else cell)
    harmed = (each for each in _unbroken(fight, "terrain", kind.name) if each.point == thing.point)
    return Prop(thing, kind.name, before, full_force_vitale(kind), next(harmed, None), kind.armour, kind.steel)


def props_on_walls(fight: Fight, point: Point, reach: float = ON_IT) -> Iterator[Prop]:
    """The panels at a point, the nearest first, each door with its lock."""
    layout = layout_of(fight.board, fight.rules)
    for panel in panels_at(layout, point, reach):
        yield from props_of_panel(fight, layout, panel)


def props_of_panel(fight: Fight, layout: Layout, panel: Panel) -> Iterator[Prop]:
    """A secret door passes for a wall that nothing breaks. Any other has a lock, for a side cannot tell."""
    if not (before := hexes_before(layout, panel)):
        return
    kind, thing = fight.rules.wall_kind(panel.wall.kind), Thing("wall", panel.middle, before[0])
    harmed = (
        each for each in _unbroken(fight, "wall", kind.name) if gap_to(layout.grid, panel.ends, each.point) <= ON_IT
    )
    full = 0 if panel.wall.secret else full_force_vitale(kind)
    yield Prop(thing, kind.name, before, full, next(harmed, None), kind.armour, kind.steel, panel)
    if kind.opens and not panel.wall.secret:
        yield Prop(replace(thing, sort="lock"), kind.name, before, panel=panel)


def _unbroken(fight: Fight, sort: Sort, kind: str) -> Iterator[Damage]:
    return (each for each in fight.damage if each.sort == sort and each.kind == kind and not each.broken)


def blasted_props(fight: Fight, area: Collection[Hex]) -> list[Prop]:
    """The things that can break and that a blast reaches, in reading order. `area` is the hexes that it reaches."""
    layout, reached = layout_of(fight.board, fight.rules), set(area)
    breakable = {kind.name for kind in fight.rules.walls if full_force_vitale(kind)}
    panels = {panel for cell in area for panel in panels_near(layout, cell) if panel.wall.kind in breakable}
    props = [prop for panel in sorted(panels, key=_along_walls) for prop in props_of_panel(fight, layout, panel)]
    centre = next(iter(area))
    radius = max(layout.grid.distance(centre, cell) for cell in area)
    walled = any(kind.edges and full_force_vitale(kind) for kind in fight.rules.terrain)
    for cell in layout.grid.within(centre, radius + 1) if walled else area:
        if prop := _terrain(fight, layout, cell):
            props.append(prop)
    struck = (prop for prop in props if prop.full and not reached.isdisjoint(prop.before))
    return sorted(struck, key=lambda prop: reading_order(place_of(layout.grid, prop.thing.point, prop.before)))


def _along_walls(panel: Panel) -> tuple[int, int, int]:
    return panel.wall.id, panel.segment, panel.place


def place_of(grid: Grid, point: Point, before: tuple[Hex, ...]) -> Hex:
    """The hex by which a thing is named in the log, whichever side it was struck from."""
    cell = hex_at(grid, point)
    return cell if cell in grid else before[0]
