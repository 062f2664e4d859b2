"""The row of tabs over a map with decks."""

from collections import Counter

from pygame import Rect

from game.draw.tokens import name_of, side_mark
from game.knowledge.view import View
from game.model.token import Token
from game.ui.kit import Touch, Ui, theme
from game.ui.mapview.pane import MapPane
from game.words import named, tr

_BAND, _MARK, _PADDING, _GAP = 38, 14, 9, 3
_MOST_NAMED = 20


def deck_band(ui: Ui, area: Rect) -> Rect:
    """Cut a band off the top, and give the room in it."""
    band = ui.cut_top(area, _BAND, 0)
    ui.panel(band, theme.BACKGROUND, None, 0)
    return ui.inset(band, 6, 4)


def deck_controls() -> list[tuple[str, str]]:
    return [("pageup", tr("decks.help_up")), ("pagedown", tr("decks.help_down"))]


def deck_tabs(ui: Ui, row: Rect, pane: MapPane, view: View, marked: int | None = None) -> dict[int, Touch]:
    """Cut a tab off the left for each deck that the view knows of. The `marked` one is on the table."""
    board = view.fight.board
    known = [number for number, deck in enumerate(board.decks) if deck.name]
    if not known:
        return {}
    tokens = sorted(view.fight.fighters, key=lambda token: (token.side != view.fight.players, token.side))
    there = {n: [token for token in tokens if board.grid.deck_of(token.at) == n] for n in known}
    widths = {n: _width(ui, named(board.decks[n].name), there[n], n == marked) for n in known}
    widths = _fitted(widths, ui.units(row.w) - _GAP * len(known), pane.deck)
    touches = {
        n: _tab(ui, ui.cut_left(row, widths[n], _GAP), view, n, there[n], n == pane.deck, n == marked) for n in known
    }
    place = (known.index(pane.deck) if pane.deck in known else 0) + ui.key("pagedown") - ui.key("pageup")
    chosen = next((n for n in known if touches[n].clicked), known[min(max(place, 0), len(known) - 1)])
    if chosen != pane.deck:
        pane.show_deck(chosen)
        ui.animate()
    return touches


def _fitted(widths: dict[int, float], room: float, shown: int | None) -> dict[int, float]:
    """If the others need give up little, the shown tab keeps its width: it alone is in bold, and fills it."""
    kept = {n: width for n, width in widths.items() if n == shown}
    whole, spared = sum(widths.values()), sum(kept.values())
    if whole <= room:
        return widths
    if room - spared < 0.8 * (whole - spared):
        kept, spared = {}, 0
    return {n: width * (room - spared) / (whole - spared) for n, width in widths.items()} | kept


def _counts(tokens: list[Token]) -> Counter[str]:
    return Counter(token.side for token in tokens)


def _width(ui: Ui, name: str, tokens: list[Token], on_table: bool) -> float:
    counts = sum(_MARK + 8 + ui.units(ui.text_width(str(count))) for count in _counts(tokens).values())
    return 2 * _PADDING + ui.units(ui.text_width(name, bold=True)) + 6 + counts + (_MARK + 8) * on_table


def _tab(ui: Ui, rect: Rect, view: View, number: int, tokens: list[Token], shown: bool, on_table: bool) -> Touch:
    name, names = named(view.fight.board.decks[number].name), [name_of(view, token) for token in tokens]
    listed = ", ".join(names[:_MOST_NAMED]) + ("…" if names[_MOST_NAMED:] else "")
    tip = "\n".join(filter(None, (name, listed, tr("decks.is_on_table") if on_table else "")))
    ui.box(rect, theme.PANEL, None, 5)
    touch, rest = ui.row(f"deck.{number}", rect, shown, tip), ui.inset(rect, _PADDING, 0)
    if on_table:
        ui.icon(ui.centred(ui.cut_left(rest, _MARK + 2, 6), _MARK + 2, _MARK + 2), "screen", theme.WARNING)
    for side, count in reversed(_counts(tokens).items()):
        width = ui.units(ui.text_width(str(count))) + 1
        if ui.units(rest.w) >= width + 3 * _MARK:
            ui.label(ui.cut_right(rest, width, 2), str(count))
            place = ui.centred(ui.cut_right(rest, _MARK, 5), _MARK, _MARK)
            if ui.painting:
                mark = side_mark(view.fight.colour_order, side, place.w)
                ui.surface.blit(mark, mark.get_rect(center=place.center))
    ui.label(rest, name, colour=theme.TEXT if shown else theme.MUTED, bold=shown, may_cut=True)
    return touch
