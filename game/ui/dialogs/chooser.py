"""Choosing a file to open, or a place to save one. It never deletes or renames anything."""

import os
import stat
import string
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from pygame import Rect

from game.files.converting import PICTURE_SUFFIXES
from game.files.errors import failure
from game.files.folders import check_name, maps_folder, saves_folder
from game.files.text import fold
from game.ui.kit import Dialog, Ui, theme
from game.ui.shell.base import Shell
from game.words import say, tr


@dataclass(frozen=True)
class Entry:
    name: str
    is_folder: bool
    changed: float


def entries_in(folder: Path, suffixes: Sequence[str]) -> list[Entry]:
    """A folder's folders, then its files with these suffixes, or all of them if none is given."""
    entries = []
    with os.scandir(folder) as found:
        for item in found:
            with suppress(OSError):  # a broken link, say
                wanted = item.is_dir() or not suffixes or item.name.lower().endswith(tuple(suffixes))
                if wanted and not _is_hidden(item):
                    entries.append(Entry(item.name, item.is_dir(), item.stat().st_mtime))
    return sorted(entries, key=lambda entry: (not entry.is_folder, fold(entry.name)))


def _is_hidden(item: os.DirEntry[str]) -> bool:
    """A Windows home holds a dozen hidden folders, such as "Mes documents", that refuse to be opened."""
    marks = getattr(item.stat(follow_symlinks=False), "st_file_attributes", 0)
    return item.name.startswith(".") or bool(marks & stat.FILE_ATTRIBUTE_HIDDEN)


def date_text(moment: float) -> str:
    try:
        return time.strftime(tr("chooser.date_format"), time.localtime(moment))
    except (OverflowError, OSError, ValueError):
        return ""


def _places() -> list[tuple[str, str, Path]]:
    """Icon, name and folder."""
    places = [
        ("home", tr("chooser.home"), Path.home()),
        ("screen", tr("chooser.desktop"), platformdirs.user_desktop_path()),
        ("file", tr("chooser.documents"), platformdirs.user_documents_path()),
        ("import", tr("chooser.downloads"), platformdirs.user_downloads_path()),
        ("picture", tr("chooser.pictures"), platformdirs.user_pictures_path()),
    ]
    with suppress(OSError):
        places.append(("folder", tr("chooser.working"), Path.cwd()))
    roots = [f"{letter}:\\" for letter in string.ascii_uppercase[2:]] if sys.platform == "win32" else ["/"]
    places += [("box", tr("chooser.computer") if root == "/" else root, Path(root)) for root in roots]
    ours = [("map", tr("chooser.my_maps"), maps_folder()), ("save", tr("chooser.my_saves"), saves_folder())]
    by_folder: dict[Path, tuple[str, str, Path]] = {}
    for place in ours + [place for place in places if _is_folder(place[2])]:
        by_folder.setdefault(place[2], place)
    return list(by_folder.values())


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on a name too long)


