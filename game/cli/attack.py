"""`hexfire attack`: the odds of one attack and, given dice, its result."""

import re
from argparse import Namespace
from typing import get_args

from game.cli.frame import (
    Parser,
    add_choice,
    add_map,
    bad_value,
    console,
    hex_on,
    open_map,
    print_json,
    rules_of,
    token_named,
    tokens_called,
)
from game.cli.things import damage_json, prop_json, prop_named
from game.engine.answers import Question, Refusal, Resolution
from game.engine.attack import Preview, preview
from game.engine.commands import Attack
from game.engine.resolve import resolve
from game.engine.start import new_fight
from game.files.exporters.log import event_text
from game.grid.hexes import parse_hex
from game.model.event import Outcome
from game.model.fight import Fight
from game.model.message import HexfireError, Message, Name, msg
from game.rules.attack import AIMS
from game.rules.crews import body_of, weapon_at_hand
from game.rules.hands import shove_effects, shoves, weapon_for
from game.rules.knockback import Knock, hazards_met
from game.rules.odds import SIDES
from game.words import language, named, say, set_language, tr
from game.words.dents import effects_on_things

_BAR = 24  # characters, for a certainty


def add_arguments(parser: Parser) -> None:
    add_map(parser)
    parser.add_argument("attacker", metavar="ATTACKER", help=tr("cli.attacker"))
    parser.add_argument("target", metavar="TARGET", help=tr("cli.target"))
    add_choice(parser, "--aim", AIMS, tr("cli.aim"))
    bare = parser.add_mutually_exclusive_group()
    bare.add_argument("--unarmed", dest="bare", action="store_const", const="strike", help=tr("hands.cli_unarmed"))
    bare.add_argument("--shove", dest="bare", action="store_const", const="shove", help=tr("hands.cli_shove"))
    parser.add_argument("--thing", metavar="KIND", help=tr("things.cli_thing"))
    parser.add_argument("--dice", type=_dice, metavar="6,6", help=tr("cli.dice"))


def _dice(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"\s*[0-9]{1,3}(?:[,;\s]+[0-9]{1,3})*[,\s]*", text):
        raise bad_value(msg("cli.some_dice"), text)
    return tuple(map(int, re.findall("[0-9]+", text)))


def run(args: Namespace) -> int:
    rules = rules_of(args)
    fight = new_fight(open_map(args.map, rules), rules, fog=False)
    command = _command(fight, args)
    foreseen = preview(fight, command)
    if isinstance(foreseen, Refusal):
        raise HexfireError(foreseen.reason)
    if foreseen.refusal:
        raise HexfireError(foreseen.refusal.reason)
    result = _roll(fight, command, args.dice) if args.dice else None
    if args.json:
        print_json(_odds_json(foreseen) | (_result_json(result) if result else {}))
    else:
        _print(fight, foreseen, result)
    return 0


def _command(fight: Fight, args: Namespace) -> Attack:
    attacker = token_named(fight, args.attacker)
    held = weapon_at_hand(fight, attacker)
    lobbed = not args.bare and held is not None and held.explosive
    if parse_hex(args.target) and not tokens_called(fight, args.target):
        cell = hex_on(fight.board.grid, args.target)
        if lobbed and args.thing is None:
            return Attack(actor=attacker.id, at=cell, aim=args.aim)
        prop = prop_named(fight, attacker, cell, args.aim, args.thing)
        if prop.small and args.aim != "object" and not (lobbed or args.bare):
            raise HexfireError(msg("things.cli_needs_aim", thing=prop.name))
        return Attack(actor=attacker.id, thing=prop.thing, aim=args.aim, bare=args.bare)
    if args.thing is not None:
        raise HexfireError(msg("things.cli_needs_a_hex"))
    return Attack(actor=attacker.id, target=token_named(fight, args.target).id, aim=args.aim, bare=args.bare)


