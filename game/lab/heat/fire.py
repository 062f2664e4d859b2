"""Heat maps about lines of fire. Tokens are left out: these are facts about the ground."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from game.grid.arrays import Ints, hexes_within
from game.grid.hexes import Hex
from game.lab.floor import floor_hexes
from game.lab.heat.bands import even_ranges, named_bands, ranges
from game.lab.progress import Progress
from game.model.fight import Fight
from game.model.heat import BLANK, Band, HeatMap
from game.model.message import HexfireError, Message, Name, msg
from game.model.ruleset import Cover
from game.model.token import Token
from game.rules.attack import plan_attack
from game.rules.cover_sweep import cover_from, cover_of_each
from game.rules.hazards import Spread
from game.rules.odds import odds_of
from game.space.layout import Layout, layout_of
from game.space.room import fits

# Every pair of hexes is work that grows with the square of the map, so on a larger one only nearer shooters count.
MOST_HEXES_PAIRED = 6_000
LARGE_MAP_RANGE = 30  # hexes: how far fire is followed on a map too large to pair every hex
ONE_SHOOTER_IN = 7  # where a large map is sampled


def exposure(layout: Layout, rough: bool, progress: Progress) -> HeatMap:
    sampled = rough and layout.grid.size > MOST_HEXES_PAIRED
    counts = _sampled_shooters(layout, progress) if sampled else _counted_shooters(layout, progress)
    values = np.where(layout.floor, counts, BLANK)
    notes = (msg("heat.exposure_note"), *_large_map_notes(layout, sampled))
    return HeatMap(msg("heat.exposure"), notes, layout.grid, values, even_ranges(values))


def _sampled_shooters(layout: Layout, progress: Progress) -> Ints:
    counts = np.zeros(layout.grid.size, np.int64)
    for source, cells in _shooters(layout, progress, ONE_SHOOTER_IN):
        counts[cells[layout.sees_each(source, cells)]] += ONE_SHOOTER_IN
        counts[layout.grid.index(source)] -= 1  # it stands for its neighbours, but not for itself
    return counts


def _counted_shooters(layout: Layout, progress: Progress) -> Ints:
    counts = np.zeros(layout.grid.size, np.int64)
    for source, cells in _shooters(layout, progress):
        # Sight runs both ways, so each pair is tried from its first hex alone.
        index = layout.grid.index(source)
        later = cells[cells.searchsorted(index, "right") :]
        seen = later[layout.sees_each(source, later)]
        counts[seen] += 1
        counts[index] += len(seen)
    return counts


def usual_cover(layout: Layout, progress: Progress, haze: Spread = ()) -> HeatMap:
    large = layout.grid.size > MOST_HEXES_PAIRED
    lines, covered = np.zeros((2, layout.grid.size), np.int64)
    for source, cells in _shooters(layout, progress, ONE_SHOOTER_IN if large else 1):
        others = cells[cells != layout.grid.index(source)]
        cover = cover_of_each(layout, source, others, haze)
        lines[others[cover != Cover.BLOCKED]] += 1
        covered[others[(cover != Cover.BLOCKED) & (cover != Cover.NONE)]] += 1
    values = np.where(lines > 0, np.rint(100 * covered / np.maximum(lines, 1)).astype(np.int64), BLANK)
    notes = (msg("heat.cover_note"), *_large_map_notes(layout, large))
    return HeatMap(msg("heat.cover"), notes, layout.grid, values, ranges((0, 10, 20, 35, 50, 75, 100), percent=True))


def cover_against(layout: Layout, source: Hex, haze: Spread = ()) -> HeatMap:
    values = np.where(layout.floor, cover_from(layout, source, haze).astype(np.int64), BLANK)
    bands = named_bands([msg("heat.term", term=Name(cover.word)) for cover in Cover])
    notes = (msg("heat.cover_from_note", hex=source.name),)
    return HeatMap(msg("heat.cover"), notes, layout.grid, values, bands, source, numbered=False)


def hit_chances(fight: Fight, token: Token, at: Hex, incoming: bool, progress: Progress) -> HeatMap:
    """The token's chance to hit a standing character: from `at` to each hex or, if `incoming`, the reverse."""
    weapon, layout = token.weapon, layout_of(fight.board, fight.rules)
    if weapon is None:
        raise HexfireError(msg("heat.unarmed", name=token.mention))
    if not (layout.standable(at) if incoming else fits(layout, token, at)):
        raise HexfireError(msg("heat.no_room", hex=at.name))
    grid = layout.grid
    dummy = Token(token.id + 1, "", "", at, 0, 0, 0, 1, 1)
    cells, _ = hexes_within(grid, at, weapon.range + token.large)
    cells = cells[layout.floor[cells]]
    if not (token.large or weapon.melee or "vehicle" in weapon.traits):
        cells = cells[layout.sees_each(at, cells)]
    values = np.full(grid.size, BLANK)
    for done, cell in enumerate(map(grid.at_index, cells.tolist())):
        progress(done / len(cells))
        attacker, target = replace(token, at=cell if incoming else at), replace(dummy, at=at if incoming else cell)
        if target.at not in attacker.hexes(grid) and fits(layout, attacker, attacker.at):
            plan = plan_attack(replace(fight, tokens=(attacker,)), attacker, weapon, target)
            if plan.line.bar is None:
                values[grid.index(cell)] = round(100 * odds_of(plan.stakes, fight.rules)["hit"])
    named = {"name": token.mention, "weapon": Name(weapon.name)}
    title = msg("heat.hit-at") if incoming else msg("heat.hit-from")
    note = (
        msg("heat.hit_at_note", hex=at.name, **named) if incoming else msg("heat.hit_from_note", hex=at.name, **named)
    )
    bands = tuple(Band(n, msg("number.percent", n=n), n / 100) for n in np.unique(values[values != BLANK]).tolist())
    return HeatMap(title, (note, msg("heat.no_attack")), grid, values, bands, at)


def _shooters(layout: Layout, progress: Progress, one_in: int = 1) -> Iterator[tuple[Hex, Ints]]:
    """Each hex of floor, with the floor that it is paired with, in order."""
    grid, floor = layout.grid, layout.floor.nonzero()[0]
    for done, source in enumerate(floor_hexes(layout)):
        progress(done / len(floor))
        if (source.column + 3 * source.row) % one_in:  # staggered, so that no straight corridor is left out
            continue
        if grid.size <= MOST_HEXES_PAIRED:
            yield source, floor
        else:
            cells, _ = hexes_within(grid, source, LARGE_MAP_RANGE)
            yield source, cells[layout.floor[cells]]


def _large_map_notes(layout: Layout, sampled: bool) -> Iterator[Message]:
    if layout.grid.size > MOST_HEXES_PAIRED:
        yield msg("heat.in_range", range=LARGE_MAP_RANGE)
    if sampled:
        yield msg("heat.sampled", n=ONE_SHOOTER_IN)
