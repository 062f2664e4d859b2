"""What the user is told of a map or a cast that opens all the same: absent or outside pictures, and garbled text."""

from collections.abc import Iterable, Iterator

from game.files.text import GARBLED, excerpt
from game.model.message import Message, msg
from game.model.picture import Picture
from game.model.problem import Problem
from game.model.scenario import Scenario
from game.model.token import Cast, Token

_LONGEST_PATH = 400


def map_warnings(scenario: Scenario) -> list[Problem]:
    """They name files of this machine, so they have no place in a report."""
    board = scenario.board
    texts = [scenario.name, scenario.description, *(label.text for label in board.labels)]
    texts += [*(zone.name for zone in board.zones), *_names(scenario.tokens)]
    texts += [text for handout in scenario.handouts for text in (handout.name, handout.text)]
    return [*_of_pictures(pictures_of(scenario)), *_of_texts(texts)]


def cast_warnings(cast: Cast) -> list[Problem]:
    texts = [*(item.name for item in cast.weapons + cast.gear), *_names(cast.characters)]
    return [*_of_pictures(_portraits(cast.characters)), *_of_texts(texts)]


def withheld_pictures(scenario: Scenario) -> list[str]:
    """The real paths of the pictures outside the map's folder that were left unread, for want of consent."""
    unread = (picture for picture in pictures_of(scenario) if picture.absent and picture.fault is None)
    return list(dict.fromkeys(picture.source for picture in unread if picture.outside))


def outside_warning(path: str) -> Message:
    return msg("files.outside_picture", file=excerpt(path, _LONGEST_PATH))


def pictures_of(scenario: Scenario) -> list[Picture]:
    handed_out = [handout.picture for handout in scenario.handouts if handout.picture]
    return [backdrop.picture for backdrop in scenario.board.backdrops] + _portraits(scenario.tokens) + handed_out


def _portraits(tokens: Iterable[Token]) -> list[Picture]:
    return [token.portrait for token in tokens if token.portrait]


def _names(tokens: Iterable[Token]) -> Iterator[str]:
    for token in tokens:
        yield from (token.name, token.side)
        yield from (part.name for part in token.weapons + token.gear + token.skills + token.conditions)


def _of_pictures(pictures: Iterable[Picture]) -> Iterator[Problem]:
    for picture in {(picture.name, picture.source): picture for picture in pictures}.values():
        if picture.fault is not None:
            yield Problem("missing-picture", "warning", msg("files.missing_picture", cause=picture.fault))
        elif picture.outside and picture.absent:
            message = msg("files.withheld_picture", file=excerpt(picture.source, _LONGEST_PATH))
            yield Problem("outside-picture", "warning", message)
        elif picture.outside:
            yield Problem("outside-picture", "warning", outside_warning(picture.source))


def _of_texts(texts: Iterable[str]) -> Iterator[Problem]:
    for text in dict.fromkeys(texts):
        if garbled := GARBLED.search(text):
            shown = excerpt(text[max(0, garbled.start() - 30) :])
            yield Problem("garbled-text", "warning", msg("files.garbled_text", text=shown))
