"""The cast library: create, copy, change and delete characters, weapons and gear."""

from collections.abc import Callable

from msgspec.structs import replace
from pygame import Rect

from game.files.formats.warnings import cast_warnings
from game.model.message import HexfireError
from game.model.token import Token, Weapon
from game.ui.cast.character import NEW_CHARACTER, CharacterForm
from game.ui.cast.form import STAY_OPEN
from game.ui.cast.items import NEW_GEAR, NEW_WEAPON, GearForm, WeaponForm
from game.ui.cast.library import Entry, Library, Section, by_shown_name
from game.ui.cast.questions import delete_question, keep_with_care
from game.ui.cast.sheet import draw_line, draw_sheet
from game.ui.cast.sides import usual_sides
from game.ui.kit import Dialog, Ui, theme
from game.ui.shell.backdrop import backdrop
from game.ui.shell.base import Shell
from game.ui.shell.opening import tell_warnings
from game.ui.shell.screen import Screen
from game.words import say, tr

_BLANK: dict[Section, Entry] = {"characters": NEW_CHARACTER, "weapons": NEW_WEAPON, "gear": NEW_GEAR}


class CastScreen(Screen):
    manual_page = "cast"

    def __init__(self, app: Shell) -> None:
        self.app = app
        self.library = Library()
        self.section: Section = "characters"
        self.search, self.chosen = "", ""

    def title(self) -> str:
        return tr("menu.cast")

    def controls(self) -> list[tuple[str, str]]:
        actions = (("n", "new"), ("e", "edit"), ("c", "copy"), ("delete", "delete"), ("escape", "back"))
        return [(key, tr(f"cast.{action}")) for key, action in actions]

    def shown(self) -> None:
        tell_warnings(self.app, tr("menu.cast"), cast_warnings(self.library.cast))

    def draw(self, ui: Ui) -> None:
        try:
            self.library.refresh()
        except HexfireError as error:
            self.app.toast(say(error.message), "warning")
        if ui.painting:
            ui.surface.blit(backdrop(ui.surface.size, ui.scale))
        page = ui.centred(ui.inset(ui.rect, 24, 18), 1300, 900)
        self._draw_head(ui, ui.cut_top(page, 36, 14))
        left = ui.cut_left(page, 470, 14)
        ui.panel(left)
        ui.panel(page)
        entry = self._draw_list(ui, ui.inset(left, 12, 8))
        if entry is not None:
            self._draw_entry(ui, ui.inset(page, 22, 18), entry)

    def _draw_head(self, ui: Ui, row: Rect) -> None:
        text = tr("cast.back")
        if ui.button(
            "cast.back", ui.cut_left(row, ui.button_width(text, "left", "escape"), 18), text, "left", "escape"
        ):
            self.app.back()
        ui.label(ui.cut_left(row, 240), tr("menu.cast"), 22, bold=True)
        ui.label(row, tr("cast.kept_note"), 12, theme.MUTED, align="right")

    def _draw_list(self, ui: Ui, rect: Rect) -> Entry | None:
        """Returns the entry that is selected."""
        tabs = [(section, tr(f"cast.{section}")) for section in _BLANK]
        if (section := ui.tabs("cast.tab", ui.cut_top(rect, 38, 10), self.section, tabs)) != self.section:
            self.section, self.search = section, ""
        row, text = ui.cut_top(rect, theme.ROW), tr("cast.new")
        if ui.button("cast.new", ui.cut_right(row, ui.button_width(text, "add", "n")), text, "add", "n", "primary"):
            self._open_form(_BLANK[section], None)
        self.search = ui.text_field("cast.search", row, self.search, tr("cast.search"))
        found = self.library.own_first(by_shown_name(self.library.entries(section), self.search))
        if not found:
            ui.paragraph(ui.inset(rect, 20), tr("cast.nothing_found"), colour=theme.MUTED, align="center")
            return None
        place = next((place for place, entry in enumerate(found) if entry.name == self.chosen), 0)
        if step := ui.key("down") - ui.key("up"):
            self.chosen = found[max(0, min(len(found) - 1, place + step))].name
        for index, line in ui.list_rows(f"cast.list.{section}", rect, len(found), 50, place):
            entry, origin = found[index], self.library.origin(found[index])
            touch = ui.row(f"cast.row.{entry.name}", line, index == place)
            self.chosen = entry.name if touch.clicked else self.chosen
            if touch.double:
                self._open_form(entry, entry)
            draw_line(ui, ui.inset(line, 7, 5), entry, note="" if origin == "bundled" else tr(f"cast.{origin}"))
        return found[place]

    def _draw_entry(self, ui: Ui, rect: Rect, entry: Entry) -> None:
        row, origin = ui.cut_bottom(rect, 36, 12), self.library.origin(entry)

        def button(id: str, text: str, icon: str, key: str, cut: Callable[..., Rect], why_not: str = "") -> bool:
            return ui.button(id, cut(row, ui.button_width(text, icon, key) + 8), text, icon, key, why_not=why_not)

        if button("cast.edit", tr("cast.edit"), "edit", "e", ui.cut_left):
            self._open_form(entry, entry)
        if button("cast.copy", tr("cast.copy"), "copy", "c", ui.cut_left):
            self._open_form(replace(entry, name=self.library.free_name(entry)), None)
        text, icon = (tr("cast.restore"), "refresh") if origin == "changed" else (tr("cast.delete"), "delete")
        if button("cast.delete", text, icon, "delete", ui.cut_right, tr("cast.bundled_stays") * (origin == "bundled")):
            question = delete_question(self.library, entry)
            self.app.confirm(text, question, text, lambda: self.library.remove(entry), danger=True)
        with ui.scroll("cast.sheet", rect) as area:
            draw_sheet(ui, area, entry, self.app.rules)

    def _open_form(self, entry: Entry, replaced: Entry | None) -> None:
        def keep(changed: Entry, instead_of: Entry | None) -> None:
            self.library.put(changed, instead_of)
            self.search, self.chosen = "", changed.name
            form.close()

        def done(changed: Entry) -> object:
            if changed == replaced:
                return None
            keep_with_care(app, self.library, changed, replaced, keep)
            return STAY_OPEN

        app, taken = self.app, self.library.names(self.section, but=replaced)
        form: Dialog
        if isinstance(entry, Token):
            form = CharacterForm(app, entry, done, sides=usual_sides(self.library.cast.characters), taken=taken)
        elif isinstance(entry, Weapon):
            form = WeaponForm(app, entry, done, taken=taken)
        else:
            form = GearForm(app, entry, done, taken=taken)
        app.open(form)
