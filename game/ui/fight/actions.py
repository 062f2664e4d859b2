"""Every action that a token might take now, with the engine's reason where it may not."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from game.draw.tokens import name_of
from game.engine import commands
from game.engine.answers import Refusal
from game.engine.attack import check_attacker
from game.engine.commands import Command
from game.engine.resolve import check
from game.engine.walking import check_mover
from game.model.event import Aim
from game.model.message import Message, Name, msg
from game.model.token import Token
from game.rules.attack import AIMS
from game.rules.doorways import doors_in_reach, hexes_by
from game.rules.modifiers import skill_names, skill_roll
from game.rules.odds import skill_odds
from game.ui.fight.intent import Mode, Options
from game.ui.fight.phrases import percent, weapon_figures
from game.words import capitalised, named, say, signed, tr


class Way(Struct, frozen=True):
    """One way to take an action: a command to play now, or a mode in which to click the map."""

    id: str = ""
    text: str = ""
    command: Command | None = None
    mode: Mode | None = None
    aim: Aim | None = None
    refusal: Refusal | None = None


class Offer(Struct, frozen=True):
    """A button of the action bar."""

    name: str
    key: str
    icon: str
    text: str
    tip: str
    ways: tuple[Way, ...]

    @property
    def refusal(self) -> Refusal | None:
        """If every way is refused: a reason that the game master could overrule, if there is one."""
        refusals = [way.refusal for way in self.ways if way.refusal]
        return max(refusals, key=lambda refusal: refusal.forcible) if len(refusals) == len(self.ways) else None


_BUTTONS = {
    "move": ("m", "walk"),
    "run": ("r", "run"),
    "shoot": ("f", "target"),
    "strike": ("f", "sword"),
    "throw": ("f", "grenade"),
    "aim": ("a", "aim"),
    "lie_down": ("l", "lie_down"),
    "stand_up": ("l", "stand_up"),
    "draw": ("d", "swap"),
    "reload": ("c", "magazine"),
    "repair": ("j", "wrench"),
    "pick_up": ("p", "import"),
    "skill": ("k", "dice"),
    "gear": ("g", "medikit"),
    "door": ("o", "door"),
    "end_turn": ("space", "hourglass"),
}
_RULESET_KEYS = {"shoot": "shot", "throw": "shot", "strike": "melee", "aim": "aimed_shot", "gear": "equipment"}


def controls() -> list[tuple[str, str]]:
    return [(key, tr(f"actions.{name}")) for name, (key, _) in _BUTTONS.items()]


def offers(options: Options) -> list[Offer]:
    actor = options.actor
    weapon = actor.weapon if actor else None
    attack = "strike" if weapon and weapon.melee else "throw" if weapon and "thrown" in weapon.traits else "shoot"
    posture = "stand_up" if actor and actor.prone else "lie_down"
    names = ("move", "run", attack, "aim", posture, "draw", "reload", "repair", "pick_up", "skill", "gear", "door")
    return [_offer(options, name) for name in (*names, "end_turn")]


def _offer(options: Options, name: str) -> Offer:
    if options.actor is None:
        ways: tuple[Way, ...] = (_none(msg("actions.nobody")),)
    else:
        ways = tuple(_Ways(options, options.actor).of(name)) or (_none(msg(f"actions.{name}_none")),)
    return Offer(name, *_BUTTONS[name], tr(f"actions.{name}"), _tip(options, name), ways)


def _tip(options: Options, name: str) -> str:
    tip = tr(f"actions.{name}_tip")
    with_move = getattr(options.fight.rules.with_move, _RULESET_KEYS.get(name, name), True)
    return tip if with_move else tr("actions.no_move", tip=tip)


def _none(reason: Message) -> Way:
    return Way(refusal=Refusal(reason, forcible=False))


class _Ways:
    def __init__(self, options: Options, actor: Token) -> None:
        self.view, self.fight, self.actor = options.view, options.fight, actor
        self.overrides = options.stance.overrides

    def of(self, name: str) -> Iterator[Way]:
        actor = self.actor.id
        plain: dict[str, Callable[..., Command]] = {
            "lie_down": commands.LieDown,
            "stand_up": commands.StandUp,
            "reload": commands.Reload,
            "repair": commands.Repair,
            "end_turn": commands.EndTurn,
        }
        if name in plain:
            yield self._command(plain[name](actor=actor))
        elif name in ("move", "run"):
            run = name == "run"
            yield Way(mode="run" if run else "move", refusal=check_mover(self.fight, self.actor, run))
        elif name in ("shoot", "strike", "throw"):
            yield Way(mode="attack", refusal=check_attacker(self.fight, commands.Attack(actor=actor)))
        else:
            lists = {"aim": self._aims, "draw": self._weapons, "pick_up": self._dropped, "skill": self._skills}
            yield from {**lists, "gear": self._gear, "door": self._doors}[name]()

    def _command(self, command: Command, id: object = "", text: str = "") -> Way:
        return Way(str(id), text, command, refusal=check(self.fight, command))

    def _aims(self) -> Iterator[Way]:
        rules = self.fight.rules
        for aim in AIMS:
            text = f"{capitalised(named(aim))}   {signed(getattr(rules.modifiers, f'aim_{aim}'))}"
            if aim == "head":
                text += tr("actions.extra_damage", bonus=rules.attacks.head_damage)
            refusal = check_attacker(self.fight, commands.Attack(aim=aim, actor=self.actor.id))
            yield Way(aim, text, mode="attack", aim=aim, refusal=refusal)

    def _weapons(self) -> Iterator[Way]:
        for place, weapon in enumerate(self.actor.weapons):
            if place != self.actor.in_hand:
                text = f"{capitalised(named(weapon.name))} · {weapon_figures(weapon)}"
                yield self._command(commands.Draw(place, actor=self.actor.id), place, text)

    def _dropped(self) -> Iterator[Way]:
        grid = self.fight.board.grid
        lying = sorted(self.fight.ground, key=lambda dropped: grid.distance(dropped.at, self.actor.at))
        for dropped in lying:
            text = f"{capitalised(named(dropped.item.name))} · {dropped.at.name}"
            yield self._command(commands.PickUp(dropped.id, actor=self.actor.id), dropped.id, text)

    def _skills(self) -> Iterator[Way]:
        for skill in skill_names(self.actor):
            roll = skill_roll(self.fight, self.actor, skill, self.overrides.modifiers)
            odds = skill_odds(roll.total, self.fight.rules)
            chance = f"{percent(odds)} ({odds})" if roll.total > 0 else tr("play.hopeless")
            yield self._command(commands.UseSkill(skill, actor=self.actor.id), skill, f"{say(roll.sum)} · {chance}")

    def _gear(self) -> Iterator[Way]:
        for place, gear in enumerate(self.actor.gear):
            if gear.is_lamp:
                text = tr("actions.lamp_off" if gear.on else "actions.lamp_on", gear=Name(gear.name))
                yield self._command(commands.UseGear(place, actor=self.actor.id), place, text)
            elif gear.heals:
                for patient in self._neighbours():
                    name = name_of(self.view, patient)
                    text = tr("actions.heal", gear=Name(gear.name), name=name, amount=str(gear.heals))
                    command = commands.UseGear(place, patient.id, actor=self.actor.id)
                    yield self._command(command, f"{place}.{patient.id}", capitalised(text))

    def _neighbours(self) -> list[Token]:
        """The actor first."""
        grid = self.fight.board.grid
        around = {cell for own in self.actor.hexes(grid) for cell in grid.around(own)}
        others = (token for token in self.fight.tokens if token.id != self.actor.id and self.view.shows_health(token))
        return [self.actor, *(token for token in others if around.intersection(token.hexes(grid)))]

    def _doors(self) -> Iterator[Way]:
        board = self.fight.board
        for door in doors_in_reach(self.fight, self.actor):
            beyond = max(
                hexes_by(board.grid, door), key=partial(board.grid.distance, self.actor.at), default=self.actor.at
            )
            verb = tr("play.close_door") if door.id in board.open_doors else tr("play.open_door")
            yield self._command(commands.UseDoor(door.id, actor=self.actor.id), door.id, f"{verb} · {beyond.name}")
