"""What is put to the test, and the numbered battles that follow from it."""

from collections.abc import Iterator
from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

from game.bots.baselines import at_random, charge
from game.bots.battle import Bot, play_out, with_round_limit
from game.bots.tactician import choose
from game.engine.answers import Resolution
from game.engine.commands import Command
from game.engine.start import new_fight
from game.knowledge.witness import witnessed
from game.lab.battles.swap import swapped_objective, swapped_tokens
from game.model.dice import Dice, scramble
from game.model.fight import Fight
from game.model.message import HexfireError, Message, msg
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.model.token import standing_sides
from game.session.history import Session, Step

PLAYERS: dict[str, Bot] = {"bot": choose, "charge": charge, "random": at_random}
MOST_BATTLES = 1_000_000

_USUAL_COUNTS = (1000, 600, 400, 300, 200, 100, 50, 20)
_USUAL_WORK = 100_000  # battles, times tokens, times how far there is to walk and to search


class Trial(Struct, frozen=True):
    scenario: Scenario
    rules: Ruleset
    seed: int = 0
    swap: bool = False  # the sides take turns at each start
    players: dict[str, str] = {}  # by side, one of PLAYERS; "bot" for a side left out

    @property
    def sides(self) -> tuple[str, ...]:
        """Those that have a token on its feet."""
        return standing_sides(self.scenario.tokens)


def refuse_trial(trial: Trial) -> Message | None:
    try:
        new_fight(trial.scenario, trial.rules, fog=False)
    except HexfireError as error:
        return error.message
    alone_will_do = trial.scenario.objective.kind != "eliminate" and not trial.swap
    return msg("lab.needs_sides") if len(trial.sides) < (1 if alone_will_do else 2) else None


def usual_battles(scenario: Scenario) -> int:
    """Fewer where each takes longer. From the map alone, never the clock, so that every machine gives one answer."""
    hexes = scenario.board.grid.size
    work = len(scenario.tokens) * max(sqrt(hexes), hexes / 50)
    return next((count for count in _USUAL_COUNTS if count * work <= _USUAL_WORK), _USUAL_COUNTS[-1])


class Arena:
    """Sets the starts up once. A battle then depends on its number alone, whichever were fought before it."""

    def __init__(self, trial: Trial) -> None:
        if refusal := refuse_trial(trial):
            raise HexfireError(refusal)
        self.trial = trial
        self._bots = {side: PLAYERS[player] for side, player in trial.players.items()}
        drawn = new_fight(trial.scenario, trial.rules, fog=False)
        others = [self._swapped(drawn, shift) for shift in range(1, len(trial.sides))] if trial.swap else []
        self._openings = [with_round_limit(fight) for fight in (drawn, *others)]

    def _swapped(self, drawn: Fight, shift: int) -> Fight:
        tokens, objective = swapped_tokens(drawn, shift), swapped_objective(drawn, shift)
        return new_fight(replace(self.trial.scenario, tokens=tokens, objective=objective), drawn.rules, fog=False)

    def shift(self, number: int) -> int:
        """By how many starts the sides have moved on; 0 is the map as drawn."""
        return (number - 1) % len(self._openings)

    def opening(self, number: int) -> Fight:
        seed = scramble(scramble(self.trial.seed) ^ number) >> 1
        return replace(self._openings[self.shift(number)], dice=Dice(seed))

    def play(self, number: int) -> Iterator[tuple[Command, Resolution]]:
        return play_out(self.opening(number), self._bots)


def session_of(trial: Trial, number: int) -> Session:
    """One battle, wound back to its start, to step through."""
    arena = Arena(trial)
    steps = [Step(arena.opening(number))]
    for command, result in arena.play(number):
        log = (event for step in reversed(steps) for event in reversed(step.told))
        told = witnessed(steps[-1].fight, result.events, result.moments, log)
        steps.append(Step(result.fight, command, result.events, told))
    return Session(steps, position=0)
