"""The form of a character: in the cast library, or placed on a map."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import get_args

from msgspec.structs import astuple, replace
from pygame import Rect

from game.draw.emblems import icon_of
from game.files.converting import PICTURE_SUFFIXES
from game.files.text import tidy
from game.grid.hexes import Hex
from game.model import limits
from game.model.limits import Bounds
from game.model.token import ICONS, Mark, Token, TokenKind
from game.ui.cast.belongings import Belongings, refusal_of_lists
from game.ui.cast.form import Form
from game.ui.cast.portraits import read_portrait
from game.ui.cast.sheet import draw_face
from game.ui.cast.sides import side_field
from game.ui.dialogs.chooser import FileChooser
from game.ui.kit import Ui, theme
from game.ui.shell.base import Shell
from game.words import named, tr

NEW_CHARACTER = Token(0, "", "", Hex(0, 0), habilite=3, tir=3, combat=3, force_vitale=10, full_force_vitale=10)


class CharacterForm(Form[Token]):
    """`placed` adds its state, and makes it need a side. `taken` holds the names that it may not take."""

    size = (1120, 640)
    prefix = "character"

    def __init__(
        self,
        app: Shell,
        token: Token,
        on_done: Callable[[Token], object],
        *,
        placed: bool = False,
        sides: Sequence[str] = (),
        taken: Collection[str] = (),
    ) -> None:
        super().__init__(app, token, on_done, taken)
        self.placed, self.sides = placed, sides
        self.belongings = Belongings(self, placed)
        self._wounded = False  # whether the current FV was set by hand, and so no longer follows the full one

    def title(self) -> str:
        return named(self.entry.name) or tr("cast.new_characters")

    def refusal(self) -> str:
        return super().refusal() or refusal_of_lists(self.draft)

    def result(self) -> Token:
        token = super().result()
        skills = tuple(replace(skill, name=tidy(skill.name)) for skill in token.skills)
        conditions = tuple(replace(condition, name=tidy(condition.name)) for condition in token.conditions)
        seats = token.seats if token.kind == "vehicle" else 0
        return replace(token, skills=skills, conditions=conditions, force_vitale=self._force_vitale(), seats=seats)

    def _force_vitale(self) -> int:
        full, unhurt = self.draft.full_force_vitale, self.entry.force_vitale >= self.entry.full_force_vitale
        return full if unhurt and not self._wounded else min(full, self.draft.force_vitale)

    def dropped(self, path: Path) -> bool:
        self._load_portrait(path)
        return True

    def _load_portrait(self, path: Path) -> None:
        reading = tr("menu.importing", name=path.name)
        self.app.work(lambda: read_portrait(path), lambda picture: self.change(portrait=picture), title=reading)

    def draw_fields(self, ui: Ui, rect: Rect) -> None:
        looks, numbers = ui.cut_left(rect, 250, 26), ui.cut_left(rect, 290, 26)
        self._draw_looks(ui, looks)
        self._draw_numbers(ui, numbers)
        if self.placed:
            self._draw_state(ui, numbers)
        with ui.scroll("character.lists", rect) as area:
            self.belongings.draw(ui, area)

    def _draw_looks(self, ui: Ui, rect: Rect) -> None:
        self.draw_name(ui, ui.cut_top(rect, theme.ROW))
        row, sides = ui.form_row(rect, tr("cast.side"), 48), self.sides if self.placed else ("", *self.sides)
        side_field(self.app, ui, "character.side", row, self.draft.side, sides, lambda side: self.change(side=side))
        face, colours = replace(self.draft, force_vitale=1), self.sides if self.placed else ()
        draw_face(ui, ui.cut_top(rect, 128), face, colours)
        row = ui.cut_top(rect, theme.ROW)
        if self.draft.portrait is not None:
            button = ui.cut_right(row, theme.ROW, 4)
            if ui.button("character.portrait.remove", button, icon="close", tip=tr("cast.no_portrait")):
                self.change(portrait=None)
        if ui.button("character.portrait", row, tr("cast.portrait"), "picture", tip=tr("cast.about_portrait")):
            self.app.open(FileChooser(self.app, tr("cast.portrait"), self._load_portrait, suffixes=PICTURE_SUFFIXES))
        ui.heading(ui.cut_top(rect, 22, 4), tr("cast.emblem"))
        cells = [cell for row in ui.rows(ui.cut_top(rect, 96, 12), 2, 4) for cell in ui.columns(row, 5, 4)]
        for cell, icon in zip(cells, ICONS, strict=True):
            if ui.row(f"character.icon.{icon}", cell, icon == icon_of(face), tr(f"cast.icon_{icon}")).clicked:
                self.change(icon=icon)
            draw_face(ui, ui.inset(cell, 3), replace(face, icon=icon, portrait=None), colours)
        kinds = [(kind, named(kind).capitalize()) for kind in get_args(TokenKind)]
        self.change(kind=ui.segmented("character.kind", ui.cut_top(rect, theme.ROW), self.draft.kind, kinds))
        self.flag(ui, ui.cut_top(rect, 28), "large", tr("cast.large"))
        if self.draft.kind == "vehicle":
            self._draw_seats(ui, rect)

    def _draw_seats(self, ui: Ui, rect: Rect) -> None:
        row, (least, most) = ui.form_row(rect, tr("crew.seats"), 100), astuple(limits.SEATS)
        self.change(seats=ui.stepper("character.seats", row, self.draft.seats, least, most))
        ui.paragraph(rect, tr("crew.about_seats"), 12, theme.MUTED)

    def _draw_numbers(self, ui: Ui, rect: Rect) -> None:
        ui.heading(ui.cut_top(rect, 28, 6), tr("cast.figures"))
        for skill in ("habilite", "tir", "combat"):
            self.number(ui, rect, skill, named(skill), limits.SKILL)
        self.number(ui, rect, "full_force_vitale", named("force_vitale"), Bounds(1, limits.FORCE_VITALE.most))
        self.number(ui, rect, "armour", named("armour"), limits.ARMOUR)
        usual = self.app.rules_in_use.movement.points
        self.optional(ui, rect, "move", tr("cast.own_move"), limits.MOVE, usual, tr("cast.about_move", points=usual))

    def _draw_state(self, ui: Ui, rect: Rect) -> None:
        ui.heading(ui.cut_top(rect, 28, 6), tr("cast.state"))
        typed, shown = self.draft.force_vitale, self._force_vitale()
        self.change(force_vitale=shown)
        self.number(ui, rect, "force_vitale", tr("cast.fv_left"), Bounds(0, self.draft.full_force_vitale))
        if self.draft.force_vitale == shown:
            # Half-way through typing a full FV of 15 it is 1, which must not cost the token its health.
            self.change(force_vitale=typed)
        else:
            self._wounded = True
        self.flag(ui, ui.cut_top(rect, 28, 2), "prone", tr("cast.prone"))
        self.flag(ui, ui.cut_top(rect, 28, 2), "hidden", tr("cast.hidden"))
        for mark in get_args(Mark):
            self.member(ui, ui.cut_top(rect, 28, 2), "marks", mark, tr(f"cast.wounded_{mark}"))
