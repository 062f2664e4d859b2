"""What can be wrong with a save."""

from pathlib import Path

from game.model.message import HexfireError, Message, msg


class Damage(Exception):
    """Found while reading, where the file's name is not known."""

    def __init__(self, cause: Message) -> None:
        super().__init__(cause)
        self.cause = cause


class DamagedSave(HexfireError):
    """`fallback` is the last good save, to offer instead."""

    def __init__(self, path: Path, cause: Message, fallback: Path | None) -> None:
        self.problem = msg("saves.damaged", file=str(path), cause=cause)
        self.fallback = fallback
        super().__init__(msg("saves.offer", problem=self.problem, file=str(fallback)) if fallback else self.problem)


def require(holds: object, what: str) -> None:
    """`what` is the name of the part in the file."""
    if not holds:
        raise Damage(msg("saves.inconsistent", what=what))
