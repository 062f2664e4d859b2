"""The keys, icons and words of the actions that a seat is offered."""

from functools import partial

from game.draw.belongings import weapon_figures
from game.draw.tokens import name_of
from game.engine import commands
from game.model.event import Aim
from game.model.message import Name
from game.model.token import Token
from game.rules.attack import aim_modifier
from game.rules.doorways import hexes_by
from game.rules.modifiers import skill_roll
from game.rules.odds import skill_odds
from game.session.intent import Options
from game.session.offers import Variant
from game.ui.fight.phrases import percent
from game.words import capitalised, named, say, signed, tr

BUTTONS = {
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
    "watch": ("f3", "eye"),
    "pick_up": ("p", "import"),
    "skill": ("k", "dice"),
    "gear": ("g", "medikit"),
    "door": ("o", "door"),
    "end_turn": ("space", "hourglass"),
}
_RULESET_KEYS = {"shoot": "shot", "throw": "shot", "strike": "melee", "aim": "aimed_shot", "gear": "equipment"}


def controls() -> list[tuple[str, str]]:
    return [(key, tr(f"actions.{name}")) for name, (key, _) in BUTTONS.items()]


def tip_of(options: Options, name: str) -> str:
    tip = tr(f"actions.{name}_tip")
    with_move = getattr(options.fight.rules.with_move, _RULESET_KEYS.get(name, name), True)
    if with_move == "free":
        return tr("actions.free", tip=tip)
    return tip if with_move else tr("actions.no_move", tip=tip)


def way_text(options: Options, way: Variant) -> str:
    """Its line in the menu of an action that can be taken in several ways."""
    actor = options.actor
    if actor is None:
        return ""
    match way.command:
        case commands.Draw(weapon=place):
            weapon = (options.body or actor).weapons[place]
            return f"{capitalised(named(weapon.name))} · {weapon_figures(weapon)}"
        case commands.PickUp(dropped=id):
            dropped = next(each for each in options.fight.ground if each.id == id)
            return f"{capitalised(named(dropped.item.name))} · {dropped.at.name}"
        case commands.UseSkill(skill=skill):
            return _skill_text(options, actor, skill)
        case commands.UseGear() as command:
            return _gear_text(options, actor, command)
        case commands.UseDoor(wall=id):
            return _door_text(options, actor, id)
    return _aim_text(options, way.aim) if way.aim else ""


def _aim_text(options: Options, aim: Aim) -> str:
    rules = options.fight.rules
    text = f"{capitalised(named(aim))}   {signed(aim_modifier(aim, rules))}"
    return text + tr("actions.extra_damage", bonus=rules.attacks.head_damage) if aim == "head" else text


def _skill_text(options: Options, actor: Token, skill: str) -> str:
    roll = skill_roll(options.fight, actor, skill, options.stance.overrides.modifiers)
    odds = skill_odds(roll.total, options.fight.rules)
    chance = f"{percent(odds)} ({odds})" if roll.total > 0 else tr("play.hopeless")
    return f"{say(roll.sum)} · {chance}"


def _gear_text(options: Options, actor: Token, command: commands.UseGear) -> str:
    gear, patient = actor.gear[command.gear], options.fight.find(command.target)
    if patient is None:
        return tr("actions.lamp_off" if gear.on else "actions.lamp_on", gear=Name(gear.name))
    name = name_of(options.view, patient)
    return capitalised(tr("actions.heal", gear=Name(gear.name), name=name, amount=str(gear.heals)))


def _door_text(options: Options, actor: Token, door_id: int) -> str:
    board = options.fight.board
    door = board.wall(door_id)
    beside = hexes_by(board.grid, door) if door else ()
    beyond = max(beside, key=partial(board.grid.distance, actor.at), default=actor.at)
    return f"{tr('play.close_door' if door_id in board.open_doors else 'play.open_door')} · {beyond.name}"
