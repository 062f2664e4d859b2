"""What the results page draws, worked out once rather than at every frame."""

from msgspec import Struct

from game.draw.palette import ACCENT
from game.lab.advice import charts
from game.lab.advice.charts import Bar, Column
from game.lab.advice.summary import length
from game.lab.battles.results import Results
from game.model.message import Message

_MOST_COLUMNS = 30


class Figures(Struct, frozen=True):
    wins: list[Bar]
    starts: list[Bar]
    outs: list[Bar]
    losses: list[Bar]
    escapes: list[Bar]
    incidents: list[Bar]
    columns: list[Column]
    length: Message


def figures_of(results: Results) -> Figures:
    drawn = results.as_drawn
    first, last = drawn.rounds_at(0), drawn.rounds_at(1)
    columns = charts.round_columns(drawn, range(first, last + 1, (last - first) // _MOST_COLUMNS + 1))
    wins = charts.win_bars(drawn), charts.start_bars(results)
    fates = charts.out_bars(drawn), charts.loss_bars(drawn), charts.escape_bars(drawn)
    return Figures(*wins, *fates, charts.incident_bars(drawn, ACCENT), columns, length(drawn))
