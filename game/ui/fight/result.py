"""The end of a fight, and the ways to go on from it."""

from msgspec.structs import replace
from pygame import Rect

from game.draw.objective import exit_tally
from game.draw.palette import side_style
from game.draw.tokens import name_of
from game.engine.commands import SetPlayers, StopFight
from game.model.campaign import ONE_MAP
from game.model.fight import Result
from game.model.props import Props
from game.session.campaign import PlayAgain
from game.session.history import Session, Step
from game.ui.fight.campaign.travel import choose_destination, why_no_travel
from game.ui.fight.desk import Desk
from game.ui.fight.roster import draw_face
from game.ui.kit import Dialog, Ui, theme
from game.words import capitalised, named, tr

_MOST_FACES = 7


class ResultDialog(Dialog):
    size = (620, 372)

    def __init__(self, desk: Desk, result: Result) -> None:
        self.desk = desk
        self.result = result

    def title(self) -> str:
        return tr("play.result_title")

    def draw(self, ui: Ui, rect: Rect) -> None:
        self._buttons(ui, rect)
        view, winner = self.desk.play.view, self.result.winner
        colour = theme.TEXT if winner is None else side_style(view.fight.colour_order, winner).colour
        verdict = tr("play.draw") if winner is None else tr("play.victory", side=capitalised(named(winner)))
        ui.label(ui.cut_top(rect, 46, 2), capitalised(verdict), 30, colour, True, "center", may_cut=True)
        why = " ".join(filter(None, (self._reason(), (tally := exit_tally(view.fight)) and f"{tally}.")))
        ui.label(ui.cut_top(rect, 22, 12), why, colour=theme.MUTED, align="center")
        self._survivors(ui, rect)
        if ui.key("ctrl+z"):
            self.close()
            self.desk.play.undo()
        elif self.desk.play.can_take_back and ui.key("backspace"):
            self.close()
            self.desk.play.take_back()

    def _reason(self) -> str:
        rounds, result = self.desk.play.view.fight.round, self.result
        if result.reason == "round_limit" and result.winner:
            return tr("orders.ended_on_time", rounds=rounds)
        if result.reason == "objective" and not rounds:
            return tr("orders.ended_exploring")
        return tr(f"play.ended_{result.reason}", rounds=rounds)

    def _survivors(self, ui: Ui, rect: Rect) -> None:
        view = self.desk.play.view
        tokens = (*view.fight.escaped, *view.fight.tokens)
        standing = [token for token in tokens if not token.out and token.side == self.result.winner]
        shown = standing[:_MOST_FACES]
        for token, cell in zip(shown, ui.columns(ui.centred(rect, 80 * len(shown), 80), len(shown), 2), strict=True):
            draw_face(ui, ui.cut_top(cell, 44, 2), view, token)
            ui.label(ui.cut_top(cell, 17, 0), name_of(view, token), theme.SMALL, align="center", may_cut=True)
            if view.shows_health(token):
                ui.label(cell, f"{token.force_vitale}/{token.full_force_vitale}", 11, theme.MUTED, align="center")
        if len(standing) > len(shown):
            ui.label(ui.cut_bottom(rect, 16), tr("play.and_more", count=len(standing) - len(shown)), 11, align="center")

    def _buttons(self, ui: Ui, rect: Rect) -> None:
        desk = self.desk
        again, leave = ui.columns(ui.cut_bottom(rect, 36), 2)
        explore, onward = ui.columns(ui.cut_bottom(rect, 36), 2)
        if ui.button("result.again", again, tr("play.play_again"), "refresh", style="primary"):
            self.close()
            play_again(desk)
        if ui.button("result.leave", leave, desk.screen.leave_text(), "home"):
            self.close()
            desk.app.back()
        if ui.button("result.explore", explore, tr("play.go_on_exploring"), "walk"):
            self.close()
            desk.play.host(StopFight())
        if ui.button("result.travel", onward, tr("campaign.travel"), "map", why_not=why_no_travel(desk)):
            self.close()
            choose_destination(desk)


def play_again(desk: Desk) -> None:
    """Start over with new dice, from just before the last fight began, so that what was prepared for it stays.

    One map alone gets a new history. A campaign goes on in its own, or the rest of it would be left behind.
    """
    session, arrived = desk.play.session, desk.play.session.campaign.arrived
    earlier = (session.steps[position].fight for position in range(session.position, arrived - 1, -1))
    start = next((fight for fight in earlier if fight.phase == "exploring"), session.steps[arrived].fight)
    now = session.fight
    props = Props(handouts=session.props.handouts)
    again = Session([Step(replace(start, dice=now.dice.reseeded()))], seating=session.seating, props=props)
    if not now.players_guessed and (start.players_guessed or start.players != now.players):
        again.submit(SetPlayers(now.players))
    if session.campaign == ONE_MAP:
        desk.screen.start_over(again)
    else:
        desk.direct(PlayAgain(again.fight))
