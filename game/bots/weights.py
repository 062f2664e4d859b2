"""What the bot's judgement weighs, in points of Force Vitale."""

from msgspec import Struct


class Weights(Struct, frozen=True):
    caution: float = 0.5
    shared: float = 0.7
    peek: float = 0.5
    pull: float = 0.35
    race: float = 0.5
    home: float = 0.1
    detour: int = 2
    gather: int = 4
    creep: int = 1
    door_care: int = 1
    fear: float = 1.0
    hide: int = 1
    ghosts: int = 1
    kill: float = 8.0
    close: int = 12
    lamps: float = 2.5
    good_pull: float = 0.02


USUAL = Weights()
