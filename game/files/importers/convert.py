"""Tell a file's format by its content, and convert it."""

import os
from pathlib import Path

from msgspec.structs import replace

from game.files.collector import collector_paused
from game.files.converting import PICTURE_SUFFIXES, converted, is_picture, page_count
from game.files.errors import refusal
from game.files.formats.map_writer import write_map
from game.files.importers.bounds import ContentError
from game.files.importers.bundle import is_zip, read_bundle
from game.files.importers.foreign import Node, parse_json, parse_xml
from game.files.importers.plain import read_plain
from game.files.importers.result import LEAST_SCALE, MOST_SCALE, Format, Imported, ImportOptions, Report
from game.files.importers.tiled.scenario import is_tiled, read_tiled
from game.files.importers.tiled.tmx import from_tmx
from game.files.importers.uvtt import is_uvtt, read_uvtt
from game.files.importers.uvtt_hexes import read_own_uvtt
from game.files.text import LEADING, decode, excerpt, read_bytes, shown_name, tidy
from game.model import limits
from game.model.message import HexfireError, Name, msg
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.model.token import Cast
from game.rules.faults import faults

_JSON_SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt", ".tmj", ".json")
SUFFIXES = (*_JSON_SUFFIXES, ".tmx", ".xml", ".zip", *PICTURE_SUFFIXES)

_DEFAULTS = ImportOptions()
_FAULTS_SHOWN = 10


@collector_paused()
def import_map(source: Path, rules: Ruleset, cast: Cast, options: ImportOptions = _DEFAULTS) -> Imported:
    """Writes nothing. `rules` gives the kinds of wall and terrain, and `cast` the characters, that Tiled may name."""
    if not LEAST_SCALE <= options.hexes_per_square <= MOST_SCALE:
        raise HexfireError(msg("import.bad_scale", least=LEAST_SCALE, most=MOST_SCALE))
    report = Report()
    try:
        scenario, found = _read(source, rules, cast, options, report)
    except ContentError as error:
        is_own = error.message.key == "import.unknown_format" and source.suffix.lower() == ".toml"
        raise refusal(source, msg("import.own_file") if is_own else error.message) from error
    name = options.name or scenario.name or shown_name(source.stem)
    scenario = replace(scenario, name=tidy(excerpt(tidy(name), limits.NAME_LENGTH - 1)) or "?")
    if options.light is not None:
        scenario = replace(scenario, board=replace(scenario.board, light=options.light))
    if scenario.tokens:
        report.advice += [fault.message for fault in faults(scenario, rules)[:_FAULTS_SHOWN]]
        if not scenario.players:
            report.advice.append(msg("check.players_side", side=Name(scenario.tokens[0].side)))
    else:
        report.advice.append(msg("import.no_tokens"))
    return report.finish(scenario, found)


def _read(source: Path, rules: Ruleset, cast: Cast, options: ImportOptions, report: Report) -> tuple[Scenario, Format]:
    data = read_bytes(source, limits.PICTURE_BYTES)
    if is_picture(data, source.name):
        picture, report.pages = converted(data, str(source), options.page), page_count(data, str(source))
        if report.pages > 1:
            report.advice.append(msg("import.one_page", page=options.page, count=report.pages))
        return Scenario("", read_plain(picture, options, report)), "picture"
    if is_zip(data):
        return read_bundle(source, data, rules, report), "zip"
    root = _parsed(source, data)
    if is_uvtt(root):
        board = read_own_uvtt(root, rules, options, report) or read_uvtt(root, rules, options, report)
        return Scenario("", board), "uvtt"
    if is_tiled(root):
        return read_tiled(root, rules, cast, options, report), "tiled"
    raise ContentError(msg("import.unknown_format"))


def _parsed(source: Path, data: bytes) -> Node:
    try:
        text = decode(data, source)
    except HexfireError as error:
        if data[:4096].lstrip(LEADING).startswith((b"{", b"<")):
            raise
        raise ContentError(msg("import.unknown_format")) from error
    start = text[:4096].lstrip()
    if start.startswith("<"):
        return from_tmx(source, parse_xml(source, text))
    if start.startswith("{") or (start and source.suffix.lower() in _JSON_SUFFIXES):
        return parse_json(source, text)
    raise ContentError(msg("import.unknown_format" if start else "import.empty_file"))


def check_target(target: Path, force: bool) -> None:
    if os.path.lexists(target) and not target.is_dir() and not force:
        raise refusal(target, msg("import.exists"))


def save_import(imported: Imported, target: Path, rules: Ruleset | None = None, *, force: bool = False) -> None:
    """The map and, beside it, its picture: both or neither. The picture never takes another file's place."""
    check_target(target, force)
    write_map(target, imported.scenario, rules)
