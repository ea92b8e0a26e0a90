"""Undoes what typesetting and markup do to pasted text."""

import re
import unicodedata

_INVISIBLE = re.compile("\xad\n?|[\u200b\u200e\u200f\u2060\ufeff]")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | {"×": "x", "\u2018": "'", "’": "'", "“": '"', "”": '"', "|": " ", "º": "°"}
    | {"¼": ".25", "½": ".5", "¾": ".75"}
)


def without_markup(text: str) -> str:
    """The text as its writer saw it. Names are taken from this."""
    text = "\n".join(text.replace("\r\r\n", "\n").splitlines())
    text = re.sub(r"\*\*|__|^ *(?:#+ |>+ ?|```.*|[-=| ]{3,}$)", "", text, flags=re.MULTILINE)
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).strip()


def _rejoined(hyphen: re.Match[str]) -> str:
    """In text of one case, only the word itself tells its own hyphen from the typesetter's."""
    before = hyphen.string[max(0, hyphen.start() - 6) : hyphen.start()]
    return "-" if re.search(r"(?i)\b(?:two|left|fast|main|semi)$", before) else ""


def plain(text: str) -> str:
    """The text in plain punctuation, without point costs, and with broken words rejoined."""
    text = unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))
    text = re.sub(r"[^\S\n]+", " ", text)
    text = re.sub(r" ?\n\s*", "\n", text)
    text = re.sub(r"\n(?:[•·▪*]|-(?= ?[A-Za-z])) ?", ";\n", text)
    text = re.sub(r"(?<=[A-Za-z])-\n(?=[a-z])|(?<=[A-Z]{2})-\n(?=[A-Z]{2})", _rejoined, text)
    text = re.sub(r"(?<=[\w)])([-+/])\n(?=\w)", r"\1", text)
    return re.sub(r"\s?\[\s?[+-]?\s?\d+\s?\]", " ", text)
