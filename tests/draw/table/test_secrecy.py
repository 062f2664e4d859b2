"""Two fights that differ only in a secret give the same frame, pixel for pixel; a visible change does not."""

from random import Random

import pygame
import pytest
from msgspec.structs import replace

from game.draw.camera import Camera
from game.draw.table.frame import TablePainter
from game.draw.table.news import latest_action
from game.draw.table.scene import TableScene
from game.draw.tokens import draw_tokens
from game.engine.commands import AddWall, EndTurn, SetDoor, SetLight, SetTerrain, StartFight
from game.engine.resolve import take_stock
from game.grid.hexes import Grid, Hex
from game.knowledge.side_view import side_view
from game.model.board import Board, Label, Lamp, Light, Terrain, Wall, Zone
from game.model.dice import Dice
from game.model.fight import Dropped
from game.model.fog import Fog
from game.model.props import Handout
from game.model.scenario import Objective
from game.model.token import Gear
from game.session.history import Step
from game.session.seat import PlayersSeat
from game.ui.fight.overlays import ReachPainter, paint_targets
from game.ui.mapview.marks import Marks
from tests.builders import fight, token, weapon
from tests.rooms import edited, played

SIZE = (400, 260)
DOOR, FOE, SHAPE = 2, 3, 4
TORCH = Gear("torch", bright=2, dim=5)


class Ship:
    """A random room that holds the party, an enemy and a shape, and an unexplored one behind a slanted bulkhead."""

    def __init__(self, seed):
        self.rng = rng = Random(seed)
        grid = Grid(12, 8, rng.choice(["pointy", "flat"]))
        _, top, right, bottom = grid.bounds()
        x, slant, rise = right // 2 + rng.randint(-60, 60), rng.randint(-40, 40), (bottom - top + 600) // 4
        self.joints = [(x + slant * n, top - 300 + rise * n) for n in range(5)]
        near = [cell for cell in grid.hexes() if grid.centre(cell)[0] < x - 330]
        self.far = [cell for cell in grid.hexes() if grid.centre(cell)[0] > x + 330]
        ada, bo, foe, shape, self.free, self.other = rng.sample(near, 6)
        a, b, c, _, e = self.joints
        walls = Wall(1, "steel", (a, b)), Wall(DOOR, "door", (b, c)), Wall(3, "steel", (c, e))
        zones = Zone(1, Light.DARK, frozenset({shape})), Zone(2, Light.DIM, frozenset(self.far))
        deck = Board(grid, rng.choice([Light.BRIGHT, Light.DIM]), walls, zones=zones)
        party = token("Ada", "crew", ada, habilite=9), token("Bo", "crew", bo)
        self.fight = fight(deck, *party, token("Foe", "foe", foe), token("Thing", "foe", shape), seed=seed, fog=True)

    def beyond(self):
        return self.rng.choice(self.far)

    def with_board(self, **changes):
        return replace(self.fight, board=replace(self.fight.board, **changes))

    def with_walls(self, *walls):
        return self.with_board(walls=(*self.fight.board.walls, *walls))

    def with_door(self, **changes):
        first, door, last = self.fight.board.walls
        return self.with_board(walls=(first, replace(door, **changes), last))

    def with_token(self, at, side="foe", **more):
        extra = replace(token("Extra", side, at, **more), id=9)
        return replace(self.fight, tokens=(extra, *self.fight.tokens), sides=tuple({side: 0, "crew": 0, "foe": 0}))

    def wall_behind(self):
        x, y = self.joints[3]
        return Wall(4, "steel", ((x, y), (x + 900, y + self.rng.randint(-900, 900))))

    def lamp_behind(self):
        return self.with_board(lamps=(Lamp(1, self.beyond(), 4, 9),))


