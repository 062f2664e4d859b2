"""What a save must respect beyond its types, so that a stranger's can neither crash the game nor exhaust it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path

from game.files.formats.rulesets import parse_rules, rules_sections
from game.files.formats.toml.layout import lay_out
from game.files.saves.errors import require
from game.grid.hexes import Grid, Hex
from game.model import limits
from game.model.board import Board, Hazard, Label, Lamp, Wall, Zone
from game.model.campaign import Campaign, Stock
from game.model.fight import Fight
from game.model.ids import HasId
from game.model.message import HexfireError
from game.model.props import Handout
from game.model.ruleset import Ruleset
from game.model.thing import Damage
from game.model.token import Token
from game.rules.crews import with_crews_settled
from game.session.bounds import FITS, out_of_bounds
from game.session.history import Step


def _is_coherent(token: Token) -> bool:
    """Asked only of a fight's tokens: the engine mends those that a command brings."""
    return token.full_force_vitale > 0 and (token.in_hand is None or 0 <= token.in_hand < max(1, len(token.weapons)))


def _rules_fit(rules: Ruleset) -> bool:
    """By the very checks of a ruleset file."""
    try:
        return bool(rules.walls) and parse_rules(Path(), lay_out(rules_sections(rules, None)), None) == rules
    except HexfireError:
        return False


_FITS = {**FITS, Ruleset: _rules_fit}
_COUNTED: dict[type, tuple[str, int]] = {
    Wall: ("walls", limits.SEGMENTS),
    Zone: ("zones", limits.ZONES),
    Hazard: ("hazards", limits.HAZARDS),
    Lamp: ("lamps", limits.LAMPS),
    Label: ("labels", limits.LABELS),
    Stock: ("stores", limits.STOCKS),
    Handout: ("handouts", limits.HANDOUTS),
}


def check_values(value: object) -> None:
    """All that can be told of a part by itself."""
    if isinstance(value, tuple) and value and (sort := _COUNTED.get(type(value[0]))):
        # Roughly, before any work on each. The players may remember some that are gone.
        require(len(value) <= 2 * sort[1], sort[0])
        value = _extremes(value) if isinstance(value[0], Wall) else value
    if part := out_of_bounds(value, _FITS):
        require(False, part)


def _extremes(walls: Sequence[Wall]) -> tuple[Wall, ...]:
    """A few walls that are within bounds only if all of these are."""
    # Twice the limit of a file, as the game master can add walls.
    require(sum(len(wall.points) - 1 for wall in walls) <= 2 * limits.SEGMENTS, "walls")
    numbers = set(chain.from_iterable(chain.from_iterable(wall.points for wall in walls)))
    span = ((min(numbers, default=0), max(numbers, default=0)),) * min(2, *(len(wall.points) for wall in walls))
    last = max(abs(wall.id) for wall in walls)
    return tuple(Wall(last, kind, span) for kind in {wall.kind for wall in walls})


