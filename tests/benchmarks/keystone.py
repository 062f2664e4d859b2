"""The keystone of a moving frame against OpenCV's."""

from typing import NamedTuple

import cv2
import numpy as np
import pygame

from game.draw.table.keystone import Keystone
from game.draw.table.projection import Projection
from game.model.table import Calibration
from tests.benchmarks.figures import Figure, clock, ms

CROOKED = Calibration(1100, 640, corners=((0.06, 0.03), (0.95, 0.08), (0.99, 0.96), (0.02, 0.92)))


class Times(NamedTuple):
    """Seconds for one frame."""

    ours: float
    opencv: float


def keystone_times(size=(1920, 1080), frames=30, calibration=CROOKED):
    """Every pixel changes at every frame."""
    cv2.setNumThreads(1)
    projection = Projection(calibration, size)
    keystone, rng = Keystone(projection), np.random.default_rng(0)
    pictures = rng.integers(0, 256, (2, projection.canvas[1], projection.canvas[0], 4), np.uint8)
    warped = np.empty((size[1], size[0], 4), np.uint8)
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    times = []
    for frame in range(frames):
        picture = pictures[frame % 2]
        pygame.surfarray.blit_array(keystone.canvas, picture.view(np.uint32)[..., 0].T)
        marks = [clock()]
        keystone.warp()
        marks.append(clock())
        cv2.warpPerspective(picture, projection.to_canvas, size, warped, flags)
        times.append(np.diff([*marks, clock()]))
    return Times(*np.median(times, axis=0).tolist())


def figures(run):
    for name, size in (("1080p", (1920, 1080)), ("4K", (3840, 2160))):
        ours, opencv = run.apart(keystone_times, size, 10 if run.quick else 30)
        yield Figure(f"Keystone of a moving frame, {name}", ms(ours), f"OpenCV's {ms(opencv)}", ours <= opencv)
