"""A briefing as the token whose turn it is looks at it."""

import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from game.bots import weights
from game.bots.lines import Lines
from game.bots.navigation import Network, Slope, network_of
from game.bots.recollection import Recollection
from game.grid.hexes import Hex
from game.grid.hexset import HexSet, bits_of, hexes_in
from game.knowledge.briefing import Briefing
from game.knowledge.reach import Reach, reach_among
from game.model.board import Light
from game.model.fight import Fight
from game.model.ruleset import Cover
from game.model.token import Token
from game.rules.cover import trace
from game.rules.hazards import Spread, footprint, haze_of, perils_of
from game.rules.light import light_at
from game.space.layout import layout_of


class Outlook:
    def __init__(self, briefing: Briefing, recollection: Recollection | None = None) -> None:
        self.fight = fight = briefing.fight
        assert fight.turn is not None
        self.turn = fight.turn
        self.me = me = briefing.me
        self.sight = sight = briefing.sight
        self.friends, self.enemies = sight.friends, sight.enemies
        self.attacking, self.salt = briefing.attacking, briefing.salt
        self.rules = fight.rules
        self.layout = layout_of(fight.board, fight.rules)
        self.lines = self.layout.space.part(Lines)
        self.grid = fight.board.grid
        self.memory = fight.memories[me.side]
        self.here = 1 << self.grid.index(me.at)
        self.fresh = not (self.turn.points or self.turn.acted)
        self.recollection = recollection or Recollection()
        self.last_seen = briefing.last_seen.bits
        self._ways: dict[bool, Reach] = {}
        self.perils: Spread = ()  # the hazards that it minds
        self.peril = 0  # the hexes on which one of them would hurt it
        self.braving = False  # it has chosen to go through them
        self.barred = self._barred_landings() if fight.board.lifts else 0
        self._region = 0
        self._networks: dict[bool, Network] = {}
        self._lights: dict[int, Light] = {}
        self._foes: list[Token] | None = None
        self._mood = hash((briefing.salt, zlib.crc32(me.name.encode()), fight.round))

    @property
    def foes(self) -> list[Token]:
        """The enemies in sight, and those out of sight where they were last seen, the nearest first."""
        if self._foes is None:
            foes: dict[int, tuple[float, int, Token]] = {}
            distance, here = self.grid.distance, self.me.at
            for enemy in self.enemies:
                foes[enemy.id] = distance(here, enemy.at) + self.whim(enemy.at), len(foes), enemy
            for token, at in self.memory.last_seen.items():
                if token not in foes:
                    # One that showed itself only between our turns is taken to be armed as we are.
                    lost = _put(self.recollection.sheets.get(token, self.me), token, at)
                    foes[token] = distance(here, at) + self.whim(at), len(foes), lost
            self._foes = [foe for _, _, foe in sorted(foes.values())] if foes else []
        return self._foes

    @property
    def nearest_enemies(self) -> list[Token]:
        """Those of `foes` that are in sight."""
        foes = self.foes
        return foes if len(foes) == len(self.enemies) else [foe for foe in foes if foe in self.enemies]

    @property
    def has_lamp_lit(self) -> bool:
        return bool(self.me.gear) and any(gear.is_lamp and gear.on for gear in self.me.gear)

    def _barred_landings(self) -> int:
        """Those from which the lift leads to an enemy who is out of sight."""
        rides, sees = self.layout.structure.rides, self.layout.sees
        return self.bits(cell for foe in self.enemies for cell in rides.get(foe.at, ()) if not sees(cell, foe.at))

    def mind_perils(self) -> None:
        self.perils = perils_of(self.fight, self.me)
        self.peril = footprint(self.grid, self.perils, self.me.large).bits

    def ways(self, run: bool = False) -> Reach:
        """Where the token can go with what is left of its turn: unhurt, or else out of the hazard that it is in."""
        ways = self._ways.get(run) or self.any_ways(run)
        if self.barred:
            ways = Reach(ways.flood, HexSet(self.grid, ways.stops.bits & ~self.barred), ways.detours)
        if not self.peril or self.braving:
            return ways
        clear = ways.stops.bits & ~self.peril
        if clear & ways.safe.walked or not self.peril & self.here:
            return Reach(ways.safe, HexSet(self.grid, clear & ways.safe.walked))
        return Reach(ways.flood, HexSet(self.grid, clear), ways.detours) if clear else ways

    def any_ways(self, run: bool) -> Reach:
        if run not in self._ways:
            self._ways[run] = reach_among(self.sight, self.fight, self.me, run)
        return self._ways[run]

    def cover(self, shooter: Token, a: Hex, b: Hex) -> Cover:
        """With smoke, but without bodies."""
        board = self.fight.board
        return trace(self.layout, a, b, haze=haze_of(board, self.rules, shooter) if board.hazards else ()).cover

    def light_on(self, enemy: Token) -> Light:
        if (light := self._lights.get(enemy.id)) is None:
            light = self._lights[enemy.id] = light_at(self.fight, enemy.at)
        return light

    def bits(self, cells: Iterable[Hex]) -> int:
        return bits_of(self.grid, cells)

    def whim(self, cell: Hex) -> float:
        """A seeded trifle that breaks ties, so that no direction, and so no side of a map, is favoured."""
        return (hash((self._mood, cell)) >> 16 & 1023) * 1e-6

    def nearest(self, ways: Reach, among: int, each: int = 1) -> Iterator[Hex]:
        """Some of these hexes, the cheapest to walk to first: `each` of them for every cost."""
        for _, ring in ways.flood.rings:
            if both := ring & among:
                cells = hexes_in(self.grid, both)
                yield from sorted(cells, key=self.whim)[:each] if len(cells) > 1 else cells

    def network(self, large: bool = False) -> Network:
        if large not in self._networks:
            self._networks[large] = network_of(self.fight.board, self.rules, large)
        return self._networks[large]

    @property
    def region(self) -> int:
        """All that a token of the usual size could walk to from here."""
        self._region = self._region or self.network().region(self.me.at)
        return self._region

    def slope_to(self, goal: int, costly: int = 0, toll: int = 0) -> Slope:
        """To the goal or, for a large token, as near to it as there is room."""
        network = self.network(self.me.large)
        if self.me.large:
            room = network.region(self.me.at)
            goal = next((ring & room for ring in self.network().rings(goal) if ring & room), 0)
        if self.peril:
            costly, toll = costly | self.peril, toll if costly else weights.PERIL_DETOUR
        if self.barred:
            costly, toll = costly | self.barred, weights.BARRED_DETOUR
        return Slope(network, goal, self.me.at, costly, toll)

    def with_me_at(self, cell: Hex) -> Fight:
        if cell == self.me.at:
            return self.fight
        return replace(self.fight, tokens=self.fight.tokens_with(replace(self.me, at=cell)))


@lru_cache(maxsize=64)  # the same copy again, whose hash the other caches have worked out
def _put(sheet: Token, token: int, at: Hex) -> Token:
    return replace(sheet, id=token, at=at)
