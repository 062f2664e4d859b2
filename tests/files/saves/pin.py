"""Writes down what the newest save format stores: `python -m tests.files.saves.pin`.

With `--release` it also freezes a save that holds every field, after which that format can no longer be pinned anew.
"""

import argparse
import json
import sys

from msgspec import NODEFAULT, Struct
from msgspec import inspect as types
from msgspec.structs import fields

from game.files.saves import schema
from game.files.saves.reader import SaveReader
from game.files.saves.store import load_save
from game.model.props import Props
from game.session.history import Step
from tests.files.samples import FROZEN
from tests.files.saves.every_field import completed, write_every_field
from tests.files.stored import default_of, inner_types, plain, structs_in

STORED = (Step, Props, schema.StoredLine, schema.StoredStep, schema.StoredPicture)


def pin_path(version):
    return FROZEN / f"schema-{version}.txt"


def every_field_path(version):
    return FROZEN / f"save-{version}-every-field.hexfire"


def is_released(version):
    return every_field_path(version).exists()


def _spelt(kind):
    name = type(kind).__name__.removesuffix("Type")
    if isinstance(kind, types.StructType | types.CustomType):
        return kind.cls.__name__
    if isinstance(kind, types.EnumType):
        return f"Enum[{', '.join(f'{member.name}={member.value}' for member in kind.cls)}]"
    if isinstance(kind, types.NamedTupleType):
        return f"{kind.cls.__name__}[{', '.join(f'{field.name}: {_spelt(field.type)}' for field in kind.fields)}]"
    bounds = ("ge", "gt", "le", "lt", "min_length", "max_length", "pattern")
    details = [f"{bound}={getattr(kind, bound)}" for bound in bounds if getattr(kind, bound, None) is not None]
    details += sorted(map(str, getattr(kind, "values", ())))
    inner = list(map(_spelt, inner_types(kind)))
    details += sorted(inner) if isinstance(kind, types.UnionType) else inner
    return f"{name}[{', '.join(details)}]" if details else name


def stored_schema():
    """One fact a line. Defaults are among them, since a value that has its default may not be stored."""
    lines = [*schema.TABLES.values(), *(f"branch {branch.__name__}" for branch in schema.BRANCHES)]
    for name, kind in structs_in(*STORED).items():
        tag = f"{kind.tag_field}={kind.tag}" if kind.tag else "untagged"
        lines.append(f"{name}: {'array' if kind.array_like else 'object'}, {tag}")
        for field in sorted(kind.fields, key=lambda field: field.encode_name):
            key, default = f"{name}.{field.encode_name}", default_of(field)
            if key == "Step.command":
                lines += sorted(f"{key}={_spelt(command)}:" for command in field.type.types)
            elif key == "Event.kind":
                lines += sorted(f"{key}={value}:" for value in field.type.values)
            else:
                usual = "" if default is NODEFAULT else f" = {_default(default)}"
                lines.append(f"{key}: {_spelt(field.type)}{usual}")
    return "\n".join(lines) + "\n"


def _default(value):
    needs_none = isinstance(value, Struct) and not any(field.required for field in fields(value))
    return "its defaults" if needs_none and value == type(value)() else json.dumps(plain(value))


def dump(path):
    """All that a save holds, as plain data: each line, then its steps."""
    rows = []
    with schema.opened(path) as database:
        reader = SaveReader(database)
        for line_id in sorted(reader.line_ids()):
            session = reader.session(line_id)
            state = {
                "position": session.position,
                "seating": plain(session.seating),
                "props": plain(session.first_props),
            }
            state["later_props"] = plain(session.later_props)
            rows.append(plain(reader.line(line_id)) | state)
            rows += map(plain, session.steps)
    return rows


def write_dump(path):
    """A row a line. Of each fight, only the fields that differ from the one before."""
    lines, before = [], {}
    for row in dump(path):
        if fight := row.get("fight"):
            row["fight"] = {name: value for name, value in fight.items() if before.get(name, NODEFAULT) != value}
            before = fight
        lines.append(json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n")
    path.with_suffix(".jsonl").write_bytes("".join(lines).encode())


def read_dump(path):
    rows, fight = [json.loads(line) for line in path.with_suffix(".jsonl").read_bytes().splitlines()], {}
    for row in rows:
        if "fight" in row:
            row["fight"] = fight = fight | row["fight"]
    return rows


def todays_every_field():
    return completed(load_save(every_field_path(1)).steps)


def main(arguments):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", action="store_true")
    release, version = parser.parse_args(arguments).release, schema.FORMAT
    if is_released(version):
        sys.exit(f"Format {version} is released. Raise FORMAT and add an upgrade, in game/files/saves/schema.py.")
    pin_path(version).write_bytes(stored_schema().encode())
    if release:
        write_every_field(every_field_path(version), todays_every_field())
        write_dump(every_field_path(version))


if __name__ == "__main__":
    main(sys.argv[1:])
