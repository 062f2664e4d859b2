"""Fights the versions of a map for the search, on a pool of workers."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from game.engine.start import new_fight
from game.lab.balance.edits import Edit, MadeEdit, with_edits
from game.lab.balance.forecast import SOURCE, Margins, Version
from game.lab.battles.battle import Battle
from game.lab.battles.playbook import Playbook
from game.lab.battles.pool import Pool, Series
from game.lab.battles.results import Traces
from game.lab.battles.trial import MOST_BATTLES, Trial
from game.lab.checks.problems import check_map
from game.lab.party import Party, with_own_party
from game.model.message import HexfireError
from game.model.scenario import Scenario
from game.rules.crews import with_new_ids

_LEAST_MARGIN = 0.01


class PoolReferee:
    """`trial` holds the map with the party that is drawn on it. The user's own `party` only stands in for battles."""

    def __init__(self, pool: Pool, trial: Trial, party: Party = ()) -> None:
        self.edits: Sequence[Edit] = ()
        self.traces: Traces = {}  # of the map as drawn
        self.versions: dict[Version, tuple[Scenario, tuple[MadeEdit, ...]]] = {SOURCE: (trial.scenario, ())}
        self._pool, self._trial, self._party = pool, trial, party
        self._players = new_fight(trial.scenario, trial.rules, fog=False).players
        self._problems = self._problems_of(trial.scenario)
        self._trials = {SOURCE: self._trial_of(trial.scenario)}
        self._refused: set[Version] = set()
        self._plans: dict[Version, tuple[Playbook, ...]] = {}
        self._borrowed: dict[Version, tuple[Playbook, ...]] = {}
        self._screened = 0
        self._measured: Counter[Version] = Counter()

    @property
    def spent(self) -> int:
        return self._pool.fought

    def allows(self, version: Version) -> bool:
        """A version may not even have a warning that the map did not have."""
        if version not in self._trials and version not in self._refused:
            edited = with_edits(self._trial.scenario, (self.edits[place] for place in sorted(version)))
            try:
                if edited and self._problems_of(edited[0]) <= self._problems:
                    self.versions[version], self._trials[version] = edited, self._trial_of(edited[0])
                    return True
            except HexfireError:  # no room left for the user's party
                pass
            self._refused.add(version)
        return version in self._trials

    def screen(self, version: Version, count: int) -> Margins:
        if version not in self._borrowed:
            self._borrowed[version] = self._plans[min(self._plans, key=lambda other: len(other ^ version))]
        # Never the same dice twice: versions that differ by a crate would share their luck, and seem to confirm it.
        first = MOST_BATTLES + 1 + self._screened
        self._screened += count
        return self._fight(version, range(first, first + count), self._plans.get(version, self._borrowed[version]))

    def choose_plans(self, version: Version) -> bool:
        self._plans[version] = tuple(replace(book, tried=()) for book in self._pool.plans(self._trials[version]))
        return self._plans[version] == self._borrowed.get(version)

    def measure(self, version: Version, count: int) -> Margins:
        first = 1 + self._measured[version]
        self._measured[version] += count
        return self._fight(version, range(first, first + count), self._plans[version])

    def _fight(self, version: Version, numbers: range, plans: Sequence[Playbook]) -> Margins:
        margins = []
        for battle, trail in self._pool.stream([Series(self._trials[version], numbers, plans)]):
            margins.append(self._margin(battle))
            for trace, cells in trail.items() if version == SOURCE else ():
                self.traces.setdefault(trace, Counter()).update(cells)
        return margins

    def _margin(self, battle: Battle) -> float:
        if battle.winner is None:
            return 0
        return max(_LEAST_MARGIN, battle.left[battle.winner]) * (1 if battle.winner == self._players else -1)

    def _trial_of(self, scenario: Scenario) -> Trial:
        if scenario is not self._trial.scenario:  # as they will be numbered when the file is read
            ids = {token.id: number for number, token in enumerate(scenario.tokens, 1)}
            scenario = replace(scenario, tokens=tuple(with_new_ids(token, ids) for token in scenario.tokens))
        if self._party:
            scenario = with_own_party(scenario, self._trial.rules, self._party)
        return replace(self._trial, scenario=scenario)

    def _problems_of(self, scenario: Scenario) -> Counter[tuple[str, str]]:
        return Counter((problem.kind, problem.severity) for problem in check_map(scenario, self._trial.rules))
