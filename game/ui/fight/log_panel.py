"""The log, drawn from the bottom up, so that it costs only the lines in sight."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from itertools import islice

from pygame import Rect

from game.draw.palette import SECRET, Colour, side_style
from game.files.exporters.log import event_text
from game.grid.memo import Memo
from game.model.event import Event, EventKind
from game.session.play import Play
from game.ui.fight.dice_faces import draw_die
from game.ui.fight.odds_panel import OUTCOME_COLOURS
from game.ui.kit import MenuItem, Ui, theme
from game.words import language, tr

Spot = tuple[int, int]  # a step's position, and an event's place in it

_COLOURS: dict[EventKind, Colour] = {
    "move": theme.MUTED,
    "door": theme.MUTED,
    "initiative": theme.MUTED,
    "heal": theme.GOOD,
    "prone": theme.WARNING,
    "thrown": theme.WARNING,
    "collision": theme.WARNING,
    "wreck": theme.WARNING,
    "out": theme.DANGER,
    "result": theme.ACCENT,
}
_ERRAND = theme.mix(SECRET, theme.FAINT, 0.65)  # what a bot is trying to do
_DIE, _MOST_DICE, _LINES_A_NOTCH = 15, 2, 2
# A line must not break inside "Tir 4", "− 1" or "3 FV".
_FIGURE_GAP = re.compile(r"(?<=[\w−+=]) (?=\d)|(?<=\d) (?=FV)")


class LogPanel:
    def __init__(self, play: Play) -> None:
        self.play = play
        self._bottom: Spot | None = None  # None follows the newest line
        self._of: object = None
        self._shows_start = True
        self._texts: Memo[tuple[int, str], tuple[Event, str]] = Memo(500)
        self._heights: Memo[tuple[object, ...], int] = Memo(500)

    def draw(self, ui: Ui, rect: Rect) -> None:
        if self._of != (state := (id(self.play.fight), self.play.seat)):
            self._of, self._bottom = state, None
        ui.heading(ui.inset(ui.cut_top(rect, 20, 4), 4, 0), tr("play.log"))
        self._scroll(ui.touch("log", rect, wheel=True).wheel * _LINES_A_NOTCH)
        track = ui.cut_right(rect, 10, 2)
        with ui.clipped(rect):
            self._lines(ui, rect)
        self._bar(ui, track)  # only the lines tell whether it is needed
        if self._bottom is not None:
            place = ui.centred(ui.cut_bottom(rect, 30), ui.button_width(tr("play.log_latest"), "down"), 26)
            if ui.button("log.latest", place, tr("play.log_latest"), "down"):
                self._bottom = None

    def _events(self, position: int) -> tuple[Event, ...]:
        return self.play.seat.events_at(position)

    def _backwards(self) -> Iterator[Spot]:
        last, place = self._bottom or (self.play.session.position, None)
        for position in range(last, -1, -1):
            count = place + 1 if position == last and place is not None else len(self._events(position))
            yield from ((position, index) for index in reversed(range(count)))

    def _forwards(self, start: Spot) -> Iterator[Spot]:
        for position in range(start[0], self.play.session.position + 1):
            first = start[1] + 1 if position == start[0] else 0
            yield from ((position, index) for index in range(first, len(self._events(position))))

    def _scroll(self, lines: int) -> None:
        if lines > 0 and not self._shows_start:
            self._bottom = list(islice(self._backwards(), lines + 1))[-1]
        elif lines < 0 and self._bottom is not None:
            later = list(islice(self._forwards(self._bottom), 1 - lines))
            self._bottom = later[-2] if len(later) > -lines else None

    def _bar(self, ui: Ui, track: Rect) -> None:
        if self._shows_start and self._bottom is None:
            return
        touch = ui.touch("log.bar", track)
        # At the newest line the thumb is at the end, however long the game.
        positions = range(self.play.session.position + 1) if touch.held or self._bottom else ()
        arrived = self.play.session.campaign.arrived  # Earlier steps are slow to read, so they all count.
        told = [position for position in positions if position < arrived or self._events(position)]
        last, length = max(1, len(told) - 1), ui.px(36)
        travel = max(1, track.h - length)
        if touch.held:
            place = max(0, round((ui.mouse[1] - track.y - length / 2) / travel * last))
            self._bottom = (told[place], len(self._events(told[place])) - 1) if place < len(told) - 1 else None
        share = bisect_left(told, self._bottom[0]) / last if self._bottom else 1.0
        thumb = Rect(track.x, track.y + round(share * travel), track.w, length)
        ui.box(ui.inset(track, 2, 0), theme.SUNKEN, None, 3)
        ui.box(ui.inset(thumb, 2, 0), theme.MUTED if touch.hovered or touch.held else theme.FAINT, None, 3)

    def _lines(self, ui: Ui, rect: Rect) -> None:
        rows: list[tuple[Spot, Event, str, int]] = []
        total = 0
        for spot in self._backwards():
            event = self._events(spot[0])[spot[1]]
            text = self._text(event)
            height = self._height(ui, rect, event, text)
            rows.append((spot, event, text, height))
            total += height
            if total > rect.h:
                break
        self._shows_start = total <= rect.h
        if not rows:
            ui.paragraph(ui.inset(rect, 4), tr("play.log_empty"), theme.SMALL, theme.FAINT)
        bottom = rect.y + min(total, rect.h)
        for spot, event, text, height in rows:
            bottom -= height
            self._line(ui, Rect(rect.x, bottom, rect.w, height), spot, event, text)

    def _height(self, ui: Ui, rect: Rect, event: Event, text: str) -> int:
        key = text, event.kind, event.dice, rect.w, ui.scale
        if (height := self._heights.get(key)) is None:
            height = ui.text_height(text, self._words(ui, rect, event).w, theme.SMALL, _bold(event))
            height = self._heights.keep(key, height + ui.px(12 if event.kind in ("round", "turn") else 4))
        return height

    def _text(self, event: Event) -> str:
        key = id(event), language()
        if (kept := self._texts.get(key)) is None:
            # The event is kept too, so that no other can come to have its id.
            kept = self._texts.keep(key, (event, _FIGURE_GAP.sub("\N{NO-BREAK SPACE}", event_text(event))))
        return kept[1]

    def _words(self, ui: Ui, row: Rect, event: Event) -> Rect:
        words = ui.inset(row, 6, 0)
        if 0 < len(event.dice) <= _MOST_DICE:
            ui.cut_left(words, len(event.dice) * (_DIE + 3), 2)
        return words

    def _line(self, ui: Ui, row: Rect, spot: Spot, event: Event, text: str) -> None:
        touch = ui.row(f"log.{spot[0]}.{spot[1]}", row)
        if touch.clicked or touch.right_clicked:
            self._offer_to_go_back(ui, spot[0])
        if ui.painting:
            colour = theme.FAINT if self.play.seat.is_overruled(spot[0]) else self._colour(event, spot[0])
            ui.kept(row, ("log", event.kind, event.dice, text, colour), partial(self._write, ui, event, text, colour))

    def _write(self, ui: Ui, event: Event, text: str, colour: Colour, row: Rect) -> None:
        ui.cut_top(row, 8 if event.kind in ("round", "turn") else 2, 0)
        if event.kind == "round":
            ui.heading(ui.inset(ui.cut_top(row, 17), 6, 0), text)
            return
        ui.paragraph(self._words(ui, row, event), text, theme.SMALL, colour, _bold(event), may_cut=True)
        if len(event.dice) <= _MOST_DICE:
            for place, face in enumerate(event.dice):
                corner = row.x + ui.px(6 + place * (_DIE + 3)), row.y + ui.px(1)
                draw_die(ui, Rect(corner, (ui.px(_DIE),) * 2), face, colour)

    def _colour(self, event: Event, position: int) -> Colour:
        fight, is_here = self.play.view.fight, position >= self.play.session.campaign.arrived
        if event.message.key.startswith("errand."):
            return _ERRAND
        if event.kind == "turn" and is_here and (token := fight.find(event.token)):
            return side_style(fight.colour_order, token.side).colour
        if event.kind == "roll" and event.outcome and event.outcome != "miss":
            return OUTCOME_COLOURS[event.outcome]
        if event.kind == "note" and event.dice and not event.by_gm:
            return _COLOURS["initiative"]  # a roll-off
        return SECRET if event.by_gm else _COLOURS.get(event.kind, theme.TEXT)

    def _offer_to_go_back(self, ui: Ui, position: int) -> None:
        def item(id: str, text: str, icon: str, to: int) -> MenuItem:
            why_not = "" if self.play.seat.may_go_to(to) else tr("seat.not_yours_to_undo")
            here = tr("play.already_here") if to == self.play.session.position else ""
            return MenuItem(id, text, partial(self.play.go_to, to), icon, why_not=here or why_not)

        after = item("log.after", tr("play.go_back_after"), "clock", position)
        ui.menu([after, item("log.before", tr("play.go_back_before"), "undo", position - 1)])


def _bold(event: Event) -> bool:
    return event.kind in ("turn", "result", "out")
