"""How a map starts: enemies who can shoot at once, tokens in a hazard, and a players' side that is only a guess."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from game.grid.arrays import centres, steps_across
from game.model.fight import Fight
from game.model.message import Name, msg
from game.model.problem import Problem
from game.model.token import Token, Weapon
from game.rules.attack import best_line
from game.rules.hazards import met_by_staying
from game.space.layout import layout_of

_MOST_NAMED = 6


def exposed_starts(fight: Fight) -> Iterator[Problem]:
    """One finding for each two sides, with every token of theirs that can fire or be fired on."""
    bare = replace(fight, tokens=())  # other tokens give cover, but never bar a shot
    exposed: dict[frozenset[str], dict[int, Token]] = {}
    for shooter, weapon, target in _likely_shots(fight):
        sides = frozenset((shooter.side, target.side))
        listed = exposed.get(sides, {})
        if not (shooter.id in listed and target.id in listed) and best_line(bare, shooter, weapon, target).bar is None:
            exposed.setdefault(sides, {}).update({shooter.id: shooter, target.id: target})
    for tokens in exposed.values():
        shooter, target, *others = tokens.values()
        message = msg("check.exposed", shooter=shooter.mention, target=target.mention)
        if others:
            names = tuple(token.mention for token in others[:_MOST_NAMED]) + ("…",) * (len(others) > _MOST_NAMED)
            message = msg("check.exposed_many", shooter=shooter.mention, target=target.mention, others=names)
        yield Problem("exposed-start", "warning", message, tuple(token.at for token in tokens.values()))


def _likely_shots(fight: Fight) -> Iterator[tuple[Token, Weapon, Token]]:
    """The pairs of tokens that may have a shot. One sweep for each shooter is cheaper than asking of every pair."""
    layout = layout_of(fight.board, fight.rules)
    grid = layout.grid
    tokens = [token for token in fight.manned if layout.standable(token.at)]
    filled = [(token, cell) for token in tokens if not token.hidden for cell in token.hexes(grid) if cell in grid]
    indices = np.array([grid.index(cell) for _, cell in filled], np.int64)
    sides = np.array([fight.sides.index(token.side) for token, _ in filled], np.int64)
    xs, ys = (values[indices] for values in centres(grid))
    for shooter in tokens:
        for weapon in _longest_guns(shooter):
            for origin in shooter.hexes(grid):
                x, y = grid.centre(origin)
                in_range = steps_across(grid.orientation, xs - x, ys - y) <= weapon.range
                places = np.flatnonzero(in_range & (sides != fight.sides.index(shooter.side)))
                if len(places) and "vehicle" not in weapon.traits:
                    places = places[layout.sees_each(origin, indices[places])]
                yield from ((shooter, weapon, filled[place][0]) for place in places.tolist())


def _longest_guns(token: Token) -> list[Weapon]:
    """The one that reaches farthest, among those that fire through a wall and among those that do not."""
    guns = sorted((weapon for weapon in token.weapons if not weapon.melee), key=lambda weapon: weapon.range)
    return list({"vehicle" in gun.traits: gun for gun in guns}.values())


def hazardous_starts(fight: Fight) -> Iterator[Problem]:
    caught: dict[str, list[Token]] = {}
    for token in fight.on_board:
        for kind in met_by_staying(fight, token, token.at):
            caught.setdefault(kind.name, []).append(token)
    for name, tokens in caught.items():
        names = tuple(token.mention for token in tokens[:_MOST_NAMED]) + ("…",) * (len(tokens) > _MOST_NAMED)
        message = msg("hazards.starts_in", names=names, kind=Name(name))
        yield Problem("hazardous-start", "warning", message, tuple(token.at for token in tokens))


def guessed_players(fight: Fight) -> Iterator[Problem]:
    if fight.players_guessed and fight.tokens:
        message = msg("check.players_side", side=Name(fight.players))
        yield Problem("players-side", "warning", message, (fight.tokens[0].at,))
