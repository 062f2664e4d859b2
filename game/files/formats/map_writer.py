"""Writing a map file."""

from collections.abc import Iterator
from pathlib import Path

from game.files.formats.handouts import handout_sections
from game.files.formats.maps import FORMAT, parse_map
from game.files.formats.orders import order_pairs
from game.files.formats.places import block_names, point_numbers
from game.files.formats.riders import rider_pairs
from game.files.formats.rulesets import default_rules
from game.files.formats.token_writer import character_pairs
from game.files.formats.toml.layout import Pairs, Section
from game.files.formats.writing import Draft
from game.model.board import Backdrop, Board
from game.model.ruleset import Ruleset
from game.model.scenario import Objective, Scenario
from game.model.token import Token


def write_map(
    path: Path, scenario: Scenario, rules: Ruleset | None = None, *, comments_from: Path | None = None
) -> None:
    """Keeps the comments of the file that it replaces or, for "save as", of `comments_from`."""
    ruleset = rules or default_rules()
    draft = Draft(path)
    sections = [
        *_heading(scenario, draft),
        *(Section(name, pairs, repeated=True) for name, pairs in _board_entries(scenario.board, ruleset)),
        *(
            Section("ignore", {"kind": waiver.kind, "hexes": block_names(waiver.hexes) or None}, repeated=True)
            for waiver in scenario.waivers
        ),
        *(Section("tokens", _token_pairs(token, scenario, draft), repeated=True) for token in scenario.tokens),
        *handout_sections(scenario.handouts, draft),
    ]
    draft.write(sections, lambda text, album: parse_map(path, text, ruleset, album), comments_from)


def _token_pairs(token: Token, scenario: Scenario, draft: Draft) -> Pairs:
    return {**character_pairs(token, draft, placed=True), **rider_pairs(token, scenario.tokens), **order_pairs(token)}


def _heading(scenario: Scenario, draft: Draft) -> Iterator[Section]:
    board, objective = scenario.board, scenario.objective
    top = {
        "format": FORMAT,
        "name": scenario.name,
        "description": scenario.description or None,
        "columns": board.grid.columns,
        "rows": board.grid.rows,
        "orientation": board.grid.orientation,
        "light": board.light.word,
        "players": scenario.players or None,
        "colours": list(scenario.colours) or None,
        "difficulty": None if scenario.difficulty == "standard" else scenario.difficulty,
        "round_limit": scenario.round_limit,
        "round_limit_winner": scenario.round_limit_winner or None,
        "pinned": block_names(scenario.pinned) or None,
    }
    yield Section("", top)
    if backdrop := board.backdrop:
        yield Section("picture", _picture_pairs(backdrop, draft))
    for deck, (first, stop) in zip(board.decks, board.grid.decks, strict=True):
        place = {"name": deck.name, "first_row": first + 1, "last_row": stop, "light": deck.light.word}
        picture = deck.backdrop and _picture_pairs(deck.backdrop, draft)
        yield Section("decks", {**place, "picture": picture}, repeated=True)
    if objective != Objective():
        rounds = objective.rounds if objective.kind == "hold" or objective.rounds != 1 else None
        hexes = block_names(objective.hexes)
        terms = {"hexes": hexes, "rounds": rounds, "count": None if objective.count == 1 else objective.count}
        yield Section("objective", {"kind": objective.kind, "side": objective.side, **terms})


def _picture_pairs(backdrop: Backdrop, draft: Draft) -> Pairs:
    corners = {"top_left": point_numbers(backdrop.top_left), "bottom_right": point_numbers(backdrop.bottom_right)}
    return {"file": draft.picture_name(backdrop.picture), **corners}


def _board_entries(board: Board, rules: Ruleset) -> Iterator[tuple[str, Pairs]]:
    for lift in board.lifts:
        yield "lifts", {"kind": lift.kind, "hexes": [cell.name for cell in lift.hexes], "locked": lift.locked or None}
    doors = {kind.name for kind in rules.walls if kind.opens}
    for wall in board.walls:
        states = {"open": wall.id in board.open_doors, "locked": wall.locked, "secret": wall.secret}
        door = {key: True for key, state in states.items() if state and wall.kind in doors}
        yield "walls", {"kind": wall.kind, **door, "points": [point_numbers(point) for point in wall.points]}
    for terrain in board.terrain:
        yield "terrain", {"kind": terrain.kind, "hexes": block_names(terrain.hexes)}
    for hazard in board.hazards:
        yield "hazards", {"kind": hazard.kind, "hexes": block_names(hazard.hexes), "rounds": hazard.rounds}
    for zone in board.zones:
        yield "zones", {"name": zone.name or None, "light": zone.light.word, "hexes": block_names(zone.hexes)}
    for lamp in board.lamps:
        yield "lamps", {"at": lamp.at.name, "bright": lamp.bright, "dim": lamp.dim, "on": None if lamp.on else False}
    for label in board.labels:
        yield "labels", {"at": label.at.name, "text": label.text, "secret": label.secret or None}