class Inspector:
    """Whether the parts of each of one map's steps agree. Steps share most parts, and those are looked at once."""

    def __init__(self) -> None:
        self._grid: Grid | None = None
        self._checked: set[tuple[object, ...]] = set()
        self._kinds = {""}  # of all rulesets so far: the players may remember a kind that is no more

    def _first_time(self, name: str, *parts: object) -> bool:
        key = (name, *map(id, parts))
        new = key not in self._checked
        self._checked.add(key)
        return new

    def check(self, step: Step, position: int = 0) -> None:
        fight, campaign = step.fight, step.campaign
        require(campaign.arrived <= position, "arrived")
        if self._first_time("campaign", campaign):
            _check_campaign(campaign)
        if campaign.arrived:  # The rulesets of earlier stays may not have been read.
            seen = fight.fog.seen
            self._kinds.update(seen.terrain_kinds, seen.wall_kinds, (door.kind for door in seen.doors))
        self._grid = self._grid or fight.board.grid
        require(fight.board.grid == self._grid, "grid")
        self._check_board(fight.board, fight.rules)
        self._check_fog(fight)
        _check_tokens(fight)
        self._check_hexes("damage", fight.damage, lambda: _hexes_of(fight.damage))
        self._check_hexes("objective", fight.objective.hexes, lambda: fight.objective.hexes)

    def _check_hexes(self, name: str, part: object, hexes: Callable[[], Iterable[Hex]]) -> None:
        if self._first_time(name, part) and (grid := self._grid):
            require(all(cell in grid for cell in hexes()), name)

    def _check_board(self, board: Board, rules: Ruleset) -> None:
        if self._first_time("kinds", board.walls, board.terrain, rules):
            walls, terrain = {kind.name for kind in rules.walls}, {kind.name for kind in rules.terrain}
            self._kinds |= walls | terrain
            require(all(wall.kind in walls for wall in board.walls) and _distinct(board.walls), "walls")
            require(all(patch.kind in terrain for patch in board.terrain), "terrain")
        require(len(board.zones) <= limits.ZONES, "zones")
        require(len(board.lamps) <= limits.LAMPS, "lamps")
        require(len(board.labels) <= limits.LABELS, "labels")
        self._check_hexes("terrain", board.terrain, lambda: (cell for patch in board.terrain for cell in patch.hexes))
        self._check_hexes("zones", board.zones, lambda: (cell for zone in board.zones for cell in zone.hexes))
        if self._first_time("hazard kinds", board.hazards, rules):
            require(all(rules.hazard_kind(patch.kind) for patch in board.hazards), "hazards")
        self._check_hexes("hazards", board.hazards, lambda: (cell for patch in board.hazards for cell in patch.hexes))
        self._check_hexes("lifts", board.lifts, lambda: (cell for lift in board.lifts for cell in lift.hexes))
        self._check_hexes("lamps", board.lamps, lambda: (lamp.at for lamp in board.lamps))
        self._check_hexes("labels", board.labels, lambda: (label.at for label in board.labels))

    def _check_fog(self, fight: Fight) -> None:
        fog, seen = fight.fog, fight.fog.seen
        self._check_hexes("fog", fog.revealed, lambda: fog.revealed)
        self._check_hexes("fog", fog.covered, lambda: fog.covered)
        self._check_hexes("seen", seen.lamps, lambda: (lamp.at for lamp in seen.lamps))
        self._check_hexes("seen", seen.labels, lambda: (label.at for label in seen.labels))
        self._check_hexes("seen", seen.hazards, lambda: (cell for patch in seen.hazards for cell in patch.hexes))
        self._check_hexes("seen", seen.ground, lambda: (at for _, at, _ in seen.ground))
        self._check_hexes("seen", seen.damage, lambda: _hexes_of(seen.damage))
        if self._first_time("seen kinds", seen.terrain_kinds, seen.wall_kinds, seen.doors):
            require({*seen.terrain_kinds, *seen.wall_kinds, *(door.kind for door in seen.doors)} <= self._kinds, "seen")


def _check_campaign(campaign: Campaign) -> None:
    require(campaign.here < max(1, len(campaign.sites)), "here")
    for place, site in enumerate(campaign.sites):
        require(place == campaign.here if site.left_at is None else site.left_at < campaign.arrived, "sites")
        require(len(site.party) <= limits.TOKENS and _distinct(site.party), "sites")
        require(all(_is_coherent(token) and token.side == site.side for token in site.party), "sites")


def _hexes_of(damage: Sequence[Damage]) -> list[Hex]:
    return [*(cell for each in damage for cell in each.hexes), *(each.lamp.at for each in damage if each.lamp)]


def _distinct(things: tuple[HasId, ...]) -> bool:
    return len({thing.id for thing in things}) == len(things)


def _check_tokens(fight: Fight) -> None:
    grid = fight.board.grid
    ids = {token.id for token in fight.tokens}
    require(
        len(ids) == len(fight.tokens) and all(token.at in grid and _is_coherent(token) for token in fight.tokens),
        "tokens",
    )
    require(_distinct(fight.tokens + fight.escaped) and all(map(_is_coherent, fight.escaped)), "tokens")
    require(with_crews_settled(fight).tokens == fight.tokens, "tokens")
    require({token.side for token in fight.tokens} <= set(fight.sides), "sides")
    order = {entry.token for entry in fight.order}
    require(len(order) == len(fight.order) and order <= ids, "order")
    require(fight.alerted <= ids and fight.standing_by <= ids - order, "order")
    to_play = (fight.turn.token, *fight.waiting) if fight.turn else fight.waiting
    require(len(order.intersection(to_play)) == len(to_play), "turn")
    require((fight.phase == "fighting") == (fight.turn is not None), "turn")
    require((fight.phase == "over") == (fight.result is not None), "result")
    require(all(dropped.at in grid for dropped in fight.ground), "ground")
    require(all(cell in grid for lift in fight.fog.seen.lifts for cell in lift.hexes), "lifts")
    for memory in fight.memories.values():
        require(memory.explored_hexes(grid).bits.bit_length() <= grid.size, "memories")
        require(all(cell in grid for cell in memory.last_seen.values()), "memories")
