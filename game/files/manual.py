"""The manual's Markdown pages, written out as web pages that need no network."""

import os
import re
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from game.bundled import ASSETS, DOCS
from game.files.atomic import write_atomically
from game.words import LANGUAGES, Language, language, tr

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

FIRST_PAGE = "first-evening"

# A page that is not listed, or not in the user's language, comes last, under "reference".
_CONTENTS = {
    "manual.playing": (FIRST_PAGE, "installing", "playing", "game-master", "table", "campaigns", "cast", "rules"),
    "manual.making": ("editor", "decks", "importing", "exporting", "checking-maps", "testing-maps", "balancing"),
}


class Link(NamedTuple):
    text: str
    address: str
    language: Language


def source_of(name: str, wanted: Language) -> Path:
    """The page in that language, or else in English."""
    translated = DOCS / wanted / f"{name}.md"
    return translated if translated.is_file() else DOCS / f"{name}.md"


def anchor_of(heading: str) -> str:
    """As GitHub names it, so that one link serves both there and here."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def write_manual(folder: Path, name: str = FIRST_PAGE) -> Path:
    """Writes the manual with its contents in the user's language, and gives the page called `name`."""
    # Megabytes that most evenings never need.
    from jinja2 import Environment, FileSystemLoader, StrictUndefined
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("js-default")
    folder = folder / language()
    pages = {path: markdown.parse(path.read_text("utf-8")) for path in sorted(DOCS.rglob("*.md"))}
    titles = {path: tokens[1].content for path, tokens in pages.items()}
    loader = FileSystemLoader(ASSETS / "manual")
    template = Environment(loader=loader, autoescape=True, undefined=StrictUndefined).get_template("page.html")
    contents = {tr(key): group for key, group in _contents().items()}
    for path, tokens in pages.items():
        page = template.render(
            here=_link(path, path, titles),
            contents={heading: [_link(path, other, titles) for other in group] for heading, group in contents.items()},
            body=_body(markdown, path, tokens),
            language=language(),
            tr=tr,
        )
        write_atomically(_written(folder, path), page.encode())
    return _written(folder, source_of(name, language()))


def _written(folder: Path, page: Path) -> Path:
    return folder / page.relative_to(DOCS).with_suffix(".html")


def _contents() -> dict[str, list[Path]]:
    pages = {path.stem: source_of(path.stem, language()) for path in sorted(DOCS.glob("*.md"))}
    at_hand = {name for name, path in pages.items() if _language_of(path) == language()}
    groups = {key: [pages.pop(name) for name in names if name in at_hand] for key, names in _CONTENTS.items()}
    return groups | {"manual.reference": list(pages.values())}


def _language_of(page: Path) -> Language:
    return next((code for code in LANGUAGES if page.parent == DOCS / code), "en")


def _link(page: Path, target: Path, titles: dict[Path, str]) -> Link:
    address = Path(os.path.relpath(target.with_suffix(".html"), page.parent)).as_posix()
    return Link(titles[target], address, _language_of(target))


def _body(markdown: "MarkdownIt", page: Path, tokens: list["Token"]) -> str:
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", anchor_of("".join(child.content for child in following.children or ())))
        for child in token.children or ():
            for attribute in child.attrs.keys() & {"href", "src"}:
                child.attrSet(attribute, _address(page, str(child.attrs[attribute])))
    return str(markdown.renderer.render(tokens, markdown.options, {}))


def _address(page: Path, target: str) -> str:
    """Another page is written beside this one; a picture or a file stays where it is installed."""
    file, mark, anchor = target.partition("#")
    if not file or "://" in file:
        return target
    if file.endswith(".md"):
        return f"{file.removesuffix('.md')}.html{mark}{anchor}"
    return (page.parent / unquote(file)).resolve().as_uri()
