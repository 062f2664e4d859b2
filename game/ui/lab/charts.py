"""Cards of plain words, bars with their intervals, and the histogram of rounds."""

from collections.abc import Sequence

from pygame import Rect

from game.lab.advice.charts import Bar, Column
from game.lab.advice.figures import percent
from game.lab.advice.remark import Remark
from game.ui.kit import Ui, theme
from game.words import capitalised, say, tr

_TONES = {
    "good": (theme.GOOD, "check"),
    "warning": (theme.WARNING, "warning"),
    "bad": (theme.DANGER, "warning"),
    "neutral": (theme.ACCENT, "info"),
}
_PADDING, _TITLE, _MOST_ACROSS = 10, 22, 3


def cut_cards(ui: Ui, area: Rect, remarks: Sequence[Remark]) -> None:
    rows = -(-len(remarks) // _MOST_ACROSS)
    for row in range(rows):
        group = remarks[len(remarks) * row // rows : len(remarks) * (row + 1) // rows]
        width = ui.columns(area, len(group))[0].w - ui.px(2 * _PADDING) - 2
        words = max(ui.text_height(say(remark.text), width, theme.SMALL) for remark in group)
        line = ui.cut_top(area, ui.units(words) + _TITLE + 2 * _PADDING + 1)
        for remark, card in zip(group, ui.columns(line, len(group)), strict=True):
            _card(ui, card, remark)


def _card(ui: Ui, rect: Rect, remark: Remark) -> None:
    colour, icon = _TONES[remark.tone]
    ui.box(rect, theme.mix(colour, theme.PANEL, 0.92), theme.mix(colour, theme.PANEL, 0.55))
    rest = ui.inset(rect, _PADDING, _PADDING - 2)
    head = ui.cut_top(rest, _TITLE, 3)
    ui.icon(ui.cut_left(head, 16, 6), icon, colour)
    ui.label(head, say(remark.title), colour=colour, bold=True, may_cut=True)
    ui.paragraph(rest, say(remark.text), theme.SMALL)


def cut_heading(ui: Ui, area: Rect, text: str) -> None:
    ui.heading(ui.cut_top(area, 24, 2), text)


def cut_note(ui: Ui, area: Rect, text: str) -> None:
    ui.cut_top(area, 2, 0)
    ui.cut_paragraph(area, text, theme.SMALL, theme.MUTED)


def cut_bars(ui: Ui, area: Rect, bars: Sequence[Bar], height: float = 22) -> None:
    if not bars:
        return
    labels = [capitalised(say(bar.label)) for bar in bars]
    widest = min(190, max(90, *(ui.units(ui.text_width(label, 13)) + 2 for label in labels)))
    for label, bar in zip(labels, bars, strict=True):
        row = ui.cut_top(area, height, 0)
        if ui.shows(row):
            ui.label(ui.cut_left(row, widest), label, 13, may_cut=True)
            _figured_bar(ui, row, bar)


def cut_long_bars(ui: Ui, area: Rect, bars: Sequence[Bar]) -> None:
    """Each under its label, for labels that are whole phrases."""
    for bar in bars:
        ui.cut_paragraph(area, capitalised(say(bar.label)), 13, gap=0)
        _figured_bar(ui, ui.cut_top(area, 20, 3), bar)


def _figured_bar(ui: Ui, row: Rect, bar: Bar) -> None:
    ui.label(ui.cut_right(row, 100, 4), say(bar.note), theme.SMALL, theme.MUTED, align="right")
    ui.label(ui.cut_right(row, 48), say(percent(bar.share.value)), 13, bold=True, align="right")
    _bar(ui, ui.inset(row, 0, 5), bar)


def _bar(ui: Ui, track: Rect, bar: Bar) -> None:
    def span(low: float, high: float) -> Rect:
        left = round(track.w * low)
        return Rect(track.x + left, track.y, max(1, round(track.w * high) - left), track.h)

    ui.box(track, theme.RAISED, None, 2)
    if bar.share.part:
        ui.box(span(0, bar.share.value), theme.mix(bar.colour, theme.PANEL, 0.25), None, 2)
    if bar.wanted:
        ui.box(span(*bar.wanted).inflate(0, ui.px(8)), None, theme.GOOD, 2)
    whisker, stroke = ui.inset(span(bar.share.low, bar.share.high), 0, 2), ui.px(1.5)
    ui.box(Rect(whisker.x, whisker.centery - stroke // 2, whisker.w, stroke), theme.TEXT, None, 0)
    for x in (whisker.x, max(whisker.x, whisker.right - stroke)):
        ui.box(Rect(x, whisker.y, stroke, whisker.h), theme.TEXT, None, 0)


def draw_histogram(ui: Ui, rect: Rect, columns: Sequence[Column]) -> None:
    tallest, every = max(column.total for column in columns), len(columns) // 11 + 1
    plot = ui.centred(rect, 44 * len(columns), ui.units(rect.h))
    for place, (column, cell) in enumerate(zip(columns, ui.columns(plot, len(columns), 2), strict=True)):
        rounds = str(column.least) if column.least == column.most else f"{column.least} – {column.most}"
        ui.tooltip(cell, tr("labui.column", rounds=rounds, most=column.most, battles=column.total))
        foot = ui.cut_bottom(cell, 16, 2)
        if place % every == 0:
            ui.write(foot.inflate(ui.px(20), 0), str(column.least), 11, theme.MUTED, False, "center")
        below = 0
        for colour, count in column.counts:
            bottom, top = (cell.bottom - round(cell.h * each / tallest) for each in (below, below + count))
            height = max(1, bottom - top)
            ui.box(Rect(cell.x, bottom - height, cell.w, height), theme.mix(colour, theme.PANEL, 0.25), None, 0)
            below += count
