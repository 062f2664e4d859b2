"""The bot: it picks the active token's next command, as a person would, from its briefing."""

from functools import reduce
from math import inf
from operator import or_

from msgspec.structs import replace

from game.bots import weights
from game.bots.approach import approach, shelter
from game.bots.attacks import best_attack
from game.bots.breaching import breach_for
from game.bots.crews import boarding, from_a_seat
from game.bots.healing import heal
from game.bots.lamps import switch_lamp
from game.bots.landings import make_way
from game.bots.missions import ANYWHERE, mission_of
from game.bots.outlook import Outlook
from game.bots.perils import must_brave, way_out
from game.bots.plans import OWN_JUDGEMENT, Plan
from game.bots.position import Ground, better_ground, has_clear_shot, openings_of
from game.bots.recollection import Recollection
from game.bots.threats import Threats
from game.bots.travel import move_to
from game.bots.upkeep import at_leisure, better_weapon, rearm
from game.engine.commands import Action, Attack, Command, EndTurn, Move, StandUp, Watch
from game.engine.resolve import check
from game.engine.rounds import objective_side
from game.grid.hexes import Hex
from game.knowledge.briefing import Briefing
from game.model.token import Weapon
from game.rules.attack import attack_allows_move
from game.rules.hands import bare_weapon
from game.rules.movement import may_run


class Tactician:
    """Plays one side through one fight."""

    def __init__(self, plan: Plan = OWN_JUDGEMENT) -> None:
        self.plan = plan
        self._recollection = Recollection()

    def __call__(self, briefing: Briefing) -> Command:
        self._recollection.note(briefing)
        me, spent = briefing.me, briefing.fight.turn
        assert spent is not None
        if me.seat:
            self._recollection.rode.add(me.id)
            return from_a_seat(briefing, self)
        intended = self._recollection.intended(briefing, me.at)
        if spent.acted and spent.points and not spent.running:
            return EndTurn(actor=me.id)
        if intended and not me.prone and (spent.steps if isinstance(intended, Attack) else spent.acted):
            return intended
        outlook = Outlook(briefing, self._recollection)
        if briefing.fight.board.hazards:
            outlook.mind_perils()
        if briefing.has_seats and (embark := boarding(outlook, briefing)):
            return embark
        decision = _Decision(outlook, self.plan)
        chosen = decision.command()
        if outlook.peril and (escape := way_out(outlook, chosen)):
            chosen, decision.then, decision.errand = escape, None, "shelter"
        command = chosen or decision.watch() or EndTurn(actor=outlook.me.id)
        assert isinstance(command, Action)
        if decision.then:
            self._recollection.intend(briefing, *decision.then)
        duty = decision.mission.duty
        # The errand is told once a turn at most.
        if duty.errand != decision.errand and (outlook.fresh or not duty.errand):
            duty = replace(duty, errand=decision.errand)
        return command if duty == outlook.fight.duties.get(outlook.me.id) else replace(command, duty=duty)


