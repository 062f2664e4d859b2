"""Putting together the user's own party, to test a map with."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from game.files.folders import saves_folder
from game.files.saves.listing import campaigns_among, list_saves
from game.files.saves.schema import SUFFIX
from game.lab.party import Party, read_party
from game.model.token import Token
from game.ui.cast.library import Library, by_shown_name
from game.ui.cast.sheet import draw_line
from game.ui.dialogs.chooser import FileChooser, date_text
from game.ui.dialogs.maps import MapPicker
from game.ui.kit import Dialog, MenuItem, Ui, theme
from game.ui.lab.charts import cut_heading
from game.ui.shell.base import Shell
from game.words import named, tr


class PartyPicker(Dialog):
    """An empty party stands for the one that is drawn on the map."""

    size = (1040, 600)

    def __init__(self, app: Shell, party: Party, on_done: Callable[[Party], object]) -> None:
        self.app, self.party, self.on_done = app, party, on_done
        library = Library()
        self.cast = sorted(by_shown_name(library.cast.characters), key=lambda each: library.origin(each) == "bundled")

    def title(self) -> str:
        return tr("party.title")

    def draw(self, ui: Ui, rect: Rect) -> None:
        done = self.footer(ui, rect, tr("labui.test"))
        self._sources(ui, self.footer_rest)
        left, right = ui.columns(rect, 2, 24)
        if (place := _clicked(ui, left, "party.cast", tr("party.cast"), self.cast)) is not None:
            self.party += (self.cast[place],)
        if (place := _clicked(ui, right, "party.members", tr("party.members"), self.party)) is not None:
            self.party = self.party[:place] + self.party[place + 1 :]
        if not self.party:
            ui.paragraph(right, tr("party.empty"), colour=theme.MUTED)
        if done:
            self.close()
            self.on_done(self.party)

    def _sources(self, ui: Ui, row: Rect) -> None:
        def button(name: str, icon: str) -> bool:
            text = tr(f"party.{name}")
            return ui.button(f"party.{name}", ui.cut_left(row, ui.button_width(text, icon)), text, icon)

        app, title = self.app, tr("party.from_title")
        if button("from_campaign", "flag"):
            ui.menu(self._campaigns())
        if button("from_map", "map"):
            app.open(MapPicker(app, title, self._read))
        if button("from_file", "folder"):
            app.open(FileChooser(app, title, self._read, suffixes=(SUFFIX, ".toml"), folder=saves_folder()))
        if self.party and button("clear", "close"):
            self.party = ()

    def _campaigns(self) -> list[MenuItem | None]:
        items: list[MenuItem | None] = [
            MenuItem(
                f"party.campaign.{place}",
                f"{named(save.name)} · {date_text(save.saved_at)}",
                partial(self._read, save.path),
            )
            for place, save in enumerate(campaigns_among(list_saves()))
        ]
        return items or [MenuItem("party.no_campaign", tr("campaign.campaigns"), why_not=tr("menu.no_saves"))]

    def _read(self, path: Path) -> None:
        def take(party: Party) -> None:
            self.party = party

        self.app.work(lambda: read_party(path, self.app.rules), take, title=path.name)


def _clicked(ui: Ui, area: Rect, id: str, heading: str, tokens: Sequence[Token]) -> int | None:
    """Draw a list of tokens, and give the place of the one that was clicked."""
    cut_heading(ui, area, heading)
    clicked = None
    for place, row in ui.list_rows(id, area, len(tokens), 50):
        if ui.row(f"{id}.{place}", row).clicked:
            clicked = place
        token = tokens[place]
        wounds = tr("party.wounded", left=token.force_vitale) if token.force_vitale < token.full_force_vitale else ""
        draw_line(ui, ui.inset(row, 6, 5), token, note=wounds)
    return clicked
