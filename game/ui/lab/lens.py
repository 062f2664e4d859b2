"""Heat maps over a map on screen: the button, the panel of choices, and the choosing of a hex."""

from string import ascii_lowercase

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.draw.heat import draw_heat, draw_heat_numbers, unlabelled
from game.grid.hexes import Hex
from game.knowledge.view import View
from game.lab.heat.catalogue import HEAT_KINDS, TAKES_HEX, TAKES_SIDE, TAKES_TOKEN, HeatKind, HeatRequest, heat_title
from game.model.fight import Fight
from game.model.token import standing_sides
from game.ui.kit import Ui, theme
from game.ui.kit.icons import add_icons
from game.ui.kit.keys import key_name
from game.ui.lab.job import GLANCE
from game.ui.lab.legend import LEGEND_HEIGHT, draw_legend, draw_reading, explanation
from game.ui.lab.live_heat import LiveHeat
from game.ui.mapview.host import MapHost
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.plugin import Plugin
from game.words import capitalised, named, say, tr

KEY = "h"
_WIDEST, _MARGIN, _ROW = 860, 8, 28
# These are worked out through every door that can be opened, whether it is open or not.
_THROUGH_DOORS = ("walking", "meeting", "chokes")

add_icons({"layers": "M12 3L21 8L12 13L3 8Z M3 12L12 17L21 12 M3 16L12 21L21 16"})


