"""Smoke, fire and vacuum: where they lie, and what they do there."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from msgspec.structs import replace

from game.grid.hexes import Grid, Hex
from game.grid.hexset import HexSet
from game.model.board import Board, Hazard
from game.model.fight import Fight
from game.model.message import Message, Name, msg
from game.model.ruleset import HazardKind, Ruleset
from game.model.token import Token, Weapon

Hazards = tuple[Hazard, ...]
Spread = tuple[tuple[HazardKind, frozenset[Hex]], ...]  # kinds, each with all its hexes


def unknown_hazard(weapon: Weapon, rules: Ruleset) -> Message:
    kinds = tuple(kind.name for kind in rules.hazards)
    return msg("hazards.unknown", weapon=Name(weapon.name), kind=weapon.leaves, kinds=kinds)


@lru_cache(maxsize=16)
def by_kind(hazards: Hazards, kinds: tuple[HazardKind, ...]) -> Spread:
    spread = (
        (kind, frozenset[Hex]().union(*(each.hexes for each in hazards if each.kind == kind.name))) for kind in kinds
    )
    return tuple((kind, hexes) for kind, hexes in spread if hexes)


def haze_of(board: Board, rules: Ruleset, shooter: Token | None = None) -> Spread:
    """The hazards that give cover against this shooter, or against anyone without thermal gear."""
    if not board.hazards or (shooter is not None and shooter.has_gear("thermal")):
        return ()
    return tuple([patch for patch in by_kind(board.hazards, rules.hazards) if patch[0].cover])


def harms(kind: HazardKind, token: Token) -> bool:
    return kind.damage > 0 and not (kind.breathed and (token.kind == "vehicle" or token.has_gear("sealed")))


def perils_of(fight: Fight, token: Token, among: Hazards | None = None) -> Spread:
    """The hazards, by default among the board's, that could still hurt the token this turn."""
    laid = fight.board.hazards if among is None else among
    if not laid:
        return ()
    spread = by_kind(laid, fight.rules.hazards)
    spent = fight.harmed
    return tuple((kind, hexes) for kind, hexes in spread if harms(kind, token) and (token.id, kind.name) not in spent)


def perils_on_entry(fight: Fight, token: Token, among: Hazards | None = None) -> Spread:
    """Those that hurt as they are entered. Outside a fight no turn ends, so all do, once a move."""
    perils = perils_of(fight, token, among)
    return perils and tuple(peril for peril in perils if peril[0].on_entry or fight.phase != "fighting")


def met_on_the_way(fight: Fight, token: Token, path: Collection[Hex]) -> list[HazardKind]:
    """What would hurt the token as it enters these hexes."""
    filled = {cell for at in path for cell in token.hexes(fight.board.grid, at)}
    return [kind for kind, hexes in perils_on_entry(fight, token) if not hexes.isdisjoint(filled)]


def met_by_staying(fight: Fight, token: Token, at: Hex) -> list[HazardKind]:
    """What would hurt the token if its turn ended on this hex."""
    filled = token.hexes(fight.board.grid, at)
    return [kind for kind, hexes in perils_of(fight, token) if not hexes.isdisjoint(filled)]


@lru_cache(maxsize=32)
def footprint(grid: Grid, spread: Spread, large: bool) -> HexSet:
    """The hexes on which a token of that size would touch one of these hazards."""
    cells = [cell for _, hexes in spread for cell in hexes]
    return HexSet.of(grid, [*cells, *(near for cell in cells for near in grid.around(cell))] if large else cells)


def hazards_at(hazards: Hazards, cell: Hex) -> list[Hazard]:
    """For each kind on the hex, the patch that lasts longest."""
    return [patch for patch in merged(hazards) if cell in patch.hexes]


@lru_cache(maxsize=16)
def merged(hazards: Hazards) -> Hazards:
    """One patch for each kind and length. Where two of a kind overlap, the longer stays."""
    patches: dict[tuple[str, int | None], frozenset[Hex]] = {}
    taken: dict[str, frozenset[Hex]] = {}
    for patch in sorted(hazards, key=lambda patch: (patch.kind, patch.rounds is not None, -(patch.rounds or 0))):
        before, key = taken.get(patch.kind), (patch.kind, patch.rounds)
        if hexes := patch.hexes - before if before else patch.hexes:
            patches[key] = patches[key] | hexes if key in patches else hexes
            taken[patch.kind] = before | hexes if before else hexes
    return tuple(Hazard(kind, hexes, rounds) for (kind, rounds), hexes in patches.items())


def cleared(hazards: Hazards, hexes: frozenset[Hex], kind: str | None = None) -> Hazards:
    """Without that kind, or without any, on these hexes."""
    return tuple(
        patch if len(rest) == len(patch.hexes) else replace(patch, hexes=rest)
        for patch in hazards
        if (rest := patch.hexes - hexes if kind in (None, patch.kind) else patch.hexes)
    )


def painted(board: Board, hexes: frozenset[Hex], kind: str | None, rounds: int | None = None) -> Board:
    """The brush replaces its own kind, so that it can shorten one too. With no kind, it clears them all."""
    hazards = cleared(board.hazards, hexes, kind)
    return replace(board, hazards=merged((*hazards, Hazard(kind, hexes, rounds))) if kind else hazards)


def kept_to(hazards: Hazards, hexes: frozenset[Hex]) -> Hazards:
    return tuple(replace(patch, hexes=kept) for patch in hazards if (kept := patch.hexes & hexes))


def a_round_older(hazards: Iterable[Hazard]) -> Hazards:
    return tuple(
        patch if patch.rounds is None else replace(patch, rounds=patch.rounds - 1)
        for patch in hazards
        if patch.rounds != 1
    )
