"""The decks in a fight: their tabs, the lift under the token in play, and which of them is on the table."""

from functools import partial

from pygame import Rect

from game.session.offerers import deeds_at
from game.ui.fight.plugin import FightPlugin
from game.ui.kit import MenuItem, Ui
from game.ui.mapview.deck_tabs import deck_band, deck_controls, deck_tabs
from game.ui.table.controls import TableControls
from game.words import say, tr

_TABLE_KEY = "ctrl+t"


class Decks(FightPlugin):
    gm_only = False

    def above_map(self, ui: Ui, rect: Rect) -> None:
        if not self.play.fight.board.decks:
            return
        row, remote = deck_band(ui, rect), self.desk.plugin(TableControls).remote
        on_table = remote.deck if remote.table.window is not None else None
        if on_table not in (None, self.desk.pane.deck):
            text, tip = tr("decks.to_table"), tr("decks.to_table_tip")
            place = ui.cut_right(row, ui.button_width(text, "screen"), 6)
            if ui.button("deck.to_table", place, text, "screen", _TABLE_KEY, tip=tip):
                remote.show_deck(self.desk.pane.deck)
        self._offer_the_lift(ui, row)
        deck_tabs(ui, row, self.desk.pane, self.play.view, on_table)

    def _offer_the_lift(self, ui: Ui, row: Rect) -> None:
        play = self.play
        if play.actor is None or play.session.pending or not play.view.fight.board.lift_at(play.actor.at):
            return
        rides = [deed for deed in deeds_at(play.options(), play.actor.at) if deed.id.startswith("lift.")]
        items = [
            MenuItem(f"deed.{ride.id}", say(ride.label), partial(play.carry_out, ride.intent), ride.icon)
            for ride in rides
            if ride.intent.path
        ]
        if items:
            text = say(rides[0].verb or rides[0].label)
            place = ui.cut_right(row, ui.button_width(text, "down"), 6)
            if ui.button("deck.ride", place, text, "down", style="primary"):
                ui.menu(items, place, 0)

    def controls(self) -> list[tuple[str, str]]:
        return [*deck_controls(), (_TABLE_KEY, tr("decks.to_table_tip"))] if self.play.fight.board.decks else []
