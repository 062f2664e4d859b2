"""From a map to a fight, and from a fight on to the next map."""

from msgspec.structs import replace

from game.engine.resolve import take_stock
from game.model.dice import Dice
from game.model.fight import Fight
from game.model.fog import Fog
from game.model.ids import next_id
from game.model.message import HexfireError, msg
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.rules.faults import faults
from game.rules.numbering import numbered
from game.rules.placing import nearest_free


def new_fight(scenario: Scenario, rules: Ruleset, seed: int = 0, *, fog: bool = True, lenient: bool = False) -> Fight:
    """A fight in free exploration. `lenient` takes a map that cannot be played, to look at it."""
    if not lenient and (found := faults(scenario, rules)):
        raise HexfireError(msg("fault.unplayable", faults=tuple(problem.message for problem in found[:5])))
    fight = Fight(
        scenario.name,
        scenario.board,
        rules,
        scenario.tokens,
        scenario.players,
        Dice(seed),
        scenario.objective,
        scenario.round_limit,
        fog=Fog(enabled=fog),
        round_limit_winner=scenario.round_limit_winner,
    )
    return take_stock(fight)


def with_survivors(scenario: Scenario, rules: Ruleset, fight: Fight, side: str) -> Scenario:
    """The map with that side's survivors, wounds and all, in place of its own players' side."""
    fresh = new_fight(scenario, rules, fog=False)
    starts = [token.at for token in fresh.tokens if token.side == fresh.players]
    starts = starts or [fresh.board.grid.at_index(fresh.board.grid.size // 2)]
    others = tuple(token for token in fresh.tokens if token.side != fresh.players)
    first_id = next_id(others)
    tokens = others
    for number, survivor in enumerate(token for token in fight.tokens if token.side == side and not token.out):
        name = numbered(survivor.name, (token.name for token in tokens))
        token = replace(survivor, id=first_id + number, name=name, side=fresh.players or side, prone=False)
        at = nearest_free(replace(fresh, tokens=tokens), token, starts[number % len(starts)])
        if at is None:
            raise HexfireError(msg("refusal.no_room_anywhere", name=token.mention))
        tokens += (replace(token, at=at, spotted_by=frozenset()),)
    return replace(scenario, tokens=tokens[len(others) :] + others, players=fresh.players or side)
