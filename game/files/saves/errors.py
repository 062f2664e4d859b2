"""What can be wrong with a save."""

from pathlib import Path

from game.model.message import HexfireError, Message, Name, msg


class Damage(Exception):
    """Found while reading, where the file's name is not known."""

    def __init__(self, cause: Message) -> None:
        super().__init__(cause)
        self.cause = cause


class Excess(Damage):
    """The file is as it was written, but what it holds cannot be accepted: most likely a stranger's."""


class DamagedSave(HexfireError):
    """`fallback` is the last good save, to offer instead: of the map `name`, after so many `actions`."""

    def __init__(self, path: Path, cause: Message, fallback: Path | None, name: str = "", actions: int = 0) -> None:
        problem = msg("saves.damaged", file=str(path), cause=cause)
        self.fallback = fallback
        offer = msg("saves.offer", problem=problem, name=Name(name), actions=actions, file=str(fallback))
        super().__init__(offer if fallback else problem)


def require(holds: object, what: str) -> None:
    """`what` is the name of the part in the file."""
    if not holds:
        raise Excess(msg("saves.inconsistent", what=what))
