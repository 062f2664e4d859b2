"""Tiled knows no wall, light or token: a name, a class or a `kind` property says which is which."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from game.files.formats.toml.values import Value
from game.files.importers.tiled.tilesets import Tag
from game.files.text import fold
from game.model.board import Light
from game.model.ruleset import Ruleset
from game.model.token import Cast

Role = Literal["wall", "terrain", "zone", "lamp", "token", "label"]

_SYNONYMS = {
    "steel": ("wall", "mur", "paroi", "acier"),
    "door": ("porte",),
    "window": ("vitre", "fenetre"),
    "railing": ("rambarde",),
    "solid": ("bloc-plein",),
    "crate": ("caisse",),
    "machinery": ("machinerie",),
    "rubble": ("gravats",),
    "void": ("vide",),
    "bright": ("bright-light", "pleine-lumiere"),
    "dim": ("dim-light", "lumiere-faible"),
    "dark": ("darkness", "tenebres"),
    "lamp": ("lampe",),
    "token": ("pion",),
    "label": ("etiquette",),
}


class Meaning(NamedTuple):
    role: Role
    kind: str  # for a token, the name of its character in the cast, or ""


def property_of(tags: Sequence[Tag], key: str) -> Value | None:
    """The nearest that is set: an object's own, then its tile's, its layer's and its groups'."""
    return next((tag.properties[key] for tag in tags if key in tag.properties and tag.properties[key].raw != ""), None)


class Convention:
    def __init__(self, rules: Ruleset, cast: Cast) -> None:
        meanings = [
            *(Meaning("token", character.name) for character in cast.characters),
            *(Meaning("wall", kind.name) for kind in rules.walls),
            *(Meaning("terrain", kind.name) for kind in rules.terrain),
            *(Meaning("zone", light.word) for light in Light),
            *(Meaning("label", kind) for kind in ("label", "note")),
            Meaning("lamp", "lamp"),
        ]
        words = {fold(meaning.kind): meaning for meaning in meanings} | {"token": Meaning("token", "")}
        self._words = {other: words[word] for word, others in _SYNONYMS.items() for other in others} | words
        self.unknown_kinds: dict[str, None] = {}

    def meaning(self, tags: Sequence[Tag]) -> Meaning | None:
        for tag in tags:
            kind = tag.properties["kind"].raw if "kind" in tag.properties else ""
            kind = kind.strip() if isinstance(kind, str) else ""
            if kind and not self.word(kind):
                self.unknown_kinds[kind] = None
            for text in (kind, tag.class_name, tag.name):
                if text and (meaning := self.word(text)):
                    return meaning
        return None

    def word(self, text: str) -> Meaning | None:
        """A number or a plural makes no difference: `Doors 2` is `door`."""
        word = fold(text[:300])
        bare = re.sub(r"-?[0-9]{1,9}$", "", word)
        return self._words.get(word) or self._words.get(bare) or self._words.get(bare.removesuffix("s"))
