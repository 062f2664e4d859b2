"""Keeping riders and vehicles together through any edit of a map."""

from msgspec.structs import replace

from game.model.dice import Dice
from game.model.fight import Fight
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.model.token import Token
from game.rules.crews import on_foot, put_aboard, with_crews_settled
from game.rules.placing import nearest_free


def with_riders_seated(before: Scenario, after: Scenario, rules: Ruleset) -> Scenario:
    """A character put on a vehicle takes a seat, riders follow their vehicle, and those who have lost it get out."""
    if after.tokens is before.tokens or not any(token.seats or token.seat for token in after.tokens):
        return after
    was_at = {token.id: token.at for token in before.tokens}
    fight = _as_fight(after, rules)
    for token in after.tokens:
        if was_at.get(token.id) != token.at:
            placed = _placed(fight, token)
            fight = replace(fight, tokens=tuple(placed if each.id == token.id else each for each in fight.tokens))
    return replace(after, tokens=with_crews_settled(fight, before.tokens).tokens)


def set_down(scenario: Scenario, rider: Token, rules: Ruleset) -> Token | None:
    """The rider on foot beside its vehicle, if there is room anywhere."""
    at = nearest_free(_as_fight(scenario, rules), rider, rider.at)
    return at and replace(on_foot(rider), at=at)


def _placed(fight: Fight, token: Token) -> Token:
    grid = fight.board.grid
    vehicle = next((each for each in fight.on_board if each.seats and token.at in each.hexes(grid)), None)
    # A pasted rider keeps its seat, in the copy of its vehicle.
    wished = replace(token, aboard=vehicle.id) if vehicle and token.seat else token
    return put_aboard(fight.tokens, wished, vehicle) or on_foot(token)


def _as_fight(scenario: Scenario, rules: Ruleset) -> Fight:
    return Fight(scenario.name, scenario.board, rules, scenario.tokens, "", Dice())
