"""The party's page: every sheet as it now is, the stores, and the notes."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.draw.tokens import health_colour
from game.lab.party import whole_party
from game.model import limits
from game.model.campaign import Stock
from game.model.token import Token, Weapon
from game.rules.movement import move_points
from game.session.campaign import Record
from game.session.overview import Visited
from game.ui.cast.sheet import draw_face
from game.ui.dialogs.maps import MapPicker
from game.ui.fight.campaign.rest import RestDialog
from game.ui.fight.desk import Desk
from game.ui.fight.phrases import states_of
from game.ui.kit import Dialog, Ui, theme
from game.words import capitalised, named, tr

PARTY_KEY = "shift+p"


def open_party(desk: Desk) -> None:
    desk.once_players_are_known(lambda: desk.app.open(PartyPage(desk)))


class PartyPage(Dialog):
    """What is typed becomes one step as the page is left, by whatever way."""

    size = (1100, 660)

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._step, self.overview = desk.play.session.position, desk.play.seat.overview()
        self.name, self.stores, self.notes = named(self.overview.name), list(self.overview.stores), self.overview.notes
        self.new_item = ""

    def title(self) -> str:
        return tr("campaign.party_title")

    def keep(self) -> None:
        self._add_item()
        campaign = self.desk.play.session.campaign
        name = campaign.name if self.name == named(self.overview.name) else self.name
        record = Record(name.strip(), tuple(stock for stock in self.stores if stock.name.strip()), self.notes)
        if record != Record(campaign.name, campaign.stores, campaign.notes):
            self.desk.direct(record)

    def close(self) -> None:
        self.keep()
        super().close()

    def draw(self, ui: Ui, rect: Rect) -> None:
        if self._step != self.desk.play.session.position:
            self._step, self.overview = self.desk.play.session.position, self.desk.play.seat.overview()
        row = ui.cut_bottom(rect, 34, 14)
        self._records(ui, ui.cut_right(rect, 400, 20))
        with ui.scroll("campaign.sheets", rect) as area:
            for visited in sorted(self.overview.maps, key=lambda visited: not visited.here):
                self._group(ui, area, visited)
            if not any(visited.party for visited in self.overview.maps):
                ui.cut_paragraph(area, tr("play.no_party"), colour=theme.MUTED)
        self._buttons(ui, row)

    def _buttons(self, ui: Ui, row: Rect) -> None:
        def button(name: str, icon: str) -> bool:
            text, tip = tr(f"campaign.{name}"), tr(f"campaign.{name}_tip")
            return ui.button(f"campaign.{name}", ui.cut_left(row, ui.button_width(text, icon)), text, icon, tip=tip)

        app = self.desk.app
        if ui.button("dialog.ok", ui.cut_right(row, 110), tr("campaign.close"), style="primary", why_not=ui.bad_number):
            self.close()
        if button("rest", "heart"):
            self.keep()
            app.open(RestDialog(self.desk))
        if button("test", "chart"):
            if not (party := whole_party(self.desk.play.session)):
                app.toast(tr("party.nobody"), "warning")
                return
            self.close()
            app.open(MapPicker(app, tr("campaign.test_which"), partial(self._test, party)))

    def _test(self, party: tuple[Token, ...], path: Path) -> None:
        self.desk.app.routes.examine_map(path, party)

    def _group(self, ui: Ui, area: Rect, visited: Visited) -> None:
        if visited.party:
            where = tr("campaign.on_this_map" if visited.here else "campaign.on_that_map", map=named(visited.name))
            ui.label(ui.cut_top(area, 20, 4), where, 13, theme.ACCENT, bold=True, may_cut=True)
        for token in visited.party:
            self._sheet(ui, area, token, visited)

    def _sheet(self, ui: Ui, area: Rect, token: Token, visited: Visited) -> None:
        view = self.desk.play.view
        there = replace(view, fight=replace(view.fight, tokens=visited.party))
        figures = [f"{named(name)} {getattr(token, name)}" for name in ("habilite", "tir", "combat", "armour")]
        figures.append(f"{tr('cast.move')} {move_points(token, view.fight.rules)}")
        figures += [f"{named(skill.name)} {skill.level}" for skill in token.skills]
        belongings = _counted([*map(_weapon_text, token.weapons), *(named(gear.name) for gear in token.gear)])
        lines = [
            (" · ".join(figure.replace(" ", "\N{NO-BREAK SPACE}") for figure in figures), theme.TEXT),
            (belongings, theme.MUTED),
            (capitalised(" · ".join(states_of(there, token))), theme.WARNING),
        ]
        lines = [line for line in lines if line[0]]
        width = area.w - ui.px(84)
        card = ui.cut_top(area, 46 + sum(ui.units(ui.text_height(text, width, 12)) + 2 for text, _ in lines), 6)
        ui.box(card, theme.RAISED, None)
        card = ui.inset(card, 10, 9)
        draw_face(
            ui,
            ui.cut_top(ui.cut_left(card, 48, 12), 48),
            token,
            view.fight.colour_order if visited.here else (token.side,),
        )
        head, left, full = ui.cut_top(card, 22, 4), max(0, token.force_vitale), token.full_force_vitale
        ui.progress(
            ui.cut_right(head, 170), left / full, tr("campaign.health", left=left, full=full), health_colour(left, full)
        )
        ui.label(head, named(token.name), 15, bold=True, may_cut=True)
        for text, colour in lines:
            ui.cut_paragraph(card, text, 12, colour, gap=2)

    def _records(self, ui: Ui, rect: Rect) -> None:
        field = ui.form_row(rect, tr("campaign.name"), 90)
        self.name = ui.text_field("campaign.name", field, self.name, limit=limits.NAME_LENGTH)
        notes = ui.cut_bottom(rect, 170)
        ui.heading(ui.cut_top(notes, 20, 4), tr("campaign.notes"))
        hint = tr("campaign.notes_hint")
        self.notes = ui.text_field("campaign.notes", notes, self.notes, hint, limit=limits.TEXT_LENGTH, multiline=True)
        ui.heading(ui.cut_top(rect, 20, 4), tr("campaign.stores"))
        row = ui.cut_top(rect, theme.ROW)
        added = ui.button("stores.add", ui.cut_right(row, 32, 4), "", "add", tip=tr("campaign.add_item"))
        self.new_item = ui.text_field(
            "stores.new", row, self.new_item, tr("campaign.new_item"), limit=limits.NAME_LENGTH
        )
        if added or ui.entered("stores.new"):
            self._add_item()
        self._stores(ui, rect)

    def _add_item(self) -> None:
        """One more of an item that is already listed."""
        name, self.new_item = self.new_item.strip(), ""
        for place, stock in enumerate(self.stores):
            if name and stock.name.casefold() == name.casefold():
                self.stores[place] = replace(stock, quantity=limits.QUANTITY.clamp(stock.quantity + 1))
                return
        if name and len(self.stores) < limits.STOCKS:
            self.stores.insert(0, Stock(name))
        elif name:
            self.desk.app.toast(tr("campaign.too_many_items", most=limits.STOCKS), "warning")

    def _stores(self, ui: Ui, rect: Rect) -> None:
        removed = None
        for place, row in ui.list_rows("stores", rect, len(self.stores), theme.ROW + 4):
            row, stock, id = ui.cut_top(row, theme.ROW), self.stores[place], f"stores.{place}"
            if ui.button(
                f"{id}.remove", ui.cut_right(row, 32, 4), "", "delete", style="flat", tip=tr("campaign.remove_item")
            ):
                removed = place
            quantity = ui.stepper(f"{id}.quantity", ui.cut_right(row, 140, 4), stock.quantity, 0, limits.QUANTITY.most)
            self.stores[place] = Stock(ui.text_field(f"{id}.name", row, stock.name, limit=limits.NAME_LENGTH), quantity)
        if removed is not None:
            del self.stores[removed]


def _weapon_text(weapon: Weapon) -> str:
    shots = f", {max(0, weapon.magazine - weapon.fired)}/{weapon.magazine}" if weapon.magazine else ""
    return f"{named(weapon.name)} ({weapon.damage}{shots})"


def _counted(names: Iterable[str]) -> str:
    counts = Counter(names).items()
    return " · ".join(name if count == 1 else tr("campaign.several", name=name, count=count) for name, count in counts)
