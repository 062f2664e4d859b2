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
    layout = layout_of(fight.board, fight.rules)
    grid = layout.grid
    reached = []
    for token in fight.on_board:
        if grid.distance(centre, token.at) > radius + token.large:
            continue
        distances = [
            distance
            for cell in token.hexes(grid)
            if (distance := grid.distance(centre, cell)) <= radius and layout.sees(centre, cell)
        ]
        if distances:
            reached.append((-min(distances), reading_order(token.at), token.id))
    return [fight.token(token_id) for _, _, token_id in sorted(reached)]


def thrown_from(victim: Token, centre: Hex, thrower: Token | None, origin: Hex | None) -> Hex | None:
    """The hex that a blast throws a victim away from: on the blast's own hex, that of the thrower."""
    if victim.at != centre:
        return centre
    return None if thrower is not None and thrower.id == victim.id else origin
