"""XML within bounds, with its tags in lower case and free of namespaces."""

import re
from collections.abc import Callable, Mapping
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from passado.errors import BadFile
from passado.importers.imported import Imported, check_bounds, check_figure_count, one_line

DEEPEST = 100
MOST_ELEMENTS = 400_000

_CHARACTERS = ("character", "charsheet", "npc")
# Export templates leave the ampersand of "Cloak & Dagger" as it is.
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w{1,10};)", re.DOTALL)
_NUMBER = re.compile(r"[+-]?(?:\d{1,9}(?:\.\d+)?|\.\d+)")
_CUT_SHORT = ("no element found", "unclosed token", "unclosed CDATA section")


class _Builder(TreeBuilder):
    _depth = 0
    _elements = 0

    def start(self, tag: Any, attributes: dict[Any, Any], /) -> Element:
        self._depth += 1
        self._elements += 1
        if self._depth > DEEPEST:
            raise BadFile(f"it is nested more than {DEEPEST} levels deep")
        if self._elements > MOST_ELEMENTS:
            raise BadFile(f"it holds more than {MOST_ELEMENTS:,} elements")
        return super().start(tag.rpartition("}")[2].lower(), attributes)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag.rpartition("}")[2].lower())


def read_each(xml: str, read: Callable[[Element], Imported]) -> list[Imported]:
    """Returns every character in a file. If one of several is refused, the error says which."""
    found = [each for node in _parse(xml) if node.tag in _CHARACTERS for each in _entries(node)]
    if not found:
        raise BadFile("it has no character in it")
    check_figure_count(len(found))
    characters = []
    for place, node in enumerate(found, 1):
        try:
            characters.append(read(node))
        except BadFile as error:
            if not found[1:]:
                raise
            name = text(node, "name") or "unnamed"
            raise BadFile(f"character {place} ({name}): {error}") from None
    return characters


def _entries(node: Element) -> list[Element]:
    """Returns the entries of a Fantasy Grounds list of characters, or else the node itself."""
    listed = [*node, *node.iterfind("category/*")]
    return [each for each in listed if each.tag.startswith("id-")] or [node]


def _parse(xml: str) -> Element:
    mended = _BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", xml.lstrip())
    parser = DefusedXMLParser(target=_Builder())
    try:
        parser.feed(mended)
        root: Element = parser.close()
    except DefusedXmlException:
        raise BadFile("its XML declares entities, which no character file does") from None
    except ParseError as error:
        cause = expat.ErrorString(error.code)
        cause = "it is cut short" if cause in _CUT_SHORT else cause
        line = error.position[0] + xml.count("\n", 0, len(xml) - len(xml.lstrip()))
        raise BadFile(f"its XML is broken at line {line}: {cause}") from None
    return root


def text(node: Element, *paths: str) -> str:
    """Returns the text at the first path that has any, or ""."""
    for path in paths:
        found = node.find(path)
        if found is not None and (words := one_line(" ".join(found.itertext()), 200)):
            return words
    return ""


def leading_number(words: str) -> float | None:
    """Returns the number that text such as `11U`, `1,000` or `5,75` starts with, or None."""
    found = _NUMBER.match(re.sub(r",(?=\d{3}(?!\d))", "", words).replace(",", "."))
    return float(found[0]) if found else None


def amount(node: Element, *paths: str) -> float | None:
    return leading_number(text(node, *paths))


def checked_scores(written: Mapping[str, str], warnings: list[str]) -> dict[str, float]:
    scores = {}
    for key, words in written.items():
        if (score := leading_number(words)) is not None:
            scores[key] = score
        elif words:
            warnings.append(f"The score “{one_line(words)}” is not a number, and was left out.")
    if not scores.keys() & {"st", "dx", "iq", "ht"}:
        raise BadFile("it holds no ST, DX, IQ or HT, so it is not a GURPS character")
    check_bounds(scores)
    return scores
