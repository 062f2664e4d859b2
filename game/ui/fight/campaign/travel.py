"""Choosing where to travel: a map that was visited, or a new one."""

from functools import partial
from pathlib import Path

from pygame import Rect

from game.engine.start import new_fight
from game.model.campaign import players_tokens
from game.model.scenario import Scenario
from game.session.campaign import as_left
from game.ui.dialogs.maps import MapPicker
from game.ui.fight.campaign.journey import JourneyDialog
from game.ui.fight.desk import Desk
from game.ui.kit import Choice, Dialog, Ui, theme
from game.ui.shell.opening import open_map
from game.words import named, tr

_ROW = 54


def why_no_travel(desk: Desk) -> str:
    return "" if players_tokens(desk.fight) or desk.play.session.campaign.sites else tr("play.no_party")


def choose_destination(desk: Desk) -> None:
    dialog = Destinations(desk) if desk.play.session.campaign.sites else _new_maps(desk)
    desk.once_players_are_known(partial(desk.app.open, dialog))


def _new_maps(desk: Desk) -> MapPicker:
    return MapPicker(desk.app, tr("campaign.where_to"), partial(_open, desk))


def _open(desk: Desk, path: Path) -> None:
    open_map(desk.app, path, desk.fight.rules, partial(_enter, desk))


def _enter(desk: Desk, scenario: Scenario) -> None:
    new_fight(scenario, desk.fight.rules, fog=False)  # refuses a map that cannot be played, before asking
    campaign, afresh = desk.play.session.campaign, partial(desk.app.open, JourneyDialog(desk, scenario))
    known = [
        place for place, site in enumerate(campaign.sites) if site.name == scenario.name and place != campaign.here
    ]
    if not known:
        afresh()
        return
    choices = [
        Choice("travel.afresh", tr("campaign.afresh"), afresh),
        Choice("dialog.ok", tr("campaign.as_left"), partial(_go_back, desk, known[0]), "primary"),
    ]
    desk.app.choose(tr("campaign.where_to"), tr("campaign.already_visited", map=named(scenario.name)), choices)


def _go_back(desk: Desk, place: int) -> None:
    as_left(desk.play.session, place)  # A damaged save is told now, and not while the dialog is drawn.
    desk.app.open(JourneyDialog(desk, place))


class Destinations(Dialog):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.maps = desk.play.seat.overview().maps
        self.size = 620, min(600, 170 + _ROW * len(self.maps))

    def title(self) -> str:
        return tr("campaign.where_to")

    def draw(self, ui: Ui, rect: Rect) -> None:
        desk, row, text = self.desk, ui.cut_bottom(rect, 34, 12), tr("campaign.new_map")
        if ui.button("dialog.cancel", ui.cut_right(row, 110), tr("kit.cancel")):
            self.cancel()
        place = ui.cut_left(row, ui.button_width(text, "add"))
        why_not = "" if players_tokens(desk.fight) else tr("campaign.nobody_here")
        if ui.button("travel.new", place, text, "add", style="primary", why_not=why_not):
            self.close()
            desk.app.open(_new_maps(desk))
        ui.heading(ui.cut_top(rect, 20, 4), tr("campaign.visited"))
        for index, row in ui.list_rows("travel.maps", rect, len(self.maps), _ROW):
            visited = self.maps[index]
            if not visited.here and ui.row(f"travel.map.{index}", row).clicked:
                desk.app.conclude(self, partial(_go_back, desk, index))
            row, colour = ui.inset(row, 12, 6), theme.MUTED if visited.here else theme.TEXT
            ui.icon(
                ui.cut_left(row, 22, 14), "flag" if visited.here else "map", colour if visited.here else theme.ACCENT
            )
            name, who = ui.rows(row, 2, 0)
            note = tr("campaign.in_play" if visited.here else "campaign.go_back")
            ui.label(ui.cut_right(name, 120), note, 12, theme.MUTED if visited.here else theme.ACCENT, align="right")
            ui.label(name, named(visited.name), colour=colour, bold=True, may_cut=True)
            names = ", ".join(named(token.name) for token in visited.party)
            ui.label(who, names or tr("campaign.nobody_there"), 12, theme.MUTED, may_cut=True)
