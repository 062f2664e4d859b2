"""What is seen from a hex as a region, for fog that follows the walls rather than the hexes."""

import numpy as np

from game.grid.arrays import Floats, read_only
from game.grid.hexes import Hex
from game.grid.polygon import region_in_view
from game.space.layout import Layout

# A hull is often drawn just outside the hexes, and must come into view too.
MARGIN = 110


def visibility_polygon(layout: Layout, source: Hex) -> Floats:
    """The vertices of what a hex sees, clockwise, one a row. A solid hex, or one off the map, has none."""
    if source not in layout.grid or layout.is_solid(source):
        return np.zeros((0, 2))
    key = source, layout.open_doors
    polygon = layout.space.polygons.get(key)
    if polygon is None and (polygon := layout.space.polygons.inherit(key)) is None:
        left, top, right, bottom = layout.grid.bounds(layout.grid.deck_of(source))
        box = left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN
        polygon = read_only(region_in_view(layout.grid.centre(source), layout.opaque_ends, box))
        layout.space.polygons.keep(key, polygon, 20 + len(polygon))
    return polygon
