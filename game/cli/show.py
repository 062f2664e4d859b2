"""`hexfire show`: where a game stands, as one seat is given it."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.cli.campaigns import campaign_json, campaign_lines
from game.cli.frame import Parser, add_choice, open_map, print_json, rules_of
from game.cli.seats import warn_of_a_guess
from game.cli.things import damage_json, damage_lines
from game.draw.crews import crew_state
from game.engine.crews import seat_name
from game.engine.start import new_fight
from game.files.catalogue import find_map
from game.files.formats.places import block_names
from game.files.saves.store import is_save, load_save
from game.grid.hexes import Hex
from game.knowledge.disclosure import IN_SIGHT, OWN_SIDE, SHAPE, Clearance, fields_for
from game.knowledge.view import View
from game.model.board import Board, Deck
from game.model.dice import Amount
from game.model.fight import Fight
from game.model.message import Name
from game.model.props import Handout
from game.model.token import Token
from game.rules.crews import body_of
from game.rules.decks import deck_name
from game.rules.hazards import merged
from game.rules.numbering import numbered
from game.session.history import Session
from game.session.overview import Visited
from game.session.seat import PlayersSeat, Seat
from game.words import capitalised, named, tr

_NOT_PRINTED = ("id", "name", "portrait", "seats", "aboard", "seat", "unseen_crew")
_FIGURES = ("habilite", "tir", "combat", "armour")


def add_arguments(parser: Parser) -> None:
    parser.add_argument("map", metavar="MAP|SAVE", help=tr("cli.map_or_save"))
    add_choice(parser, "--view", ("gm", "table"), tr("cli.view"), default="gm")


def run(args: Namespace) -> int:
    path, rules = find_map(args.map), rules_of(args)
    session = load_save(path) if is_save(path) else Session.of(new_fight(open_map(path, rules), rules))
    seat = Seat(session) if args.view == "gm" else PlayersSeat(session)
    view, shown = seat.view, seat.props.shown
    if not seat.is_game_master and view.fight.players_guessed:
        warn_of_a_guess(view.fight.players)
        if _guess_would_tell(session.fight):
            print("hexfire:", tr("show.blank"), file=sys.stderr)
            view = _blank(view)
    if args.json:
        handouts = {"shown": shown and _handout(shown), "handouts": list(map(_handout, seat.handouts))}
        campaign = {"campaign": campaign_json(seat.overview(), partial(_member, view))}
        print_json(_standing(view, *seat.count_actions()) | handouts | campaign)
    else:
        print("\n".join(_lines(view, *seat.count_actions())))
        if shown:
            print("", tr("handouts.shown", name=named(shown.name or shown.text) or tr("handouts.a_picture")), sep="\n")
        for line in campaign_lines(seat.overview()):
            print(line)
    return 0


def _member(view: View, visited: Visited, token: Token) -> dict[str, Any]:
    if not visited.here:
        view = replace(view, fight=replace(view.fight, tokens=visited.party, escaped=(), order=()))
        view = replace(view, side=view.side and token.side, shapes=frozenset())
    return _sheet(view, token)


def _handout(handout: Handout) -> dict[str, Any]:
    return {"name": handout.name, "text": handout.text, "picture": bool(handout.picture and not handout.picture.absent)}


def _guess_would_tell(fight: Fight) -> bool:
    """A side that hides or has orders is most likely the game master's, and a warning would not unsay its secrets."""
    guessed = (token for token in fight.tokens if token.side == fight.players)
    return any(token.hidden or token.orders for token in guessed)


def _blank(view: View) -> View:
    fight = replace(view.fight, players="", tokens=(), escaped=(), ground=(), damage=(), order=(), turn=None)
    nameless = tuple(Deck("") for _ in fight.board.decks)
    return replace(view, fight=replace(fight, board=replace(fight.board, hazards=(), lifts=(), decks=nameless)))


def _standing(view: View, actions: int, undone: int) -> dict[str, Any]:
    fight = view.fight
    names: dict[int, str] = {}
    # The side's own tokens come first and keep their names: shapes share one, and an alias may be taken.
    for token in sorted(fight.tokens, key=view.clearance, reverse=True):
        names[token.id] = numbered(token.name, names.values()) if token.name in names.values() else token.name
    return {
        "name": fight.name,
        "players": fight.players,
        "players_guessed": fight.players_guessed,
        "phase": fight.phase,
        "round": fight.round,
        "active": names[fight.active.id] if fight.active else None,
        "order": [names[place.token] for place in fight.order],
        "result": fight.result and {"winner": fight.result.winner, "reason": fight.result.reason},
        "actions": actions,
        "undone": undone,
        "tokens": {names[token.id]: _sheet(view, token) for token in fight.tokens},
        "escaped": {token.name: _sheet(view, token) for token in fight.escaped},
        "ground": [{"name": dropped.item.name, "at": dropped.at.name} for dropped in fight.ground],
        "things": damage_json(fight),
        "hazards": [
            {"kind": patch.kind, "hexes": [cell.name for cell in sorted(patch.hexes)], "rounds": patch.rounds}
            for patch in merged(fight.board.hazards)
        ],
        "decks": [
            {"name": deck.name, "first_row": first + 1, "last_row": stop}
            for deck, (first, stop) in zip(fight.board.decks, fight.board.grid.decks, strict=True)
            if deck.name
        ],
        "lifts": [
            {"kind": lift.kind, "hexes": [cell.name for cell in lift.hexes], "locked": lift.locked}
            for lift in fight.board.lifts
        ],
    }


