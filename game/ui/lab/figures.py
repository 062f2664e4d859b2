"""What the results page draws, worked out once rather than at every frame."""

from msgspec import Struct

from game.draw.palette import ACCENT
from game.lab.advice.charts import Bar, Column, incident_bars, out_bars, round_columns, start_bars, win_bars
from game.lab.advice.summary import length
from game.lab.battles.results import Results
from game.model.message import Message

_MOST_COLUMNS = 30


class Figures(Struct, frozen=True):
    wins: list[Bar]
    starts: list[Bar]
    outs: list[Bar]
    incidents: list[Bar]
    columns: list[Column]
    length: Message


def figures_of(results: Results) -> Figures:
    drawn = results.as_drawn
    first, last = drawn.rounds_at(0), drawn.rounds_at(1)
    columns = round_columns(drawn, range(first, last + 1, (last - first) // _MOST_COLUMNS + 1))
    bars = win_bars(drawn), start_bars(results), out_bars(drawn), incident_bars(drawn, ACCENT)
    return Figures(*bars, columns, length(drawn))
