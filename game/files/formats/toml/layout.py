"""Sections of keys and values as tidy TOML: the same content always gives the same lines."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from game.files.formats.toml.outline import ListComment

Pairs = Mapping[str, object]  # a value of None is left out

_WIDTH = 110
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_ESCAPES = dict.fromkeys((*range(32), *range(127, 160)), " ") | {9: "\\t", 10: "\\n", 34: '\\"', 92: "\\\\"}


class Section(Struct):
    """The top of the file if it has no `name`. Comments are by key, "" standing for the heading."""

    name: str
    pairs: Pairs
    repeated: bool = False
    inner: str = ""  # as in [name.inner]
    above: dict[str, list[str]] = field(default_factory=dict)
    beside: dict[str, str] = field(default_factory=dict)
    within: dict[str, list[ListComment]] = field(default_factory=dict)
    below: list[str] = field(default_factory=list)


def lay_out(sections: Sequence[Section]) -> str:
    return "\n\n".join(map(_section, sections)) + "\n"


def _section(section: Section) -> str:
    statements = {
        key: _statement(key, value, section.within.get(key, []))
        for key, value in section.pairs.items()
        if value is not None
    }
    if section.name:
        name = f"{section.name}.{_key(section.inner)}" if section.inner else section.name
        statements = {"": f"[[{name}]]" if section.repeated else f"[{name}]", **statements}
    lines: list[str] = []
    for key, statement in statements.items():
        lines += section.above.get(key, ())
        lines.append(f"{statement}  {section.beside[key]}" if key in section.beside else statement)
    return "\n".join([*lines, "", *section.below] if section.below else lines)


def _statement(key: str, value: object, remarks: list[ListComment]) -> str:
    start = f"{_key(key)} = "
    if isinstance(value, str) and "\n" in value:
        return start + '"""\n' + "\n".join(line.translate(_ESCAPES) for line in value.split("\n")) + '"""'
    line = start + _value(value)
    if not isinstance(value, list):
        return line
    if remarks:
        return "\n".join([f"{start}[", *_annotated(value, remarks), "]"])
    tables = any(isinstance(item, dict) for item in value)
    if len(line) <= _WIDTH and not (tables and len(value) > 1):
        return line
    # One table a line, so that changing one weapon changes one line.
    rows: list[str] = []
    for item in map(_value, value):
        if rows and not tables and len(rows[-1]) + len(item) < _WIDTH:
            rows[-1] += f" {item},"
        else:
            rows.append(f"    {item},")
    return "\n".join([f"{start}[", *rows, "]"])


def _annotated(items: list[object], remarks: list[ListComment]) -> list[str]:
    above: list[list[str]] = [[] for _ in items]
    beside = [""] * len(items)
    for remark in remarks:
        if remark.beside:
            beside[remark.item] += f"  {remark.text}"
        else:
            above[remark.item].append(remark.text)
    return [f"    {line}" for n, item in enumerate(items) for line in (*above[n], f"{_value(item)},{beside[n]}")]


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, str):
        return f'"{value.translate(_ESCAPES)}"'
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, dict):
        pairs = (f"{_key(key)} = {_value(item)}" for key, item in value.items() if item is not None)
        return f"{{ {', '.join(pairs)} }}"
    return str(value).lower()
