"""Taking the party on to another map, and asking where it arrives when the map does not say."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect, Surface

from game.draw.palette import GOLD
from game.draw.picture import map_camera, render_map
from game.engine.start import new_fight, party_of, stand_in_side, with_party
from game.grid.hexes import Hex
from game.knowledge.side_view import side_view
from game.knowledge.view import gm_view
from game.model.fight import Fight
from game.model.scenario import Scenario
from game.session.history import Session, Step
from game.ui.dialogs.maps import MapPicker
from game.ui.fight.desk import Desk
from game.ui.kit import Dialog, Ui, theme
from game.ui.mapview.marks import Marks
from game.ui.shell.opening import open_map
from game.words import capitalised, named, tr


def why_no_next_map(fight: Fight) -> str:
    return "" if party_of(fight) else tr("play.no_party")


def choose_next_map(desk: Desk) -> None:
    picker = MapPicker(desk.app, tr("play.next_map"), partial(_open, desk))
    desk.once_players_are_known(partial(desk.app.open, picker))


def _open(desk: Desk, path: Path) -> None:
    open_map(desk.app, path, desk.fight.rules, partial(_arrive, desk))


def _arrive(desk: Desk, scenario: Scenario) -> None:
    fight = desk.fight
    if side := stand_in_side(scenario, fight.players):
        _go_on(desk, with_party(scenario, fight.rules, fight, side))
    else:
        new_fight(scenario, fight.rules, fog=False)  # refuses a map that cannot be played, before asking
        desk.app.open(ArrivalDialog(desk, scenario, partial(_go_on, desk)))


def _go_on(desk: Desk, scenario: Scenario) -> None:
    fight = desk.fight
    following = new_fight(scenario, fight.rules, fight.dice.reseeded().seed, fog=fight.fog.enabled)
    desk.screen.start_over(Session([Step(following)], seating=desk.play.session.seating.carried(fight, following)))


class ArrivalDialog(Dialog):
    """Shows the map with the party where it would stand. In solo play, its other tokens stay out of the picture."""

    size = (900, 620)

    def __init__(self, desk: Desk, scenario: Scenario, on_done: Callable[[Scenario], None]) -> None:
        self.fight, self.scenario, self.on_done = desk.fight, scenario, on_done
        self.shows_all = desk.play.seat.is_game_master
        self.arrival: Hex | str | None = None
        self.arrived = scenario
        self._picture: Surface | None = None

    def title(self) -> str:
        return tr("seat.arrival_title")

    def draw(self, ui: Ui, rect: Rect) -> None:
        done = self.footer(ui, rect, tr("kit.ok"), "" if self.arrival else tr("seat.arrival_help"))
        row = ui.cut_top(rect, theme.ROW)
        if self.shows_all and self.scenario.tokens:
            self._stand_ins(ui, ui.cut_right(row, 290))
        ui.label(row, tr("seat.arrival_help"), theme.SMALL, theme.MUTED, may_cut=True)
        self._map(ui, rect)
        if done:
            self.close()
            self.on_done(self.arrived)

    def _stand_ins(self, ui: Ui, rect: Rect) -> None:
        sides = dict.fromkeys(token.side for token in self.scenario.tokens)
        options = [(side, tr("seat.in_place_of", side=capitalised(named(side)))) for side in sides]
        was = self.arrival if isinstance(self.arrival, str) else ""
        if (side := ui.dropdown("arrival.side", rect, was, [("", tr("seat.all_stay")), *options])) != was:
            self._choose(side or None)

    def _map(self, ui: Ui, rect: Rect) -> None:
        grid = self.scenario.board.grid
        cell = map_camera(grid, rect.size).hex_at((ui.mouse[0] - rect.x, ui.mouse[1] - rect.y))
        if ui.touch("arrival.map", rect).clicked and cell in grid:
            self._choose(cell)
        if self._picture is None or self._picture.get_size() != rect.size:
            self._picture = self._drawn(rect.size)
        ui.surface.blit(self._picture, rect)

    def _choose(self, arrival: Hex | str | None) -> None:
        self.arrived = with_party(self.scenario, self.fight.rules, self.fight, arrival) if arrival else self.scenario
        self.arrival, self._picture = arrival, None

    def _drawn(self, size: tuple[int, int]) -> Surface:
        party = self.arrived.tokens[: len(party_of(self.fight))] if self.arrival else ()
        shown = self.arrived if self.shows_all else replace(self.arrived, tokens=party)
        fight = new_fight(shown, self.fight.rules, fog=False, lenient=True)
        view = gm_view(fight) if self.shows_all else side_view(fight)
        picture = render_map(view, size)
        marks = Marks(picture, map_camera(fight.board.grid, size), 1.0)
        marks.outline({token.at for token in party}, GOLD)
        return picture
