"""Adding, copying, resizing and removing decks. Each lays the decks out anew, one under another."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from game.editing.lifts import with_lifts_added
from game.editing.selection import pasted
from game.editing.transform import Anchor, Motion, box_around, cropped, mapped, margins, moved_backdrop, shift, walls_on
from game.grid.hexes import Grid, Hex, Point
from game.model import limits
from game.model.board import Board, Deck, Wall
from game.model.ids import next_id
from game.model.scenario import Scenario
from game.model.token import Token
from game.rules.board_edits import with_terrain
from game.rules.numbering import numbered

_GAP = 4  # rows between two decks: room to draw a hull, and for a deck's name in a picture of them all
_NOWHERE: Point = -limits.COORDINATE, 0


def decks_of(board: Board, name: str = "") -> tuple[Deck, ...]:
    """A map without decks counts as one, of that name."""
    return board.decks or (Deck(name, board.light, board.backdrop),)


def heights_of(grid: Grid) -> list[int]:
    return [stop - first for first, stop in grid.decks] or [grid.rows]


def blank_deck(scenario: Scenario, like: int) -> Scenario:
    grid = scenario.board.grid
    return Scenario(
        "", Board(Grid(grid.columns, heights_of(grid)[like], grid.orientation), scenario.board.light_on(like))
    )


def copy_of_deck(scenario: Scenario, deck: int) -> Scenario:
    """As a map by itself, without its tokens."""
    return _keeping(Scenario("", scenario.board), [deck])


def with_decks_added(scenario: Scenario, under: int, piece: Scenario, names: tuple[str, str]) -> Scenario:
    """Another map's decks go under one of these. `names` serve for a map without decks: this one, then the piece."""
    old, new = scenario.board.grid, piece.board.grid
    heights, count = heights_of(old), len(heights_of(new))
    grid = _stacked(
        old, max(old.columns, new.columns), [*heights[: under + 1], *heights_of(new), *heights[under + 1 :]]
    )
    scenario, ours = _relaid(scenario, grid, {n: n + count * (n > under) for n in range(len(heights))}, names[0])
    piece, theirs = _relaid(piece, grid, {n: under + 1 + n for n in range(count)}, names[1])
    for number, deck in theirs.items():
        # A map file takes two names that differ only by case for one.
        taken = {each.name for each in ours.values()}
        name = next((each for each in taken if each.casefold() == deck.name.casefold()), deck.name)
        ours[number] = replace(deck, name=numbered(name, taken))
    scenario = _with_tokens(pasted(_with_decks(scenario, ours), replace(piece, tokens=()))[0], piece.tokens)
    widths = [new.columns if n in theirs else old.columns for n in sorted(ours)]
    spare = (
        Hex(c, r)
        for band, width in zip(grid.decks, widths, strict=True)
        for r in range(*band)
        for c in range(width, grid.columns)
    )
    board = with_lifts_added(with_terrain(scenario.board, frozenset(spare), "void"), piece.board.lifts)
    return replace(scenario, board=board)


def without_deck(scenario: Scenario, deck: int) -> Scenario:
    return _keeping(scenario, [number for number in range(len(scenario.board.decks)) if number != deck])


def with_decks_swapped(scenario: Scenario, one: int, other: int) -> Scenario:
    order = [{one: other, other: one}.get(number, number) for number in range(len(scenario.board.decks))]
    return _keeping(scenario, order)


def with_deck_renamed(board: Board, number: int, name: str) -> Board:
    decks = (replace(deck, name=name) if n == number else deck for n, deck in enumerate(board.decks))
    return replace(board, decks=tuple(decks))


def with_decks_resized(scenario: Scenario, columns: int, heights: Sequence[int], anchor: Anchor) -> Scenario:
    grid = _stacked(scenario.board.grid, columns, heights)
    return _with_decks(*_relaid(scenario, grid, {number: number for number in range(len(heights))}, anchor=anchor))


def _with_tokens(scenario: Scenario, newcomers: Sequence[Token]) -> Scenario:
    """Riders keep their vehicles."""
    tokens, more = list(scenario.tokens), next_id(scenario.tokens) - 1
    for token in newcomers:
        name = numbered(token.name, {each.name for each in tokens})
        tokens.append(replace(token, id=token.id + more, name=name, aboard=token.aboard and token.aboard + more))
    return replace(scenario, tokens=tuple(tokens))


def _keeping(scenario: Scenario, order: Sequence[int]) -> Scenario:
    old = scenario.board.grid
    grid = _stacked(old, old.columns, [heights_of(old)[number] for number in order])
    return _with_decks(*_relaid(scenario, grid, {number: place for place, number in enumerate(order)}))


def _stacked(like: Grid, columns: int, heights: Sequence[int]) -> Grid:
    bands, first = [], 0
    for height in heights:
        bands.append((first, first + height))
        first += height + height % 2 + _GAP
    return Grid(columns, bands[-1][1], like.orientation, tuple(bands) if len(bands) > 1 else ())


def _with_decks(scenario: Scenario, decks: Mapping[int, Deck]) -> Scenario:
    """The last deck left becomes the map."""
    if len(decks) == 1:
        return replace(scenario, board=replace(scenario.board, light=decks[0].light, backdrop=decks[0].backdrop))
    return replace(scenario, board=replace(scenario.board, decks=tuple(decks[n] for n in sorted(decks))))


def _relaid(
    scenario: Scenario, grid: Grid, places: Mapping[int, int], name: str = "", anchor: Anchor = "start"
) -> tuple[Scenario, dict[int, Deck]]:
    """Each deck in `places` moved to that deck of another grid, less what falls off it. Gives the decks apart."""
    board, old = scenario.board, scenario.board.grid
    motions: dict[int, Motion] = {}
    for deck, place in places.items():
        left, top = margins(old, grid.columns - old.columns, heights_of(grid)[place] - heights_of(old)[deck], anchor)
        motions[deck] = shift(grid, Hex(0, old.band(deck)[0]), Hex(left, grid.band(place)[0] + top))

    def by_deck(point: Point) -> Point:
        deck = old.deck_at(point)
        return end if deck in places and grid.deck_at(end := motions[deck](point)) == places[deck] else _NOWHERE

    walls: list[Wall] = []
    decks = {}
    for deck, place in places.items():
        motion, own = motions[deck], decks_of(board, name)[deck]
        drawn = (wall for wall in board.walls if old.deck_at(_middle(wall.points)) == deck)
        walls += walls_on(grid, place, (replace(wall, points=tuple(map(motion, wall.points))) for wall in drawn))
        decks[place] = replace(own, backdrop=own.backdrop and moved_backdrop(own.backdrop, motion))
    moved = mapped(replace(scenario, board=replace(board, walls=(), backdrop=None, decks=())), by_deck, grid)
    walled = replace(moved.board, walls=tuple(sorted(walls, key=lambda wall: wall.id)))
    return cropped(replace(moved, board=walled)), decks


def _middle(points: tuple[Point, ...]) -> tuple[float, float]:
    left, top, right, bottom = box_around(points)
    return (left + right) / 2, (top + bottom) / 2
