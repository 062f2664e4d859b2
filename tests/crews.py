"""Small fights with a crewed vehicle."""

from msgspec.structs import replace

from game.engine.resolve import take_stock
from game.rules.crews import seated
from tests.builders import board, fight, token, weapon
from tests.playing import in_first_round

CANNON = weapon("cannon", 5, 20, ("natural",), magazine=9)


def rover(at, side="crew", name="Rover", **more):
    fields = {"kind": "vehicle", "seats": 2, "tir": 0, "armour": 1, "move": 6, "weapons": (CANNON,)} | more
    return token(name, side, at, 11, **fields)


def aboard(state, vehicle, seats):
    """`seats` gives each rider's, by id. 0 leaves it on foot."""
    carrier = state.token(vehicle)
    tokens = (seated(each, carrier, seats[each.id]) if seats.get(each.id) else each for each in state.tokens)
    return replace(state, tokens=tuple(tokens))


def convoy(*things, ada=1, bo=2, seats=2, rex=None, light="bright"):
    """Ada and Bo in those seats of a rover on C3, or on foot nearby. They play in that order, and then Rex."""
    enemy = token("Rex", "raiders", **{"at": "K3", "force_vitale": 30} | (rex or {}))
    tokens = token("Ada", "crew", "B3"), token("Bo", "crew", "B6", tir=5), enemy, rover("C3", seats=seats)
    state = aboard(fight(board(12, 7, *things, light=light), *tokens), 4, {1: ada, 2: bo})
    return take_stock(replace(in_first_round(replace(state, tokens=state.tokens[:3])), tokens=state.tokens))
