"""A map's handouts: their list, the form for one, and how it will look."""

from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath

from msgspec.structs import replace
from pygame import Rect

from game.draw.handouts import draw_handout, translated
from game.files.converting import PICTURE_SUFFIXES
from game.files.text import tidy
from game.model import limits
from game.model.picture import Picture
from game.model.props import Handout
from game.model.table import Edge
from game.ui.dialogs.chooser import FileChooser
from game.ui.dialogs.pages import take_picture
from game.ui.kit import Dialog, Ui, theme
from game.ui.shell.base import Shell
from game.words import tr

HANDOUTS_KEY = "shift+h"

_LIST, _FORM, _ENTRY = 220, 330, 30
_NEW = Handout()


def title_of(handout: Handout) -> str:
    """Its name, or else how its text begins, or its picture's file."""
    handout = translated(handout)
    file = PurePosixPath(handout.picture.name).name if handout.picture else ""
    return handout.name or tidy(handout.text[: limits.NAME_LENGTH]) or file or tr("handouts.new")


class HandoutsDialog(Dialog):
    """The list always ends with an empty handout, so that typing or dropping a picture is all it takes to add one."""

    size = (1060, 540)
    first_field = "handouts.text"
    facing: Edge = "bottom"

    def __init__(self, app: Shell, handouts: Sequence[Handout], keep: Callable[[tuple[Handout, ...]], object]) -> None:
        self.app, self.keep = app, keep
        self.handouts, self._given = list(handouts), tuple(handouts)
        self._leave_room()
        self.place = len(self.handouts) - 1

    @property
    def chosen(self) -> Handout:
        return self.handouts[self.place]

    @property
    def _editable(self) -> Handout:
        """What is being typed is never translated: it may pass through a bundled word."""
        return translated(self.chosen) if any(self.chosen is each for each in self._given) else self.chosen

    def title(self) -> str:
        return tr("handouts.title")

    def draw(self, ui: Ui, rect: Rect) -> None:
        self.buttons(ui, rect)
        self._list(ui, ui.cut_left(rect, _LIST, 18))
        self._form(ui, ui.cut_left(rect, _FORM, 18))
        self.preview(ui, rect)

    def buttons(self, ui: Ui, rect: Rect) -> None:
        if self.footer(ui, rect, tr("kit.ok"), self.unfinished):
            self.finish()

    @property
    def unfinished(self) -> str:
        """A name alone could not be written to a map, and must not vanish unsaid."""
        bare = (each for each in self.handouts if tidy(each.name) and not (each.text.strip() or each.picture))
        return next((tr("handouts.only_a_name", name=each.name) for each in bare), "")

    def finish(self) -> None:
        self.close()
        self.keep(tuple(tidied(each) for each in self.handouts if each.text.strip() or each.picture))

    def _leave_room(self) -> None:
        if self.handouts[-1:] != [_NEW] and len(self.handouts) < limits.HANDOUTS:
            self.handouts.append(_NEW)

    def _change(self, **changes: str | Picture | None) -> None:
        self.handouts[self.place] = replace(self._editable, **changes)
        self._leave_room()

    def _list(self, ui: Ui, rect: Rect) -> None:
        ui.box(rect, theme.SUNKEN, theme.BORDER, 5)
        with ui.scroll("handouts.list", ui.inset(rect, 4)) as area:
            for place, handout in enumerate(self.handouts):
                row = ui.cut_top(area, _ENTRY, 2)
                if ui.row(f"handouts.entry.{place}", row, place == self.place).clicked:
                    self.place = place
                    ui.focus("handouts.text" if handout == _NEW else None)
                face, picture = ui.inset(row, 8, 0), handout.picture
                icon = (
                    "add" if handout == _NEW else "file" if not picture else "warning" if picture.absent else "picture"
                )
                ui.icon(ui.cut_left(face, 16), icon, theme.WARNING if icon == "warning" else theme.MUTED)
                ui.label(face, title_of(handout), may_cut=True)

    def _form(self, ui: Ui, area: Rect) -> None:
        why_not = tr("handouts.nothing_yet") if self.chosen == _NEW else ""
        row = ui.cut_bottom(area, theme.ROW)
        if ui.button(
            "handouts.delete", ui.cut_right(row, theme.ROW), "", "delete", tip=tr("handouts.delete"), why_not=why_not
        ):
            del self.handouts[self.place]
            self._leave_room()
            self.place = min(self.place, len(self.handouts) - 1)
        name = self._editable.name
        if (typed := ui.text_field("handouts.name", row, name, tr("handouts.name"), limit=limits.NAME_LENGTH)) != name:
            self._change(name=typed)
        self._picture(ui, area)
        text, hint = self._editable.text, tr("handouts.type_here")
        typed = ui.text_field("handouts.text", area, text, hint, limit=limits.HANDOUT_LENGTH, multiline=True)
        if typed != text:
            self._change(text=typed)

    def _picture(self, ui: Ui, area: Rect) -> None:
        row, picture = ui.cut_bottom(area, theme.ROW), self.chosen.picture
        if picture and ui.button(
            "handouts.no_picture", ui.cut_right(row, theme.ROW), icon="close", tip=tr("handouts.no_picture")
        ):
            self._change(picture=None)
        if ui.button(
            "handouts.picture", row, tr("handouts.other_picture" if picture else "handouts.picture"), "picture"
        ):
            self.app.open(FileChooser(self.app, tr("handouts.choose"), self._read, suffixes=PICTURE_SUFFIXES))

    def preview(self, ui: Ui, area: Rect) -> None:
        frame, handout = ui.cut_top(area, ui.units(area.w) * 9 / 16), tidied(self.chosen)
        ui.box(frame, (0, 0, 0), theme.BORDER, 0)
        if handout.is_blank:
            ui.label(frame, tr("handouts.drop_here"), colour=theme.MUTED, align="center")
        elif ui.painting and (inside := frame.inflate(-2, -2).clip(ui.surface.get_rect())):
            draw_handout(ui.surface.subsurface(inside), handout, self.facing)
        if handout.picture and handout.picture.absent:
            ui.cut_paragraph(area, tr("handouts.absent", file=handout.picture.name), theme.SMALL, theme.WARNING)
        self.under_preview(ui, area)

    def under_preview(self, ui: Ui, area: Rect) -> None:
        ui.cut_paragraph(area, tr("handouts.kept_secret"), theme.SMALL, theme.MUTED)

    def dropped(self, path: Path) -> bool:
        self._read(path)
        return True

    def _read(self, path: Path) -> None:
        take_picture(self.app, path, lambda picture: self._change(picture=picture))


def tidied(handout: Handout) -> Handout:
    return replace(handout, name=tidy(handout.name), text=handout.text.strip())
