"""A map as the edits see it: whose it is, where its fighting is, and what must be left alone."""

from collections import Counter
from collections.abc import Iterable, Iterator

from game.bots.navigation import network_of
from game.engine.start import new_fight
from game.grid.hexes import Hex, reading_order
from game.grid.hexset import bits_of, hexes_in
from game.lab.battles.battle import TraceKind
from game.lab.battles.results import Traces
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.rules.crews import units_of
from game.space.layout import layout_of


class Site:
    def __init__(self, scenario: Scenario, rules: Ruleset, traces: Traces) -> None:
        self.scenario, self.rules, self._traces = scenario, rules, traces
        self.board, self.grid = scenario.board, scenario.board.grid
        self.layout = layout_of(scenario.board, rules)
        self.start = new_fight(scenario, rules, fog=False)
        self.players = self.start.players
        self.party = [token for token in scenario.tokens if token.side == self.players and not token.seats]
        self.enemies = [token for token in units_of(scenario) if token.side != self.players]
        self._network = network_of(scenario.board, rules)

    def is_pinned(self, cells: Iterable[Hex]) -> bool:
        return not self.scenario.pinned.isdisjoint(cells)

    def traced(self, sides: Iterable[str], *kinds: TraceKind) -> Counter[Hex]:
        """In how many battles those sides left such traces on each hex."""
        counts: Counter[int] = Counter()
        for side in sides:
            for kind in kinds:
                counts.update(self._traces.get((kind, side), {}))
        return Counter({self.grid.at_index(index): counts[index] for index in sorted(counts)})

    def fighting(self, ours: bool | None = None) -> Counter[Hex]:
        """Where the players fight, or their enemies, or by default both."""
        sides = {token.side for token in self.scenario.tokens if ours in (None, token.side == self.players)}
        return self.traced(sides, "fired", "fell", "contact")

    def hot_spots(self, ours: bool | None, count: int, apart: int) -> list[Hex]:
        spots: list[Hex] = []
        for cell, _ in self.fighting(ours).most_common():
            if len(spots) < count and all(self.grid.distance(cell, spot) >= apart for spot in spots):
                spots.append(cell)
        return spots

    def rings(self, cells: Iterable[Hex]) -> Iterator[list[Hex]]:
        """These hexes, then those one step's walk away, then two, and so on."""
        for ring in self._network.rings(bits_of(self.grid, cells)):
            yield sorted(hexes_in(self.grid, ring), key=reading_order)
