"""Tiled's XML, put into the shape of its JSON so that one reader serves both."""

from pathlib import Path
from xml.etree.ElementTree import Element

from game.files.errors import refusal
from game.files.importers.foreign import Node
from game.model import limits
from game.model.message import msg

Table = dict[str, object]

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


def from_tmx(path: Path, root: Element) -> Node:
    """A map, a tileset or a template."""
    pending = [root]
    for _ in range(limits.NESTING + 8):  # what the deepest group holds has a few levels of its own
        pending = [child for element in pending for child in element]
    if pending:
        raise refusal(path, msg("files.too_deep", most=limits.NESTING))
    kind = root.tag.lower()
    return Node.root(path, {**_table(root), "type": kind} if kind in ("map", "tileset", "template") else {})


def _table(element: Element) -> Table:
    table: Table = {key.lower(): value for key, value in element.attrib.items()}
    lists: dict[str, list[Table]] = {}
    for child in element:
        tag = child.tag.lower()
        if tag in _LAYERS:
            lists.setdefault("layers", []).append({**_table(child), "type": _LAYERS[tag]})
        elif tag in ("tileset", "tile", "object"):
            lists.setdefault(f"{tag}s", []).append(_table(child))
        else:
            table |= _detail(tag, child)
    return {**table, **lists}


def _detail(tag: str, element: Element) -> Table:
    attributes = {key.lower(): value for key, value in element.attrib.items()}
    match tag:
        case "properties":
            return {tag: [{"value": child.text or "", **_table(child)} for child in element]}
        case "image":
            return {tag: attributes.get("source"), "transparentcolor": attributes.get("trans")}
        case "data":
            chunks = [{**child.attrib, "data": _cells(child)} for child in element if child.tag.lower() == "chunk"]
            return {**attributes, **({"chunks": chunks} if chunks else {"data": _cells(element)})}
        case "polygon" | "polyline":
            pairs = (pair.partition(",") for pair in attributes.get("points", "").split(None, limits.SEGMENTS + 1))
            return {tag: [{"x": x, "y": y} for x, _, y in pairs]}
        case "ellipse" | "point" | "capsule":
            return {tag: True}
        case "text":
            return {tag: {tag: element.text or ""}}
        case "tileoffset":
            return {tag: attributes}
    return {}


def _cells(element: Element) -> str | list[str]:
    return [tile.get("gid", "0") for tile in element] if len(element) else element.text or ""
