"""Which system this is. A test stands in for another by changing `NAME`."""

import sys

NAME: str = sys.platform


def is_windows() -> bool:
    return NAME == "win32"


def is_mac() -> bool:
    return NAME == "darwin"
