"""Whether an edit takes a map past what a map file may hold."""

from game.model import limits
from game.model.message import Message, msg
from game.model.scenario import Scenario


def excess(scenario: Scenario) -> Message | None:
    board = scenario.board
    counts = (
        (board.grid.columns, limits.COLUMNS.most, "editor.most_columns"),
        (board.grid.rows, limits.ROWS.most, "editor.most_rows"),
        (sum(len(wall.points) - 1 for wall in board.walls), limits.SEGMENTS, "editor.most_segments"),
        (len(scenario.tokens), limits.TOKENS, "editor.most_tokens"),
        (len(board.lamps), limits.LAMPS, "editor.most_lamps"),
        (len(board.zones), limits.ZONES, "editor.most_zones"),
        (len(board.labels), limits.LABELS, "editor.most_labels"),
        (len(board.decks), limits.DECKS, "decks.most_decks"),
        (len(board.lifts), limits.LIFTS, "decks.most_lifts"),
        (max((len(lift.hexes) for lift in board.lifts), default=0), limits.LANDINGS.most, "decks.most_landings"),
    )
    for count, most, key in counts:
        if count > most:
            return msg(key, most=most)
    points = [point for wall in board.walls for point in wall.points]
    for backdrop in board.backdrops:
        points += backdrop.top_left, backdrop.bottom_right
    if points and max(max(map(max, points)), -min(map(min, points))) > limits.COORDINATE:
        return msg("editor.too_far")
    return None