def _sheet(view: View, token: Token) -> dict[str, Any]:
    clearance = view.clearance(token)
    names = (name for name in fields_for(Token, clearance) if name not in _NOT_PRINTED)
    sheet = {name: _plain(getattr(token, name), clearance) for name in names} | {"out": token.out}
    if view.fight.board.decks:
        sheet["deck"] = deck_name(view.fight.board, token.at)
    if clearance == SHAPE:
        return sheet | {"shape": True}
    sheet |= _crew(view.fight, token)
    weapon = token.weapon
    sheet |= {"weapon": weapon and weapon.name, "jammed": bool(weapon and weapon.jammed_rounds)}
    score = next((place.score for place in view.fight.order if place.token == token.id), None)
    return sheet if score is None or clearance < OWN_SIDE else sheet | {"initiative": score}


def _crew(fight: Fight, token: Token) -> dict[str, Any]:
    """Nothing for a token that neither rides nor has seats."""
    present = (*fight.tokens, *fight.escaped)
    if token.seat:
        return {"aboard": next((each.name for each in present if each.id == token.aboard), None), "seat": token.seat}
    if not token.seats:
        return {}
    riders = sorted((each for each in present if each.aboard == token.id), key=lambda rider: rider.seat)
    crew = {} if token.unseen_crew else {"riders": [rider.name for rider in riders]}
    return {"seats": token.seats, "empty": not (riders or token.unseen_crew), **crew}


def _plain(value: object, clearance: Clearance) -> object:
    """As JSON holds it, with only the fields that this clearance is given."""
    if isinstance(value, Hex):
        return value.name
    if isinstance(value, Amount):
        return str(value)
    if isinstance(value, Struct):
        return {name: _plain(getattr(value, name), clearance) for name in fields_for(type(value), clearance)}
    if isinstance(value, tuple | frozenset):
        return [_plain(item, clearance) for item in (value if isinstance(value, tuple) else sorted(value))]
    return value


def _lines(view: View, actions: int, undone: int) -> Iterator[str]:
    fight = view.fight
    yield named(fight.name)
    if fight.result:
        winner = fight.result.winner
        yield tr("table.draw") if winner is None else tr("table.victory", side=Name(winner))
    elif fight.active:
        yield tr("show.fighting", round=fight.round, name=_name(view, fight.active))
    else:
        yield tr("show.exploring" if fight.phase == "exploring" else "event.round", number=fight.round)
    yield tr("show.actions", actions=actions, undone=undone)
    if fight.players:
        yield tr("gm.players", side=Name(fight.players))
    places = {place.token: number for number, place in enumerate(fight.order)}
    for token in sorted(fight.tokens, key=lambda token: places.get(token.id, len(places))):
        yield ""
        first, *rest = filter(None, (" · ".join(parts) for parts in _token_lines(view, token)))
        yield from (first, *(f"  {line}" for line in rest))
    if fight.escaped:
        yield ""
        yield tr("show.escaped", names=tuple(token.mention for token in fight.escaped))
    if fight.ground:
        yield ""
        yield tr("show.ground", items=tuple(f"{named(each.item.name)} ({each.at.name})" for each in fight.ground))
    if fight.damage:
        yield ""
        yield from damage_lines(fight)
    if fight.board.lifts:
        yield ""
    for lift in fight.board.lifts:
        landings = tuple(_place(fight.board, cell) for cell in lift.hexes)
        yield capitalised(
            tr("decks.listed_locked" if lift.locked else "decks.listed", kind=Name(lift.kind), hexes=landings)
        )
    if fight.board.hazards:
        yield ""
    for patch in merged(fight.board.hazards):
        key, hexes = "hazards.listed_for" if patch.rounds else "hazards.listed", " ".join(block_names(patch.hexes))
        yield capitalised(tr(key, kind=Name(patch.kind), hexes=hexes, rounds=patch.rounds or 0))


def _place(board: Board, cell: Hex) -> str:
    return f"{cell.name} ({named(deck)})" if (deck := deck_name(board, cell)) else cell.name


def _name(view: View, token: Token) -> str:
    return tr("fog.shape") if token.id in view.shapes else named(token.name)


def _token_lines(view: View, token: Token) -> Iterator[list[str]]:
    clearance, weapon = view.clearance(token), token.weapon
    side = [capitalised(named(token.side))] if clearance >= IN_SIGHT else []
    yield [_name(view, token), *side, _place(view.fight.board, token.at), *_seating(view.fight, token), *_states(token)]
    if clearance >= OWN_SIDE:
        figures = [f"{named(figure)} {getattr(token, figure)}" for figure in _FIGURES]
        skills = [f"{named(skill.name)} {skill.level}" for skill in token.skills]
        yield [f"{named('force_vitale')} {token.force_vitale}/{token.full_force_vitale}", *figures, *skills]
    if weapon:
        yield [tr("show.in_hand", weapon=Name(weapon.name))]
    spare = [each.name for place, each in enumerate(token.weapons) if place != token.in_hand]
    if carried := [*spare, *(gear.name for gear in token.gear)]:
        yield [tr("show.carries", items=tuple(Name(name) for name in carried))]


def _seating(fight: Fight, token: Token) -> list[str]:
    if token.seat:
        vehicle = body_of(fight, token)
        return [tr("crew.aboard", other=vehicle.mention, seat=seat_name(vehicle, token.seat))]
    if token.seats and not token.out:
        return [tr("crew.seat_count", count=token.seats), crew_state(fight, token)]
    return []


def _states(token: Token) -> list[str]:
    states = {
        "play.state_out": token.out,
        "play.state_prone": token.prone and not token.out,
        "play.state_hidden": token.hidden,
        "play.state_jammed_unknown": token.weapon and token.weapon.jammed_rounds,
        "play.state_arm": "arm" in token.marks,
        "play.state_leg": "leg" in token.marks,
    }
    return [*(tr(key) for key, holds in states.items() if holds), *(each.name for each in token.conditions)]
