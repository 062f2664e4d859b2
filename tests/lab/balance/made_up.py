"""A map that is only a formula, so that the search can be tried many times at no cost."""

from math import exp, log
from random import Random

from game.lab.balance.budget import budget_for
from game.lab.balance.edits import Edit
from game.lab.balance.forecast import SOURCE
from game.lab.balance.search import Search
from game.lab.balance.wish import wish_for_wins

TOURNAMENT = 150


class MadeUpMap:
    """The true effects stray from the guesses, do not quite add up, and move again with a version's own plans."""

    def __init__(self, seed, wins, enemies=5, ground=30):
        self.random, self.odds = Random(seed), log(wins / (1 - wins))
        self.edits, self.effects, self.spent = [], [], TOURNAMENT
        self.planned, self.screened, self.measured = {SOURCE}, set(), set()
        self._own = {SOURCE: (0, 0)}
        scale = self.random.uniform(0.6, 1.6)
        for kind in range(2 if enemies else 0):
            power = scale * self.random.uniform(0.6, 1.4)
            for sign, count in ((1, enemies // 2), (-1, 4)):
                edit = None
                for number in range(count):
                    guess = sign * 6 / (enemies - sign * (number + 0.5))
                    touches = frozenset() if edit else frozenset({kind})
                    edit = Edit(None, (sign, kind), guess, 0.15 + 0.3 * abs(guess), touches, edit)
                    self._add(edit, guess * power)
        for number in range(ground):
            self._add(
                Edit(None, ("ground", number), 0, 0.4), self.random.gauss(0, self.random.choice((0.05, 0.3, 0.6)))
            )

    def _add(self, edit, effect):
        self.edits.append(edit)
        self.effects.append(effect)

    def chance(self, version, planned=True):
        if version not in self._own:
            self._own[version] = self.random.gauss(0, 0.12 * len(version) ** 0.5), self.random.gauss(0, 0.12)
        own, plans = self._own[version]
        return 1 / (1 + exp(-self.odds - sum(self.effects[place] for place in version) - own - plans * planned))

    def allows(self, version):
        return True

    def choose_plans(self, version):
        self.spent += TOURNAMENT
        self.planned.add(version)
        return False

    def screen(self, version, count):
        self.screened.add(version)
        return self._fight(version, count)

    def measure(self, version, count):
        assert version in self.planned
        self.measured.add(version)
        return self._fight(version, count)

    def _fight(self, version, count):
        self.spent += count
        chance = self.chance(version, version in self.planned)
        draws = (self.random.uniform(1e-9, 1 - 1e-9) for _ in range(count))
        return [max(-1, min(1, (log(chance / (1 - chance)) + log(1 / draw - 1)) / 8)) for draw in draws]

    def search(self, wins, usual=1000):
        """Every standing that the search told of, with the battles spent by then."""
        told, budget = [], budget_for(usual, wins)
        search = Search(self.edits, wish_for_wins(wins), budget, self, lambda now: told.append((now, self.spent)))
        search.run(self.measure(SOURCE, budget.first_look))
        return told
