"""A short tournament between plans. It depends on the map and the rules alone.

The defenders choose first and the attacker answers, so each plan of defence is judged against the attack that does
best against it. Giving a side one more plan can then never hurt it. Every pairing is fought on the same dice, which
are not the batch's, and more battles go only to the pairings that could still change the choice. A battle's
score is taken net of the dice's luck, which is two fifths of its variance in a firefight.
"""

from collections.abc import Callable, Iterable
from math import ceil, sqrt
from statistics import fmean, pstdev

from game.bots.plans import OWN_JUDGEMENT, Plan
from game.knowledge.briefing import attacking_side
from game.lab.battles.battle import Battle
from game.lab.battles.luck import effect_of_luck
from game.lab.battles.planning.candidates import REFUGE, attack_plans, defence_plans, with_lamps
from game.lab.battles.playbook import Pairing, Playbook
from game.lab.battles.trial import Arena, Bout, affordable_battles

FightAll = Callable[[list[Bout]], list[Battle]]
Cell = tuple[Plan, Plan]  # the attack, and the defence

_MOST_BATTLES = 400  # for one arrangement of the starts
_WHOLE_FROM = 400  # affordable battles
_FIRST, _MORE = 10, 10  # battles at most for a new pairing, and for one that is in doubt
_LAMP_SHARE = 0.25  # of the battles, kept for trying the lamps
_LAMPS_FROM = 150  # battles: a shorter tournament could not tell, and leaves the lamps to the bots' judgement
_MARGIN = 0.3  # of a score: the FV left tells a near thing from a rout, in far fewer battles than wins alone
_HELD = 0.85  # a draw's worth to a side that need not attack
_HABIT = 0.2  # over the root of its battles: what another plan must gain over a side's own judgement
_PRIOR = 5  # battles
_TRIFLE = 0.03  # a difference that is not worth more battles
_LEAST_DOUBT, _DOUBT = 1.0, 1.7  # standard errors, in the shortest tournament and in a whole one


def tournament_size(arena: Arena) -> int:
    """About as many battles as it may take, for all the arrangements of the starts."""
    return _budget(arena) * arena.arrangements if arena.trial.rehearse else 0


def _budget(arena: Arena) -> int:
    """As long as a usual batch on a small map, and an ever smaller part of one on a map that is slow to fight on."""
    share: float = min(1, affordable_battles(arena.trial.scenario) / _WHOLE_FROM) ** 2.5
    return ceil(_MOST_BATTLES * share)


def choose_plans(arena: Arena, fight_all: FightAll) -> tuple[Playbook, ...]:
    """One playbook for each arrangement of the starts, or none if the trial asks for no tournament."""
    shifts = range(arena.arrangements if arena.trial.rehearse else 0)
    return tuple(_Tournament(arena, shift, fight_all).play() for shift in shifts)


