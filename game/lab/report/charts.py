"""The numbers behind the page's charts. The template draws them."""

from collections import Counter
from typing import NamedTuple

from game.draw.palette import MUTED
from game.lab.battle import INCIDENTS
from game.lab.chance import Share
from game.lab.figures import decimal, side_colour
from game.lab.report.pictures import css
from game.lab.results import Results
from game.lab.verdict import fair_band
from game.model.message import Message, Name, msg

_MOST_COLUMNS = 25


class Bar(NamedTuple):
    label: Message | Name
    share: Share
    colour: str
    band: tuple[float, float] | None = None  # what would be fair
    mean: float | None = None


class Column(NamedTuple):
    rounds: int  # the most that it holds
    total: int
    parts: list[tuple[str, int]]  # colour and battles, from the bottom up


class Histogram(NamedTuple):
    columns: list[Column]
    top: int


def _colour(results: Results, side: str | None) -> str:
    return css(side_colour(results, side))


def win_bars(results: Results) -> list[Bar]:
    bands = {results.players: fair_band(results)}
    bars = [Bar(Name(side), results.wins(side), _colour(results, side), bands.get(side)) for side in results.sides]
    return [*bars, Bar(msg("lab.draws"), results.draws, _colour(results, None))]


def swap_bars(results: Results) -> tuple[list[Bar], list[Bar]]:
    """By start, then by side."""
    sides = [(side, _colour(results, side)) for side in results.trial.sides]
    starts = [Bar(msg("lab.start_of", side=Name(side)), results.wins_from(side), colour) for side, colour in sides]
    return starts, [Bar(Name(side), results.wins(side), colour) for side, colour in sides]


def out_bars(results: Results) -> list[Bar]:
    return [Bar(Name(token.name), results.out(token.id), _colour(results, token.side)) for token in results.tokens]


def incident_bars(results: Results) -> list[Bar]:
    return [
        Bar(msg(f"lab.{incident}"), results.bitten(incident), css(MUTED), mean=decimal(results.per_battle(incident)))
        for incident in INCIDENTS
    ]


def histograms(batches: list[Results | None]) -> list[Histogram | None]:
    """Battles by their length and their winner, all on the same axes."""
    longest = max((results.rounds_at(1) for results in batches if results), default=1)
    width = max(1, -(-longest // _MOST_COLUMNS))
    charts = [_columns(results, width, max(8, -(-longest // width))) if results else [] for results in batches]
    highest = max((column.total for columns in charts for column in columns), default=0)
    top = next(top for power in range(8) for step in (2, 4, 6, 8, 10, 16) if (top := step * 10**power) >= highest)
    return [Histogram(columns, top) if columns else None for columns in charts]


def _columns(results: Results, width: int, count: int) -> list[Column]:
    tally = Counter((-(-battle.rounds // width), battle.winner) for battle in results.battles)
    columns = []
    for place in range(1, count + 1):
        parts = [(_colour(results, side), tally[place, side]) for side in (*results.sides, None) if tally[place, side]]
        columns.append(Column(place * width, sum(battles for _, battles in parts), parts))
    return columns
