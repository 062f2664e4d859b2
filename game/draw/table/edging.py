"""All that lies along the table's edges in one frame, and the action that it has to leave in sight."""

from collections.abc import Iterator

from pygame import Rect

from game.draw.camera import Camera
from game.draw.palette import GOLD, TEXT
from game.draw.table.banner import banners, edge_of
from game.draw.table.cards import card_pieces, render_sheet
from game.draw.table.errands import path_of
from game.draw.table.news import blasted_in, trails_in
from game.draw.table.order import order_strip
from game.draw.table.plates import FILL, render_plate
from game.draw.table.rim import Laid, Piece, lay, unit_of
from game.draw.table.scene import TableScene
from game.draw.text import render_tag
from game.grid.hexes import Hex

_ORDER_SHARE = 0.62  # of the picture's width
_NOTICE = 32  # pixels on a picture 1,080 high
_FAINT = 70  # the opacity, out of 255, of a card over the walk or the blast that is pointed at
_ROUND_A_TOKEN, _ROUND_A_LARGE_ONE, _ROUND_A_MARK = 1.1, 2.0, 0.6  # in hexes; a token's leaves room for its name


def lay_plates(scene: TableScene) -> list[Laid]:
    """Cards are laid first and mind only the figures, so that they stay put while the mouse moves: they fade."""
    size, camera = scene.camera.size, scene.camera
    unit = unit_of(size)
    if scene.overview:
        return lay(size, list(_notice(scene, unit)), [])
    cards = {piece.owner: piece for piece in card_pieces(scene.cards, scene.edges, unit)}
    opened = cards.pop(scene.sheet.card.token, None) if scene.sheet else None
    steady = list(cards.values())
    if strip := order_strip(scene.view, unit, size[0] * _ORDER_SHARE):
        steady.append(Piece(strip, "top", 0.55, facing="bottom"))
    if sheet := scene.sheet:
        edge, along = edge_of(scene.edges, sheet.card.token), opened.along if opened else 0.5
        steady.append(Piece(render_sheet(sheet, unit), edge, along, sheet.card.token))
    said = banners(scene.view, scene.edges, scene.told, scene.aiming, scene.errands)
    passing = [Piece(render_plate(plate, unit), edge) for edge, plate in said]
    action = list(_action(scene))
    laid = lay(size, steady, action)
    pointed = [_box(camera, cell, _ROUND_A_MARK) for cell in scene.pointed]
    action += [*(each.rect for each in laid), *pointed]
    laid = [each if each.rect.collidelist(pointed) < 0 else _seen_through(each) for each in laid]
    return laid + lay(size, [*passing, *_notice(scene, unit)], action)


def _seen_through(plate: Laid) -> Laid:
    sprite = plate.sprite.copy()
    sprite.set_alpha(_FAINT)
    return plate._replace(sprite=sprite)


def _notice(scene: TableScene, unit: float) -> Iterator[Piece]:
    """It faces whoever clicked."""
    if scene.notice:
        tag = render_tag(scene.notice, max(1, round(_NOTICE * unit)), TEXT, FILL, GOLD)
        yield Piece(tag, edge_of(scene.edges, scene.actor.id if scene.actor else None))


def _action(scene: TableScene) -> Iterator[Rect]:
    camera, trails = scene.camera, trails_in(scene.told)
    for token in scene.view.fight.tokens:
        yield _box(camera, token.at, _ROUND_A_LARGE_ONE if token.large else _ROUND_A_TOKEN)
    paths = [*(trail.path for trail in trails), *(path_of(errand, trails) for errand in scene.errands)]
    for cell in blasted_in(scene.told).union(*paths):
        yield _box(camera, cell, _ROUND_A_MARK)


def _box(camera: Camera, cell: Hex, reach: float) -> Rect:
    (x, y), half = camera.centre(cell), reach * camera.spacing
    return Rect(x - half, y - half, 2 * half, 2 * half)
