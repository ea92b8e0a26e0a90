"""Finds the text under a stat block that is about another figure, or about a special case."""

import re
from bisect import bisect_left

from passado.armory import find_equipment
from passado.importers.names import singular
from passado.importers.statblock.cleaning import outside_brackets
from passado.importers.statblock.headings import LIST
from passado.importers.statblock.labels import ATTRIBUTES, SCORE, key_of
from passado.importers.terms import is_known_trait

AS_ANOTHER = re.compile(
    r"(?im)^(?:(?P<name>[^\W_][^:\n]{0,60}?)(?::| -|,|(?= \())\s)?\(?"
    r"(?:(?:use |treat )?(?:the )?(?:same )?(?:stats )?(?:as|like)(?: per| for)?|identical to) "
    r"(?:an? |the )?(?P<base>[^\W_][\w' -]{0,60}?)(?: above)?\)?"
    r"(?:[,;]? (?:but|except|plus|with)\b(?: with| for| has)?:?|[,;:] (?=(?-i:[A-Z]{2}) ?\d)|\.?$)"
)
"""The start of a variant, such as "As Wolf, but" or "Chief: same as above, with"."""

_RANKS = "leader|chief(?:tain)?|boss|alpha|captain|sergeant|elite|veteran|champion|variant"
_SENTENCE_START = r"(?:^|(?<=\. )|(?<=[Nn]otes: )|(?<=[Nn]ote: ))"
_SUBJECT = (
    r"(?P<subject>[^\W\d_][\w'-]{0,20}(?: [^\W\d_][\w'-]{0,20}){0,4}?)"
    r" (?:has|have|gets?|gains?|adds?|wears?|carry|carries|uses?|wields?)\b"
)
_ASIDE = re.compile(
    rf"(?m){_SENTENCE_START}(?:(?:If|When|While|Once|After|Unless) |{_SUBJECT}"
    r"|(?P<other>[A-Z][a-z' -]{2,30}(?:[A-Z][a-z' -]{2,30})?) (?=(?:ST|DX|IQ|HT) \d+[,;] )"
    rf"|(?i:(?:the |their )?(?:{_RANKS})s?(?:[:,]| -|(?= (?-i:[A-Z]{{2}})\b))))"
)
_ITSELF = re.compile(r"(?i)(?:he|she|it|they|each|all|every|this|these|also|and|but)\b")
_VICTIM = re.compile(r"(?i)\b(?:victim|target|foe|anyone|subject)s?\b")
_SOME_OF_THEM = re.compile(rf"(?i)\b(?:{_RANKS})s?\b|^(?:one|two|some|half)\b")
_SKILL_LEVEL = re.compile(r"[a-z]-\d\d\b")
_END_OF_LINE = re.compile(r"(?<!,)(?<! and)\n(?![a-z])|(?<=\.)\n|\Z")
_SECTION = re.compile(
    r"(?i)\b(?:combat|stat(?:istic)?s|attributes|characteristics|scores|secondary|derived|basics?"
    r"|defen[sc]es?|offen[sc]e|movement|protection|health|vitals|other|misc|tactics|armou?r)$"
)


def is_a_figure_name(line: str) -> bool:
    """Returns whether a line in title case names neither a section, a trait nor equipment."""
    words = re.findall(r"[^\W\d_][\w'-]{3,}", re.sub(r"\(.*\)", "", line))
    titled = not line[:1].islower() and all(word[0].isupper() for word in words)
    known = _SECTION.search(line.rstrip(":")) or is_known_trait(line) or find_equipment(line)
    return titled and not known


def without_asides(text: str, name: str) -> tuple[str, list[str]]:
    """Returns a block's text without sentences such as "The leader has HP 15", and those."""
    scores = list(SCORE.finditer(text))
    attributes = [score for score in scores if key_of(score) in ATTRIBUTES]
    if len(attributes) < 2:
        return text, []
    first_given = {key_of(score): score.start() for score in reversed(attributes)}
    numbers = sorted(each.start() for each in (*scores, *_SKILL_LEVEL.finditer(text)))
    outside, kept, asides = outside_brackets(text), [], []
    position = end = 0
    for opening in _ASIDE.finditer(outside, attributes[1].end()):
        start = opening.start()
        # "Orc shaman IQ 12, FP 15" is about another figure only if it gives an attribute again.
        label = text[opening.end() : opening.end() + 2].lower()
        if start < position or (opening["other"] and first_given.get(label, start) >= start):
            continue
        if opening.end() > end:
            end = _end_of_aside(outside, opening.end())
        has_numbers = bisect_left(numbers, start) < bisect_left(numbers, end)
        if _is_aside(opening["subject"], name, has_numbers=has_numbers):
            kept.append(text[position:start])
            asides.append(text[start:end])
            position = end
    return "".join((*kept, text[position:])), asides


def _end_of_aside(text: str, start: int) -> int:
    line_end = _END_OF_LINE.search(text, start)
    end = line_end.start() if line_end else len(text)
    labels = (label for label in LIST.finditer(text, start, end) if label[0].endswith(":"))
    return next((label.start() for label in labels), end)


def _is_aside(subject: str | None, name: str, *, has_numbers: bool) -> bool:
    if subject is None:
        return has_numbers
    noun = singular(re.sub(r"(?i)^(?:the|an?) ", "", subject)).casefold()
    if _ITSELF.match(subject) or _VICTIM.search(subject) or noun in name.casefold():
        return False
    return bool(_SOME_OF_THEM.search(subject) or (subject[0].isupper() and has_numbers))