class HeatLens(Plugin):
    def __init__(self, host: MapHost) -> None:
        self.host, self.pane = host, host.pane
        self.live = LiveHeat(host.app)
        self.shown = False
        self.picking = False  # whether a click on the map chooses the hex
        self.kind: HeatKind = HEAT_KINDS[0]
        self.at: Hex | None = None
        self.token: int | None = None
        self.side: str | None = None
        self.doors_open = False
        self._scale = Rect(0, 0, 0, 0)  # the legend's place in the band

    def show(self, shown: bool) -> None:
        self.shown, self.picking = shown, False
        self.live.stop()

    def toolbar(self, ui: Ui, bar: Rect) -> None:
        text = tr("labui.heat")
        place = ui.cut_right(bar, ui.button_width(text, "layers", KEY), 6)
        if ui.button("heat.button", place, text, "layers", KEY, selected=self.shown, tip=tr("labui.heat_tip")):
            self.show(not self.shown)

    def buttons_state(self) -> object:
        return self.shown

    def controls(self) -> list[tuple[str, str]]:
        return [(KEY, tr("labui.heat_tip"))]

    def closed(self) -> None:
        self.show(False)

    def pointer(self, ui: Ui, pointer: Pointer) -> bool:
        """Whether the mouse is taken. Reaching for any other tool gives it back."""
        if not self.picking:
            return False
        elsewhere = ui.happened(pygame.MOUSEBUTTONDOWN) and not self.pane.rect.collidepoint(ui.mouse)
        key = ui.happened(pygame.KEYDOWN)
        lettered = key is not None and key_name(key) in tuple(ascii_lowercase)
        if elsewhere or lettered or pointer.right_clicked or ui.key("escape"):
            self.picking = False
        elif pointer.hex:
            ui.cursor = pygame.SYSTEM_CURSOR_CROSSHAIR
            self.at = pointer.hex if pointer.clicked else self.at
        return True

    def ground(self, view: View) -> View:
        if not self.shown:
            return view
        board = view.fight.board
        if self.live.heat and self.live.opened:
            board = replace(board, open_doors=board.open_doors | self.live.opened)
        return unlabelled(replace(view, fight=replace(view.fight, board=board)))

    def paint_under(self, marks: Marks) -> None:
        if self.live.heat and self.live.heat.grid == marks.camera.grid:
            draw_heat(marks.surface, marks.camera, self.live.heat)

    def paint_on_walls(self, marks: Marks) -> None:
        if self.live.heat and self.live.heat.grid == marks.camera.grid:
            draw_heat_numbers(marks.surface, marks.camera, self.live.heat)

    def above_map(self, ui: Ui, area: Rect) -> None:
        if not self.shown:
            return
        fight = self.host.fight
        if ui.painting:
            self._forget_what_is_gone(fight)
            self.live.follow(fight, self._request(), self.doors_open and self.kind not in _THROUGH_DOORS)
        words, width = self._words(), min(area.w, ui.px(_WIDEST))
        # Two lines at least, so that the map seldom shifts when the words change.
        lines = max(ui.text_height(words, width - 2 * ui.px(_MARGIN), theme.SMALL), 2 * ui.line_height(theme.SMALL))
        height = 2 * _MARGIN + _ROW + ui.units(lines) + LEGEND_HEIGHT + 8
        ui.panel(band := ui.cut_top(area, height, 0), theme.BACKGROUND, None, 0)
        rest = ui.inset(ui.centred(band, ui.units(width), height), _MARGIN)
        self._choices(ui, ui.cut_top(rest, _ROW, 5), fight)
        self._scale = ui.cut_bottom(rest, LEGEND_HEIGHT, 0)
        ui.paragraph(rest, words, theme.SMALL, theme.WARNING if self.live.trouble else theme.MUTED)
        if (share := self.live.share) is not None:
            under = Rect(self._scale.x, self._scale.bottom + ui.px(3), self._scale.w, ui.px(4))
            ui.progress(under if self.live.heat else self._scale, share)
            ui.animate(GLANCE)

    def panel(self, ui: Ui, area: Rect) -> None:
        """What follows the mouse, and so comes after the map."""
        if self.shown and (heat := self.live.heat):
            draw_legend(ui, self._scale, heat, self.host.hovered)
            draw_reading(ui, self.pane.rect, heat, self.host.hovered)
        if self.picking:
            self._hint(ui, area)

    def _forget_what_is_gone(self, fight: Fight) -> None:
        self.at = self.at if self.at and self.at in fight.board.grid else None
        self.token = self.token if fight.find(self.token) else None
        self.side = self.side if self.side in standing_sides(fight.tokens) else None

    def _request(self) -> HeatRequest:
        kind = self.kind
        return HeatRequest(
            kind,
            self.at if kind in TAKES_HEX else None,
            self.token if kind in TAKES_TOKEN else None,
            self.side if kind in TAKES_SIDE else None,
        )

    def _words(self) -> str:
        if self.live.trouble:
            return say(self.live.trouble)
        return explanation(self.live.heat) if self.live.heat else tr("labui.working")

    def _choices(self, ui: Ui, row: Rect, fight: Fight) -> None:
        if ui.button("heat.close", ui.cut_right(row, _ROW, 2), "", "close", style="flat", tip=tr("labui.heat_close")):
            self.show(False)
        kinds = [(kind, say(heat_title(kind))) for kind in HEAT_KINDS]
        width = max(ui.units(ui.text_width(title)) for _, title in kinds) + 40
        if (kind := ui.dropdown("heat.kind", ui.cut_left(row, width, 6), self.kind, kinds)) != self.kind:
            self.kind, self.picking = kind, kind in TAKES_HEX
        if self.kind not in _THROUGH_DOORS:
            text = tr("labui.doors_open")
            place = ui.cut_right(row, ui.units(ui.text_width(text)) + 44)
            self.doors_open = ui.toggle("heat.doors", place, text, self.doors_open, tip=tr("labui.doors_tip"))
        if self.kind in TAKES_HEX:
            self._hex_choice(ui, row)
        if self.kind in TAKES_TOKEN:
            tokens = [(token.id, named(token.name)) for token in fight.tokens if token.weapon or token.id == self.token]
            options = [(None, tr("labui.any_token")), *tokens]
            self.token = ui.dropdown("heat.token", ui.cut_left(row, 180), self.token, options, tr("labui.token_tip"))
        if self.kind in TAKES_SIDE and (sides := standing_sides(fight.tokens)):
            current, names = self.side or fight.players, [(side, capitalised(named(side))) for side in sides]
            if (side := ui.dropdown("heat.side", ui.cut_left(row, 180), current, names)) != current:
                self.side = side

    def _hex_choice(self, ui: Ui, row: Rect) -> None:
        chosen = self.at or (self.live.heat.chosen if self.live.heat else None)
        text, tip = chosen.name if chosen else tr("labui.hex"), tr("labui.hex_tip")
        if ui.button("heat.hex", ui.cut_left(row, 84, 2), text, "target", selected=self.picking, tip=tip):
            self.picking = not self.picking
        why_not = "" if self.at else tr("labui.no_hex")
        place = ui.cut_left(row, _ROW, 4)
        if ui.button("heat.reset", place, "", "refresh", style="flat", tip=tr("labui.hex_reset"), why_not=why_not):
            self.at = None

    def _hint(self, ui: Ui, area: Rect) -> None:
        text = tr("labui.hex_hint")
        plate = ui.centred(ui.cut_top(area.copy(), 26), ui.units(ui.text_width(text, theme.SMALL)) + 24, 26)
        ui.box(plate, theme.BACKGROUND, theme.ACCENT, 6)
        ui.label(plate, text, theme.SMALL, theme.ACCENT, align="center")
