"""The menu of a token, or of a whole group."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from game.engine.commands import AddTokens, EditTokens, RemoveTokens
from game.files.text import fold
from game.model import limits
from game.model.token import Condition, Gear, Mark, Token, Weapon
from game.ui.cast.character import CharacterForm
from game.ui.cast.library import Library, by_shown_name
from game.ui.cast.sides import side_named
from game.ui.fight.desk import Desk
from game.ui.fight.phrases import condition_text
from game.ui.fight.tools import edits
from game.ui.fight.tools.forms import ModifierForm, VitalityForm
from game.ui.fight.tools.free_dice import secret_rolls
from game.ui.fight.tools.harm import BlowTool, Harm
from game.ui.fight.tools.placing import Placer, name_all
from game.ui.fight.tools.turn_menu import turn_items
from game.ui.kit import MenuItem
from game.words import capitalised, named, signed, tr

Edit = Callable[[Token], Token]
Items = list[MenuItem | None]

_VITALITY_STEPS = (-1, -2, -3, -5, None, 1, 2, 3, 5)
_RECENT = 5  # conditions offered again


def _set(**fields: Any) -> Edit:
    return lambda token: replace(token, **fields)


@dataclass
class Habits:
    """What the game master last chose in a token's menu, offered again the next time."""

    harm: Harm = field(default_factory=Harm)
    recent_conditions: list[Condition] = field(default_factory=list)


