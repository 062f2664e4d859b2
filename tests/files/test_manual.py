from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import url2pathname

import pytest

from game.bundled import ASSETS, DOCS
from game.files.manual import write_manual
from game.words import LANGUAGES, set_language


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.ids, self.links, self.sources, self.tags = path, set(), [], [], set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.add(tag)
        self.ids.add(attrs.get("id"))
        for name, found in (("href", self.links), ("src", self.sources)):
            if name in attrs:
                found.append(urlsplit(urljoin(self.path.as_uri(), attrs[name])))


def file_of(address):
    return Path(url2pathname(address.path))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_link_and_picture_works_offline_with_only_what_is_installed(language, tmp_path):
    set_language(language)
    write_manual(tmp_path / "Élodie #1")
    pages = {path: Page(path) for path in tmp_path.rglob("*.html")}
    assert len(pages) == len(list(DOCS.rglob("*.md")))
    for page in pages.values():
        assert not page.tags & {"script", "link"}
        for address in [*page.sources, *(link for link in page.links if link.scheme != "https")]:
            file = file_of(address)
            assert address.scheme == "file" and file.is_file(), (page.path, address)
            assert file in pages or file.is_relative_to(DOCS) or file.is_relative_to(ASSETS)
            assert not address.fragment or unquote(address.fragment) in pages[file].ids, (page.path, address)


def test_the_contents_lead_to_each_page_once_and_in_french_where_there_is_one(tmp_path):
    set_language("fr")
    path = write_manual(tmp_path)
    text = path.read_text(encoding="utf-8")
    assert '<html lang="fr">' in text and "Votre première soirée</h1>" in text and "<table>" in text
    assert "Architecture <small>(en anglais)</small>" in text
    names = {page.stem for page in DOCS.glob("*.md")}
    contents = [file_of(link) for link in Page(path).links[: len(names)]]
    assert {file.stem for file in contents} == names
    assert {file.stem for file in contents if file.parent == path.parent} == {p.stem for p in DOCS.glob("fr/*.md")}


def test_a_page_with_no_translation_opens_in_english(tmp_path):
    set_language("fr")
    assert '<html lang="en">' in write_manual(tmp_path, "architecture").read_text(encoding="utf-8")
