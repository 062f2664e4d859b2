"""What the game master lays over the board in the middle of play: hazards, lamps, light zones and notes."""

from collections.abc import Collection

from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.commands import AddLabel, AddLamp, AddZone, RemoveFitting, SetHazard
from game.engine.run import Run
from game.grid.hexes import Hex, reading_order
from game.model import limits
from game.model.board import Board, Label, Lamp, Zone
from game.model.fight import Fight
from game.model.ids import next_id
from game.model.message import Message, Name, msg
from game.rules.hazards import painted
from game.space.layout import layout_of


def _no(reason: Message) -> Refusal:
    return Refusal(reason, forcible=False)


def _refuse_place(fight: Fight, hexes: Collection[Hex], count: int, most: int) -> Refusal | None:
    if not hexes or not all(cell in fight.board.grid for cell in hexes):
        return _no(msg("refusal.off_map"))
    return _no(msg("hazards.too_many", most=most)) if count >= most else None


def _first(hexes: Collection[Hex]) -> str:
    return min(hexes, key=reading_order).name


def check_hazard(fight: Fight, command: SetHazard) -> Refusal | None:
    if command.kind is not None and not fight.rules.hazard_kind(command.kind):
        return _no(msg("refusal.no_kind", kind=command.kind))
    if command.rounds is not None and command.rounds not in limits.ROUNDS:
        return _no(msg("hazards.bad_rounds", most=limits.ROUNDS.most))
    return _refuse_place(fight, command.hexes, len(fight.board.hazards) if command.kind else 0, limits.HAZARDS)


def set_hazard(run: Run, command: SetHazard) -> None:
    run.update(board=painted(run.fight.board, command.hexes, command.kind, command.rounds))
    key = "gm_clears" if command.kind is None else "gm_lays" if command.rounds is None else "gm_lays_for"
    count, kind, rounds = len(command.hexes), Name(command.kind or ""), command.rounds or 0
    run.rule(msg(f"hazards.{key}", kind=kind, count=count, hex=_first(command.hexes), rounds=rounds))


def check_add_lamp(fight: Fight, command: AddLamp) -> Refusal | None:
    if refusal := _refuse_place(fight, (command.at,), len(fight.board.lamps), limits.LAMPS):
        return refusal
    if command.bright not in limits.LAMP_RADIUS or command.dim not in limits.LAMP_RADIUS:
        return _no(msg("hazards.bad_radius", most=limits.LAMP_RADIUS.most))
    if any(lamp.at == command.at for lamp in fight.board.lamps):
        return _no(msg("hazards.lamp_there", hex=command.at.name))
    fits = layout_of(fight.board, fight.rules).holds_blast(command.at)
    return None if fits else _no(msg("hazards.lamp_in_wall", hex=command.at.name))


def add_lamp(run: Run, command: AddLamp) -> None:
    board = run.fight.board
    lamp = Lamp(next_id((*board.lamps, *run.fight.fog.seen.lamps)), command.at, command.bright, command.dim)
    run.update(board=replace(board, lamps=(*board.lamps, lamp)))
    run.rule(msg("hazards.gm_lamp", hex=lamp.at.name))


def check_add_zone(fight: Fight, command: AddZone) -> Refusal | None:
    return _refuse_place(fight, command.hexes, len(fight.board.zones), limits.ZONES)


def add_zone(run: Run, command: AddZone) -> None:
    """Over the others, which are whole again once it is removed."""
    board = run.fight.board
    run.update(board=replace(board, zones=(*board.zones, Zone(next_id(board.zones), command.light, command.hexes))))
    light = Name(command.light.word)
    run.rule(msg("hazards.gm_zone", light=light, count=len(command.hexes), hex=_first(command.hexes)))


def check_add_label(fight: Fight, command: AddLabel) -> Refusal | None:
    if not command.text.strip():
        return _no(msg("hazards.no_text"))
    return _refuse_place(fight, (command.at,), len(fight.board.labels), limits.LABELS)


def add_label(run: Run, command: AddLabel) -> None:
    board = run.fight.board
    label = Label(next_id(board.labels), command.at, command.text, command.secret)
    run.update(board=replace(board, labels=(*board.labels, label)))
    run.rule(msg("hazards.gm_note" if label.secret else "hazards.gm_label", hex=label.at.name))


def _fittings(board: Board, command: RemoveFitting) -> tuple[Lamp | Zone | Label, ...]:
    return board.lamps if command.among == "lamps" else board.zones if command.among == "zones" else board.labels


def check_remove(fight: Fight, command: RemoveFitting) -> Refusal | None:
    there = any(each.id == command.id for each in _fittings(fight.board, command))
    return None if there else _no(msg("hazards.not_there"))


def remove_fitting(run: Run, command: RemoveFitting) -> None:
    fittings = _fittings(run.fight.board, command)
    gone = next(each for each in fittings if each.id == command.id)
    kept = tuple(each for each in fittings if each is not gone)
    run.update(board=replace(run.fight.board, **{command.among: kept}))
    hexes = gone.hexes if isinstance(gone, Zone) else (gone.at,)
    run.rule(msg(f"hazards.gm_removes_{command.among}", hex=_first(hexes) if hexes else "–"))
