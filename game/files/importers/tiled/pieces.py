"""Gathers the walls, terrain, zones, lamps, labels and tokens that a Tiled map's layers stand for."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.files.formats.toml.values import spelling
from game.files.importers.bounds import ContentError, budget
from game.files.importers.foreign import truth
from game.files.importers.tiled.convention import Meaning, property_of
from game.files.importers.tiled.shapes import outline
from game.files.importers.tiled.tilesets import Tag
from game.files.importers.walls.lines import Line, Spot
from game.files.importers.walls.tidying import chained
from game.files.text import fold
from game.grid.hexes import Grid, Hex
from game.model import limits
from game.model.board import Label, Lamp, Light, Zone
from game.model.limits import Bounds
from game.model.message import msg
from game.model.ruleset import Ruleset
from game.model.token import Cast, Token
from game.rules.numbering import numbered

_BRIGHT, _DIM = 2, 4  # for a lamp that gives no reach
_SIDE = "crew"

Tags = Sequence[Tag]


def _flag(tags: Tags, key: str, default: bool = False) -> bool:
    value = property_of(tags, key)
    return truth(value) if value else default


def _whole(tags: Tags, key: str, bounds: Bounds, default: int) -> int:
    value = property_of(tags, spelling(key))
    return value.whole(bounds) if value else default


class Pieces:
    def __init__(self, grid: Grid, rules: Ruleset, cast: Cast) -> None:
        self._grid = grid
        self._rules = rules
        self._characters = {character.name: character for character in cast.characters}
        self._listed = budget(limits.LISTED_HEXES, "import.marked_hexes")
        self._segments = budget(limits.SEGMENTS, "import.segments")
        self.lines: list[Line] = []
        self.terrain: dict[Hex, str] = {}
        self.zones: list[Zone] = []
        self.lamps: list[Lamp] = []
        self.labels: list[Label] = []
        self.tokens: list[Token] = []
        self.stand_ins: list[Token] = []  # tokens that name no character

    def add(self, meaning: Meaning, tags: Tags, cells: Sequence[Hex], name: str = "", text: str = "") -> None:
        """`name` and `text` are an object's own."""
        self._listed.spend(len(cells))
        match meaning.role:
            case "wall":
                self._walled_hexes(meaning.kind, tags, cells)
            case "terrain":
                self.terrain.update(dict.fromkeys(cells, meaning.kind))
            case "zone":
                budget(limits.ZONES, "import.zones_counted").spend(len(self.zones) + 1)
                self.zones.append(Zone(len(self.zones) + 1, Light[meaning.kind.upper()], frozenset(cells), name))
            case "lamp":
                self._lamps(tags, cells)
            case "label":
                budget(limits.LABELS, "import.labels_counted").spend(len(self.labels) + len(cells))
                words = value.text().strip() if (value := property_of(tags, "text")) else text or name
                secret = _flag(tags, "secret", meaning.kind == "note")
                for cell in cells if words else ():
                    self.labels.append(Label(len(self.labels) + 1, cell, words, secret))
            case "token":
                budget(limits.TOKENS, "import.tokens_counted").spend(len(self.tokens) + len(cells))
                for cell in cells:
                    self._token(meaning.kind, tags, cell, name)

    def add_wall(self, kind: str, tags: Tags, spots: Sequence[Spot]) -> None:
        self._segments.spend(len(spots) - 1)
        self.lines.append(self._style(kind, tags).through(spots))

    def _style(self, kind: str, tags: Tags) -> Line:
        wall = self._rules.wall_kind(kind)
        if not wall.opens:
            return Line(kind, (), barrier=wall.blocks_walking)
        return Line(kind, (), True, True, _flag(tags, "open"), _flag(tags, "locked"), _flag(tags, "secret"))

    def _walled_hexes(self, kind: str, tags: Tags, cells: Sequence[Hex]) -> None:
        """Steel fills its hexes; a kind with no terrain of its own goes round them."""
        if filling := next((terrain.name for terrain in self._rules.terrain if terrain.edges == kind), None):
            self.terrain.update(dict.fromkeys(cells, filling))
            return
        style, edges = self._style(kind, tags), []
        for edge in outline(self._grid, cells):
            self._segments.spend(1)
            edges.append(style.through(edge))
        self.lines += chained(edges)

    def _lamps(self, tags: Tags, cells: Sequence[Hex]) -> None:
        budget(limits.LAMPS, "import.lamps_counted").spend(len(self.lamps) + len(cells))
        dim = _whole(tags, "dim", limits.LAMP_RADIUS, -1)
        bright = _whole(tags, "bright", limits.LAMP_RADIUS, _BRIGHT if dim < 0 else dim // 2)
        dim = limits.LAMP_RADIUS.clamp(bright * _DIM // _BRIGHT) if dim < 0 else dim
        for cell in cells:
            self.lamps.append(Lamp(len(self.lamps) + 1, cell, bright, dim, _flag(tags, "on", True)))

    def _token(self, character: str, tags: Tags, cell: Hex, name: str) -> None:
        if chosen := property_of(tags, "from"):
            character = chosen.word(self._characters)
        named = next((known for known in self._characters if fold(known) == fold(name)), "")
        base = self._characters.get(character or named) or next(iter(self._characters.values()), None)
        if base is None:
            raise ContentError(msg("import.no_cast"))
        side = property_of(tags, "side")
        move = property_of(tags, "move")
        vitality = _whole(tags, "force_vitale", Bounds(1, limits.FORCE_VITALE.most), base.full_force_vitale)
        token = replace(
            base,
            id=len(self.tokens) + 1,
            name=numbered(name or base.name, (other.name for other in self.tokens)),
            side=side.name() if side else base.side or _SIDE,
            at=cell,
            habilite=_whole(tags, "habilite", limits.SKILL, base.habilite),
            tir=_whole(tags, "tir", limits.SKILL, base.tir),
            combat=_whole(tags, "combat", limits.SKILL, base.combat),
            force_vitale=vitality,
            full_force_vitale=vitality,
            armour=_whole(tags, "armour", limits.ARMOUR, base.armour),
            move=move.whole(limits.MOVE) if move else base.move,
            prone=_flag(tags, "prone", base.prone),
            hidden=_flag(tags, "hidden", base.hidden),
        )
        self.tokens.append(token)
        if not (character or named):
            self.stand_ins.append(token)
