"""How many? The outcome against the number of one kind of enemy."""

from collections import Counter
from collections.abc import Iterator
from itertools import count as count_from
from typing import NamedTuple

from msgspec.structs import replace

from game.lab.balance.enemies import EnemyEdits, by_sheet, remove_enemy
from game.lab.balance.site import Site
from game.lab.battles.chance import Share
from game.lab.battles.pool import Pool
from game.lab.battles.results import Results
from game.lab.battles.trial import Trial
from game.lab.questions.asking import FEWEST_BATTLES, Baseline
from game.model.scenario import Scenario
from game.model.token import Token
from game.rules.crews import units_of
from game.rules.numbering import unnumbered

_MOST_BELOW, _MOST_ABOVE = 5, 7  # numbers tried, either side of the map's own
_LOST_CAUSE = 0.1  # with fewer wins than this, more enemies would tell nothing


class Enemy(NamedTuple):
    """The enemies that share one sheet."""

    name: str
    tokens: tuple[Token, ...]


class Headcount(NamedTuple):
    """The battles against one number of the enemy."""

    number: int
    results: Results

    @property
    def wins(self) -> Share:
        return self.results.wins(self.results.players)

    @property
    def losses(self) -> Share:
        players = self.results.players
        return self.results.share(lambda battle: battle.winner not in (None, players))

    @property
    def someone_out(self) -> Share:
        nobody = self.results.players_out[0]
        return Share(nobody.total - nobody.part, nobody.total)

    @property
    def most_at_risk(self) -> tuple[Token, Share]:
        shares = [(token, self.results.out(token.id)) for token in self.results.party]
        return max(shares, key=lambda pair: pair[1].part)


class Curve(NamedTuple):
    enemy: Enemy
    points: tuple[Headcount, ...]  # the fewest enemies first
    complete: bool = False
    full: bool = False  # it ends for want of room for one more

    @property
    def drawn(self) -> Headcount:
        return next(point for point in self.points if point.number == len(self.enemy.tokens))


def enemies_of(trial: Trial) -> list[Enemy]:
    """The most numerous first. Two kinds that would share a name each take that of their first token."""
    kinds = by_sheet([token for token in units_of(trial.scenario) if token.side != trial.players_side])
    stems = Counter(unnumbered(kind[0].name) for kind in kinds)
    enemies = [
        Enemy(stem if stems[stem := unnumbered(kind[0].name)] == 1 else kind[0].name, (*kind,)) for kind in kinds
    ]
    return sorted(enemies, key=lambda enemy: -len(enemy.tokens))


class HowMany:
    """Takes enemies away, the last placed first; then adds some beside their like until the players have no chance."""

    def __init__(self, results: Results, enemy: Enemy) -> None:
        self._base, self._enemy = Baseline(results), enemy
        self._battles = max(FEWEST_BATTLES, len(self._base.battles) // 2)
        self._scenario = replace(self._base.version().scenario, pinned=frozenset())  # nothing is written
        self.most_battles = self._battles * (min(_MOST_BELOW, len(enemy.tokens)) + _MOST_ABOVE)

    def answers(self, pool: Pool) -> Iterator[Curve]:
        drawn = Headcount(len(self._enemy.tokens), self._base.results)
        curve = Curve(self._enemy, (drawn,))
        yield curve
        for count, scenario in self._fewer():
            yield (curve := curve._replace(points=(self._fight(pool, count, scenario), *curve.points)))
        more = self._more()
        for _ in range(_MOST_ABOVE):
            if curve.points[-1].wins.value < _LOST_CAUSE and curve.points[-1] is not drawn:
                break
            if (version := next(more, None)) is None:
                curve = curve._replace(full=True)
                break
            yield (curve := curve._replace(points=(*curve.points, self._fight(pool, *version))))
        yield curve._replace(complete=True)

    def _fight(self, pool: Pool, count: int, scenario: Scenario) -> Headcount:
        version = self._base.version(scenario)
        [battles] = pool.battles([self._base.series(version, 0, self._battles)])
        return Headcount(count, self._base.results_of(version, battles))

    def _fewer(self) -> Iterator[tuple[int, Scenario]]:
        scenario, tokens = self._scenario, self._enemy.tokens
        step = -(-len(tokens) // (_MOST_BELOW + 1))
        for gone, token in enumerate(reversed(tokens), 1):
            if gone > step * _MOST_BELOW or (edited := remove_enemy(token, scenario)) is None:
                return
            scenario = edited[0]
            if gone % step == 0:
                yield len(tokens) - gone, scenario

    def _more(self) -> Iterator[tuple[int, Scenario]]:
        """By small steps at first, then by longer ones, to reach a hard fight from a very easy one."""
        scenario, tokens = self._scenario, self._enemy.tokens
        edits = EnemyEdits(Site(scenario, self._base.trial.rules, self._base.results.traces))
        step, added = -(-len(tokens) // (_MOST_BELOW + 1)), 0
        for tried in count_from():
            before = added
            for _ in range(step * max(1, tried - 2)):
                likes = (tokens[(added + turn) % len(tokens)] for turn in range(len(tokens)))
                if (edited := next(filter(None, (edits.add_like(like, scenario) for like in likes)), None)) is None:
                    break
                scenario, added = edited[0], added + 1
            if added == before:
                return
            yield len(tokens) + added, scenario
