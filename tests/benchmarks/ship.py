"""A cramped ship of five decks, against one deck of the same area."""

from msgspec.structs import replace

from game.bots.battle import play_out
from game.editing.decks import with_decks_added
from game.engine.start import new_fight
from game.grid.hexes import Hex
from game.knowledge.side_view import side_view
from game.model.board import Lift
from game.rules.board_edits import with_terrain
from tests.benchmarks.decks import deck
from tests.benchmarks.figures import Figure, clock, ms
from tests.builders import RULES

DECKS, COLUMNS, ROWS = 5, 30, 14


def cramped_ship():
    """The crew starts on the top deck and the raiders on the lowest. Two lifts serve them all."""
    first = ship = deck(COLUMNS, ROWS)
    for seed in range(1, DECKS):
        ship = with_decks_added(ship, seed - 1, replace(deck(COLUMNS, ROWS, seed), tokens=()), ("Deck", "Deck"))
    tops = [top for top, _ in ship.board.grid.decks]
    shafts = ((1, 10, 2), (2, 19, 11))
    lifts = tuple(Lift(id, tuple(Hex(column, top + row) for top in tops)) for id, column, row in shafts)
    tokens = tuple(
        each if each.side == "crew" else replace(each, at=Hex(each.at.column, each.at.row + tops[-1]))
        for each in first.tokens
    )
    cleared = frozenset([*(cell for lift in lifts for cell in lift.hexes), *(each.at for each in tokens)])
    return replace(ship, board=replace(with_terrain(ship.board, cleared, None), lifts=lifts), tokens=tokens)


def figures(run):
    maps = cramped_ship(), deck(2 * COLUMNS, DECKS * ROWS // 2)
    for work, fog, battles in (("a bot's action", False, 40), ("the same with the players' view", True, 2)):
        ship, flat = (_seconds_an_action(each, fog, battles // (2 if run.quick else 1)) for each in maps)
        measured = f"{ms(ship)} = {ship / flat:.2f} × one deck's {ms(flat)}"
        yield Figure(f"Ship of five decks, {work}", measured, "1 × one deck", ship <= flat)


def _seconds_an_action(scenario, fog, battles):
    start, actions = clock(), 0
    for seed in range(battles):
        for _, result in play_out(new_fight(scenario, RULES, seed=seed, fog=fog)):
            actions += 1
            if fog:
                side_view(result.fight)
    return (clock() - start) / actions
