"""Doors, lamps and light: their menus, and the tool that points out every door."""

from functools import partial

from game.draw.palette import SECRET, WHITE
from game.engine.commands import LockLift, Mend, SetDoor, SetLight, SwitchLamp
from game.grid.hexes import Hex, reading_order
from game.model.board import Lamp, Light, Wall, Zone
from game.rules.things import name_of
from game.session.intent import door_at
from game.session.play import Play
from game.session.pointing import damage_under
from game.space.geometry import segments_of
from game.ui.fight.tools.base import RulingTool, ruling_item
from game.ui.kit import MenuItem, Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.traces import trace_segments
from game.ui.mapview.widgets import light_options
from game.words import named, tr

Items = list[MenuItem | None]


def door_items(play: Play, door: Wall) -> Items:
    is_open = door.id in play.fight.board.open_doors
    swing = tr("play.close_door" if is_open else "play.open_door")
    lock = tr("rulings.unlock" if door.locked else "rulings.lock")
    secret = tr("rulings.reveal_door" if door.secret else "rulings.hide_door")
    # Locking an open door would stop nobody, so it is shut too.
    locking = SetDoor(door.id, False if is_open and not door.locked else None, not door.locked)
    return [
        ruling_item(play, "gm.door.swing", swing, SetDoor(door.id, not is_open), "door"),
        ruling_item(play, "gm.door.lock", lock, locking, "unlock" if door.locked else "lock"),
        ruling_item(
            play,
            "gm.door.secret",
            secret,
            SetDoor(door.id, secret=not door.secret),
            "eye" if door.secret else "eye_off",
        ),
    ]


def lift_items(play: Play, cell: Hex | None) -> Items:
    return [
        ruling_item(
            play,
            f"gm.lift.{lift.id}",
            tr("decks.unlock" if lift.locked else "decks.lock", kind=named(lift.kind)),
            LockLift(lift.id, not lift.locked),
            "unlock" if lift.locked else "lock",
        )
        for lift in play.fight.board.lifts
        if cell in lift.hexes
    ]


def mend_items(play: Play, pointer: Pointer) -> Items:
    items: Items = []
    for damage in damage_under(play.fight, pointer.hex, pointer.point) if pointer.point else ():
        text, mend = tr("things.mend", thing=name_of(damage.sort, damage.kind)), Mend(damage.sort, damage.point)
        items.append(ruling_item(play, f"gm.mend.{damage.sort}.{len(items)}", text, mend, "wrench"))
    return items


def lamp_item(play: Play, lamp: Lamp) -> MenuItem:
    text = tr("rulings.lamp_off" if lamp.on else "rulings.lamp_on", hex=lamp.at.name)
    return MenuItem(f"gm.lamp.{lamp.id}", text, partial(play.submit, SwitchLamp(lamp.id, not lamp.on)), "lamp")


def _levels(play: Play, id: str, now: Light | None, zone: int | None, deck: int | None = None) -> Items:
    return [
        MenuItem(
            f"{id}.{light.word}",
            text,
            None if light == now else partial(play.submit, SetLight(light, zone, deck)),
            checked=light == now,
        )
        for light, text in light_options()
    ]


def map_light(play: Play) -> MenuItem:
    board = play.fight.board
    now, *others = {deck.light for deck in board.decks} or {board.light}
    items = _levels(play, "gm.map_light", None if others else now, None)
    return MenuItem("gm.map_light", tr("rulings.map_light"), icon="map", items=items)


def _deck_light(play: Play, number: int) -> MenuItem:
    id, deck = f"gm.deck_light.{number}", play.fight.board.decks[number]
    text = tr("decks.light_of", deck=named(deck.name))
    return MenuItem(id, text, icon="map", items=_levels(play, id, deck.light, None, number))


def _zone_light(play: Play, zone: Zone, text: str) -> MenuItem:
    id = f"gm.zone.{zone.id}"
    return MenuItem(id, text, icon="shade", items=_levels(play, id, zone.light, zone.id))


def light_at(play: Play, cell: Hex) -> Items:
    """The menu's lines for a hex's light. Of the zones that hold the hex, only the last one lights it."""
    board = play.fight.board
    zones = [zone for zone in board.zones if cell in zone.hexes]
    own = _deck_light(play, board.grid.deck_of(cell)) if board.decks else map_light(play)
    return [*(_zone_light(play, zone, tr("rulings.zone_light")) for zone in zones[-1:]), own]


def all_lights(play: Play) -> Items:
    board = play.fight.board
    zones = [_zone_light(play, zone, _zone_name(zone)) for zone in board.zones if zone.hexes]
    decks = (_deck_light(play, number) for number in range(len(board.decks)))
    return [map_light(play), *decks, None, *zones, None, *(lamp_item(play, lamp) for lamp in board.lamps)]


def _zone_name(zone: Zone) -> str:
    first, last = (pick(zone.hexes, key=reading_order).name for pick in (min, max))
    return named(zone.name) or tr("rulings.zone", first=first, last=last)


class Locksmith(RulingTool):
    def hint(self) -> str:
        return tr("rulings.hint_door" if self._doors() or self.play.fight.board.lifts else "rulings.no_doors")

    def _doors(self) -> list[Wall]:
        opening = {kind.name for kind in self.play.fight.rules.walls if kind.opens}
        return [wall for wall in self.play.fight.board.walls if wall.kind in opening]

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.clicked and pointer.point and (door := door_at(self.play.fight, pointer.point)):
            ui.menu(door_items(self.play, door))
        elif pointer.clicked and (items := lift_items(self.play, pointer.hex)):
            ui.menu(items)

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        point = pointer.point
        trace_segments(marks, segments_of(self._doors()), SECRET)
        marks.outline([cell for lift in self.play.fight.board.lifts for cell in lift.hexes], SECRET)
        if door := point and door_at(self.play.fight, point):
            trace_segments(marks, segments_of([door]), WHITE)