def _roll(fight: Fight, command: Attack, dice: tuple[int, ...]) -> Resolution:
    result = resolve(fight, command, dice, fight.sides)
    if isinstance(result, Question):
        raise HexfireError(msg("cli.too_few_dice", count=len(dice), prompt=result.prompt))
    if isinstance(result, Refusal):
        raise HexfireError(result.reason)
    weapon = weapon_for(body_of(fight, fight.token(command.actor)), command.bare, fight.rules)
    sides = max(SIDES, weapon.damage.sides if weapon else 0)
    for face in dice:  # dice left over are allowed, but not one that no die could show
        if not 1 <= face <= sides:
            raise HexfireError(msg("refusal.no_such_face", face=face, sides=sides))
    return result


def _in_english(message: Message) -> str:
    """Scripts read the JSON, so it is the same in every language."""
    spoken = language()
    set_language("en")
    try:
        return say(message)
    finally:
        set_language(spoken)


def _odds_json(foreseen: Preview) -> dict[str, object]:
    roll = foreseen.plan.roll
    return {
        "target_number": roll.total,
        "modifiers": [{"reason": _in_english(each.reason), "value": each.value} for each in roll.modifiers],
        "odds": {outcome: str(foreseen.odds.get(outcome, 0)) for outcome in get_args(Outcome)},
        **({"thing": prop_json(prop, foreseen.plan.armour)} if (prop := foreseen.plan.prop) else {}),
    }


def _result_json(result: Resolution) -> dict[str, object]:
    tokens = {
        token.name: {
            "at": token.at.name,
            "force_vitale": token.force_vitale,
            "prone": token.prone,
            "jammed_rounds": token.weapon.jammed_rounds if token.weapon else 0,
        }
        for token in result.fight.tokens
    }
    outcome = next(event.outcome for event in result.events if event.outcome)
    return {"outcome": outcome, "tokens": tokens, "things": damage_json(result.fight)}


def _print(fight: Fight, foreseen: Preview, result: Resolution | None) -> None:
    out, plan = console(), foreseen.plan
    target = plan.target.mention if plan.target else plan.prop.name if plan.prop else plan.aimed_at.name
    names = {"name": plan.attacker.mention, "target": target, "weapon": Name(plan.weapon.name)}
    out.print(tr("cli.attack_title", distance=plan.line.distance, **names), style="bold")
    out.print(say(plan.roll.sum), end="\n\n")
    if plan.roll.total <= 0:
        out.print(tr("cli.hopeless"), style="yellow", end="\n\n")
    odds = {named(outcome): chance for outcome, chance in foreseen.odds.items() if chance}
    for name, chance in odds.items():
        share = tr("number.percent", n=round(100 * chance))
        out.print(f"  {name:{max(map(len, odds))}}  {chance!s:>5}  {share:>5}  {'█' * round(_BAR * chance)}".rstrip())
    out.print()
    if result:
        for event in result.events[1:] if result.events[0].kind == "attack" else result.events:
            out.print(event_text(event))
        return
    if plan.ally:
        out.print(tr("cli.ally_at_risk", name=plan.ally.mention), style="yellow")
    for knock in foreseen.knocks:
        on_a_hit = shove_effects(knock, fight.rules) if shoves(plan.weapon) else _forecast(knock)
        out.print(tr("cli.on_a_hit", name=fight.token(knock.token).mention, effects=tuple(on_a_hit)))
    for account in effects_on_things(foreseen, len(foreseen.dents), ", "):
        out.print(account)


def _forecast(knock: Knock) -> list[Message]:
    damage = str(knock.least) if knock.least == knock.most else tr("cli.between", least=knock.least, most=knock.most)
    effects = [msg("cli.damage", damage=damage, count=knock.most)]
    if knock.prone:
        effects.append(msg("cli.prone", percent=round(100 * knock.prone)))
    if knock.throw and knock.throw.path:
        effects.append(msg("cli.thrown", hex=knock.throw.path[-1].name, percent=round(100 * knock.thrown)))
    if knock.throw and (collision := knock.throw.collision):
        effects.append(msg("cli.collides", what=collision.what, damage=collision.damage))
    return [*effects, *hazards_met(knock.throw)]
