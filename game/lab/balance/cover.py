"""Edits to the cover, where the fighting is: more of it, less, or some of it moved to the other side."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from game.editing.pins import hexes_along
from game.grid.hexes import Hex, reading_order
from game.lab.balance.edits import Edit, Edited, MadeEdit
from game.lab.balance.site import Site
from game.model.board import Wall
from game.model.message import Name, msg
from game.model.ruleset import Cover, TerrainKind
from game.model.scenario import Scenario
from game.rules.board_edits import with_terrain, without_segment
from game.rules.doorways import doors_from
from game.rules.placing import occupants

_SPOTS = 3  # for each side
_PILES = 6
_PILE = 3  # hexes, at most
_GUESS, _DOUBT = 0.1, 0.2  # for each level of cover
_SKIRMISH = 7  # tokens: a pile shelters one or two, so it counts for less in a larger fight
_REMOTE = 0.03  # of the fighting: with less beside it, cover does nothing that a table would notice


class _Pile(NamedTuple):
    kind: TerrainKind
    hexes: tuple[Hex, ...]
    ours: bool  # whether it is the players who fight beside it


def cover_edits(site: Site) -> Iterator[Edit]:
    piles = _piles(site)
    for pile in piles:
        yield _edit(site, pile, None)._replace(remote=_is_remote(site, list(pile.hexes)))
    yield from _barricades(site)
    for ours in (True, False):
        for place, screen in enumerate(_screens(site, ours)):
            for kind in _kinds(site):
                yield _edit(site, None, _Pile(kind, screen, ours))
            theirs = [pile for pile in piles if pile.ours != ours and len(pile.hexes) <= len(screen)]
            for pile in theirs[place : place + 1]:
                yield _edit(site, pile, _Pile(pile.kind, screen[: len(pile.hexes)], ours))


def _edit(site: Site, old: _Pile | None, new: _Pile | None) -> Edit:
    signed = [(pile, sign if pile.ours else -sign) for pile, sign in ((old, -1), (new, 1)) if pile]
    guess = sum(_GUESS * pile.kind.cover * sign for pile, sign in signed)
    touched = frozenset(cell for pile, _ in signed for cell in pile.hexes)
    doubt = _DOUBT * (1 + signed[0][0].kind.cover / 2)
    share = min(1.0, _SKIRMISH / (len(site.party) + len(site.enemies)))
    return Edit(partial(_shift, old, new), ("cover", guess > 0), share * guess, share * doubt, touched)


def _shift(old: _Pile | None, new: _Pile | None, scenario: Scenario) -> Edited:
    board, pile = scenario.board, new or old
    assert pile is not None
    if old:
        board = with_terrain(board, frozenset(old.hexes), None)
    if new:
        board = with_terrain(board, frozenset(new.hexes), new.kind.name)
    kind, hexes = Name(pile.kind.name), tuple(cell.name for cell in pile.hexes)
    whom = msg("balance.for_players" if pile.ours else "balance.for_enemies")
    if old and new:
        words = msg("balance.move_cover", kind=kind, old=tuple(c.name for c in old.hexes), hexes=hexes, whom=whom)
        change = MadeEdit("moved", words, new.hexes, old.hexes)
    elif new:
        change = MadeEdit("added", msg("balance.add_cover", kind=kind, hexes=hexes, whom=whom), pile.hexes)
    else:
        change = MadeEdit("removed", msg("balance.remove_cover", kind=kind, hexes=hexes), pile.hexes)
    return replace(scenario, board=board), change


def _kinds(site: Site) -> list[TerrainKind]:
    """One kind of terrain for each level of cover: the one that the map has most of."""
    used = Counter(patch.kind for patch in site.board.terrain for _ in patch.hexes)
    kinds = sorted(filter(_is_cover, site.rules.terrain), key=lambda kind: -used[kind.name])
    return list({kind.cover: kind for kind in reversed(kinds)}.values())


def _is_cover(kind: TerrainKind) -> bool:
    return Cover.NONE < kind.cover < Cover.BLOCKED and not kind.edges


def _screens(site: Site, ours: bool) -> Iterator[tuple[Hex, ...]]:
    """Bare hexes just in front of where a side fights, towards where the other does."""
    grid, scenario, theirs = site.grid, site.scenario, site.fighting(not ours).most_common()
    kept = {*occupants(grid, scenario.tokens), *scenario.objective.hexes, *scenario.pinned}
    kept.update(thing.at for things in (site.board.lamps, site.board.labels) for thing in things)
    kept.update(cell for token in scenario.tokens for cell in token.route)
    for spot in site.hot_spots(ours, _SPOTS, apart=2):
        threats = (cell for cell, _ in theirs if grid.distance(spot, cell) > 1 and site.layout.sees(spot, cell))
        if (threat := next(threats, None)) is None:
            continue
        bare = [
            cell
            for cell, _ in site.layout.steps(spot)
            if cell not in kept and not site.layout.terrain_at(cell) and not doors_from(site.layout, cell)
            if grid.distance(cell, threat) <= grid.distance(spot, threat)
        ]
        if screen := sorted(bare, key=partial(_gap, site, threat))[:2]:
            yield tuple(sorted(screen, key=reading_order))


def _gap(site: Site, a: Hex, b: Hex) -> float:
    grid = site.grid
    return sum(((p - q) * by) ** 2 for p, q, by in zip(grid.centre(a), grid.centre(b), grid.stretch, strict=True))


def _piles(site: Site) -> list[_Pile]:
    """The cover that is most fought beside, a few touching hexes at a time."""
    ours, theirs = site.fighting(True), site.fighting(False)
    kinds = {
        cell: kind
        for cell in dict.fromkeys(near for spot in ours + theirs for near in site.grid.neighbours(spot))
        if (kind := site.layout.terrain_at(cell)) and _is_cover(kind) and not site.is_pinned([cell])
    }
    piles: list[_Pile] = []
    for first in sorted(kinds, key=lambda cell: -_beside(site, ours, [cell]) - _beside(site, theirs, [cell])):
        if len(piles) < _PILES and (kind := kinds.get(first)):
            alike = (cell for cell in (first, *site.grid.neighbours(first)) if kinds.get(cell) == kind)
            cells = sorted(islice(alike, _PILE), key=reading_order)
            piles.append(_Pile(kind, tuple(cells), _beside(site, ours, cells) > _beside(site, theirs, cells)))
            for cell in cells:
                del kinds[cell]
    return piles


def _beside(site: Site, fighting: Counter[Hex], cells: list[Hex]) -> int:
    return sum(fighting[near] for near in {near for cell in cells for near in site.grid.within(cell, 1)})


def _is_remote(site: Site, cells: list[Hex]) -> bool:
    fighting = site.fighting()
    return _beside(site, fighting, cells) < _REMOTE * fighting.total()


def _barricades(site: Site) -> Iterator[Edit]:
    """Low walls that are there for cover. A railing is left, as it mostly guards a drop."""
    ours, theirs = site.fighting(True), site.fighting(False)
    for wall in site.board.walls:
        kind = site.rules.wall_kind(wall.kind)
        if kind.cover >= Cover.HINDERING and not (kind.blocks_walking or kind.blocks_sight):
            cells = hexes_along(site.grid, pairwise(wall.points))
            mine, others = _beside(site, ours, cells), _beside(site, theirs, cells)
            if mine + others and not site.is_pinned(cells):
                guess = 3 * _GUESS * (others - mine) / (others + mine)
                make, remote = partial(_pull_down, wall, tuple(cells)), _is_remote(site, cells)
                yield Edit(make, ("cover", guess > 0), guess, 2.5 * _DOUBT, remote=remote)


def _pull_down(wall: Wall, cells: tuple[Hex, ...], scenario: Scenario) -> Edited:
    words = msg("balance.remove_wall", kind=Name(wall.kind), hex=cells[len(cells) // 2].name)
    return replace(scenario, board=without_segment(scenario.board, wall.id)), MadeEdit("removed", words, cells)
