"""The keystone of a moving frame against OpenCV's. Run it with `python -m tests.benchmarks.keystone`."""

from time import process_time
from typing import NamedTuple

import cv2
import numpy as np
import pygame

from game.draw.table.keystone import Keystone
from game.draw.table.projection import Projection
from game.model.table import Calibration

CROOKED = Calibration(1100, 640, corners=((0.06, 0.03), (0.95, 0.08), (0.99, 0.96), (0.02, 0.92)))


class Times(NamedTuple):
    """Seconds of CPU for one frame."""

    ours: float
    opencv: float
    smoothing: float  # ours, once the picture is at rest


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
        marks = [process_time()]
        keystone.warp()
        marks.append(process_time())
        cv2.warpPerspective(picture, projection.to_canvas, size, warped, flags)
        times.append(np.diff([*marks, process_time()]))
    start = process_time()
    keystone.smooth()
    return Times(*np.median(times, axis=0).tolist(), process_time() - start)


if __name__ == "__main__":
    for size in ((1920, 1080), (3840, 2160)):
        print(size, *(f"{name} {1000 * seconds:.1f} ms" for name, seconds in keystone_times(size)._asdict().items()))