class _Decision:
    """One choice within a turn. `errand` is left saying why it was made."""

    def __init__(self, outlook: Outlook, plan: Plan) -> None:
        threats = Threats(outlook)
        self.outlook, self.plan, self.mission = outlook, plan, mission_of(threats, plan)
        self.breach = breach_for(outlook) if self.mission.errand == "search" else None
        if self.breach:
            self.mission = self.breach.mission(self.mission)
        self.ground = Ground(outlook, self.mission, threats)
        self.errand = self.mission.errand
        self.then: tuple[Hex, Command] | None = None  # from where, and what, if the turn has a second half

    def command(self) -> Command | None:
        outlook, me = self.outlook, self.outlook.me
        if self.mission.idle:
            return at_leisure(outlook) if outlook.fresh else None
        if outlook.fight.objective.kind == "reach" and (command := self._leave_by_the_exit()):
            return command
        if outlook.barred and self.mission.leash == ANYWHERE and (command := make_way(outlook)):
            return command
        if outlook.turn.acted:
            return self._walk()
        weapon = me.weapon
        if weapon is None or not weapon.ready:
            if outlook.fresh and (command := rearm(outlook, self.mission.leash == ANYWHERE)):
                return command
            brawls = (weapon is None or weapon.harmless) and me.kind == "character" and outlook.enemies
            return self._engage(bare_weapon("strike", outlook.rules)) if brawls else self._walk()
        if outlook.enemies:
            return self._engage(weapon)
        if outlook.fresh and (command := StandUp(actor=me.id) if me.prone else at_leisure(outlook)):
            return command
        return self._use_gear(0.0) or self._walk()

    def watch(self) -> Command | None:
        """With an action that it has no other use for. An ambush keeps to its own signal."""
        if not self.outlook.rules.optional.watching or self.mission.idle:
            return None
        command = Watch(actor=self.outlook.me.id)
        return None if check(self.outlook.fight, command) else command

    def _leave_by_the_exit(self) -> Command | None:
        outlook, me, objective = self.outlook, self.outlook.me, self.outlook.fight.objective
        if objective_side(outlook.fight) != me.side:
            return None
        if me.route and self.errand in ("route", "patrol"):
            return None
        ways = outlook.ways(may_run(me, outlook.turn))
        exits = self.ground.stops(ways) & outlook.bits(objective.hexes) & ~outlook.here
        return move_to(outlook, ways, next(outlook.nearest(ways, exits))) if exits else None

    def _use_gear(self, attack_worth: float) -> Command | None:
        """A lamp or a kit, if it is worth more than the attack that is given up."""
        outlook, me = self.outlook, self.outlook.me
        if not me.gear or (outlook.turn.points and not outlook.rules.with_move.equipment):
            return None
        if self.plan.lamps == "judge" and (switch := switch_lamp(outlook, attack_worth)):
            self.errand = "darken" if me.gear[switch.gear].on else "light"
            return switch
        if treatment := heal(self.ground, attack_worth):
            self.errand = "heal"
        return treatment

    def _pull(self, satisfied: bool) -> float:
        if self.mission.haste:
            return self.mission.haste
        if not self.mission.presses:
            return weights.PULL_HOME
        if satisfied:
            return weights.PULL_SATISFIED
        return weights.PULL_GOING_ROUND if self.mission.route_end or self.ground.avoided else weights.PULL

    def _engage(self, weapon: Weapon) -> Command | None:
        """The best of attacking and then moving, moving and then attacking, and not attacking."""
        outlook, ground, me, fresh = self.outlook, self.ground, self.outlook.me, self.outlook.fresh
        if not fresh and not attack_allows_move(weapon, None, outlook.rules):
            return None
        here = best_attack(outlook, weapon, me.at, may_aim=fresh)
        if here.attack and outlook.turn.steps:
            return self._use_gear(here.worth) or here.attack
        if here.good:
            ground.avoid_nothing()
        ways = outlook.ways()
        openings = openings_of(outlook, weapon, ways)
        # With no attack from here, only the hexes that have one need a price.
        wanted = ANYWHERE if here.attack else reduce(or_, [stances for _, _, stances in openings], 0)
        wanted &= ground.stops(ways)
        prices = ground.prices(wanted, self._pull(here.good)) if wanted else []
        score = -inf
        scoots = fresh and here.attack is not None and attack_allows_move(weapon, here.attack.aim, outlook.rules)
        if here.attack:
            score = here.worth - next(price for price, cells in prices if scoots or cells & outlook.here)
        score, there, cell = better_ground(outlook, weapon, ways, openings, prices, score)
        worth = max(here.worth, there.worth)
        if command := self._use_gear(worth):
            return command
        if fresh and me.prone and worth < weights.STAYING_DOWN:
            return StandUp(actor=me.id)
        if fresh and len(me.weapons) > 1 and (draw := better_weapon(outlook, worth)):
            return draw
        if not worth:
            cornered = weapon.explosive and me.kind == "character"
            punch = best_attack(outlook, bare_weapon("strike", outlook.rules), me.at).attack if cornered else None
            return punch or self._walk()
        poor = self.mission.haste or not (here if cell is None else there).good
        if fresh and poor and not me.prone and (command := self._run_instead(score)):
            return command
        if self.errand in ("advance", "help", "search"):
            self.errand = "fight"
        if cell is not None and there.attack:
            if attack_allows_move(weapon, None, outlook.rules):
                self.then = cell, there.attack
            return Move(cell, actor=me.id)
        if scoots:
            cover = ground.cheapest(ways, prices)
            self.then = me.at, EndTurn(actor=me.id) if cover == me.at else Move(cover, actor=me.id)
        return here.attack

    def _run_instead(self, to_beat: float) -> Command | None:
        """Toward the goal or out of danger, if that is worth more than the attack."""
        outlook, ground, mission = self.outlook, self.ground, self.mission
        ways = outlook.ways(run=True)
        cells = ground.stops(ways)
        if mission.presses and not (cells := ground.slope.nearer(cells)):
            return None
        prices = ground.prices(cells, self._pull(satisfied=False))
        if -prices[0][0] <= to_beat or (cell := ground.cheapest(ways, prices)) == outlook.me.at:
            return None
        if not mission.presses:
            self.errand = "shelter"
        elif ground.avoided and not ground.avoided & outlook.bits((cell,)):
            self.errand = "detour"
        return move_to(outlook, ways, cell)

    def _walk(self) -> Command | None:
        outlook, mission, turn = self.outlook, self.mission, self.outlook.turn
        if outlook.me.prone and outlook.fresh:
            return StandUp(actor=outlook.me.id)
        if self.breach and not turn.acted and (blow := self.breach.command()):
            return blow
        if mission.leash == outlook.here:
            return None
        if mission.presses and not (turn.acted and not turn.running and outlook.last_seen):
            outlook.braving = bool(outlook.peril) and must_brave(self.ground)
            command, errand = approach(self.ground)
        else:
            command, errand = shelter(self.ground, self._pull(not mission.presses or has_clear_shot(outlook)))
        self.errand = errand or self.errand
        return command
