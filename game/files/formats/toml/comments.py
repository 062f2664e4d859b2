"""Keeping the comments that a person typed when a file is written anew.

Entries have no ids, so each former entry is matched with the new one most like it. No comment is dropped:
that of an entry that is gone stays where the entry stood.
"""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any, cast

from game.files.formats.toml.layout import Section
from game.files.formats.toml.outline import ListComment, Outline, Place
from game.files.formats.toml.values import TomlFile, spelling
from game.model.message import HexfireError

Features = frozenset[tuple[str, str]]

# What tells one entry from the others of its kind.
_WEIGHTS = {"name": 100, "text": 100, "picture": 50, "at": 10, "points": 3, "hexes": 3}
_COMMON = 50  # a feature of more entries than this says nothing, and would make matching quadratic


def carry_comments(former: str, sections: Sequence[Section]) -> None:
    if "#" not in former:
        return
    try:
        document = TomlFile(Path(), former)
    except HexfireError:
        sections[-1].below += [line for line in re.findall(r"(?m)^[ \t]*(#.*)", former) if line.isprintable()]
        return
    outline = Outline(document.text)
    homes, gone = _homes(document, sections)
    for place in outline.lines:
        above, beside = outline.above.get(place, []), outline.beside.get(place)
        remarks = outline.within.get(place, [])
        if not (above or beside or remarks):
            continue
        entry = next(place[:length] for length in (2, 1, 0) if place[:length] in homes)
        section, inner = homes[entry] or sections[0], place[len(entry) :]
        if remarks and entry not in gone and len(inner) == 1:
            items = reduce(getitem, place, cast(Any, document.data))
            remarks = _keep_with_items(section, str(inner[0]), items, remarks)
        above = [*above, *(remark.text for remark in remarks)]
        if entry in gone:
            _leave(homes[entry], sections, [*above, beside] if beside else above)
        else:
            _attach(section, inner, above, beside)
    sections[-1].below += "\n".join(outline.closing).rstrip().splitlines()


def _keep_with_items(
    section: Section, written: str, before: list[object], remarks: list[ListComment]
) -> list[ListComment]:
    """Returns those whose item is no longer in the list."""
    key = next((key for key in section.pairs if spelling(key) == spelling(written)), "")
    after = section.pairs.get(key)
    places = {_identity(item): place for place, item in enumerate(after)} if isinstance(after, list) else {}
    strays = []
    for remark in remarks:
        place = places.get(_identity(before[remark.item])) if remark.item < len(before) else None
        if place is None:
            strays.append(remark)
        else:
            section.within.setdefault(key, []).append(remark._replace(item=place))
    return strays


def _identity(item: object) -> tuple[str, ...]:
    return tuple(_texts(item.get("name") if isinstance(item, dict) else item))


def _attach(section: Section, place: Place, above: list[str], beside: str | None) -> None:
    keys = {spelling(key): key for key, value in section.pairs.items() if value is not None}
    start = "" if section.name else next(iter(keys.values()))
    key = keys.get(spelling(str(place[0])), start) if place else start
    exact = not place or (len(place) == 1 and spelling(str(place[0])) in keys)
    section.above.setdefault(key, []).extend(above)
    if beside and exact and key not in section.beside:
        section.beside[key] = beside
    elif beside:
        section.above[key].append(beside)


def _leave(following: Section | None, sections: Sequence[Section], comments: list[str]) -> None:
    comments = [comment for comment in comments if comment]
    if following is None:
        sections[-1].below += comments
    else:
        earlier = following.above.get("", [""])[:-1]
        following.above[""] = [*earlier, *comments, ""]


def _homes(document: TomlFile, sections: Sequence[Section]) -> tuple[dict[Place, Section | None], set[Place]]:
    """Each former entry's new section; for those that are gone, the section that now follows."""
    homes: dict[Place, Section | None] = {(): sections[0]}
    gone: set[Place] = set()
    for key, raw in document.data.items():
        now = [section for section in sections if section.name == spelling(key)]
        if isinstance(raw, dict) or (isinstance(raw, list) and all(isinstance(item, dict) for item in raw)):
            homes[key,] = now[0] if now else None
            if not now:
                gone.add((key,))
        if isinstance(raw, dict):
            inner = {spelling(section.inner): section for section in now if section.inner}
            homes |= {(key, name): inner[spelling(name)] for name in raw if spelling(name) in inner}
        elif (key,) in homes:
            matches = _match([_features(item) for item in raw], [_features(section.pairs) for section in now])
            following = None
            for index in reversed(range(len(raw))):
                homes[key, index] = following = now[matches[index]] if index in matches else following
                if index not in matches:
                    gone.add((key, index))
    return homes, gone


def _features(pairs: object) -> Features:
    assert isinstance(pairs, dict)
    found = {(spelling(key), text) for key, value in pairs.items() for text in _texts(value)}
    named = any(key == "name" for key, _ in found)
    return frozenset(("name" if key == "from" and not named else key, text) for key, text in found)


def _texts(value: object) -> Iterator[str]:
    for item in value if isinstance(value, list) else [value]:
        if item is not None and not isinstance(item, dict):
            yield re.sub(r"\.0\b|['\s]", "", str(item)).casefold()


def _match(before: list[Features], after: list[Features]) -> dict[int, int]:
    """First the unchanged entries, then those that share something telling, then those changed where they stood."""
    unchanged: dict[Features, deque[int]] = defaultdict(deque)
    for index, features in enumerate(after):
        unchanged[features].append(index)
    matches = {old: unchanged[features].popleft() for old, features in enumerate(before) if unchanged[features]}
    free = set(range(len(after))) - set(matches.values())

    holders = defaultdict(list)
    for new in sorted(free):
        for feature in after[new]:
            holders[feature].append(new)
    scores: Counter[tuple[int, int]] = Counter()
    for old, features in enumerate(before):
        for feature in () if old in matches else features:
            if feature[0] in _WEIGHTS and len(holders[feature]) <= _COMMON:
                for new in holders[feature]:
                    scores[old, new] += _WEIGHTS[feature[0]]
    for old, new in sorted(scores, key=lambda pair: (-scores[pair], pair)):
        if old not in matches and new in free:
            matches[old] = new
            free.remove(new)

    new = -1
    for old in range(len(before)):
        if old not in matches and new + 1 in free:
            matches[old] = new + 1
            free.remove(new + 1)
        new = matches.get(old, new)
    return matches
