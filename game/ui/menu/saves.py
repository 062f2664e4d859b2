"""The list of campaigns, and of every save of each."""

from collections.abc import Callable

from pygame import Rect

from game.files.folders import saves_folder
from game.files.saves.copies import Copy, delete_copies, find_copies, may_have_copies
from game.files.saves.listing import SaveInfo, backup_of, campaigns_among, delete_save, list_saves, size_of
from game.files.saves.origin import begun_at
from game.files.saves.schema import SUFFIX
from game.ui.dialogs.chooser import FileChooser, date_text
from game.ui.kit import Dialog, Ui, theme
from game.ui.shell.base import Shell
from game.ui.shell.progress import ProgressBox, work_behind
from game.words import named, tr

_MOST_LISTED = 300


def progress_text(save: SaveInfo) -> str:
    if not save.readable:
        return tr("menu.unreadable")
    if save.phase == "fighting":
        return tr("menu.round", round=save.round)
    return tr("menu.over") if save.phase == "over" else tr("menu.exploring")


class SavesDialog(Dialog):
    size = (900, 580)

    def __init__(self, app: Shell, on_deleted: Callable[[], object]) -> None:
        self.app, self.on_deleted = app, on_deleted
        self.every_save = list_saves(_MOST_LISTED)
        self.tab = "campaigns"
        self.selected = 0

    @property
    def saves(self) -> list[SaveInfo]:
        return campaigns_among(self.every_save) if self.tab == "campaigns" else self.every_save

    def title(self) -> str:
        return tr("menu.saves")

    def draw(self, ui: Ui, rect: Rect) -> None:
        chosen = self.footer(ui, rect, tr("menu.open"), "" if self.saves else tr("menu.no_saves"))
        tabs = [(tab, tr(f"campaign.{tab}")) for tab in ("campaigns", "every_save")]
        if (tab := ui.tabs("saves.tab", ui.cut_top(rect, 34), self.tab, tabs)) != self.tab:
            self.tab, self.selected = tab, 0
        text = tr("menu.other_file")
        if ui.button("saves.other", ui.cut_left(self.footer_rest, ui.button_width(text, "folder")), text, "folder"):
            self.close()
            self.app.open(
                FileChooser(
                    self.app,
                    self.title(),
                    lambda path: self.app.routes.open_file(path),
                    suffixes=(SUFFIX,),
                    folder=saves_folder(),
                )
            )
        if self.saves:
            self._offer_to_delete(ui, self.saves[self.selected])
            self._offer_to_remove_copies(ui)
        else:
            ui.paragraph(ui.inset(rect, 60, 150), tr("menu.no_saves"), colour=theme.MUTED, align="center")
        self.selected = max(0, min(len(self.saves) - 1, self.selected + ui.key("down") - ui.key("up")))
        for index, row in ui.list_rows("saves", rect, len(self.saves), 54, self.selected):
            touch = ui.row(f"saves.{index}", row, index == self.selected, str(self.saves[index].path))
            self.selected = index if touch.clicked else self.selected
            chosen = chosen or touch.double
            _draw_save(ui, ui.inset(row, 12, 6), self.saves[index])
        if chosen:
            self.close()
            save = self.saves[self.selected]
            self.app.routes.resume(save.path, save.line)

    def _offer_to_delete(self, ui: Ui, save: SaveInfo) -> None:
        text = tr("menu.delete_save")
        place = ui.cut_left(self.footer_rest, ui.button_width(text, "delete", "delete"))
        why_not = tr("menu.goes_with_its_save") if save.set_aside else ""
        if ui.button("saves.delete", place, text, "delete", "delete", why_not=why_not):
            question = tr("menu.delete_save_for_good", name=named(save.name), date=date_text(save.saved_at))
            self.app.confirm(self.title(), question, text, lambda: self._delete(save), danger=True)

    def _delete(self, save: SaveInfo) -> None:
        delete_save(save.path)
        self._list_again()

    def _offer_to_remove_copies(self, ui: Ui) -> None:
        if may_have_copies(self.every_save):
            text = tr("saves.remove_copies")
            if ui.button("saves.copies", ui.cut_left(self.footer_rest, ui.button_width(text)), text):
                work_behind(self.app, ProgressBox(tr("saves.comparing")), find_copies, self._confirm_removal)

    def _confirm_removal(self, outcome: Callable[[], list[Copy]]) -> None:
        if not (copies := outcome()):
            self.app.tell(self.title(), tr("saves.no_copies"), "info")
            return
        size = _size_text(sum(size_of(copy.path) + size_of(backup_of(copy.path)) for copy in copies))
        question = tr("saves.copies_found", count=len(copies), size=size)
        self.app.confirm(self.title(), question, tr("menu.delete_save"), lambda: self._remove(copies), danger=True)

    def _remove(self, copies: list[Copy]) -> None:
        try:
            self.app.toast(tr("saves.copies_removed", count=delete_copies(copies)), "good")
        finally:
            self._list_again()

    def _list_again(self) -> None:
        self.every_save = list_saves(_MOST_LISTED)
        self.selected = max(0, min(self.selected, len(self.saves) - 1))
        self.on_deleted()


def _size_text(size: int) -> str:
    return tr("saves.megabytes", size=max(0.1, round(size / 2**20, 1)))


def _details(save: SaveInfo) -> str:
    """What tells apart the saves of one map."""
    details = [tr("menu.progress", stage=progress_text(save), actions=save.actions)]
    if save.maps > 1:
        details.insert(0, tr("campaign.maps", maps=save.maps, map=named(save.place)))
    if not save.set_aside:
        if save.automatic and save.maps == 1 and (begun := begun_at(save.path)):
            details.append(tr("saves.begun", date=date_text(begun)))
        details.append(_size_text(save.size))
    return " · ".join(details)


def _draw_save(ui: Ui, row: Rect, save: SaveInfo) -> None:
    icon = "undo" if save.set_aside else "clock" if save.automatic else "save"
    kind = tr("menu.set_aside") if save.set_aside else tr("menu.automatic") if save.automatic else save.path.name
    ui.icon(ui.cut_left(row, 22, 14), icon, theme.MUTED if save.automatic else theme.ACCENT)
    when, how = ui.rows(ui.cut_right(row, 260), 2, 0)
    name, progress = ui.rows(row, 2, 0)
    ui.label(name, named(save.name), bold=True, may_cut=True)
    if save.readable:
        ui.label(progress, _details(save), 12, theme.MUTED, may_cut=True)
    else:
        ui.label(progress, progress_text(save), 12, theme.DANGER)
    ui.label(when, date_text(save.saved_at), 13, align="right")
    ui.label(how, kind, 12, theme.MUTED, align="right", may_cut=True)
