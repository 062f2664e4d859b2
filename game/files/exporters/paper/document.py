"""The whole PDF: each deck's key and sheets, then the party's sheets, then the game master's plans."""

import io
from collections.abc import Sequence

from game.files.exporters.floor import Floor
from game.files.exporters.options import PAPERS, ExportOptions
from game.files.exporters.paper.party import draw_party
from game.files.exporters.paper.pen import Pen
from game.files.exporters.paper.plan import draw_plan
from game.files.exporters.paper.sheets import draw_deck
from game.files.exporters.paper.tiling import MOST_SHEETS, tilings_of
from game.model.message import HexfireError, Message, msg
from game.model.scenario import Scenario
from game.words import named


def pdf_of(floors: Sequence[Floor], whole: Scenario, options: ExportOptions, notes: list[Message]) -> bytes:
    """Only the plans and the party's sheets are taken from `whole`, which has all its secrets."""
    tilings, rules = list(tilings_of(floors, options)), floors[0].rules
    count = sum(len(tiling.places) for tiling in tilings)
    if count > MOST_SHEETS:
        raise HexfireError(msg("export.too_many_sheets", count=count, most=MOST_SHEETS))
    file, first = io.BytesIO(), 1
    pen = Pen(file, named(whole.name))
    for floor, tiling in zip(floors, tilings, strict=True):
        draw_deck(pen, floor, tiling, first, options)
        first += len(tiling.places)
    notes.append(msg("export.sheets", count=count, paper=options.paper.capitalize()))
    if options.party:
        # The first token's side would be a guess, and might print the monsters.
        party = [token for token in whole.tokens if token.side == whole.players]
        draw_party(pen, party, rules, PAPERS[options.paper])
        if not party:
            notes.append(msg("export.no_party"))
    if options.plan:
        notes.append(msg("export.plan_from", page=pen.canvas.getPageNumber()))
        for floor in floors:
            draw_plan(pen, Floor(whole, rules, floor.deck), options)
    pen.canvas.save()
    return file.getvalue()
