"""A map's picture as a tracing, to spare the ink."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from game.draw.deck import DECK

_SAMPLES, _MOST_SAMPLES = 3, 400  # of the ground's tone: to a hex, and along a side
_GROUND = 9  # samples across: what is wider than half of this is ground, and not a thing on it
_OUTLINE = 0.025  # hexes
_NOISE, _FAINTEST_INK = 8, 48  # of 255


def tracing_of(image: Image.Image, hexes: tuple[float, float], darkest: int) -> Image.Image:
    """Lines and small things are inked. Wide areas keep only their outline: a dark deck or a shadow costs nothing."""
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, DECK), image)
    grey = image.convert("L")

    def tones_of(picture: Image.Image) -> NDArray[np.int16]:
        return np.asarray(picture.resize(grey.size, Image.Resampling.BILINEAR), np.int16)

    across, down = (min(max(1, math.ceil(_SAMPLES * side)), _MOST_SAMPLES) for side in hexes)
    ground = grey.resize((across, down), Image.Resampling.NEAREST).filter(ImageFilter.MedianFilter(_GROUND))
    tones = tones_of(grey)
    # Against the lightest and the darkest ground nearby, as the median rounds off the corners of an area.
    lighter = tones - tones_of(ground.filter(ImageFilter.MaxFilter(_GROUND)))
    darker = tones_of(ground.filter(ImageFilter.MinFilter(_GROUND))) - tones
    radius = min(max(1, _OUTLINE * grey.width / max(1, hexes[0])), 50)
    outline = 2 * (tones_of(grey.filter(ImageFilter.BoxBlur(radius))) - tones)
    contrast = np.maximum.reduce([lighter, darker, outline])
    ink = np.clip((contrast - _NOISE) / np.float32(max(_FAINTEST_INK, np.percentile(contrast, 99))), 0, 1) * darkest
    return Image.fromarray((255 - ink).astype(np.uint8))
