"""The row of action buttons under the map."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.engine.answers import Refusal
from game.engine.commands import SetRules
from game.engine.watching import RULE_IS_OFF
from game.model.message import msg
from game.session.intent import Options
from game.session.offers import Offer, Variant, offers
from game.session.play import Notice, Play
from game.ui.fight.actions import BUTTONS, tip_of, way_text
from game.ui.kit import MenuItem, Ui, add_icons, circle, theme
from game.words import language, say, tr

add_icons(
    {
        "walk": circle(13, 4.3, 1.7)
        + "M12.3 8L11 14L14.5 17V21.5 M11 14L8.5 21.5 M7.5 13V10L12.3 8L14.5 11.5L17.5 12.5",
        "run": circle(16.5, 4.3, 1.7) + "M14.5 8L11 13.5L15.5 16.5L13.5 21.5 M11 13.5L9 17.5H4 M7 10L10 7.3L14.5 8"
        "L16.5 11.5L20.5 11",
        "aim": circle(12, 12, 9.5) + circle(12, 12, 5) + circle(12, 12, 0.6),
        "grenade": circle(11, 14.5, 6.5) + "M9 8V4.5H13V8 M13 5C17.5 5 20 8 20 12 M5 14.5H17",
        "lie_down": circle(4.5, 16, 1.9) + "M8.5 17H21.5 M2.5 21H21.5 M14 3.5V11.5 M11 8.5L14 11.5L17 8.5",
        "stand_up": circle(8, 4.5, 1.9) + "M8 8.5V15L5.5 21.5 M8 15L10.5 21.5 M4 11H12 M18 17V7 M15 10L18 7L21 10",
        "swap": "M4 8H19.5 M15.5 4L19.5 8L15.5 12 M20 16H4.5 M8.5 12L4.5 16L8.5 20",
        "magazine": "M4.5 20.5V10C4.5 7 6 5 7.25 3.5C8.5 5 10 7 10 10V20.5Z M4.5 16.5H10"
        " M14 20.5V10C14 7 15.5 5 16.75 3.5C18 5 19.5 7 19.5 10V20.5Z M14 16.5H19.5",
        "wrench": "M20.5 7L17 10L14 7L17 3.5C12.5 2 9 6 10.5 10L3.5 17.5L6.5 20.5L14 13.5C18 15 22 11.5 20.5 7Z",
        "medikit": "M3.5 7.5H20.5V20H3.5Z M9 7.5V4H15V7.5 M12 10.8V16.8 M9 13.8H15",
        "hourglass": "M6 3.5H18 M6 20.5H18 M7.5 3.5C7.5 12 16.5 12 16.5 20.5 M16.5 3.5C16.5 12 7.5 12 7.5 20.5",
        "bot": "M4.5 8H19.5V19.5H4.5Z M12 8V4 M9 12V13 M15 12V13 M9.5 16.3H14.5 M2 12V15.5 M22 12V15.5",
        "list": "M4 6.5H20 M4 12H20 M4 17.5H13",
    }
)

_ALWAYS_LISTED = ("aim", "draw", "skill", "gear")  # what they would do has to be read first


def _text(offer: Offer) -> str:
    return tr(f"actions.{offer.name}")


class ActionBar:
    def __init__(self, play: Play) -> None:
        self.play = play
        self._made_for: tuple[Options, str] | None = None
        self._offers: list[Offer] = []

    def draw(self, ui: Ui, rect: Rect) -> None:
        options = self.play.options()
        if self._made_for != (options, language()):
            self._made_for, self._offers = (options, language()), offers(options)
        ui.panel(rect, theme.BACKGROUND, None, 0)
        ui.rule(Rect(rect.x, rect.y, rect.w, 0))
        texts = [_text(offer) for offer in self._offers]
        widths = [max(66, ui.units(ui.text_width(text, theme.SMALL)) + 10) for text in texts]
        widths[-1] = 112
        for offer, text, place in zip(self._offers, texts, ui.columns(ui.inset(rect, 8), widths, 4), strict=True):
            if self._button(ui, offer, text, place):
                self._press(ui, offer, place)

    def _button(self, ui: Ui, offer: Offer, text: str, rect: Rect) -> bool:
        id = f"action.{offer.name}"
        tip = tip_of(self.play.options(), offer.name) if rect.collidepoint(ui.mouse) else ""
        key, icon = BUTTONS[offer.name]
        look = partial(ui.button, id, rect, text, icon, key, stacked=True)
        if offer.refusal is None:
            return look(selected=self._chosen(offer), tip=tip)
        # It looks disabled but still answers, so that the game master can be offered to force it.
        reason, listening, ui.listening = say(offer.refusal.reason), ui.listening, False
        look(why_not=reason)
        ui.listening = listening
        tip = "" if self.play.notice else f"{reason}\n{tip}"  # it would cover the notice's button
        return ui.record(ui.control(id, rect, text, reason), tip).clicked or ui.key(key)

    def _chosen(self, offer: Offer) -> bool:
        stance = self.play.stance
        return any((way.mode, way.aim) == (stance.mode, stance.aim) for way in offer.ways)

    def _press(self, ui: Ui, offer: Offer, rect: Rect) -> None:
        play = self.play
        if self._chosen(offer):
            play.choose("auto")
        elif offer.refusal is None:
            self._offer(ui, offer, rect, force=False)
        else:
            self._refuse(offer.refusal, partial(self._offer, ui, offer, rect, force=True))

    def _refuse(self, refusal: Refusal, force: Callable[[], None]) -> None:
        play = self.play
        forcible = refusal.forcible and play.seat.is_game_master
        if refusal == RULE_IS_OFF:
            play.notice = Notice(refusal.reason, self._turn_watching_on, msg("watching.turn_on"))
        elif forcible and play.overrides.force:
            force()
        else:
            play.notice = Notice(refusal.reason, force if forcible else None)

    def _turn_watching_on(self) -> None:
        rules = self.play.fight.rules
        self.play.host(SetRules(replace(rules, optional=replace(rules.optional, watching=True))))

    def _offer(self, ui: Ui, offer: Offer, rect: Rect, force: bool) -> None:
        self.play.dismiss()
        if len(offer.ways) == 1 and offer.name not in _ALWAYS_LISTED:
            self._take(offer.ways[0], force)
        else:
            items = [self._item(offer, way, force) for way in offer.ways]
            allowed = next((place for place, way in enumerate(offer.ways) if not way.refusal), None)
            ui.menu(items, (rect.x, rect.y - ui.px(28 * len(items) + 22)), chosen=allowed)

    def _item(self, offer: Offer, way: Variant, force: bool) -> MenuItem:
        refusal = way.refusal
        barred = say(refusal.reason) if refusal and not (self.play.seat.is_game_master and refusal.forcible) else ""
        take, icon = partial(self._take, way, force), "warning" if refusal else BUTTONS[offer.name][1]
        return MenuItem(f"action.{offer.name}.{way.id}", way_text(self.play.options(), way), take, icon, why_not=barred)

    def _take(self, way: Variant, force: bool) -> None:
        if way.refusal and not force:
            self._refuse(way.refusal, partial(self._take, way, True))
        elif way.mode:
            self.play.choose(way.mode, way.aim, force)
        elif way.command and force:
            self.play.force(way.command)
        elif way.command:
            self.play.submit(way.command)
