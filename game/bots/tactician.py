"""The bot: it picks the active token's next command, as a person would, from its briefing."""

from msgspec.structs import replace

from game.bots.approach import approach, shelter
from game.bots.attacks import best_attack, is_ready
from game.bots.lamps import switch_lamp
from game.bots.missions import ANYWHERE, mission_of
from game.bots.outlook import Outlook
from game.bots.plans import OWN_JUDGEMENT, Plan
from game.bots.position import Ground, better_ground
from game.bots.threats import Threats
from game.bots.travel import move_to
from game.bots.upkeep import at_leisure, better_weapon, heal, rearm
from game.bots.weights import USUAL, Weights
from game.engine.answers import Refusal
from game.engine.commands import Action, Command, EndTurn, Move, StandUp, UseGear
from game.engine.rounds import objective_side
from game.knowledge.briefing import Briefing
from game.knowledge.reach import reach
from game.model.fight import Fight
from game.model.token import Token, Weapon
from game.rules.attack import attack_allows_move
from game.rules.movement import may_run
from game.session.bot_seat import ask_bot

_WORTH_STAYING_DOWN = 2.0
_GOOD_SHOT = 0.5  # the chance to hit from which it no longer seeks to get nearer
_NEVER = -float("inf")


class Tactician:
    """Plays one side through one fight, as it remembers the sheets of the enemies that it has seen."""

    def __init__(self, plan: Plan = OWN_JUDGEMENT, w: Weights = USUAL) -> None:
        self.plan, self.w = plan, w
        self._met: dict[int, Token] = {}

    def __call__(self, briefing: Briefing) -> Command:
        for enemy in briefing.enemies:
            self._met[enemy.id] = enemy
        outlook = Outlook(briefing, self._met, self.w)
        threats = Threats(outlook)
        turn = _Turn(Ground(outlook, mission_of(outlook, self.plan, threats), threats), self.plan)
        command = turn.command() or EndTurn(actor=outlook.me.id)
        assert isinstance(command, Action)
        duty = turn.mission.duty
        if outlook.fresh or not duty.errand:
            duty = replace(duty, errand=turn.errand)
        return command if duty == outlook.fight.duties.get(outlook.me.id) else replace(command, duty=duty)


def choose(fight: Fight) -> Command:
    """What a bot with no plan and no memory would do now."""
    command = ask_bot(Tactician(), fight)
    assert not isinstance(command, Refusal)
    return command


