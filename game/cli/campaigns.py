"""A campaign, as `hexfire show` tells it."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import Any

from game.files.exporters.journal import entry_text, journal_lines
from game.model.token import Token
from game.session.journal import health_of
from game.session.overview import Overview, Visited
from game.words import named, say, tr


def campaign_json(overview: Overview, sheet: Callable[[Visited, Token], dict[str, Any]]) -> dict[str, Any]:
    return {
        "name": overview.name,
        "maps": [
            {"name": each.name, "here": each.here, "party": {token.name: sheet(each, token) for token in each.party}}
            for each in overview.maps
        ],
        "stores": [{"name": stock.name, "quantity": stock.quantity} for stock in overview.stores],
        "notes": overview.notes,
        "journal": [
            {
                "date": date.fromordinal(each.day).isoformat() if each.day else None,
                "entries": list(map(entry_text, each.entries)),
            }
            for each in overview.evenings
        ],
    }


def campaign_lines(overview: Overview) -> Iterator[str]:
    """Nothing for one map on which nothing has happened."""
    if len(overview.maps) == 1 and not (overview.stores or overview.notes or overview.evenings or _is_named(overview)):
        return
    yield from ("", tr("campaign.show", name=named(overview.name), maps=len(overview.maps)))
    for each in overview.maps:
        where = tr("campaign.on_this_map" if each.here else "campaign.on_that_map", map=named(each.name))
        party = (say(health_of(token)) for token in each.party)
        yield "  " + " · ".join([where if each.party or each.here else named(each.name), *party])
    if overview.stores:
        stocks = (tr("campaign.several", name=stock.name, count=stock.quantity) for stock in overview.stores)
        yield from ("", tr("campaign.stores"), *(f"  {stock}" for stock in stocks))
    if overview.notes:
        yield from ("", tr("campaign.notes"), *(f"  {line}" for line in overview.notes.splitlines()))
    yield from journal_lines(overview)


def _is_named(overview: Overview) -> bool:
    return overview.name != overview.maps[0].name
