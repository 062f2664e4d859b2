"""Asks for each real die in turn, for the ally who is hit, and whether a watcher attacks."""

from pygame import Rect

from game.draw.needs import Needs, needs_of
from game.draw.tokens import name_of
from game.engine.answers import Question
from game.engine.watching import CHOICES, LET_PASS
from game.rules.odds import SIDES
from game.session.play import Play
from game.session.seat import Asked
from game.ui.fight.dice_faces import draw_die
from game.ui.fight.phrases import percent
from game.ui.kit import Dialog, Ui, theme
from game.ui.kit.buttons import Style
from game.words import say, tr

_LAST_DIGIT = 9  # the highest choice that has a key of its own
_ALLIES_A_ROW = 3


class QuestionPrompt(Dialog):
    """Asks for real dice and for choices. It stays open for as long as the action has questions."""

    dim = False
    anchor = "bottom"

    def __init__(self, play: Play) -> None:
        self.play = play
        self._refused: int | None = None
        self._typed = ""

    def title(self) -> str:
        if self._asks_a_watcher:
            return tr("watching.title" if self.play.seat.asked else "watching.unseen_title")
        return tr("play.which_ally") if self._asks_for_an_ally else tr("play.real_dice")

    @property
    def _asks_for_an_ally(self) -> bool:
        pending = self.play.session.pending
        return pending is not None and pending.question.purpose == "ally"

    @property
    def _asks_a_watcher(self) -> bool:
        pending = self.play.session.pending
        return pending is not None and pending.question.purpose == "watch"

    def measure(self, ui: Ui) -> tuple[float, float]:
        if self._asks_a_watcher:
            return 620, 164
        if self._asks_for_an_ally and (asked := self.play.asked):
            return 560, 130 + 40 * -(-len(asked.question.choices) // _ALLIES_A_ROW)
        return 620, 264

    def cancel(self) -> None:
        if self._asks_a_watcher:
            self.play.answer(LET_PASS)
        else:
            self.play.cancel()
            self.close()

    def draw(self, ui: Ui, rect: Rect) -> None:
        if self._asks_a_watcher:
            self._watcher(ui, rect)
        elif asked := self.play.asked:
            ui.label(ui.cut_top(rect, 24, 2), self._request(asked.question), 15, bold=True, may_cut=True)
            if self._asks_for_an_ally:
                self._allies(ui, rect, asked.question)
            else:
                self._die(ui, rect, asked)
            if ui.key("backspace"):
                self._take_back()
        if self.play.session.pending is None:
            self.close()

    def _take_back(self) -> None:
        self._refused, self._typed = None, ""
        self.play.take_back()

    def _die(self, ui: Ui, rect: Rect, asked: Asked) -> None:
        sides = len(asked.question.choices)
        ui.label(ui.cut_top(rect, 20, 0), self._sum(asked), theme.SMALL, theme.MUTED, may_cut=True)
        ui.label(ui.cut_top(rect, 20, 8), self._other_faces(asked.question), theme.SMALL, theme.WARNING, may_cut=True)
        foot = ui.cut_bottom(rect, 30)
        if ui.button("dialog.cancel", ui.cut_right(foot, 150), tr("kit.cancel"), key="escape"):
            self.cancel()
        if self.play.can_take_back and ui.button(
            "die.back", ui.cut_right(foot, 120), tr("dice.take_back"), "undo", tip=tr("dice.take_back_tip")
        ):
            self._take_back()
        if self._refused is None:
            ui.label(foot, tr("play.die_hint", sides=sides), theme.SMALL, theme.MUTED)
        else:
            ui.label(foot, tr("play.no_such_face", face=self._refused, sides=sides), theme.SMALL, theme.DANGER, True)
        face = self._faces(ui, rect, sides) if sides <= _LAST_DIGIT else self._number(ui, rect, sides)
        if face is not None:
            self._refused = None if self.play.answer(face) else face

    def _needs(self, question: Question) -> Needs | None:
        if (wager := question.wager) is None:
            return None
        view = self.play.view
        ally, first = view.fight.find(wager.ally), SIDES if question.purpose == "second" else None
        return needs_of(wager.stakes, view.fight.rules, name_of(view, ally) if ally else "", first)

    def _request(self, question: Question) -> str:
        if question.purpose != "first" or (needs := self._needs(question)) is None:
            return say(question.prompt)
        name = question.prompt.values["name"]
        if not needs.success:
            return tr("ask.first_hopeless", name=name)
        return tr("seats.first_prompt", name=name, faces=needs.success)

    def _other_faces(self, question: Question) -> str:
        if (needs := self._needs(question)) is None:
            return ""
        second = tr("seats.second_needed", faces=needs.success) if needs.success else tr("table.hopeless")
        return " · ".join(filter(None, (second * (question.purpose == "second"), *needs.warnings, needs.again)))

    def _sum(self, asked: Asked) -> str:
        if asked.roll and asked.question.purpose in ("first", "second"):
            return say(asked.roll.sum)
        return tr("play.dice_so_far", dice=asked.answers[-12:]) if asked.answers else ""

    def _faces(self, ui: Ui, rect: Rect, sides: int) -> int | None:
        chosen = ui.digit()
        for face, cell in enumerate(ui.columns(ui.centred(rect, 72 * sides, 64), sides, 4), 1):
            if ui.button(f"die.{face}", cell, style="flat"):
                chosen = face
            size = ui.units(min(cell.size)) - 12
            draw_die(ui, ui.centred(cell, size, size), face)
        return chosen

    def _number(self, ui: Ui, rect: Rect, sides: int) -> int | None:
        """Read a face of several digits.

        It is no text field, which would take AZERTY's digit row for accents and signs.
        """
        row = ui.centred(rect, 520, 40)
        field = ui.cut_left(row, 70)
        ui.box(field, theme.SUNKEN, theme.ACCENT, 5)
        ui.label(field, self._typed or "?", theme.HEADING, bold=True, align="center")
        entered = ui.button("die.enter", ui.cut_right(row, 40), icon="check", key="enter", style="primary")
        if ui.button("die.erase", ui.cut_right(row, 34), icon="left") or (self._typed and ui.key("backspace")):
            self._typed = self._typed[:-1]
        for digit, cell in zip("1234567890", ui.columns(row, 10, 3), strict=True):
            if ui.button(f"die.digit.{digit}", cell, digit) or ui.key(digit):
                self._typed += digit
        if not self._typed or not (entered or int(self._typed) * 10 > sides):
            return None
        face, self._typed = int(self._typed), ""
        return face

    def _watcher(self, ui: Ui, rect: Rect) -> None:
        """For a watcher that is not the shown seat's, it says nothing of what is asked."""
        asked = self.play.seat.asked
        prompt = say(asked.question.prompt) if asked else tr("watching.unseen")
        ui.label(ui.cut_top(rect, 24, 2), prompt, 15, bold=True, may_cut=True)
        if asked and (preview := asked.preview):
            odds = tr("watching.odds", sum=preview.plan.roll.sum, chance=percent(preview.odds["hit"]))
            ui.label(ui.cut_top(rect, 20), odds, theme.SMALL, theme.MUTED, may_cut=True)
        names = ("fire", "wait", "let_pass") if asked else ("yes", "not_yet", "no")
        cells = ui.columns(ui.cut_bottom(rect, theme.ROW), len(CHOICES))
        for choice, name, key, cell in zip(CHOICES, names, ("enter", "space", "escape"), cells, strict=True):
            style: Style = "primary" if key == "enter" else "normal"
            if ui.button(f"watch.{choice}", cell, tr(f"watching.{name}"), key=key, style=style):
                self.play.answer(choice)

    def _allies(self, ui: Ui, rect: Rect, question: Question) -> None:
        view, cells = self.play.view, list[Rect]()
        ui.cut_top(rect, 6, 0)
        for number, ally in enumerate(question.choices, 1):
            cells = cells or ui.columns(ui.cut_top(rect, theme.ROW), _ALLIES_A_ROW)
            token = view.fight.find(ally)
            name = name_of(view, token) if token else tr("fog.shape")
            if ui.button(f"ally.{ally}", cells.pop(0), name, key=str(number) if number <= _LAST_DIGIT else ""):
                self.play.answer(ally)
