"""Testing a map with the user's own party, in place of the one that is drawn on it."""

from collections.abc import Sequence
from itertools import count, cycle
from pathlib import Path

from msgspec.structs import replace

from game.engine.start import new_fight, party_of, with_party
from game.files.formats.casts import full_cast, read_cast
from game.files.formats.maps import read_map
from game.files.formats.toml.values import TomlFile
from game.files.saves.store import is_save, load_save
from game.files.text import fold, read_text
from game.model import limits
from game.model.message import HexfireError, Name, msg
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.model.token import Token, with_orders_of
from game.rules.crews import with_new_ids
from game.session.history import Session

Party = tuple[Token, ...]


def with_own_party(scenario: Scenario, rules: Ruleset, party: Sequence[Token]) -> Scenario:
    """The party on the drawn party's hexes, or the nearest with room, and under the orders that the map gives there."""
    fight = new_fight(scenario, rules, fog=False)
    side = fight.players
    drawn = [token for token in fight.fighters if token.side == side]
    if not drawn:
        raise HexfireError(msg("party.no_start", side=Name(side)))
    # Large tokens first, as they are the hardest to fit.
    members = sorted((replace(token, side=side) for token in party if not token.out), key=lambda token: not token.large)
    if not any(token.fights for token in members):
        raise HexfireError(msg("party.nobody"))
    if len(fight.tokens) - len(drawn) + len(members) > limits.TOKENS:
        raise HexfireError(msg("party.too_many", most=limits.TOKENS))
    tokens = with_party(scenario, rules, replace(fight, tokens=tuple(members)), side).tokens
    placed = map(with_orders_of, tokens[: len(members)], cycle(drawn))
    return replace(scenario, tokens=(*placed, *tokens[len(members) :]))


def whole_party(session: Session) -> Party:
    """Those of a campaign's party who are on their feet, on whichever map, but for empty vehicles left elsewhere."""
    groups, numbers, party = [party_of(session.fight)], count(1), list[Token]()
    for site in session.campaign.sites:
        crewed = {token.aboard for token in site.party}
        groups.append([token for token in site.party if not token.seats or token.id in crewed])
    for group in groups:
        ids = {token.id: next(numbers) for token in group if not token.out}  # Each map has its own.
        party += (with_new_ids(token, ids) for token in group if not token.out)
    return tuple(party)


def read_party(path: Path, rules: Ruleset) -> Party:
    """All the characters of a cast file; or, of a map or a save, the players who are on their feet, wounds and all."""
    if is_save(path):
        tokens: Sequence[Token] = whole_party(load_save(path))
    elif "columns" in map(fold, TomlFile(path, read_text(path)).data):
        tokens = party_of(new_fight(read_map(path, rules), rules, fog=False, lenient=True))
    else:
        tokens = read_cast(path, full_cast()).characters
    if party := tuple(token for token in tokens if not token.out):
        return party
    raise HexfireError(msg("files.in_file", file=str(path), cause=msg("party.nobody")))
