"""Asking who goes, and where they arrive."""

from collections import Counter

from msgspec.structs import replace
from pygame import Rect, Surface

from game.draw.camera import Size
from game.draw.palette import GOLD
from game.draw.picture import map_camera, render_map
from game.engine.answers import Refusal
from game.engine.start import new_fight, party_of, stand_in_side
from game.knowledge.side_view import side_view
from game.knowledge.view import View, gm_view
from game.model.campaign import players_tokens
from game.model.scenario import Scenario
from game.model.token import Token
from game.session.campaign import Travel, as_left, step_for
from game.session.history import Step
from game.ui.fight.desk import Desk
from game.ui.fight.roster import draw_face
from game.ui.kit import Dialog, Ui, theme
from game.ui.mapview.marks import Marks
from game.words import capitalised, named, say, tr


class JourneyDialog(Dialog):
    """In the players' view it shows of a visited map what they know, and of a new one no more than it must."""

    size = (1060, 640)

    def __init__(self, desk: Desk, to: Scenario | int) -> None:
        self.desk, self.session = desk, desk.play.session
        self.shows_all = desk.play.seat.is_game_master
        self.members = players_tokens(desk.fight)
        side = stand_in_side(to, desk.fight.players) or "" if isinstance(to, Scenario) else None
        self.travel = Travel(to, frozenset(token.id for token in party_of(desk.fight)), in_place_of=side)
        self._foreseen: tuple[Travel, Step | Refusal] | None = None
        self._seen: tuple[Travel, View] | None = None
        self._picture: tuple[tuple[Travel, int | None, Size], Surface] | None = None
        self._deck: int | None = None  # chosen by its tab

    def title(self) -> str:
        to = self.travel.to
        return tr(
            "campaign.travel_to", map=named((to if isinstance(to, Scenario) else self.session.campaign.sites[to]).name)
        )

    @property
    def _outcome(self) -> Step | Refusal:
        if self._foreseen is None or self._foreseen[0] is not self.travel:
            self._foreseen = self.travel, step_for(self.session, self.travel)
        return self._foreseen[1]

    def draw(self, ui: Ui, rect: Rect) -> None:
        why_not = say(outcome.reason) if isinstance(outcome := self._outcome, Refusal) else ""
        only_looks = not self.travel.who and isinstance(self.travel.to, int)
        done = self.footer(ui, rect, tr("campaign.turn_to" if only_looks else "campaign.go"), why_not)
        ui.label(
            self.footer_rest,
            why_not or tr("campaign.kept_as_left"),
            12,
            theme.WARNING if why_not else theme.MUTED,
            may_cut=True,
        )
        self._who(ui, ui.cut_left(rect, 270, 20))
        self._where(ui, rect)
        if done:
            self.close()
            self.desk.direct(self.travel)

    def _who(self, ui: Ui, rect: Rect) -> None:
        ui.heading(ui.cut_top(rect, 20, 4), tr("campaign.who_goes"))
        everyone, nobody = ui.columns(ui.cut_top(rect, theme.ROW), 2)
        if ui.button("travel.everyone", everyone, tr("campaign.everyone")):
            self.travel = replace(self.travel, who=frozenset(token.id for token in self.members))
        if ui.button("travel.nobody", nobody, tr("campaign.nobody")):
            self.travel = replace(self.travel, who=frozenset())
        for index, row in ui.list_rows("travel.members", rect, len(self.members), 48):
            token, going = self.members[index], self.members[index].id in self.travel.who
            if ui.row(f"travel.who.{token.name}", row, going).clicked:
                ids = {token.id, *(each.id for each in self.members if each.aboard == token.id)}
                self.travel = replace(self.travel, who=self.travel.who - ids if going else self.travel.who | ids)
            row = ui.inset(row, 8, 5)
            tick = ui.centred(ui.cut_left(row, 20), 18, 18)
            ui.box(tick, theme.ACCENT if going else theme.SUNKEN, theme.BORDER, 4)
            if going:
                ui.icon(tick, "check", theme.BACKGROUND)
            draw_face(ui, ui.cut_left(row, 36), self.desk.play.view, token)
            name, state = ui.rows(row, 2, 0)
            ui.label(name, named(token.name), colour=theme.TEXT if going else theme.MUTED, bold=True, may_cut=True)
            ui.label(state, self._state(token), 12, theme.MUTED, may_cut=True)

    def _state(self, token: Token) -> str:
        health = (
            tr("play.state_out")
            if token.out
            else tr("campaign.health", left=token.force_vitale, full=token.full_force_vitale)
        )
        vehicle = next((each for each in self.members if each.id == token.aboard), None)
        return f"{health} · {tr('campaign.aboard', vehicle=named(vehicle.name))}" if vehicle else health

    def _where(self, ui: Ui, rect: Rect) -> None:
        travel = self.travel
        ui.heading(ui.cut_top(rect, 20, 4), tr("seat.arrival_title"))
        row = ui.cut_top(rect, theme.ROW)
        if self.shows_all and isinstance(travel.to, Scenario) and travel.to.tokens:
            self._stand_ins(ui, ui.cut_right(row, 290), travel.to)
        has_start = travel.in_place_of != ""
        if not self.shows_all and has_start and isinstance(travel.to, Scenario):
            ui.box(rect, theme.SUNKEN, None)
            ui.paragraph(ui.centred(rect, 420, 60), tr("campaign.unseen_map"), colour=theme.MUTED, align="center")
            return
        if has_start and travel.at:
            text = tr("campaign.usual_place")
            if ui.button("arrival.usual", ui.cut_left(row, ui.button_width(text, "undo")), text, "undo"):
                self.travel = replace(travel, at=None)
        else:
            key = "campaign.where_they_left" if isinstance(travel.to, int) else "campaign.at_the_start"
            ui.label(row, tr(key if has_start else "seat.arrival_help"), theme.SMALL, theme.MUTED, may_cut=True)
        self._map(ui, rect)

    def _stand_ins(self, ui: Ui, rect: Rect, scenario: Scenario) -> None:
        sides = dict.fromkeys(token.side for token in scenario.tokens)
        options = [(side, tr("seat.in_place_of", side=capitalised(named(side)))) for side in sides]
        was = self.travel.in_place_of or ""
        if (side := ui.dropdown("arrival.side", rect, was, [("", tr("seat.all_stay")), *options])) != was:
            self.travel = replace(self.travel, in_place_of=side, at=None)

    def _map(self, ui: Ui, rect: Rect) -> None:
        if self._seen is None or self._seen[0] is not self.travel:
            self._seen = self.travel, self._view()
        travel, view = self._seen
        grid = view.fight.board.grid
        deck = self._tabs(ui, rect, view) if grid.decks else None
        camera = map_camera(grid, rect.size, deck)
        cell = camera.hex_at((ui.mouse[0] - rect.x, ui.mouse[1] - rect.y))
        if ui.touch("arrival.map", rect).clicked and cell in grid and deck in (None, grid.deck_of(cell)):
            self.travel = replace(travel, at=cell)
        if self._picture is None or self._picture[0] != (travel, deck, rect.size):
            picture = render_map(view, rect.size, deck=deck)
            landed = {token.at for token in self._arrivals() if deck in (None, grid.deck_of(token.at))}
            Marks(picture, camera, 1.0).outline(landed, GOLD)
            self._picture = (travel, deck, rect.size), picture
        ui.surface.blit(self._picture[1], rect)

    def _tabs(self, ui: Ui, rect: Rect, view: View) -> int:
        """The deck that shows: at first, the one where they arrive. Each tab counts those who arrive on it."""
        board = view.fight.board
        arriving = Counter(board.grid.deck_of(token.at) for token in self._arrivals())
        tabs = [
            (number, named(deck.name) + (f" ({arriving[number]})" if arriving[number] else ""))
            for number, deck in enumerate(board.decks)
            if deck.name
        ]
        shown = next(iter(arriving), tabs[0][0] if tabs else 0) if self._deck is None else self._deck
        if (chosen := ui.tabs("arrival.deck", ui.cut_top(rect, theme.ROW, 4), shown, tabs)) != shown:
            self._deck = chosen
        return chosen

    def _arrivals(self) -> list[Token]:
        to, outcome = self.travel.to, self._outcome
        if isinstance(outcome, Refusal):
            return []
        if isinstance(to, Scenario):
            return list(outcome.fight.tokens[: len(self.travel.who)])
        stayed = {token.id for token in self.session.campaign.sites[to].party}
        return [token for token in players_tokens(outcome.fight) if token.id not in stayed]

    def _view(self) -> View:
        to, outcome, rules = self.travel.to, self._outcome, self.session.fight.rules
        if self.shows_all and isinstance(outcome, Step):
            return gm_view(outcome.fight)
        if isinstance(to, int):
            return gm_view(as_left(self.session, to)) if self.shows_all else side_view(as_left(self.session, to))
        shown = to if self.shows_all else replace(to, tokens=tuple(self._arrivals()))
        if self.shows_all and not self.travel.in_place_of:  # else its first monsters would take the party's colour
            shown = replace(shown, players=self.desk.fight.players)
        fight = new_fight(shown, rules, fog=False, lenient=True)
        return gm_view(fight) if self.shows_all else side_view(fight)