class TokenMenu:
    """The menu of a token or a group. A tick holds for the whole group; each line is one ruling, and so one undo."""

    def __init__(self, desk: Desk, tokens: Sequence[Token], habits: Habits, deselect: Callable[[], object]) -> None:
        self.desk, self.play, self.app = desk, desk.play, desk.app
        self.habits, self.deselect = habits, deselect
        self.tokens, self.first, self.alone = tokens, tokens[0], len(tokens) == 1

    def items(self) -> Items:
        tokens, submit = tuple(self.tokens), self.play.submit
        move = partial(self.desk.use, Placer(self.desk, tokens))
        remove = partial(submit, RemoveTokens(tuple(token.id for token in tokens)))
        return [
            self._heading(),
            None,
            self._vitality(),
            *([self._damage(), self._secret_roll()] if self.alone else []),
            None,
            *self._states(),
            MenuItem("gm.marks", tr("rulings.wounds"), icon="medikit", items=self._marks()),
            MenuItem("gm.conditions", tr("rulings.conditions"), icon="clock", items=self._conditions()),
            MenuItem("gm.belongings", tr("rulings.belongings"), icon="sword", items=self._belongings()),
            MenuItem("gm.side", tr("cast.side"), icon="flag", items=self._sides()),
            None,
            *(turn_items(self.desk, self.first) if self.alone else []),
            None,
            MenuItem("gm.place", tr("rulings.place"), move, "move"),
            MenuItem("gm.copy", tr("rulings.copy"), partial(submit, AddTokens(tokens)), "copy", "ctrl+d"),
            *([MenuItem("gm.keep", tr("rulings.keep"), self._keep, "users")] if self.alone else []),
            MenuItem("gm.remove", tr("rulings.remove"), remove, "delete", "delete", danger=True),
        ]

    def _secret_roll(self) -> MenuItem:
        return MenuItem("gm.secret", tr("dice.secret_roll"), icon="dice", items=secret_rolls(self.play, self.first))

    def _apply(self, edit: Edit) -> None:
        """Edit the tokens as they are by now: the table's players may have acted while a dialog was open."""
        present = (token for chosen in self.tokens if (token := self.play.fight.find(chosen.id)))
        if changed := tuple(edited for token in present if (edited := edit(token)) != token):
            self.play.submit(EditTokens(changed))
        else:
            self.app.toast(tr("rulings.no_change"))

    def _item(
        self, id: str, text: str, edit: Edit, icon: str = "", ticked: bool = False, why_not: str = ""
    ) -> MenuItem:
        return MenuItem(f"gm.{id}", text, partial(self._apply, edit), icon, why_not=why_not, checked=ticked)

    def _heading(self) -> MenuItem:
        if self.alone:
            return MenuItem("gm.sheet", tr("rulings.sheet", name=named(self.first.name)), self._open_sheet, "edit")
        text = tr("rulings.deselect_these", count=len(self.tokens))
        return MenuItem("gm.deselect", text, self.deselect, "group", "escape")

    def _open_sheet(self) -> None:
        def keep(sheet: Token) -> None:
            changed = {name: value for name in sheet.__struct_fields__ if (value := getattr(sheet, name)) != old[name]}
            if changed:
                self._apply(_set(**changed))

        fight, old = self.play.fight, {name: getattr(self.first, name) for name in self.first.__struct_fields__}
        taken = [token.name for token in fight.tokens]
        self.app.open(CharacterForm(self.app, self.first, keep, placed=True, sides=fight.colour_order, taken=taken))

    def _keep(self) -> None:
        library, name = Library(), named(self.first.name)

        def put() -> None:
            library.put(edits.as_character(self.first))
            self.app.toast(tr("rulings.kept", name=name), "good")

        if any(fold(known.name) == fold(self.first.name) for known in library.cast.characters):
            self.app.confirm(tr("rulings.keep"), tr("rulings.keep_over", name=name), tr("chooser.replace"), put)
        else:
            put()

    def _vitality(self) -> MenuItem:
        first, text = self.first, named("force_vitale")
        steps = [
            self._item(f"fv.{step:+}", signed(step), partial(edits.with_vitality, change=step)) if step else None
            for step in _VITALITY_STEPS
        ]
        whole = partial(edits.with_vitality, change=limits.FORCE_VITALE.most)
        form = VitalityForm(name_all(self.tokens), first.force_vitale, lambda fv: self._apply(_set(force_vitale=fv)))
        typed = MenuItem("gm.fv.typed", tr("rulings.type_value"), partial(self.app.open, form), "edit")
        text = f"{text}  {first.force_vitale} / {first.full_force_vitale}" if self.alone else text
        items = [*steps, None, self._item("fv.full", tr("rulings.heal_fully"), whole, "heart"), typed]
        return MenuItem("gm.fv", text, icon="heart", items=items)

    def _damage(self) -> MenuItem:
        def begin() -> None:
            self.desk.use(BlowTool(self.desk, self.habits.harm, self.first))
            self.desk.camera_work.bring_into_sight(self.first.at)
            self.app.ui.focus("gm.harm.damage")

        why_not = tr("refusal.out", name=self.first.mention) if self.first.out else ""
        return MenuItem("gm.damage", tr("rulings.deal_damage"), begin, "blast", why_not=why_not)

    def _states(self) -> Iterator[MenuItem]:
        tokens = self.tokens
        prone, hidden = all(token.prone for token in tokens), all(token.hidden for token in tokens)
        yield self._item("prone", tr("rulings.prone"), _set(prone=not prone), "lie_down", prone)
        if all(token.out for token in tokens):
            yield self._item("back", tr("rulings.bring_back"), _set(force_vitale=1), "stand_up")
        else:
            yield self._item("out", tr("rulings.out"), _set(force_vitale=0), "close")
        weapons = [token.weapon for token in tokens if token.weapon]
        jammed = bool(weapons) and all(weapon.jammed_rounds for weapon in weapons)
        jam = partial(edits.with_jam, rules=self.play.fight.rules, jammed=not jammed)
        yield self._item("jam", tr("rulings.jammed"), jam, "wrench", jammed, "" if weapons else tr("play.empty_hands"))
        text = tr("rulings.reveal" if hidden else "rulings.hide")
        yield self._item("hide", text, _set(hidden=not hidden), "eye" if hidden else "eye_off")

    def _marks(self) -> Items:
        items: Items = []
        for mark in get_args(Mark):
            marked = all(mark in token.marks for token in self.tokens)
            edit = partial(edits.with_mark, mark=mark, marked=not marked)
            items.append(self._item(f"marks.{mark}", tr(f"cast.wounded_{mark}"), edit, ticked=marked))
        return items

    def _conditions(self) -> Items:
        form = ModifierForm(tr("rulings.condition_of", who=name_all(self.tokens)), self._give_condition, lasting=True)
        borne = {condition.name: condition for token in self.tokens for condition in token.conditions}
        items: Items = [MenuItem("gm.conditions.new", tr("rulings.new_condition"), partial(self.app.open, form), "add")]
        for place, recent in enumerate(self.habits.recent_conditions):
            give = partial(self._give_condition, recent)
            items.append(MenuItem(f"gm.conditions.again.{place}", condition_text(recent), give, "add"))
        items.append(None)
        for name, condition in borne.items():
            text, edit = (
                tr("rulings.clear", what=condition_text(condition)),
                partial(edits.without_condition, name=name),
            )
            items.append(self._item(f"conditions.clear.{name}", text, edit, "close"))
        return items

    def _give_condition(self, condition: Condition) -> None:
        others = (each for each in self.habits.recent_conditions if each.name != condition.name)
        self.habits.recent_conditions = [condition, *others][:_RECENT]
        self._apply(partial(edits.with_condition, condition=condition))

    def _belongings(self) -> Items:
        refill = partial(edits.with_weapon_state, fired=0)
        items: Items = [
            MenuItem("gm.give_weapon", tr("rulings.give_weapon"), partial(self._offer, "weapons"), "add"),
            MenuItem("gm.give_gear", tr("rulings.give_gear"), partial(self._offer, "gear"), "add"),
        ]
        if any(token.weapon and token.weapon.fired for token in self.tokens):
            items.append(self._item("refill", tr("rulings.refill"), refill, "magazine"))
        return [*items, None, *self._carried()] if self.alone else items

    def _carried(self) -> Iterator[MenuItem | None]:
        token = self.first
        for place, weapon in enumerate(token.weapons):
            held, text = place == token.in_hand, tr("rulings.in_hand", what=named(weapon.name))
            yield self._item(f"hold.{place}", text, _set(in_hand=None if held else place), ticked=held)
        yield None
        carried: tuple[Weapon | Gear, ...] = (*token.weapons, *token.gear)
        for place, item in enumerate(carried):
            text = tr("rulings.take_away", what=named(item.name))
            yield self._item(f"take.{place}", text, partial(edits.without_item, item=item), "close")

    def _offer(self, section: str) -> None:
        """A menu of its own, so that the cast is read from disk only when it is wanted."""
        things = by_shown_name(getattr(Library().cast, section))
        self.app.ui.menu(
            [self._item(f"give.{item.name}", named(item.name), partial(edits.with_item, item=item)) for item in things]
        )

    def _sides(self) -> Items:
        sides, own = self.play.fight.sides, {token.side for token in self.tokens}

        def join(typed: str) -> None:
            if side := side_named(typed, sides):
                self._apply(_set(side=side))

        ask = partial(self.app.ask_text, tr("cast.new_side"), tr("cast.side_name"), "", join)
        known = [
            self._item(f"side.{side}", capitalised(named(side)), _set(side=side), ticked=own == {side})
            for side in sides
        ]
        return [*known, None, MenuItem("gm.new_side", tr("rulings.new_side"), ask, "add")]
