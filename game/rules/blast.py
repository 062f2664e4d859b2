"""Where an explosive lands, and whom it reaches."""

from game.grid.hexes import Hex, reading_order
from game.model.fight import Fight
from game.model.token import Token
from game.space.layout import Layout, layout_of
from game.space.room import is_walled_off


def drift_path(layout: Layout, start: Hex, face: int, hexes: int) -> tuple[Hex, ...]:
    """From the hex aimed at to where it lands. `face` is the 1D6 that gives the direction."""
    path = [start]
    for _ in range(hexes):
        onward = layout.grid.step(path[-1], face - 1)
        if not layout.holds_blast(onward) or is_walled_off(layout, path[-1], onward):
            break
        path.append(onward)
    return tuple(path)


def blast_area(layout: Layout, centre: Hex, radius: int) -> tuple[Hex, ...]:
    """The centre, then every other hex that the blast reaches."""
    near = (cell for cell in layout.grid.within(centre, radius) if cell != centre)
    return (centre, *(cell for cell in near if layout.holds_blast(cell) and layout.sees(centre, cell)))


def blast_victims(fight: Fight, centre: Hex, radius: int) -> list[Token]:
    """The tokens that a blast reaches, the farthest first, so that a thrown body does not strike the next victim."""
    return [token for _, token in blast_victims_by_distance(fight, centre, radius)]


def blast_victims_by_distance(fight: Fight, centre: Hex, radius: int) -> list[tuple[int, Token]]:
    """`blast_victims`, each with the least radius that would reach it."""
    layout = layout_of(fight.board, fight.rules)
    grid = layout.grid
    reached = []
    for token in fight.on_board:
        least = radius + 1
        for cell in token.hexes(grid) if token.large else (token.at,):
            if (distance := grid.distance(centre, cell)) < least and layout.sees(centre, cell):
                least = distance
        if least <= radius:
            reached.append((-least, reading_order(token.at), token.id, token))
    return [(-nearness, token) for nearness, _, _, token in sorted(reached)]


def thrown_from(victim: Token, centre: Hex, thrower: Token | None, origin: Hex | None) -> Hex | None:
    """The hex that a blast throws a victim away from: on the blast's own hex, that of the thrower."""
    if victim.at != centre:
        return centre
    return None if thrower is not None and thrower.id == victim.id else origin
