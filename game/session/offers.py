"""Every action that a token might take now, with the engine's reason where it may not."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from game.engine import commands
from game.engine.answers import Refusal
from game.engine.attack import check_attacker
from game.engine.commands import Command
from game.engine.controls import performer
from game.engine.resolve import check
from game.engine.walking import check_mover
from game.model.event import Aim
from game.model.message import Message, msg
from game.model.token import Token
from game.rules.attack import AIMS
from game.rules.doorways import doors_in_reach
from game.rules.modifiers import skill_names
from game.session.intent import Mode, Options


class Variant(Struct, frozen=True):
    """One way to take an action: a command to play now, or a mode in which to click the map."""

    id: str = ""
    command: Command | None = None
    mode: Mode | None = None
    aim: Aim | None = None
    refusal: Refusal | None = None


class Offer(Struct, frozen=True):
    """One kind of action, such as drawing a weapon, with a way for each choice in it."""

    name: str
    ways: tuple[Variant, ...]

    @property
    def refusal(self) -> Refusal | None:
        """If every way is refused: a reason that the game master could overrule, if there is one."""
        refusals = [way.refusal for way in self.ways if way.refusal]
        return max(refusals, key=lambda refusal: refusal.forcible) if len(refusals) == len(self.ways) else None


def offers(options: Options) -> list[Offer]:
    actor = options.actor
    weapon = options.body.weapon if options.body else None
    attack = "strike" if weapon is None or weapon.melee else "throw" if "thrown" in weapon.traits else "shoot"
    attack = attack if actor and (weapon or not actor.seat) else "shoot"
    upkeep = "repair" if weapon and weapon.jammed_rounds and not weapon.empty else "reload"
    posture = "stand_up" if actor and actor.prone else "lie_down"
    names = ("move", "run", attack, "aim", posture, "draw", upkeep, "watch", "pick_up", "skill", "gear", "door")
    return [_offer(options, name) for name in (*names, "end_turn")]


def _offer(options: Options, name: str) -> Offer:
    if options.actor is None:
        return Offer(name, (_no_way(msg("actions.nobody")),))
    return Offer(name, tuple(_Ways(options, options.actor).of(name)) or (_no_way(msg(f"actions.{name}_none")),))


def _no_way(reason: Message) -> Variant:
    return Variant(refusal=Refusal(reason, forcible=False))


class _Ways:
    def __init__(self, options: Options, actor: Token) -> None:
        self.view, self.fight, self.actor = options.view, options.fight, actor
        self.body = options.body or actor

    def of(self, name: str) -> Iterator[Variant]:
        actor = self.actor.id
        plain: dict[str, Callable[..., Command]] = {
            "lie_down": commands.LieDown,
            "stand_up": commands.StandUp,
            "reload": commands.Reload,
            "repair": commands.Repair,
            "watch": commands.Watch,
            "end_turn": commands.EndTurn,
        }
        if name in plain:
            yield self._command(plain[name](actor=actor))
        elif name in ("move", "run"):
            run = name == "run"
            mover = performer(self.fight, self.actor, commands.Move(self.actor.at, actor=actor))
            refusal = mover if isinstance(mover, Refusal) else check_mover(self.fight, mover, run)
            yield Variant(mode="run" if run else "move", refusal=refusal)
        elif name in ("shoot", "strike", "throw"):
            attack = commands.Attack(bare=None if self.actor.weapon or self.actor.seat else "strike", actor=actor)
            yield Variant(mode="attack", refusal=check_attacker(self.fight, attack))
        else:
            lists = {"aim": self._aims, "draw": self._weapons, "pick_up": self._dropped, "skill": self._skills}
            yield from {**lists, "gear": self._gear, "door": self._doors}[name]()

    def _command(self, command: Command, id: object = "") -> Variant:
        return Variant(str(id), command, refusal=check(self.fight, command))

    def _aims(self) -> Iterator[Variant]:
        refusal = partial(check_attacker, self.fight)
        for aim in AIMS:
            yield Variant(aim, mode="attack", aim=aim, refusal=refusal(commands.Attack(aim=aim, actor=self.actor.id)))

    def _weapons(self) -> Iterator[Variant]:
        for place in range(len(self.body.weapons)):
            if place != self.body.in_hand:
                yield self._command(commands.Draw(place, actor=self.actor.id), place)

    def _dropped(self) -> Iterator[Variant]:
        grid = self.fight.board.grid
        for dropped in sorted(self.fight.ground, key=lambda dropped: grid.distance(dropped.at, self.actor.at)):
            yield self._command(commands.PickUp(dropped.id, actor=self.actor.id), dropped.id)

    def _skills(self) -> Iterator[Variant]:
        for skill in skill_names(self.actor):
            yield self._command(commands.UseSkill(skill, actor=self.actor.id), skill)

    def _gear(self) -> Iterator[Variant]:
        for place, gear in enumerate(self.actor.gear):
            if gear.is_lamp:
                yield self._command(commands.UseGear(place, actor=self.actor.id), place)
            elif gear.heals:
                for patient in self._neighbours():
                    command = commands.UseGear(place, patient.id, actor=self.actor.id)
                    yield self._command(command, f"{place}.{patient.id}")

    def _neighbours(self) -> list[Token]:
        """The actor first."""
        grid = self.fight.board.grid
        around = {cell for own in self.actor.hexes(grid) for cell in grid.around(own)}
        others = (token for token in self.fight.tokens if token.id != self.actor.id and self.view.shows_health(token))
        around |= {self.actor.at} if self.actor.seat else set()
        return [self.actor, *(token for token in others if around.intersection(token.hexes(grid)))]

    def _doors(self) -> Iterator[Variant]:
        for door in doors_in_reach(self.fight, self.body):
            yield self._command(commands.UseDoor(door.id, actor=self.actor.id), door.id)
