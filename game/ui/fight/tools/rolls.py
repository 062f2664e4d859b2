"""The game master's say in the next roll, and in the last one."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace
from pygame import Rect

from game.engine.commands import Attack, Move, Overrides, UseSkill
from game.model.event import Modifier, Outcome
from game.model.message import msg
from game.model.token import Condition
from game.ui.fight.desk import Desk
from game.ui.fight.plugin import FightPlugin
from game.ui.fight.tools import bar
from game.ui.fight.tools.forms import ModifierForm
from game.ui.kit import MenuItem, Ui
from game.words import named, say, signed, tr

Items = list[MenuItem | None]

_QUICK = (2, 1, -1, -2)
_RECENT = 5  # modifiers offered again


def _describe(modifier: Modifier) -> str:
    return f"{signed(modifier.value)} {say(modifier.reason)}"


class RollsPlugin(FightPlugin):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._recent: list[Modifier] = []

    def rail(self, ui: Ui, rect: Rect) -> None:
        text, tip = tr("rulings.rail_next"), tr("rulings.rail_next_tip")
        if bar.rail_button(ui, rect, "gm.rail.next", text, "plus_minus", tip, "y", bool(self._pending())):
            ui.menu(self._next_menu(), bar.beside(ui, rect))
        if bar.rail_button(ui, rect, "gm.rail.last", tr("rulings.rail_last"), "dice", tr("rulings.rail_last_tip")):
            ui.menu(self._last_menu(), bar.beside(ui, rect))

    def panel(self, ui: Ui, rect: Rect) -> None:
        play = self.play
        if ui.key("ctrl+r"):
            play.roll_again()
        if token := play.fight.find(play.stand_in):
            key = "escape" if play.stance.mode == "auto" and not self.desk.tool else ""
            cancel = bar.button(ui, "gm.in_turn", tr("kit.cancel"), partial(setattr, play, "stand_in", None), key=key)
            bar.draw_bar(ui, rect, [bar.words(ui, tr("rulings.standing_in", name=named(token.name)), True), cancel])
        if pending := self._pending():
            clear = bar.button(ui, "gm.next.cancel", tr("kit.cancel"), play.forget_next_roll, "close")
            bar.draw_bar(ui, rect, [bar.words(ui, tr("rulings.pending", what=pending), True), clear])

    def _pending(self) -> tuple[str, ...]:
        overrides = self.play.overrides
        outcome = (tr("rulings.forced", outcome=named(overrides.outcome)),) if overrides.outcome else ()
        return *map(_describe, overrides.modifiers), *outcome

    def _set(self, **fields: Any) -> None:
        self.play.overrides = replace(self.play.overrides, **fields)

    def _modifiers(self, id: str, add: Callable[[Modifier], object]) -> Items:
        def typed(entry: Condition) -> None:
            modifier = Modifier(msg("roll.text", text=entry.name), entry.modifier)
            self._recent = [modifier, *(each for each in self._recent if each != modifier)][:_RECENT]
            add(modifier)

        form = ModifierForm(tr("rulings.modifier"), typed)
        quick = {f"{value:+}": Modifier(msg("rulings.gm_call"), value) for value in _QUICK}
        offered = {f"again.{place}": modifier for place, modifier in enumerate(self._recent)} | quick
        return [
            MenuItem(f"{id}.named", tr("rulings.named_modifier"), partial(self.app.open, form), "edit"),
            *(MenuItem(f"{id}.{name}", _describe(each), partial(add, each)) for name, each in offered.items()),
        ]

    def _next_menu(self) -> Items:
        now, asks = self.play.overrides.outcome, self.play.overrides.ask_ally
        outcomes = [
            MenuItem(
                f"gm.next.{outcome}",
                tr("rulings.force", outcome=named(outcome)),
                partial(self._set, outcome=None if outcome == now else outcome),
                checked=outcome == now,
            )
            for outcome in get_args(Outcome)
        ]
        ask = partial(self._set, ask_ally=not asks)
        return [
            *self._modifiers("gm.next", lambda new: self._set(modifiers=(*self.play.overrides.modifiers, new))),
            None,
            *outcomes,
            None,
            MenuItem("gm.next.ask_ally", tr("rulings.ask_ally"), ask, "users", checked=asks),
        ]

    def _last_menu(self) -> Items:
        session = self.play.session
        step = session.steps[session.position]
        why_not = "" if session.can_roll_again else tr("refusal.nothing_rolled")
        again = MenuItem("gm.last.again", tr("rulings.roll_again"), self.play.roll_again, "refresh", "ctrl+r", why_not)
        roll, command = next((event for event in step.events if event.kind == "roll"), None), step.command
        if roll and roll.token is not None and isinstance(command, Move):
            command = Attack(overrides=command.overrides, actor=roll.token)  # the first watcher's
        if roll is None or roll.outcome is None or not isinstance(command, Attack | UseSkill):
            return [again]
        rolled, before = roll.outcome, command.overrides

        def modify(new: Modifier) -> None:
            self.play.roll_again(replace(before, modifiers=(*before.modifiers, new), outcome=None))

        modifiers = self._modifiers("gm.last", modify)
        return [
            again,
            MenuItem("gm.last.modify", tr("rulings.modify_last"), icon="plus_minus", items=modifiers),
            None,
            *self._other_outcomes(command, rolled),
        ]

    def _other_outcomes(self, command: Attack | UseSkill, rolled: Outcome) -> Items:
        def item(outcome: Outcome, name: str) -> MenuItem:
            overrule = None if outcome == rolled else self._overrule(command.overrides, outcome=outcome)
            return MenuItem(f"gm.last.{outcome}", tr("rulings.force", outcome=name), overrule, checked=not overrule)

        if isinstance(command, UseSkill):
            return [item("hit", tr("roll.success")), item("miss", tr("roll.failure"))]
        outcomes: tuple[Outcome, ...] = ("hit", "miss", "jam", "explode")
        allies = self._allies(command)
        why_not = "" if allies else tr("refusal.no_ally")
        choose = MenuItem(
            "gm.last.ally", tr("rulings.hit_ally"), None, "users", "", why_not, rolled == "ally_hit", items=allies
        )
        return [*(item(outcome, named(outcome)) for outcome in outcomes), choose]

    def _allies(self, attack: Attack) -> Items:
        """Any who stood before the shot, the nearest to the shooter first."""
        fight = self.play.session.before_last_action
        shooter = fight.token(attack.actor)
        allies = [
            each for each in fight.on_board if each.side == shooter.side and each.id not in (shooter.id, shooter.aboard)
        ]
        return [
            MenuItem(
                f"gm.last.ally.{ally.id}",
                named(ally.name),
                self._overrule(attack.overrides, outcome="ally_hit", ally=ally.id),
            )
            for ally in sorted(allies, key=lambda each: fight.board.grid.distance(shooter.at, each.at))
        ]

    def _overrule(self, overrides: Overrides, **changes: Any) -> Callable[[], None]:
        return partial(self.play.roll_again, replace(overrides, **changes))

    def controls(self) -> list[tuple[str, str]]:
        return [("y", tr("rulings.rail_next_tip")), ("ctrl+r", tr("rulings.roll_again"))]
