"""Damage and blasts from the game master, with what they would do shown first."""

from dataclasses import dataclass
from functools import partial

from pygame import Rect

from game.draw.palette import DANGER, MUTED, TEXT, WARNING
from game.engine.answers import Refusal, Resolution
from game.engine.commands import DealDamage, SetOffBlast
from game.grid.hexes import Hex
from game.model import limits
from game.model.dice import Amount
from game.model.token import Token
from game.ui.cast.form import amount_refusal, read_amount
from game.ui.fight.desk import Desk
from game.ui.fight.tools import bar
from game.ui.fight.tools.base import Rehearsal, RulingTool
from game.ui.kit import Ui, theme
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.words import named, say, tr


@dataclass
class Harm:
    """What was last typed, offered again the next time."""

    damage: str = "1d6"
    knockback: int | None = None  # None: the ruleset's
    radius: int = 1
    ignore_armour: bool = False


class _Harming(RulingTool):
    once = True

    def __init__(self, desk: Desk, harm: Harm) -> None:
        super().__init__(desk)
        self.harm = harm
        self._rehearsal = Rehearsal()

    def command(self, cell: Hex, damage: Amount) -> DealDamage | SetOffBlast:
        raise NotImplementedError

    @property
    def aimed_at(self) -> Hex | None:
        return self.desk.pointer.hex

    def refusal(self, ui: Ui) -> str:
        return ui.bad_number if read_amount(self.harm.damage) else amount_refusal(tr("cast.damage"))

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.clicked and pointer.hex:
            self.strike(ui, pointer.hex)

    def strike(self, ui: Ui, cell: Hex) -> None:
        if refusal := self.refusal(ui):
            ui.toast(refusal, "warning")
        elif damage := read_amount(self.harm.damage):
            self.finish(self.command(cell, damage))

    def draw_options(self, ui: Ui, area: Rect, usual_knockback: int, *more: bar.Piece) -> None:
        harm = self.harm

        def field(rect: Rect) -> None:
            wrong = read_amount(harm.damage) is None
            harm.damage = ui.text_field("gm.harm.damage", rect, harm.damage, "1d6+2", wrong, 20)

        def throw(hexes: int) -> None:
            harm.knockback = None if hexes == usual_knockback else hexes

        hexes = usual_knockback if harm.knockback is None else harm.knockback
        pieces = [bar.words(ui, tr("cast.damage")), (84, field), bar.words(ui, tr("rulings.knockback"))]
        bar.draw_bar(ui, area, [*pieces, bar.stepper(ui, "gm.harm.knockback", hexes, limits.KNOCKBACK, throw), *more])
        if refusal := self.refusal(ui):
            height = ui.units(ui.text_height(refusal, area.w - ui.px(20), theme.SMALL)) + 10
            plate = ui.cut_top(area, height)
            ui.box(plate, theme.BACKGROUND, theme.DANGER)
            ui.paragraph(ui.inset(plate, 10, 5), refusal, theme.SMALL, theme.DANGER)

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        cell, damage = self.aimed_at, read_amount(self.harm.damage)
        if cell is None or damage is None:
            return
        least, most = (
            self._rehearsal.of(self.play.fight, self.command(cell, Amount(max(0, total))))
            for total in (damage.least, damage.most)
        )
        if isinstance(most, Refusal):
            marks.outline({cell}, MUTED)
            marks.tag_above(cell, say(most.reason))
        elif isinstance(least, Resolution):
            _paint_worst(marks, most)
            self._tag_losses(marks, least, most)

    def _tag_losses(self, marks: Marks, least: Resolution, most: Resolution) -> None:
        for event in most.events:
            if event.kind == "damage" and (victim := self.play.fight.find(event.token)):
                low, high = (victim.force_vitale - each.fight.token(victim.id).force_vitale for each in (least, most))
                text = tr("rulings.loses", name=victim.mention, lost=str(high) if low == high else f"{low}–{high}")
                marks.tag_above(victim.at, text, WARNING if most.fight.token(victim.id).out else TEXT)
        for damage in set(most.fight.damage).difference(self.play.fight.damage):
            if damage.broken:
                marks.cross(marks.camera.pixel(damage.point), WARNING)


def _paint_worst(marks: Marks, worst: Resolution) -> None:
    for event in worst.events:
        if event.kind == "blast":
            marks.fill(event.hexes, DANGER, 70)
            marks.outline(event.hexes, DANGER)
        elif event.kind == "thrown":
            marks.path(event.hexes, DANGER)
        elif event.kind == "collision":
            (ax, ay), (bx, by) = map(marks.camera.centre, event.hexes)
            marks.cross(((ax + bx) / 2, (ay + by) / 2), DANGER)


class Blast(_Harming):
    def command(self, cell: Hex, damage: Amount) -> SetOffBlast:
        return SetOffBlast(cell, damage, self.harm.radius, self.harm.knockback)

    def hint(self) -> str:
        return tr("rulings.hint_blast")

    def confirmation(self, ui: Ui) -> list[bar.Piece]:
        return []

    def options(self, ui: Ui, area: Rect) -> None:
        widen = partial(setattr, self.harm, "radius")
        radius = bar.stepper(ui, "gm.harm.radius", self.harm.radius, limits.BLAST, widen)
        usual = self.play.fight.rules.knockback.explosive_hexes
        self.draw_options(ui, area, usual, bar.words(ui, tr("rulings.radius")), radius, *self.confirmation(ui))


class PinnedBlast(Blast):
    """A blast on a hex that is already chosen."""

    def __init__(self, desk: Desk, harm: Harm, centre: Hex) -> None:
        super().__init__(desk, harm)
        self.centre = centre

    @property
    def aimed_at(self) -> Hex:
        return self.centre

    def hint(self) -> str:
        return tr("rulings.hint_blast_here")

    def confirmation(self, ui: Ui) -> list[bar.Piece]:
        return [bar.button(ui, "gm.harm.fire", tr("rulings.fire"), partial(self.strike, ui, self.centre), key="enter")]

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.clicked and pointer.hex == self.centre:
            self.strike(ui, self.centre)
        elif pointer.clicked and pointer.hex:
            self.centre = pointer.hex


class BlowTool(_Harming):
    """Hurts one token from the hex clicked. Clicking the victim's own hex throws it nowhere."""

    def __init__(self, desk: Desk, harm: Harm, victim: Token) -> None:
        super().__init__(desk, harm)
        self.chosen = victim

    @property
    def victim(self) -> Token:
        return self.play.fight.find(self.chosen.id) or self.chosen

    def command(self, cell: Hex, damage: Amount) -> DealDamage:
        source = None if cell in self.victim.hexes(self.play.fight.board.grid) else cell
        return DealDamage(self.victim.id, damage, source, self.harm.knockback, self.harm.ignore_armour)

    def hint(self) -> str:
        return tr("rulings.hint_damage", name=named(self.victim.name))

    def options(self, ui: Ui, area: Rect) -> None:
        pierce = partial(setattr, self.harm, "ignore_armour")
        armour = bar.toggle(ui, "gm.harm.ignore_armour", tr("rulings.ignore_armour"), self.harm.ignore_armour, pierce)
        self.draw_options(ui, area, self.play.fight.rules.knockback.hexes, armour)
        if ui.key("enter"):
            self.strike(ui, self.victim.at)

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        cell, at = pointer.hex, self.victim.at
        marks.ring(at, DANGER)
        if cell and cell != at:
            marks.line(marks.camera.centre(cell), marks.camera.centre(at), TEXT, dashed=True)
            marks.dot(marks.camera.centre(cell), TEXT)
        super().paint(ui, marks, pointer)
