"""An image file's bytes, carried with the map or token that uses them."""

import hashlib

from game.model.message import Message


class Picture:
    """Equal when the bytes are. Not a Struct, so that a save can store the digest and keep the bytes once.

    One that was named but not read is absent: it has no bytes and is not drawn, and its name is written back.
    """

    __slots__ = ("data", "digest", "fault", "name", "outside", "source")

    def __init__(
        self, data: bytes, name: str = "", *, fault: Message | None = None, source: str = "", outside: bool = False
    ) -> None:
        self.data = data
        self.name = name  # the path that the map file gives it, if it came from one
        self.fault = fault  # why it could not be read
        self.source = source  # the real path of its file
        self.outside = outside  # whether that is outside the folder of the map or cast that names it
        self.digest = hashlib.sha256(data).hexdigest()

    @property
    def file_name(self) -> str:
        """Without its folders, whichever system's slashes part them."""
        return self.name.replace("\\", "/").rpartition("/")[2]

    @property
    def absent(self) -> bool:
        return not self.data

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Picture):
            return False
        return self.digest == other.digest and (not self.absent or self.name == other.name)

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"Picture({self.name!r}, {self.digest[:8]})"