SECRETS = {
    "an unseen token": lambda s: s.with_token(s.beyond()),
    "an unseen token of a third side": lambda s: s.with_token(s.beyond(), "pirates"),
    "an unseen token's lamp": lambda s: s.with_token(s.beyond(), gear=(TORCH,)),
    "a hidden token in the room": lambda s: s.with_token(s.free, hidden=True, gear=(TORCH,)),
    "a hidden token that plays first": lambda s: s.with_token(s.free, hidden=True, habilite=20),
    "an enemy's health": lambda s: edited(s.fight, FOE, force_vitale=s.rng.randint(1, 11)),
    "what a shape is": lambda s: edited(s.fight, SHAPE, side="pirates", icon="brute", kind="vehicle", armour=3),
    "a handout": lambda s: replace(s.fight, handouts=(Handout("Letter", "Bo did it"),)),
    "a lock": lambda s: s.with_door(locked=True),
    "a note": lambda s: s.with_board(labels=(Label(1, s.free, "Trap", secret=True),)),
    "a wall in the next room": lambda s: s.with_walls(s.wall_behind()),
    "crates in the next room": lambda s: s.with_board(terrain=(Terrain("crate", frozenset(s.far)),)),
    "a lamp in the next room": Ship.lamp_behind,
    "a name in the next room": lambda s: s.with_board(labels=(Label(1, s.beyond(), "The reactor's long hall"),)),
    "an item in the next room": lambda s: replace(s.fight, ground=(Dropped(1, s.beyond(), weapon()),)),
    "the enemy's objective": lambda s: replace(s.fight, objective=Objective("hold", "foe", frozenset({s.free}), 9)),
}
VISIBLE = {
    "a token in the room": lambda s: s.with_token(s.free),
    "an enemy's move": lambda s: edited(s.fight, FOE, at=s.free),
    "an enemy falling": lambda s: edited(s.fight, FOE, prone=True),
    "a friend's health": lambda s: edited(s.fight, 2, force_vitale=5),
    "an open door": lambda s: s.with_board(open_doors=frozenset({DOOR})),
    "a crate in the room": lambda s: s.with_board(terrain=(Terrain("crate", frozenset({s.other})),)),
    "a lamp in the room": lambda s: s.with_board(lamps=(Lamp(1, s.other, 1, 2),)),
}


def frame(session):
    view = side_view(session.fight)
    surface, camera = pygame.Surface(SIZE, depth=32), Camera.fit(view.fight.board.grid, SIZE)
    told = latest_action(map(PlayersSeat(session).events_at, range(session.position, -1, -1)))
    TablePainter().draw(surface, TableScene(view, camera, told))
    marks, options = Marks(surface, camera), PlayersSeat(session).options()
    ReachPainter().paint(marks, options)
    paint_targets(marks, options)
    draw_tokens(surface, view, camera, rings=[each.id for each in view.fight.tokens], labels=marks.labels)
    marks.labels.draw(surface)
    return pygame.image.tobytes(surface, "RGB")


def in_battle(start, *commands):
    """Once a hidden token that plays first has played: until then, no turn is shown."""
    session = played(take_stock(start), StartFight())
    if session.fight.active.hidden and session.fight.active.side != session.fight.players:
        session.submit(EndTurn(actor=session.fight.active.id))
    for command in commands:
        assert isinstance(session.submit(command), Step)
    return session


def seeds(long):
    return range(40 if long else 3)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_changes_no_pixel(secret, long):
    for ship in map(Ship, seeds(long)):
        assert frame(in_battle(SECRETS[secret](ship))) == frame(in_battle(ship.fight))


@pytest.mark.parametrize("change", VISIBLE)
def test_a_visible_change_does(change, long):
    for ship in map(Ship, seeds(long)):
        assert frame(in_battle(VISIBLE[change](ship))) != frame(in_battle(ship.fight))


@pytest.mark.parametrize("fog", [True, False])
def test_a_secret_door_is_drawn_as_a_wall_that_never_had_one(fog, long):
    for ship in map(Ship, seeds(long)):
        plain = ship.with_board(walls=(Wall(1, "steel", (ship.joints[-1], ship.joints[0])),))
        both = (replace(start, fog=Fog(fog)) for start in (ship.with_door(secret=True), plain))
        assert len({frame(in_battle(start)) for start in both}) == 1


def test_changes_to_a_remembered_room_change_no_pixel(long):
    peek = SetDoor(DOOR, open=True), SetDoor(DOOR, open=False)
    for ship in map(Ship, seeds(long)):
        changes = SetTerrain(frozenset(ship.far), "rubble"), SetLight(Light.DARK, 2)
        changed = in_battle(ship.fight, *peek, *changes, AddWall("steel", ship.wall_behind().points))
        assert frame(changed) == frame(in_battle(ship.fight, *peek)) != frame(in_battle(ship.fight))


def test_the_dice_to_come_and_a_hidden_tokens_turn_change_no_pixel():
    ship = Ship(0)
    plain, haunted = in_battle(ship.fight), in_battle(ship.with_token(Hex(11, 0), hidden=True, habilite=20))
    haunted.submit(EndTurn(actor=9))
    haunted.steps[-1] = replace(haunted.steps[-1], fight=replace(haunted.fight, dice=Dice(99)))
    assert frame(haunted) == frame(plain)
