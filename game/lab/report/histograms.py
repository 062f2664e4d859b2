"""The page's histograms of battles by their length and their winner, all on the same axes."""

from typing import NamedTuple

from game.lab.advice.charts import Column, round_columns
from game.lab.battles.results import Results

_LEAST_COLUMNS, _MOST_COLUMNS = 8, 25


class Histogram(NamedTuple):
    columns: list[Column]
    top: int


def histograms(batches: list[Results | None]) -> list[Histogram | None]:
    longest = max((results.rounds_at(1) for results in batches if results), default=1)
    width = max(1, -(-longest // _MOST_COLUMNS))
    starts = range(1, max(_LEAST_COLUMNS * width, longest) + 1, width)
    charts = [round_columns(results, starts) if results else [] for results in batches]
    highest = max((column.total for columns in charts for column in columns), default=0)
    top = next(top for power in range(8) for step in (2, 4, 6, 8, 10, 16) if (top := step * 10**power) >= highest)
    return [Histogram(columns, top) if columns else None for columns in charts]