class FileChooser(Dialog):
    """With `save_as`, the proposed name, it chooses where to write. If `on_chosen` fails, it stays open."""

    size = (860, 580)
    first_field = "chooser.path"

    def __init__(
        self,
        app: Shell,
        title: str,
        on_chosen: Callable[[Path], object],
        *,
        suffixes: Sequence[str] = (".toml",),
        save_as: str | None = None,
        folder: Path | None = None,
    ) -> None:
        self.app, self._title, self.on_chosen, self.suffixes = app, title, on_chosen, suffixes
        self.saving, self.typed = save_as is not None, save_as or ""
        self.all_files = False
        self.places = _places()
        self.enter(folder or app.last_folder or (maps_folder() if ".toml" in suffixes else Path.home()))

    def title(self) -> str:
        return self._title

    def enter(self, folder: Path) -> None:
        self.folder, self.trouble = Path(os.path.abspath(folder)), ""  # noqa: PTH100 (it also folds "..")
        self.entries: list[Entry] = []
        self.selected: int | None = None
        self.app.ui.scroll_to_top("chooser.list")
        try:
            self.entries = entries_in(self.folder, () if self.all_files else self.suffixes)
        except FileNotFoundError:
            pass  # one of ours, which the first save makes
        except OSError as error:
            self.trouble = say(failure(self.folder, error).message)

    def dropped(self, path: Path) -> bool:
        self.typed = str(path)
        return True

    def draw(self, ui: Ui, rect: Rect) -> None:
        verb = tr("chooser.save") if self.saving else tr("chooser.open")
        done = self.footer(ui, rect, verb, "" if self.typed.strip() else tr("chooser.choose_first"))
        if ui.toggle("chooser.all", ui.cut_left(self.footer_rest, 260), tr("chooser.all"), self.all_files) != (
            self.all_files
        ):
            self.all_files = not self.all_files
            self.enter(self.folder)
        self._draw_places(ui, ui.cut_left(rect, 180, 14))
        self._draw_address(ui, ui.cut_top(rect, theme.ROW))
        field = ui.cut_bottom(rect, theme.ROW)
        self._draw_entries(ui, rect)
        self.typed = ui.text_field("chooser.path", field, self.typed, tr("chooser.hint"), limit=2000)
        if done:
            self._accept()

    def _draw_places(self, ui: Ui, rect: Rect) -> None:
        for index, row in ui.list_rows("chooser.places", rect, len(self.places), 34):
            icon, name, folder = self.places[index]
            if ui.row(f"chooser.place.{index}", row, folder == self.folder, str(folder)).clicked:
                self.enter(folder)
            row = ui.inset(row, 9, 0)
            ui.icon(ui.cut_left(row, 17, 9), icon, theme.MUTED)
            ui.label(row, name)

    def _draw_address(self, ui: Ui, row: Rect) -> None:
        if ui.button("chooser.up", ui.cut_left(row, theme.ROW), icon="up", tip=tr("chooser.up")):
            self.enter(self.folder.parent)
        if self.saving and ui.button("chooser.new", ui.cut_right(row, 32), icon="add", tip=tr("chooser.new_folder")):
            self.app.ask_text(tr("chooser.new_folder"), tr("chooser.folder_name"), "", self._make_folder)
        parts = self.folder.parts
        endings = (str(self.folder), *(str(Path("…", *parts[start:])) for start in range(2, len(parts))))
        fitting = next((text for text in endings if ui.text_width(text) <= row.w), self.folder.name)
        ui.label(row, fitting, colour=theme.MUTED, may_cut=True)

    def _make_folder(self, name: str) -> None:
        check_name(Path(name))
        try:
            (self.folder / name).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise failure(self.folder / name, error, writing=True) from error
        self.enter(self.folder / name)

    def _draw_entries(self, ui: Ui, rect: Rect) -> None:
        ui.box(rect, theme.SUNKEN, theme.BORDER, 5)
        entries, opened = self.entries, None
        if not entries:
            ui.paragraph(
                ui.inset(rect, 30, 60), self.trouble or tr("chooser.empty"), colour=theme.MUTED, align="center"
            )
        for index, row in ui.list_rows("chooser.list", ui.inset(rect, 4), len(entries), 30, self.selected):
            entry = entries[index]
            touch = ui.row(f"chooser.entry.{entry.name}", row, index == self.selected)
            if touch.clicked:
                self.selected = index
                self.typed = self.typed if entry.is_folder and self.saving else entry.name
            opened = entry if touch.double else opened
            row = ui.inset(row, 8, 0)
            icon = (
                "folder" if entry.is_folder else "picture" if entry.name.lower().endswith(PICTURE_SUFFIXES) else "file"
            )
            ui.icon(ui.cut_left(row, 17, 9), icon, theme.WARNING if entry.is_folder else theme.ACCENT)
            ui.label(ui.cut_right(row, 120), date_text(entry.changed), 12, theme.FAINT, align="right")
            ui.label(row, entry.name, may_cut=True)
        if opened is not None and opened.is_folder:
            self.typed = self.typed if self.saving else ""
            self.enter(self.folder / opened.name)
        elif opened is not None:
            self._accept()

    def _accept(self) -> None:
        # File managers put quotes round a path that they copy.
        typed = Path(os.path.expanduser(self.typed.strip().strip('"')))  # noqa: PTH111 (never raises)
        path = self.folder / typed
        if _is_folder(path):
            self.typed = ""
            self.enter(path)
        elif not self.saving:
            if os.path.lexists(path):
                self._finish(path)
            else:
                self.app.toast(tr("chooser.no_such_file", name=self.typed.strip()), "warning")
        else:
            check_name(typed)
            if self.suffixes and not path.name.lower().endswith(tuple(self.suffixes)):
                path = Path(f"{path}{self.suffixes[0]}")
            if os.path.lexists(path):
                question = tr("chooser.exists", name=path.name)
                self.app.confirm(self._title, question, tr("chooser.replace"), lambda: self._finish(path), danger=True)
            else:
                self._finish(path)

    def _finish(self, path: Path) -> None:
        self.app.conclude(self, lambda: self.on_chosen(path))
        self.app.last_folder = path.parent
