"""Leaving a map, and coming back to it."""

from collections.abc import Sequence, Set
from itertools import count

from msgspec.structs import replace

from game.engine.aftermath import carry_on
from game.engine.answers import Refusal, Resolution
from game.engine.commands import SetRules
from game.engine.exits import has_exit
from game.engine.initiative import take_off_board
from game.engine.making_room import with_room
from game.engine.resolve import check, take_stock
from game.engine.rounds import leave_rounds
from game.engine.rulings.board import set_rules
from game.engine.run import Halt, Run
from game.engine.start import as_traveller
from game.grid.hexes import Hex
from game.model.campaign import players_tokens
from game.model.fight import Fight
from game.model.ids import next_id
from game.model.ruleset import Ruleset
from game.model.token import Token, with_orders_of
from game.rules.crews import on_foot, with_crews_settled, with_new_ids
from game.rules.numbering import numbered


def left_behind(fight: Fight, going: Set[int]) -> tuple[Token, ...]:
    """Those of the party who stay. Riders get out of a vehicle that leaves without them."""
    tokens = tuple(token for token in fight.tokens if token.id not in going)
    escaped = (on_foot(token) if token.aboard in going else token for token in fight.escaped if token.id not in going)
    return players_tokens(with_crews_settled(replace(fight, tokens=tokens, escaped=tuple(escaped))))


def come_back(
    left: Fight, stayed: Sequence[Token], coming: Sequence[Token], at: Hex | None, rules: Ruleset
) -> Resolution | Refusal:
    """`left` is the map just before it was left, with all who were on it then.

    Those who come back are the tokens that they were: without `at` each has its hex again, and in a fight its turn.
    """
    run = Run(left, (), (), by_gm=True)
    if left.phase == "over":
        leave_rounds(run)
    before = run.fight
    try:
        _change_the_party(run, stayed, coming, at)
        if rules != left.rules and check(run.fight, SetRules(rules)) is None:
            set_rules(run, SetRules(rules))
        if run.fight != before:
            carry_on(run, before)
    except Halt as halt:
        assert isinstance(halt.answer, Refusal)  # No die is asked for.
        return halt.answer
    return Resolution(take_stock(run.fight), tuple(run.events), tuple(run.moments))


def _change_the_party(run: Run, stayed: Sequence[Token], coming: Sequence[Token], at: Hex | None) -> None:
    left, kept = run.fight, {token.id: token for token in stayed}
    gone = {token.name: token for token in players_tokens(left) if token.id not in kept}
    away, new_ids = {token.id for token in gone.values()}, count(next_id((*left.tokens, *left.escaped)))
    ids = {member.id: gone[member.name].id if member.name in gone else next(new_ids) for member in coming}
    take_off_board(run, away.difference(ids.values()))
    places = {token.id: place for place, token in enumerate(left.tokens)}
    run.update(
        tokens=tuple(kept.get(token.id, token) for token in left.tokens if token.id not in away),
        escaped=tuple(kept.get(token.id, token) for token in left.escaped if token.id not in away),
    )
    for token in run.fight.tokens:
        if token != left.token(token.id):  # One that was healed meanwhile may have somebody standing over it.
            run.put(with_room(run.fight, token, token.at))
    gathering = at or next((token.at for token in (*gone.values(), *stayed)), Hex(0, 0))
    for member in sorted(coming, key=lambda member: member.name not in gone):
        token = replace(as_traveller(with_new_ids(member, ids)), side=left.players)
        if was := gone.get(member.name):
            token = replace(with_orders_of(token, was), at=was.at, spotted_by=was.spotted_by)
        else:
            token = replace(token, name=numbered(token.name, (each.name for each in _everyone(run.fight))))
        if was and at is None and was.id in places:
            token = with_room(run.fight, token, was.at)
        else:
            token = _on_its_own_hex(run.fight, token, was.at if was and at is None else gathering)
        run.update(tokens=(*run.fight.tokens, token))
    tokens = sorted(run.fight.tokens, key=lambda token: places.get(token.id, len(places)))
    run.fight = with_crews_settled(replace(run.fight, tokens=tuple(tokens)))


def _everyone(fight: Fight) -> tuple[Token, ...]:
    return (*fight.tokens, *fight.escaped)


def _on_its_own_hex(fight: Fight, token: Token, near: Hex) -> Token:
    """Clear of the fallen, and of an exit that would take it off the board again at once."""
    standing = replace(token, force_vitale=1)
    exits = fight.objective.hexes if has_exit(fight) else ()
    in_the_way = (
        *(replace(each, force_vitale=1) for each in fight.tokens),
        *(replace(on_foot(standing), id=-1, at=cell, large=False) for cell in exits),
    )
    return replace(with_room(replace(fight, tokens=in_the_way), standing, near), force_vitale=token.force_vitale)
