"""An image file's bytes, carried with the map or token that uses them."""

import hashlib


class Picture:
    """Equal when the bytes are. Not a Struct, so that a save can store the digest and keep the bytes once."""

    __slots__ = ("data", "digest", "name")

    def __init__(self, data: bytes, name: str = "") -> None:
        self.data = data
        self.name = name  # the path that the map file gives it, if it came from one
        self.digest = hashlib.sha256(data).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Picture) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"Picture({self.name!r}, {self.digest[:8]})"
