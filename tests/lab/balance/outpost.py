"""A small map with something for every kind of edit, and a budget of a few battles."""

from msgspec.structs import replace

from game.lab.balance import balancer
from game.lab.balance.budget import SearchBudget
from tests.builders import board, fight, hexes, lamp, scenario_of, terrain, token, wall


def outpost(**changes):
    walls = (
        wall("steel", (6.5, -3), (6.5, 7.5)),
        wall("door", (6.5, 7.5), (6.5, 10.5)),
        wall("steel", (6.5, 10.5), (6.5, 13.5)),
        wall("door", (6.5, 13.5), (6.5, 16.5)),
        wall("steel", (6.5, 16.5), (6.5, 22)),
        wall("barricade", (18.5, 7.5), (18.5, 10.5)),
    )
    post = {"group": "guards", "orders": "hold", "area": hexes("H1:L7")}
    guards = [token(f"Guard {n}", "guards", at, 5, **post) for n, at in enumerate(("K3", "K4", "K5"), 1)]
    on = board(12, 7, *walls, terrain("crate", "E3", "J2"), lamp("I4", 3, 4), light="dim")
    return replace(
        scenario_of(fight(on, token("Ada", "crew", "A3", 8), token("Bram", "crew", "A5", 8), *guards)), **changes
    )


def hurry(monkeypatch):
    monkeypatch.setattr(balancer, "budget_for", lambda usual, aim: SearchBudget(20, 10, 5, 10, 100, 160))
