"""Maps, casts, rulesets and settings that a release stored read whole as that release read them."""

import json
import shutil

import pytest

from game.files.formats.casts import read_cast
from game.files.formats.maps import read_map
from game.files.formats.rulesets import read_rules
from game.files.formats.settings import load_settings, settings_path
from tests.files.samples import FROZEN, text_of
from tests.files.stored import losses, plain, unused_fields


def read_settings(path):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(path, settings_path())
    return load_settings()


READERS = {"map": read_map, "cast": read_cast, "rules": read_rules, "settings": read_settings}
AS_READ = {
    name: value for path in sorted(FROZEN.glob("*-as-read.json")) for name, value in json.loads(text_of(path)).items()
}


def read(name):
    return READERS[name.partition("-")[0]](FROZEN / name)


@pytest.mark.parametrize("name", AS_READ)
def test_a_frozen_file_reads_whole(name):
    old, new = AS_READ[name], plain(read(name))
    if name.startswith("rules"):  # The house rules, on which a ruleset builds, may gain kinds.
        for sort in ("walls", "terrain"):
            new[sort] = [kind for kind in new[sort] if kind["name"] in {kind["name"] for kind in old[sort]}]
    assert list(losses(old, new)) == []


@pytest.mark.parametrize("name", [name for name in AS_READ if "every-field" in name])
def test_a_frozen_file_uses_every_field_of_its_release(name):
    value = read(name)
    assert unused_fields([type(value)], value) & set(fields_dumped(value, AS_READ[name])) == set()


def fields_dumped(value, dumped):
    """As "Class.field"."""
    if hasattr(value, "__struct_fields__"):
        for field in dumped.keys() & value.__struct_fields__:
            yield f"{type(value).__name__}.{field}"
            yield from fields_dumped(getattr(value, field), dumped[field])
    elif isinstance(value, tuple | dict):
        items = sorted(value.items()) if isinstance(value, dict) else value
        for item, old in zip(items, dumped, strict=False):
            yield from fields_dumped(item, old)
