"""What is put to the test, and the numbered battles that follow from it."""

from collections.abc import Iterator, Sequence
from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

from game.bots.baselines import at_random, charge
from game.bots.battle import play_out, with_round_limit
from game.bots.lamps import preparations
from game.bots.plans import OWN_JUDGEMENT
from game.bots.tactician import Tactician
from game.engine.answers import Resolution
from game.engine.commands import Command
from game.engine.start import new_fight
from game.knowledge.witness import witnessed
from game.lab.battles.playbook import Playbook
from game.lab.battles.swap import heir_of, swapped_objective, swapped_tokens
from game.model.dice import Dice, scramble
from game.model.fight import Fight
from game.model.message import HexfireError, Message, msg
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.model.token import standing_sides
from game.session.bot_seat import Bot
from game.session.history import Session, Step

_BASELINES: dict[str, Bot] = {"charge": charge, "random": at_random}
PLAYERS = ("bot", *_BASELINES)
MOST_BATTLES = 1_000_000

_USUAL_COUNTS = (1000, 600, 400, 300, 200, 100, 50, 20)
_USUAL_CROWD = 10  # tokens
_USUAL_WORK = 100_000  # battles, times tokens, times how far there is to walk and to search


class Trial(Struct, frozen=True):
    scenario: Scenario
    rules: Ruleset
    seed: int = 0
    swap: bool = False  # the sides take turns at each start
    players: dict[str, str] = {}  # by side, one of PLAYERS; "bot" for a side left out
    rehearse: bool = True  # a tournament first chooses each side's plan
    own_party: bool = False  # the scenario holds the user's party, not the one that was drawn

    @property
    def sides(self) -> tuple[str, ...]:
        """Those that have a token on its feet."""
        return standing_sides(self.scenario.tokens)

    @property
    def players_side(self) -> str:
        """The one that the map names or, if that has no token on its feet, the first that has."""
        wanted, standing = self.scenario.players, self.sides
        return wanted if wanted in standing or not standing else standing[0]


class Bout(Struct, frozen=True):
    """One battle to be fought."""

    number: int  # which sets its dice: from 1 up in a batch, and from -1 down in a tournament between plans
    shift: int  # see `Arena.start`
    playbook: Playbook | None = None


def refuse_trial(trial: Trial) -> Message | None:
    try:
        new_fight(trial.scenario, trial.rules, fog=False)
    except HexfireError as error:
        return error.message
    alone_will_do = trial.scenario.objective.kind != "eliminate" and not trial.swap
    return msg("lab.needs_sides") if len(trial.sides) < (1 if alone_will_do else 2) else None


def usual_battles(scenario: Scenario) -> int:
    affordable = affordable_battles(scenario)
    return next((count for count in _USUAL_COUNTS if count <= affordable), _USUAL_COUNTS[-1])


def affordable_battles(scenario: Scenario) -> float:
    """Fewer where each takes longer. From the map alone, never the clock, so that every machine gives one answer.

    Tokens count only by the crowd, so that two versions of a map are fought alike when one has a few more.
    """
    hexes, crowd = scenario.board.grid.size, _USUAL_CROWD
    while len(scenario.tokens) > 3 * crowd:
        crowd *= 4
    return _USUAL_WORK / (crowd * max(sqrt(hexes), hexes / 50))


class Arena:
    """Sets the starts up once. A battle then depends on its bout alone, whichever were fought before it."""

    def __init__(self, trial: Trial) -> None:
        if refusal := refuse_trial(trial):
            raise HexfireError(refusal)
        self.trial = trial
        drawn = new_fight(trial.scenario, trial.rules, fog=False)
        if drawn.round_limit_winner not in trial.sides:  # `check` tells of it
            drawn = replace(drawn, round_limit_winner="")
        others = [self._swapped(drawn, shift) for shift in range(1, len(trial.sides))] if trial.swap else []
        self._openings = [with_round_limit(fight) for fight in (drawn, *others)]

    def _swapped(self, drawn: Fight, shift: int) -> Fight:
        # The players must come to the others. If orders keep one start waiting, that falls to whoever has the other.
        ordered = any(token.orders not in (None, "advance") for token in drawn.on_board)
        scenario = replace(
            self.trial.scenario,
            tokens=swapped_tokens(drawn, shift),
            objective=swapped_objective(drawn, shift),
            round_limit_winner=heir_of(drawn, drawn.round_limit_winner, shift),
            players=heir_of(drawn, drawn.players, shift) if ordered else drawn.players,
        )
        return new_fight(scenario, drawn.rules, fog=False)

    @property
    def arrangements(self) -> int:
        return len(self._openings)

    def start(self, shift: int) -> Fight:
        """With the sides moved on by that many starts; 0 is the map as drawn."""
        return self._openings[shift]

    def bout(self, number: int, playbooks: Sequence[Playbook] = ()) -> Bout:
        """That battle of the batch. Without playbooks, each side goes by its own judgement."""
        shift = (number - 1) % len(self._openings)
        return Bout(number, shift, playbooks[shift] if playbooks else None)

    def opening(self, bout: Bout) -> Fight:
        # With a tournament on the batch's seed, close plans would swap from seed to seed, and move the verdict by
        # far more than its interval says.
        seed = scramble(scramble(self.trial.seed if bout.number > 0 else 0) ^ bout.number) >> 1
        return replace(self._openings[bout.shift], dice=Dice(seed))

    def play(self, bout: Bout) -> Iterator[tuple[Command, Resolution]]:
        plan_of = bout.playbook.plan_of if bout.playbook else lambda side: OWN_JUDGEMENT
        players = self.trial.players
        bots = {side: _BASELINES.get(players.get(side, "bot")) or Tactician(plan_of(side)) for side in self.trial.sides}
        fight = self.opening(bout)
        lamps = [command for side in bots for command in preparations(fight, side, plan_of(side).lamps)]
        return play_out(fight, bots, lamps)


def session_of(trial: Trial, number: int, playbooks: Sequence[Playbook] = ()) -> Session:
    """One battle, wound back to its start, to step through."""
    arena = Arena(trial)
    bout = arena.bout(number, playbooks)
    steps = [Step(arena.opening(bout))]
    for command, result in arena.play(bout):
        log = (event for step in reversed(steps) for event in reversed(step.told))
        told = witnessed(steps[-1].fight, result.events, result.moments, log)
        steps.append(Step(result.fight, command, result.events, told))
    return Session(steps, position=0)
