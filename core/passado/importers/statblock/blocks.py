"""Tells the stat blocks of one file apart."""

import re
from itertools import pairwise

from passado.importers.statblock.cleaning import outside_brackets, plain, without_markup
from passado.importers.statblock.headings import LIST
from passado.importers.statblock.labels import (
    ATTRIBUTES,
    SCORE,
    SCORE_LABELS,
    key_of,
    with_labels_apart,
)

_LONGEST_NAME = 60
_LABELS = "|".join(SCORE_LABELS[key] for key in ATTRIBUTES)
_ATTRIBUTE_LABEL = re.compile(rf"(?i)(?<![a-z])(?:{_LABELS})(?![a-z])")
_RULE = re.compile(r"[-=*_~ ]*")


def split_blocks(text: str, most: int) -> list[str]:
    """The text of each block, stopping soon after `most`. Each begins with its name."""
    if len(_ATTRIBUTE_LABEL.findall(text)) < 4:
        return [text]
    lines = [part for line in text.split("\n") for part in _one_block_to_a_line(line)]
    clean = [plain(without_markup(line)).strip() for line in lines]
    anchors = _first_lines_of_scores(clean, most)
    if len(anchors) < 2:
        return [text]
    starts = [_name_line(lines, clean, above, at) for above, at in pairwise([-1, *anchors])]
    # What stands above the first name is a title, which is kept as a remark under that block.
    title = "".join(f"\nTitle: {line}" for line in clean[: starts[0]] if line)
    first, *others = ("\n".join(lines[a:b]) for a, b in pairwise([*starts, len(lines)]))
    return [first + title, *others]


def _attributes(line: str) -> list[re.Match[str]]:
    """One in brackets is a bow's ST or the like, unless they hold a whole block."""
    scores = [each for each in SCORE.finditer(line) if key_of(each) in ATTRIBUTES]
    outside = outside_brackets(line)
    return scores if scores[2:] else [each for each in scores if outside[each.start()] != "_"]


def _one_block_to_a_line(line: str) -> list[str]:
    """Cuts a line with several blocks before the sentence that begins each."""
    if len(re.findall(r"(?i)\bDX\W{0,3}\d", line)) < 2:
        return [line]
    scores = _attributes(line)
    firsts = [each for each in scores if key_of(each) == key_of(scores[0])]
    cuts = [0]
    for earlier, score in pairwise(firsts):
        stops = re.finditer(r"[.;] (?=.*\w)", line[earlier.end() : score.start()])
        cuts.append(max((earlier.end() + stop.end() for stop in stops), default=score.start()))
    return [line[start:end] for start, end in pairwise([*cuts, len(line)])]


def _first_lines_of_scores(lines: list[str], most: int) -> list[int]:
    """A block begins where an attribute comes again, and more follow it."""
    keys = []
    for line, below in pairwise([*lines, ""]):
        stacked = with_labels_apart(f"{line}\n{below}").partition("\n")[0]
        scores = _attributes(stacked) if re.search(r"\d", stacked) else []
        keys.append([] if _is_prose(stacked, scores) else [key_of(each) for each in scores])
    anchors: list[int] = []
    seen: set[str] = set()
    for number, own in enumerate(keys):
        nearby = {key for each in keys[number : number + 8] for key in each}
        if own and len(nearby) >= 2 and (not anchors or own[0] in seen):
            anchors.append(number)
            seen = set()
        seen.update(own)
        if len(anchors) > most:
            break
    return anchors


def _is_prose(line: str, attributes: list[re.Match[str]]) -> bool:
    """Such as "Notes: the chief has ST 14, DX 12", or an attack that is resisted by HT-2."""
    if not attributes or SCORE.match(line.lstrip("-* ")):
        return False
    before = line[: attributes[0].start()]
    label = LIST.search(before)
    if label and label.lastgroup == "notes":
        return True
    named = re.search(r"[-:(,.;] ?$|^\S+(?: [A-Z\d]\S*){0,3} $", before)
    return not (attributes[1:] and (named or attributes[3:]))


def _name_line(lines: list[str], clean: list[str], above: int, anchor: int) -> int:
    """The line that begins the block whose attributes are at `anchor`."""
    first = SCORE.search(clean[anchor])
    if first and re.search(r"\w", clean[anchor][: first.start()]) and not LIST.match(clean[anchor]):
        return anchor
    names = [n for n in range(above + 1, anchor) if _could_be_a_name(clean, n)]
    if not names and anchor - above > 2 and not clean[anchor - 2] and len(clean[anchor - 1]) < 40:
        # A line that opens the paragraph is the name, however it is punctuated.
        return anchor - 1
    # A description may follow the name, so one that opens a paragraph is the likelier.
    opening = [n for n in names if n == 0 or _RULE.fullmatch(lines[n - 1]) or "#" in lines[n][:2]]
    if opening and names[-1] > opening[-1]:
        lists_between = any(map(LIST.match, clean[opening[-1] : names[-1]]))
        return names[-1] if lists_between else opening[-1]
    return names[-1] if names else anchor


def _could_be_a_name(lines: list[str], number: int) -> bool:
    line = re.sub(r"(?i)^name ?: ?|:$|\([^()]*\)$", "", lines[number]).strip()
    continues = number > 0 and lines[number - 1].endswith((";", ",", "-"))
    labeled = LIST.match(f"{lines[number]}\n") or SCORE.match(line)
    punctuated = re.search(r"[;:]|[.,]$|^[-•*]|\w-\d{1,2}$|\dd\b", line)
    return 0 < len(line) <= _LONGEST_NAME and not (continues or labeled or punctuated)
