"""A portrait from an image file, made small enough to travel in every map and save that uses it."""

import io
from pathlib import Path

from game.draw.pixels import decoded
from game.files.converting import read_any_picture
from game.files.errors import refusal
from game.files.pictures import picture_size
from game.model.message import msg
from game.model.picture import Picture

_LONGEST_SIDE = 640


def read_portrait(path: Path) -> Picture:
    picture = read_any_picture(path)
    image = decoded(picture, 4 * _LONGEST_SIDE**2)
    if image is None:
        raise refusal(path, msg("files.damaged_picture"))
    if max(picture_size(picture)) <= _LONGEST_SIDE:
        return Picture(picture.data)
    small, file = image.copy(), io.BytesIO()
    small.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    small.save(file, "WEBP", quality=90)
    return Picture(file.getvalue())
