"""From a map to a fight, and from a fight on to a new map."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.engine.resolve import take_stock
from game.grid.hexes import Hex
from game.model.dice import Dice
from game.model.fight import Fight
from game.model.fog import Fog
from game.model.ids import next_id
from game.model.message import HexfireError, msg
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.model.token import Token
from game.rules.crews import with_crews_settled, with_new_ids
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
        players_guessed=not scenario.players,
        handouts=scenario.handouts,
    )
    fight = take_stock(with_crews_settled(fight))
    return fight if fight.sides == scenario.colour_order else replace(fight, colours=scenario.colour_order)


def party_of(fight: Fight) -> list[Token]:
    """The players' tokens, even those that have left by the exit. The fallen come last: they are carried along.

    Of vehicles with seats, wrecks stay behind, and so does an empty one that the party left to go by the exit.
    """
    left = {token.id for token in fight.tokens if fight.is_empty(token) and (token.out or fight.escaped)}
    party = (token for token in (*fight.tokens, *fight.escaped) if token.side == fight.players and token.id not in left)
    return sorted(party, key=lambda token: token.out)


def stand_in_side(scenario: Scenario, party_side: str) -> str | None:
    """The side of the next map whose tokens only mark where the party starts. None if the game master has to say.

    It is never a guess, nor a map's only side under another name than the party's: those may well be its monsters.
    """
    sides = {token.side for token in scenario.tokens}
    side = scenario.players or party_side
    return side if side in sides and (side == party_side or len(sides) > 1) else None


def as_traveller(token: Token) -> Token:
    """Without what belonged to the map that it leaves."""
    token = replace(token, prone=token.out, watching=False, spotted_by=frozenset())
    return replace(token, orders=None, area=frozenset(), route=())


def with_party(
    scenario: Scenario,
    rules: Ruleset,
    fight: Fight,
    arrival: str | Hex,
    members: Sequence[Token] = (),
    at: Hex | None = None,
) -> Scenario:
    """The next map with the fight's party on it, wounds and all: in place of a side, or gathered round a hex.

    `members` go instead of the whole party. With `at` they gather there, even if they replace a side.
    """
    fresh = new_fight(scenario, rules, fog=False)
    members = members or party_of(fight)
    # The map's own vehicles are left for the party to board, but for one that the party has brought along.
    brought = {token.name for token in members if token.seats}
    others = tuple(each for each in fresh.tokens if each.side != arrival or (each.seats and each.name not in brought))
    if isinstance(arrival, str):
        side, starts = arrival, [token.at for token in fresh.tokens if token.side == arrival and not token.seats]
        starts = starts or [token.at for token in fresh.tokens if token.side == arrival]
    else:
        is_free = scenario.players and all(token.side != scenario.players for token in others)
        side, starts = scenario.players if is_free else fight.players, [arrival]
    party: list[Token] = []
    # Those who are out count as standing here, so that each gets a hex of its own.
    taken = others
    first_id = next_id(others)
    ids = {member.id: first_id + number for number, member in enumerate(members)}
    for number, member in enumerate(members):
        name = numbered(member.name, (token.name for token in taken))
        token = replace(as_traveller(with_new_ids(member, ids)), id=first_id + number, name=name, side=side)
        start = at or starts[number % len(starts)]
        cell = start if token.seat else nearest_free(replace(fresh, tokens=taken), token, start)
        if cell is None:
            raise HexfireError(msg("refusal.no_room_anywhere", name=token.mention))
        party.append(replace(token, at=cell))
        taken += (replace(token, at=cell, force_vitale=1),)
    return replace(scenario, tokens=with_crews_settled(replace(fresh, tokens=(*party, *others))).tokens, players=side)
