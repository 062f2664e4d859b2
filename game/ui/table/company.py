"""The people round the table: their dice, their sheets, and the figures that they have to move."""

from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.draw.table.banner import errand_words
from game.model.token import Token
from game.ui.fight.desk import Desk
from game.ui.fight.plugin import FightPlugin
from game.ui.kit import MenuItem, Ui, theme
from game.ui.mapview.plugin import Chore
from game.ui.table.feed import Feed
from game.ui.table.sheets import party_of
from game.ui.table.window import table_of
from game.words import named, tr

_SHEET_KEY = "shift+c"
_BAND = 48


class Company(FightPlugin):
    gm_only = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.table = table_of(self.app)
        # A resumed fight keeps the dice that it was saved with, and a play-test is not the players'.
        self._is_for_the_table = desk.keeper.autosaver is not None
        self._takes_their_habit = self._is_for_the_table and len(self.play.session.steps) == 1

    @property
    def _feed(self) -> Feed | None:
        return self.table.feeds.get(self.desk.screen) if self.table.window is not None else None

    @property
    def has_real_dice(self) -> bool:
        return self.play.fight.players in self.play.session.seating.real_dice

    def set_real_dice(self, real: bool) -> None:
        """For this fight, and for the new ones to come."""
        seating, players = self.play.session.seating, {self.play.fight.players}
        if real != self.has_real_dice:
            bots = seating.bots - players if real else seating.bots
            self.play.session.seat(replace(seating, real_dice=seating.real_dice ^ players, bots=bots))
        if real != self.table.settings.real_dice:
            self.table.change_settings(real_dice=real)
        self._takes_their_habit = False

    def above_map(self, ui: Ui, rect: Rect) -> None:
        """The question stays until it is answered, and holds nothing up."""
        fight, habit = self.play.fight, self.table.settings.real_dice
        if self._feed is None or fight.players_guessed or not self._is_for_the_table:
            return
        if habit is None and not self.has_real_dice:
            self._ask_about_dice(ui, ui.cut_top(rect, _BAND, 0))
        elif habit and self._takes_their_habit and fight.players not in self.play.session.seating.bots:
            self.set_real_dice(True)

    def _ask_about_dice(self, ui: Ui, band: Rect) -> None:
        ui.panel(band, theme.SELECTED, theme.ACCENT, 0)
        row = ui.inset(band, 10, 8)
        for real, name in ((False, "no"), (True, "yes")):
            text = tr(f"seats.dice_{name}")
            if ui.button(f"table.dice_{name}", ui.cut_right(row, ui.button_width(text), 6), text):
                self.set_real_dice(real)
        ui.label(row, tr("seats.dice_question"), bold=True, may_cut=True)

    def panel(self, ui: Ui, rect: Rect) -> None:
        if self.table.window is None and (feed := self.table.feeds.get(self.desk.screen)):
            feed.errands.done()
        if (feed := self._feed) and ui.key(_SHEET_KEY):
            feed.toggle_sheet(self._reader() or feed.sheet)

    def _reader(self) -> int | None:
        """The character under the mouse. With none there, an open sheet is shut, or else that of the next to play."""
        fight, feed = self.play.players.view.fight, self._feed
        under = fight.token_at(self.desk.hovered) if self.desk.hovered else fight.find(self.desk.pointed_at)
        if under and under.side == fight.players:
            return under.id
        if feed and feed.sheet is not None:
            return None
        party = [token.id for token in party_of(fight) if fight.find(token.id)]
        actor = self.play.actor or fight.active
        return next((each for each in (actor and actor.id, *fight.waiting, *party) if each in party), None)

    def token_menu(self, token: Token) -> list[MenuItem | None]:
        if (feed := self._feed) is None or token.side != self.play.fight.players:
            return []
        text = tr("seats.hide_sheet" if feed.sheet == token.id else "seats.show_sheet")
        return [MenuItem("table.sheet", text, partial(feed.toggle_sheet, token.id), "screen", _SHEET_KEY)]

    def chore(self) -> Chore | None:
        if (feed := self._feed) is None or not feed.errands.due:
            return None
        first, *others = feed.errands.due
        task, where = errand_words(first)
        own = self.play.view.fight.find(first.token.id) or first.token
        name = named(first.token.name)
        if self.play.seat.is_game_master and own.name != first.token.name:
            name = tr("seats.known_as", name=named(own.name), alias=name)
        text = tr("seats.errand", task=task, where=where, name=name)
        more = f" {tr('seats.more_errands', count=len(others))}" if others else ""
        return Chore(text + more, tr("seats.moved"), feed.errands.done)

    def controls(self) -> list[tuple[str, str]]:
        return [(_SHEET_KEY, tr("seats.help_sheet"))]
