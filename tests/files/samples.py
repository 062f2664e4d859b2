"""The frozen files, and what the tests of files share."""

import io
import shutil
from pathlib import Path

import pytest
from PIL import Image

from game.model.message import HexfireError
from game.words import say

FROZEN = Path(__file__).parent / "frozen"
MAP, CAST, RULES_FILE = (FROZEN / f"{kind}-1.toml" for kind in ("map", "cast", "rules"))

HEAD = 'format = 1\nname = "Test"\ncolumns = 12\nrows = 7\n'
ADA = '[[tokens]]\nname = "Ada"\nside = "crew"\nat = "B3"\nhabilite = 3\ntir = 4\ncombat = 3\nforce_vitale = 12\n'


def text_of(path):
    return path.read_text(encoding="utf-8")


def logged_messages():
    """Each key that a released save's log may hold, with the names of the values stored with it."""
    lines = (line.split() for path in sorted(FROZEN.glob("messages-*.txt")) for line in text_of(path).splitlines())
    return {key: values for key, *values in lines}


def written(folder, content, name="file.toml"):
    """With the frozen pictures beside it."""
    if not (folder / "art").exists():
        shutil.copytree(FROZEN / "art", folder / "art")
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def complaint(function, *arguments):
    with pytest.raises(HexfireError) as caught:
        function(*arguments)
    return say(caught.value.message)


def image_bytes(kind="PNG", size=(4, 4), colour="red", **options):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **options)
    return file.getvalue()