class _Turn:
    """One choice within a turn. `errand` is left saying why it was made."""

    def __init__(self, ground: Ground, plan: Plan) -> None:
        self.ground, self.plan = ground, plan
        self.outlook, self.mission = ground.outlook, ground.mission
        self.errand = self.mission.errand

    def command(self) -> Command | None:
        outlook, me = self.outlook, self.outlook.me
        if self.mission.idle:
            return self._rest()
        if command := self._leave_by_the_exit():
            return command
        if outlook.turn.acted:
            return self._walk() if outlook.turn.running or not outlook.turn.points else None
        if me.weapon is None or not is_ready(me.weapon):
            return (rearm(outlook, self.mission.leash == ANYWHERE) if outlook.fresh else None) or self._walk()
        if outlook.enemies:
            return self._engage(me.weapon)
        return self._rest() or self._lamp() or heal(outlook) or self._walk()

    def _rest(self) -> Command | None:
        outlook, me = self.outlook, self.outlook.me
        if not outlook.fresh:
            return None
        if me.prone and not self.mission.idle:
            return StandUp(actor=me.id)
        return at_leisure(outlook)

    def _leave_by_the_exit(self) -> Command | None:
        outlook, objective = self.outlook, self.outlook.fight.objective
        if objective.kind != "reach" or objective_side(outlook.fight) != outlook.me.side:
            return None
        if self.mission.errand == "route" and outlook.me.orders:
            return None
        ways = reach(outlook.fight, outlook.me, may_run(outlook.me, outlook.turn))
        goal = next(
            outlook.nearest(ways, self.ground.stops(ways) & outlook.bits(objective.hexes) & ~outlook.here), None
        )
        return None if goal is None else move_to(outlook, ways, goal)

    def _lamp(self, attack_worth: float = 0.0) -> UseGear | None:
        outlook = self.outlook
        if not outlook.me.gear or (outlook.turn.points and not outlook.rules.with_move.equipment):
            return None
        command = switch_lamp(outlook, self.plan.lamps, attack_worth)
        if command:
            self.errand = "darken" if outlook.me.gear[command.gear].on else "light"
        return command

    def _pull(self, shot_is_good: bool) -> float:
        mission, w = self.mission, self.outlook.w
        if mission.races:
            return w.race * (4 if self.plan.stance == "rush" else 1)
        if not mission.presses:
            return w.home
        return w.good_pull if shot_is_good else w.pull

    def _engage(self, weapon: Weapon) -> Command | None:
        """The best of attacking and then moving, moving and then attacking, and only moving."""
        outlook, ground, me = self.outlook, self.ground, self.outlook.me
        if not outlook.fresh and not attack_allows_move(weapon, None, outlook.rules):
            return None
        here = best_attack(outlook, weapon, me.at, may_aim=outlook.fresh)
        if here.attack and outlook.turn.steps:
            return here.attack
        ways = reach(outlook.fight, me)
        prices = ground.prices(ground.stops(ways), self._pull(here.chance >= _GOOD_SHOT), outlook.w.caution)
        scoots = (
            outlook.fresh and here.attack is not None and attack_allows_move(weapon, here.attack.aim, outlook.rules)
        )
        price_here = next(price for price, cells in prices if scoots or cells & outlook.here)
        score = here.worth - price_here if here.attack else _NEVER
        score, there, cell = better_ground(outlook, weapon, ways, prices, score)
        worth = max(here.worth, there.worth)
        if outlook.fresh and me.prone and worth < _WORTH_STAYING_DOWN:
            return StandUp(actor=me.id)
        if lamp := self._lamp(worth):
            return lamp
        if outlook.fresh and len(me.weapons) > 1 and (draw := better_weapon(outlook, worth)):
            return draw
        if not worth:
            return heal(outlook) or self._walk()
        if outlook.fresh and (command := self._rather_than_attack(score, (here if cell is None else there).chance)):
            return command
        if self.mission.errand in ("advance", "help", "search"):
            self.errand = "fight"
        return here.attack if cell is None else Move(cell, actor=me.id)

    def _rather_than_attack(self, score: float, chance: float) -> Command | None:
        """A poor attack is given up for a run toward the goal, or out of danger."""
        outlook, ground, me = self.outlook, self.ground, self.outlook.me
        if not outlook.w.hide or me.prone or (chance >= _GOOD_SHOT and not self.mission.races):
            return None
        ways = reach(outlook.fight, me, run=True)
        cells = ground.stops(ways)
        if self.mission.presses:
            cells = sum(both for _, both in ground.slope.nearer(cells))
        if not cells:
            return None
        prices = ground.prices(cells, self._pull(False), outlook.w.caution)
        if -prices[0][0] <= score or (cell := ground.cheapest(ways, prices)) == me.at:
            return None
        if not self.mission.presses:
            self.errand = "shelter"
        elif not self.mission.races and not ground.threats.under_fire & outlook.bits((cell,)):
            self.errand = "detour"
        return move_to(outlook, ways, cell)

    def _walk(self) -> Command | None:
        outlook, mission = self.outlook, self.mission
        if outlook.me.prone and outlook.fresh:
            return StandUp(actor=outlook.me.id)
        if mission.leash == outlook.here:
            return None
        attacked = outlook.turn.acted and not outlook.turn.running and outlook.foes
        if mission.presses and not attacked:
            command, errand = approach(self.ground)
        else:
            weapon = outlook.me.weapon
            good = weapon is not None and (
                not outlook.enemies or best_attack(outlook, weapon, outlook.me.at).chance >= _GOOD_SHOT
            )
            command, errand = shelter(self.ground, self._pull(good))
        self.errand = errand or self.errand
        return command
