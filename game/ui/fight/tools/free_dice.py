"""Any dice, and a skill roll that the players know nothing of."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.engine.commands import RollDice, RollInSecret
from game.files.text import tidy
from game.model import limits
from game.model.message import Message
from game.model.throw import parse_throw
from game.model.token import Token
from game.rules.modifiers import skill_names, skill_roll
from game.session.play import Play
from game.ui.fight.desk import Desk
from game.ui.fight.plugin import FightPlugin
from game.ui.kit import Dialog, MenuItem, Ui, theme
from game.words import named, say, tr

KEY = "f2"
_USUAL = ("D4", "D6", "2D6", "3D6", "D8", "D10", "D12", "D20", "D100")


def secret_rolls(play: Play, token: Token, then: Callable[[], None] | None = None) -> list[MenuItem | None]:
    """Its skills, with the modifiers that are waiting for the next roll."""
    modifiers = play.overrides.modifiers

    def roll(skill: str) -> None:
        play.submit(RollInSecret(token.id, skill, modifiers))
        play.forget_next_roll()
        if then:
            then()

    return [
        MenuItem(f"gm.secret.{skill}", say(skill_roll(play.fight, token, skill, modifiers).sum), partial(roll, skill))
        for skill in skill_names(token)
    ]


class DiceDialog(Dialog):
    size = (600, 300)
    first_field = "dice.throw"

    def __init__(self, play: Play, typed: str) -> None:
        self.play, self.typed, self.name = play, typed, ""

    def title(self) -> str:
        return tr("dice.title")

    def draw(self, ui: Ui, rect: Rect) -> None:
        self._buttons(ui, ui.cut_bottom(rect, 34, 14))
        throw = parse_throw(self.typed)
        fault = say(throw) if isinstance(throw, Message) and self.typed.strip() else ""
        row = ui.form_row(rect, tr("dice.dice"), 80)
        self.typed = ui.text_field("dice.throw", row, self.typed, "2D6+1", bool(fault))
        for usual, cell in zip(_USUAL, ui.columns(ui.form_row(rect, "", 80), len(_USUAL), 4), strict=True):
            if ui.button(f"dice.{usual}", cell, usual, selected=throw == parse_throw(usual)):
                self.typed = usual
        row = ui.form_row(rect, tr("dice.name"), 80)
        self.name = ui.text_field("dice.name", row, self.name, tr("dice.name_hint"), limit=limits.NAME_LENGTH)
        colour = theme.DANGER if fault else theme.MUTED
        ui.paragraph(rect, fault or tr("dice.about"), theme.SMALL, colour, may_cut=True)

    def _buttons(self, ui: Ui, row: Rect) -> None:
        throw = parse_throw(self.typed)
        why_not = say(throw) if isinstance(throw, Message) else ""
        for id, icon, key in (("open", "dice", "enter"), ("secret", "eye_off", "shift+enter")):
            text = tr(f"dice.roll_{id}")
            place = ui.cut_right(row, ui.button_width(text, icon, key))
            pressed = ui.button(
                f"dice.{id}", place, text, icon, key, "primary" if id == "open" else "normal", why_not=why_not
            )
            if pressed and not isinstance(throw, Message):
                self.close()
                self.play.submit(RollDice(throw, tidy(self.name), secret=id == "secret"))
        fight, text = self.play.fight, tr("dice.skill")
        place = ui.cut_left(row, ui.button_width(text))
        why_not = "" if fight.tokens else tr("dice.no_tokens")
        if ui.button("dice.skill", place, text, tip=tr("dice.skill_tip"), why_not=why_not):
            tokens = sorted(fight.tokens, key=lambda token: token.side != fight.players)
            items = [
                MenuItem(f"dice.skill.{token.id}", named(token.name), items=secret_rolls(self.play, token, self.close))
                for token in tokens
            ]
            ui.menu(items, place.bottomleft)


class FreeDice(FightPlugin):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._last = DiceDialog(self.play, "1D6")

    def toolbar(self, ui: Ui, rect: Rect) -> None:
        text = tr("dice.button")
        if ui.button(
            "gm.dice", ui.cut_right(rect, ui.button_width(text, "dice", KEY), 6), text, "dice", KEY, tip=tr("dice.help")
        ):
            self._last = DiceDialog(self.play, self._last.typed)
            self.app.open(self._last)

    def controls(self) -> list[tuple[str, str]]:
        return [(KEY, tr("dice.help"))]
