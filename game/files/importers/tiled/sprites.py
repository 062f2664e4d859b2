"""One tile's pixels: cut out, tinted, flipped, sized and turned."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from game.draw.pixels import decoded
from game.files.errors import refusal
from game.files.importers.tiled.tilesets import Cutout
from game.model import limits
from game.model.message import msg
from game.model.picture import Picture

_KEPT_PIXELS = 32_000_000
_FLIPS = {8: Image.Transpose.FLIP_LEFT_RIGHT, 4: Image.Transpose.FLIP_TOP_BOTTOM}


class TileLook(NamedTuple):
    cutout: Cutout
    size: tuple[float, float]
    flips: int  # the GID's two top bits, as 8 and 4
    rotation: float  # degrees clockwise, after the flips
    tint: tuple[float, ...]

    @property
    def extent(self) -> tuple[float, float]:
        """The size of the box round it, once turned."""
        cos, sin = abs(math.cos(math.radians(self.rotation))), abs(math.sin(math.radians(self.rotation)))
        return max(1, self.size[0] * cos + self.size[1] * sin), max(1, self.size[0] * sin + self.size[1] * cos)


class Sprites:
    def __init__(self, zoom: float) -> None:
        self._zoom = zoom
        self._sheets: dict[Picture, Image.Image] = {}
        self._made: dict[TileLook, Image.Image] = {}
        self._pixels = 0

    def get(self, look: TileLook) -> Image.Image:
        if look not in self._made:
            if self._pixels > _KEPT_PIXELS:
                self._made, self._pixels = {}, 0
            sprite = self._made[look] = self._make(look)
            self._pixels += sprite.width * sprite.height
        return self._made[look]

    def _make(self, look: TileLook) -> Image.Image:
        picture, box, colour_key = look.cutout
        if picture not in self._sheets:
            self._sheets[picture] = _unpacked(picture)
        sprite = Image.new("RGBA", look.cutout.size)
        sprite.paste(self._sheets[picture], (-box[0], -box[1]))
        if colour_key:
            pixels = np.array(sprite)
            pixels[(pixels[..., :3] == colour_key[:3]).all(axis=2)] = 0
            sprite = Image.fromarray(pixels)
        if any(factor != 1 for factor in look.tint):
            sprite = sprite.point([round(level * factor) for factor in look.tint for level in range(256)])
        for bit, flip in _FLIPS.items():
            sprite = sprite.transpose(flip) if look.flips & bit else sprite
        # Rounded up, so that tiles drawn smaller leave no seams.
        width, height = (max(1, math.ceil(side * self._zoom - 1e-6)) for side in look.size)
        whole_times = width % sprite.width == 0 and height % sprite.height == 0
        sprite = sprite.resize((width, height), Image.Resampling.NEAREST if whole_times else Image.Resampling.BILINEAR)
        return sprite.rotate(-look.rotation, Image.Resampling.BILINEAR, expand=True) if look.rotation else sprite


def _unpacked(picture: Picture) -> Image.Image:
    image = decoded(picture, limits.PIXELS)
    if image is None:
        raise refusal(picture.name, msg("files.damaged_picture"))
    return image.convert("RGBA")
