"""Stored types and values as plain data, to compare today's with those that a release wrote down."""

import json
from collections.abc import Iterator
from enum import Enum

import msgspec
from msgspec import NODEFAULT, Struct
from msgspec import inspect as types

from game.model.picture import Picture


def plain(value):
    """As JSON would hold it, with every field. A class is named only by its tag, so that it may be renamed."""
    if isinstance(value, Struct):
        tag = value.__struct_config__.tag
        return ({"type": tag} if tag else {}) | {name: plain(getattr(value, name)) for name in value.__struct_fields__}
    if isinstance(value, Picture):
        return {"digest": value.digest, "name": value.name}
    if isinstance(value, dict):
        return [[plain(key), plain(item)] for key, item in sorted(value.items())]
    if isinstance(value, frozenset):
        return sorted(map(plain, value), key=json.dumps)
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, bytes):
        return value.hex()
    return value.value if isinstance(value, Enum) else value


def losses(old, new, where="") -> Iterator[str]:
    """Each plain value of `old` that `new` lacks or has changed. A field added since is no loss."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            yield from losses(value, new[name], f"{where}.{name}") if name in new else [f"{where}.{name} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{where}[{place}]")
    elif old != new or type(old) is not type(new):
        yield f"{where} was {old!r:.100}, and is {new!r:.100}"


def inner_types(kind):
    if isinstance(kind, types.StructType | types.NamedTupleType):
        return [field.type for field in kind.fields]
    single = [getattr(kind, name) for name in ("type", "item_type", "key_type", "value_type") if hasattr(kind, name)]
    return [*single, *getattr(kind, "types", ()), *getattr(kind, "item_types", ())]


def structs_in(*roots):
    """Every Struct that a value of these types can hold, by name."""
    found, waiting = {}, list(types.multi_type_info(roots))
    while waiting:
        kind = waiting.pop()
        if isinstance(kind, types.StructType):
            if kind.cls in found:
                continue
            found[kind.cls] = kind
        waiting += inner_types(kind)
    by_name = {kind.cls.__name__: kind for kind in found.values()}
    assert len(by_name) == len(found), "two stored classes have one name"
    return dict(sorted(by_name.items()))


def default_of(field):
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


def structs_of(value) -> Iterator[Struct]:
    if isinstance(value, Struct):
        yield value
        value = msgspec.structs.astuple(value)
    if isinstance(value, tuple | list | frozenset | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from structs_of(item)


def unused_fields(roots, value):
    """As "Class.field": those that have their default throughout `value`, or whose class it lacks."""
    kinds = structs_in(*roots)
    unused = {f"{name}.{field.name}" for name, kind in kinds.items() for field in kind.fields} | set(kinds)
    for struct in structs_of(value):
        if kind := kinds.get(name := type(struct).__name__):
            used = (field.name for field in kind.fields if getattr(struct, field.name) != default_of(field))
            unused -= {name, *(f"{name}.{field}" for field in used)}
    return unused
