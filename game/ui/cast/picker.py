"""Picking a character from the cast, with its side and how many of it."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace
from pygame import Rect

from game.model.token import Token
from game.rules.numbering import numbered
from game.ui.cast.character import NEW_CHARACTER, CharacterForm
from game.ui.cast.library import Library, by_shown_name
from game.ui.cast.sheet import draw_line, draw_sheet
from game.ui.cast.sides import HEROES, side_field, side_for, usual_sides
from game.ui.kit import Dialog, Ui, theme
from game.ui.shell.base import Shell
from game.words import tr

MOST_COPIES = 50


class CastPicker(Dialog):
    """The tokens that it gives have their side, and names numbered apart from `taken`; but no id or hex.

    `sides` come in the order of their colours, and `side` is the one that the user last asked for.
    """

    size = (1000, 640)
    first_field = "picker.search"

    def __init__(
        self,
        app: Shell,
        sides: Sequence[str],
        on_done: Callable[[tuple[Token, ...]], object],
        *,
        side: str | None = None,
        players: str = HEROES,
        taken: Collection[str] = (),
        present: Sequence[Token] = (),
        copies: bool = True,
    ) -> None:
        self.app, self.on_done, self.taken, self.several = app, on_done, taken, copies
        self.library = Library()
        self.sides = list(dict.fromkeys([*sides, *usual_sides(self.library.cast.characters)]))
        self.preferred, self.players, self.present = side, players, present
        self.side = ""  # once chosen here, it holds for any character
        self.search, self.chosen, self.copies = "", "", 1

    def title(self) -> str:
        return tr("cast.pick")

    def draw(self, ui: Ui, rect: Rect) -> None:
        found = self.library.own_first(by_shown_name(self.library.cast.characters, self.search))
        found = [replace(token, side=self.side or self._side_for(token)) for token in found]
        place = next((place for place, token in enumerate(found) if token.name == self.chosen), 0)
        done = self.footer(ui, rect, tr("cast.add"), "" if found else tr("cast.nothing_found"))
        self._draw_options(ui, self.footer_rest, found[place].side if found else self.side)
        left = ui.cut_left(rect, 400, 22)
        self._draw_search(ui, ui.cut_top(left, theme.ROW))
        if not found:
            ui.paragraph(ui.inset(left, 20), tr("cast.nothing_found"), colour=theme.MUTED, align="center")
            return
        for index, row in ui.list_rows("picker.list", left, len(found), 50, place):
            touch = ui.row(f"picker.row.{found[index].name}", row, index == place)
            self.chosen, done = found[index].name if touch.clicked else self.chosen, done or touch.double
            draw_line(ui, ui.inset(row, 6, 5), found[index], self.sides)
        if step := ui.key("down") - ui.key("up"):
            self.chosen = found[max(0, min(len(found) - 1, place + step))].name
        with ui.scroll("picker.sheet", rect) as area:
            draw_sheet(ui, area, found[place], self.app.rules_in_use, self.sides)
        if done:
            self.close()
            self.on_done(self._copies_of(found[place]))

    def _side_for(self, token: Token) -> str:
        return side_for(token, self.preferred, self.players, self.present)

    def _draw_search(self, ui: Ui, row: Rect) -> None:
        text = tr("cast.new")
        if ui.button("picker.new", ui.cut_right(row, ui.button_width(text, "add")), text, "add"):
            taken = self.library.names("characters")
            self.app.open(CharacterForm(self.app, NEW_CHARACTER, self._keep, sides=self.sides, taken=taken))
        self.search = ui.text_field("picker.search", row, self.search, tr("cast.search"))

    def _keep(self, token: Token) -> None:
        self.library.put(token)
        self.search, self.chosen = "", token.name

    def _draw_options(self, ui: Ui, row: Rect, shown: str) -> None:
        ui.label(ui.cut_left(row, 44), tr("cast.side"), colour=theme.MUTED)
        field = ui.cut_left(row, 230, 24)
        side_field(self.app, ui, "picker.side", field, shown, self.sides, lambda side: setattr(self, "side", side))
        if self.several:
            ui.label(ui.cut_left(row, 86), tr("cast.copies"), colour=theme.MUTED, align="right")
            self.copies = ui.stepper("picker.copies", ui.cut_left(row, 116), self.copies, 1, MOST_COPIES)

    def _copies_of(self, token: Token) -> tuple[Token, ...]:
        names: list[str] = []
        for _ in range(self.copies):
            names.append(numbered(token.name, [*self.taken, *names]))
        return tuple(replace(token, name=name) for name in names)
