"""Undoes what typesetting and markup do to pasted text."""

import html
import re
import unicodedata

_INVISIBLE = re.compile("\xad\n?|[\u200b\u200e\u200f\u2060\ufeff]")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | {"×": "x", "\u2018": "'", "’": "'", "“": '"', "”": '"', "|": " ", "º": "°"}
    | {"¼": ".25", "½": ".5", "¾": ".75"}
)
_MARKDOWN = re.compile(r"\*\*|__|^ *(?:#+ |>+ ?|```.*|[-=|:*_ ]{3,}$)", re.MULTILINE)
_ITALICS = re.compile(r"(?<![\w*])([*_])([^\W\d_][^*_\n]{0,80}?)(?<!\s)\1(?![\w*])")
_FORUM_TAG = re.compile(
    r"(?i)\[/?(?:[biu]|code|quote|list|size|color|font|indent|spoiler|center)(?:=[^\]]{0,40})?\]"
)
_PAIRED_HTML = re.compile(r"(?i)<(b|i|u|p|em|strong|h\d)>([^\n]{0,2000}?)</\1>")
_ESCAPE = re.compile(r"&(?:nbsp|amp|quot|[nm]dash|minus|times|#\d{2,5});")
_POINT_COST = re.compile(r"(?i)\s?\[\s?[+-]?\s?(?:\d+|\.5|1/2)(?: ?(?:points?|pts?|cp))?\s?\]")
# After dice or a type of damage, such brackets hold fragments instead.
_DETAILS_IN_SQUARE_BRACKETS = re.compile(
    r"(?i)(?<=[a-z]{3})(?<!cut|imp|exp|urn|ing|ion|ive)"
    r" ?\[((?:\d+d|sw|thr|DR|DB|ST)[^\[\]]{0,60})\]"
)
# No range is given to a thousandth of a yard, so this point or space parts thousands.
_THOUSANDS_OF_RANGE = re.compile(
    r"(?i)(\brange[^a-z;]{0,12}?(?<![\d.])[1-9]\d?)[. ](?=\d{3}\b(?! ?(?:mi|km|lb)))"
)


def without_markup(text: str) -> str:
    """Returns the text without Markdown, HTML and forum tags. Its typography is kept."""
    text = "\n".join(text.replace("\r\r\n", "\n").splitlines())
    text = _FORUM_TAG.sub("", re.sub(r"(?i)<br ?/?>\n?", "\n", text)).replace("[*]", "- ")
    text = _ESCAPE.sub(lambda escape: html.unescape(escape[0]), _PAIRED_HTML.sub(r"\2", text))
    text = _ITALICS.sub(r"\2", _MARKDOWN.sub("", text))
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).strip()


def _rejoined(hyphen: re.Match[str]) -> str:
    """Returns what replaces a hyphen at a line's end: "-" in a compound word, or else ""."""
    before = hyphen.string[max(0, hyphen.start() - 7) : hyphen.start()]
    return "-" if re.search(r"(?i)\b(?:two|left|fast|main|semi|follow)$", before) else ""


def plain(text: str) -> str:
    """Returns the text with plain punctuation, no point costs, and broken words rejoined."""
    text = re.sub(r"(?i)½ ?D\b", "1/2D", text)
    text = re.sub(r"(?<=\d) (?=[¼½¾])", "", text)
    text = unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))
    text = re.sub(r"[^\S\n]+", " ", re.sub(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]", " ", text))
    text = re.sub(r" ?\n\s*", "\n", text)
    text = re.sub(r"\n(?:[•·▪●◦*]|-(?= |[A-Za-z])) ?", ";\n", text)
    text = re.sub(r" ?[•·▪●◦] ?", "; ", text)
    text = _DETAILS_IN_SQUARE_BRACKETS.sub(r" (\1)", text)
    text = re.sub(r"\[([^\W\d][^\[\]\d]{0,60}|\d\d?(?=\]:))\]", r"(\1)", text)
    text = re.sub(r"(?<=[A-Za-z])-\n(?=[a-z])|(?<=[A-Z]{2})-\n(?=[A-Z]{2})", _rejoined, text)
    text = re.sub(r"(?<=[\w)])(?<!pi)([-+/])\n(?=\w)", r"\1", text)
    return re.sub(r" {2,}", " ", _POINT_COST.sub(" ", _THOUSANDS_OF_RANGE.sub(r"\1,", text)))


def outside_brackets(text: str) -> str:
    """Returns the text with everything in brackets replaced by as many underscores."""
    for _ in range(2):
        text = re.sub(r"\([^()]{0,400}\)", lambda group: "_" * len(group[0]), text)
    return text