class _Tournament:
    def __init__(self, arena: Arena, shift: int, fight_all: FightAll) -> None:
        self.fight, self.shift, self.fight_all = arena.start(shift), shift, fight_all
        self.attacker = attacking_side(self.fight)
        bots = {side for side in arena.trial.sides if arena.trial.players.get(side, "bot") == "bot"}
        self.attackers, self.defenders = bots & {self.attacker}, bots - {self.attacker}
        self.attacks = attack_plans(self.fight, self.attacker) if self.attackers else [OWN_JUDGEMENT]
        self.defences = defence_plans(self.fight, self.defenders)
        self.timed = arena.trial.scenario.round_limit is not None
        self.budget = _budget(arena)
        # A short tournament goes by small steps, or the last one would take it far past its budget.
        self.first = min(_FIRST, max(2, self.budget // 16))
        self.more = min(_MORE, max(2, self.budget // 25))
        # Nor can it afford to be sure: its battles go to the closest rivals, and it takes the one that seems best.
        length = self.budget / _MOST_BATTLES
        self.habit, self.doubt = _HABIT * length, _LEAST_DOUBT + (_DOUBT - _LEAST_DOUBT) * length
        self.battles: dict[Cell, list[Battle]] = {}
        self.scores: dict[tuple[Cell, bool], list[float]] = {}  # the attacker's if True, else the defenders'

    def play(self) -> Playbook:
        lamps = self.budget >= _LAMPS_FROM and with_lamps(self.fight, self.attackers | self.defenders, OWN_JUDGEMENT)
        attack, defence = self._settle(self.budget * (1 - _LAMP_SHARE * bool(lamps)))
        if lamps:
            self.attacks = [attack, *with_lamps(self.fight, self.attackers, attack)]
            self.defences = [defence, *with_lamps(self.fight, self.defenders, defence)]
            attack, defence = self._settle(self.budget)
        return Playbook(self.attacker, attack, defence, tuple(map(self._pairing, self.battles)))

    def _settle(self, budget: float) -> Cell:
        if len(self.attacks) == len(self.defences) == 1:
            return self.attacks[0], self.defences[0]
        self._try((attack, self.defences[0]) for attack in self.attacks)
        self._try((self._answer(self.defences[0]), defence) for defence in self.defences)
        while True:
            defence = max(self.defences, key=self._worth)
            if self._try((attack, defence) for attack in self.attacks):
                continue
            best = self._answer(defence), defence
            doubts = self._doubts(best)
            if not doubts or sum(map(len, self.battles.values())) >= budget:
                return best
            # The pairings with the fewest battles catch up before the others get more.
            fewest = min(len(self.battles[cell]) for cell in (best, *doubts))
            self._fight([cell for cell in (best, *doubts) if len(self.battles[cell]) < fewest + self.more], self.more)

    def _try(self, cells: Iterable[Cell]) -> bool:
        """Whether any of them was new."""
        if new := [cell for cell in cells if cell not in self.battles]:
            self._fight(new, self.first)
        return bool(new)

    def _fight(self, cells: list[Cell], count: int) -> None:
        bouts = [
            Bout(-1 - len(self.battles.get(cell, ())) - more, self.shift, Playbook(self.attacker, *cell))
            for cell in cells
            for more in range(count)
        ]
        for place, battle in enumerate(self.fight_all(bouts)):
            self.battles.setdefault(cells[place // count], []).append(battle)
        for attacking in (True, False):
            series = {cell: self._lucks_and_scores(cell, attacking) for cell in self.battles}
            effect = effect_of_luck(series.values())
            for cell, pairs in series.items():
                self.scores[cell, attacking] = [score - effect * luck for luck, score in pairs]

    def _lucks_and_scores(self, cell: Cell, attacking: bool) -> list[tuple[float, float]]:
        may_wait, sign = not attacking or cell[0] == REFUGE, 1 if attacking else -1
        return [(sign * battle.luck, self._score(battle, attacking, may_wait)) for battle in self.battles[cell]]

    def _estimate(self, cell: Cell, attacking: bool) -> float:
        """Drawn toward the mean of its defence's battles: the best of several short trials looks better than it is."""
        scores = self.scores[cell, attacking]
        row = [score for each in self.battles if each[1] == cell[1] for score in self.scores[each, attacking]]
        estimate = (sum(scores) + _PRIOR * fmean(row)) / (len(scores) + _PRIOR)
        usual = cell[0] == self.attacks[0] if attacking else cell[1] == self.defences[0]
        return estimate if usual else estimate - self.habit / sqrt(len(scores))

    def _score(self, battle: Battle, attacking: bool, may_wait: bool) -> float:
        if battle.winner is None:
            # Staying hidden wins time only where the map's author counts it. Elsewhere it just spoils the test.
            return _HELD if may_wait and (self.timed or not battle.unfound) else _MARGIN / 2 * may_wait
        ours = [left for side, left in battle.left.items() if (side == self.attacker) == attacking]
        theirs = [left for side, left in battle.left.items() if (side == self.attacker) != attacking]
        margin = (1 + max(ours, default=0) - max(theirs, default=0)) / 2
        return (1 - _MARGIN) * ((battle.winner == self.attacker) == attacking) + _MARGIN * margin

    def _answer(self, defence: Plan) -> Plan:
        """The attack that has done best against it."""
        tried = [attack for attack in self.attacks if (attack, defence) in self.battles]
        return max(tried, key=lambda attack: self._estimate((attack, defence), True))

    def _worth(self, defence: Plan) -> float:
        return self._estimate((self._answer(defence), defence), False)

    def _doubts(self, best: Cell) -> list[Cell]:
        """The pairings that may yet prove better than this one, for either side."""
        attacks = [(attack, best[1]) for attack in self.attacks if attack != best[0]]
        defences = [(self._answer(defence), defence) for defence in self.defences if defence != best[1]]
        return [
            *(cell for cell in attacks if self._may_beat(cell, best, True)),
            *(cell for cell in defences if self._may_beat(cell, best, False)),
        ]

    def _may_beat(self, rival: Cell, best: Cell, attacking: bool) -> bool:
        theirs, ours = self.scores[rival, attacking], self.scores[best, attacking]
        spread = pstdev([a - b for a, b in zip(theirs, ours, strict=False)])
        if spread > 1e-9:
            # A few battles can look far steadier than they are.
            spread = max(spread, 1 / sqrt(min(len(theirs), len(ours))))
        error = spread * sqrt((1 / len(theirs) + 1 / len(ours)) / 2)
        return fmean(theirs) - fmean(ours) + self.doubt * error > _TRIFLE

    def _pairing(self, cell: Cell) -> Pairing:
        winners = [battle.winner for battle in self.battles[cell]]
        wins = winners.count(self.attacker)
        return Pairing(*cell, len(winners), wins, len(winners) - wins - winners.count(None))
