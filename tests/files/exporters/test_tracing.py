"""What a map's picture leaves on paper."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from game.files.exporters.paper.tracing import tracing_of


def ink_of(image):
    return 255 - np.asarray(tracing_of(image, (12, 12), 170), int)


def with_a_line(image, colour):
    ImageDraw.Draw(image).line([(100, 300), (500, 300)], colour, 7)
    return image


@pytest.mark.parametrize(
    "image",
    [
        with_a_line(Image.linear_gradient("L").resize((600, 600)).point(lambda tone: 110 + tone // 2), 20),
        with_a_line(Image.new("RGBA", (600, 600)), "black"),
        with_a_line(Image.new("RGBA", (600, 600)), "white"),
        with_a_line(Image.new("RGB", (600, 600), "navy"), "white"),
    ],
    ids=["shadow", "black on nothing", "white on nothing", "blueprint"],
)
def test_a_line_is_inked_and_its_ground_is_not(image):
    ink = ink_of(image)
    assert ink[300, 120:480].min() > 120
    assert ink[:280].max() == ink[320:].max() == 0


def test_a_room_cut_out_of_black_keeps_its_outline_alone():
    image = Image.new("RGB", (600, 600))
    image.paste("white", (150, 150, 450, 450))
    ink = ink_of(image)
    assert ink[149, 160:440].min() > 120
    assert ink[:140].max() == ink[155:445, 155:445].max() == 0
