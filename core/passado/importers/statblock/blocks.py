"""Splits a file into its stat blocks."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise, takewhile

from passado.importers.names import singular, split_count
from passado.importers.statblock.cleaning import outside_brackets, plain, without_markup
from passado.importers.statblock.headings import LIST
from passado.importers.statblock.labels import (
    ATTRIBUTES,
    OF_AN_ATTACK,
    SCORE,
    SCORE_LABELS,
    key_of,
    with_labels_apart,
)
from passado.importers.statblock.variants import AS_ANOTHER, is_a_figure_name

_LONGEST_NAME = 60
_LABELS = "|".join(SCORE_LABELS[key] for key in ATTRIBUTES)
_ATTRIBUTE_LABEL = re.compile(rf"(?i)(?<![a-z])(?:{_LABELS})(?![a-z])")
_PLACE = re.compile(
    r"(?i)(?:room|area|encounter|scene|location|chapter|act|part|floor|cave|wave)"
    r" #?(?:[a-z]?\d+[a-z]?|[a-z]|[ivx]+|one|two|three)\b|(?:encounter|scene|location):"
    r"|[a-z]?\d{1,3}[a-z]?(?:[.:)]| -) [^\W\d]"
)
"""The heading of a room or an encounter, such as "Room 4" or "12. Crypt"."""
_RULE = re.compile(r"[-=*_~ ]*")


@dataclass
class Block:
    text: str
    """It begins with the figure's name, if it has one."""
    remarks: list[str] = field(default_factory=list)
    """Lines that go with it but describe something else, such as a room's heading."""
    base: "Block | None" = None
    """The block that it is a variant of."""

    @cached_property
    def key(self) -> str:
        """Returns its name in the singular and in lower case, without a count."""
        line = plain(without_markup(self.text[:200])).partition("\n")[0]
        name = re.split(r"[:,(]| ST\b", re.sub(r"(?i)^name ?: ?", "", line))[0].strip()
        return singular(split_count(name, [])[0]).casefold()

    @property
    def length(self) -> int:
        """The characters that are read for it, with those of its base."""
        return len(self.text) + (self.base.length if self.base else 0)


def split_blocks(text: str, most: int) -> list[Block]:
    """Returns the blocks of a text, stopping soon after `most`."""
    if len(_ATTRIBUTE_LABEL.findall(text)) < 2:
        return [Block(text)]
    lines = [part for line in text.split("\n") for part in _one_block_to_a_line(line)]
    clean = [plain(without_markup(line)).strip() for line in lines]
    anchors = _first_lines_of_scores(clean, most)
    if not anchors:
        return [Block(text)]
    names = [_name_line(lines, clean, above, at) for above, at in pairwise([-1, *anchors])]
    if len(anchors) == 1 and not _has_a_title(lines, clean, names[0], anchors[0]):
        names = [0]
    # What stands between a room's heading and the next name belongs to no figure.
    tops = [0]
    for above, name in zip(anchors, names[1:], strict=False):
        headings = (n for n in range(above + 1, name) if _is_a_place(clean, n, name))
        tops.append(next(headings, name))
    blocks: list[Block] = []
    for top, name, anchor, end in zip(tops, names, anchors, [*tops[1:], len(lines)], strict=True):
        variants = _variant_starts(clean, anchor, end)[: most + 1]
        (_, stop), *spans = pairwise([name, *variants, end])
        block = Block("\n".join(lines[name:stop]), list(filter(None, clean[top:name])))
        blocks.append(block)
        for start, stop in spans:
            _add_variant(blocks, block, "\n".join(filter(None, clean[start:stop])))
        if len(blocks) > most:
            break
    return blocks


def _has_a_title(lines: list[str], clean: list[str], name: int, anchor: int) -> bool:
    """Returns whether the lines above a lone block's likeliest name are a title, and no part."""
    above = list(filter(None, clean[:name]))
    if not above or any(LIST.match(line) or SCORE.match(line) for line in above):
        return False
    if name == anchor:
        return bool(_PLACE.match(above[0])) and not SCORE.match(clean[anchor].lstrip("-* "))
    set_apart = _PLACE.match(above[0]) or not clean[name - 1] or lines[name].startswith("#")
    return bool(set_apart) and is_a_figure_name(clean[name])


def _is_a_place(clean: list[str], number: int, name: int) -> bool:
    """Returns whether a line is a room's heading, with only prose from there to a name."""
    if not _PLACE.match(clean[number]) or re.search(r"\dd\b", clean[number]):
        return False
    return not any(LIST.match(line) or SCORE.match(line) for line in clean[number:name])


def _variant_starts(clean: list[str], anchor: int, end: int) -> list[int]:
    """Returns the lines under a block at which a named variant of it begins."""
    starts: list[int] = []
    given = {key_of(score) for score in SCORE.finditer(clean[anchor])}
    above = anchor
    for number in filter(clean.__getitem__, range(anchor + 1, end)):
        line = clean[number]
        named = above > anchor and _could_be_a_name(clean, above) and above not in starts
        named = named and is_a_figure_name(clean[above])
        like, score = AS_ANOTHER.match(line), SCORE.match(line)
        if like and like["name"]:
            if is_a_figure_name(like["name"]) and not LIST.match(line):
                starts.append(number)
        elif like and named:
            starts.append(above)
        elif score and named and key_of(score) not in OF_AN_ATTACK:
            repeats = given & {*map(key_of, SCORE.finditer(line))} & {*ATTRIBUTES, "hp"}
            if repeats or (not clean[above - 1] and given >= {*ATTRIBUTES}):
                starts.append(above)
        given.update(map(key_of, SCORE.finditer(line)))
        above = number
    return starts


def _add_variant(blocks: list[Block], above: Block, text: str) -> None:
    """Adds a variant of the block that it names, or else of the full block above it."""
    like = AS_ANOTHER.search(text)
    if like is None or text.count("\n", 0, like.start()) > 1:
        blocks.append(Block(text, base=above))
        return
    wanted = singular(like["base"]).casefold()
    changes = f"{like['name'] or text[: like.start()].strip()}\n{text[like.end() :]}"
    exact = (block for block in reversed(blocks) if block.key == wanted)
    partial = (block for block in reversed(blocks) if wanted in block.key.split())
    if re.fullmatch(r"above|before|previous|others?|rest", wanted):
        blocks.append(Block(changes, base=above))
    elif base := next(chain(exact, partial), None):
        blocks.append(Block(changes, base=base))
    elif len(_attributes(changes)) >= len(ATTRIBUTES):
        blocks.append(Block(changes, [like[0]]))
    else:
        above.remarks.append(text)


def _attributes(line: str) -> list[re.Match[str]]:
    """Returns the attributes on a line. One or two in brackets, such as a bow's ST, are skipped."""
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
    """Returns the line at which each block's attributes begin.

    A new block begins where an attribute is given again, and another follows it.
    """
    keys = []
    for line, below in pairwise([*lines, ""]):
        stacked = with_labels_apart(f"{line}\n{below}").partition("\n")[0]
        scores = _attributes(stacked) if re.search(r"\d", stacked) else []
        keys.append([] if _is_prose(stacked, scores) else [key_of(each) for each in scores])
    anchors: list[int] = []
    seen: set[str] = set()
    for number, own in enumerate(keys):
        nearby = takewhile(frozenset(own[:1]).isdisjoint, keys[number + 1 : number + 8])
        if own and len(set(chain(own, *nearby))) >= 2 and (not anchors or own[0] in seen):
            anchors.append(number)
            seen = set()
        seen.update(own)
        if len(anchors) > most:
            break
    return anchors


def _is_prose(line: str, attributes: list[re.Match[str]]) -> bool:
    """Returns whether a line only mentions attributes, as "Notes: the chief has ST 14" does."""
    if not attributes or SCORE.match(line.lstrip("-* ")):
        return False
    if AS_ANOTHER.match(line):
        return True
    before = line[: attributes[0].start()]
    label = LIST.search(before)
    if label and label.lastgroup == "notes":
        return True
    named = re.search(r"[-:(,.;] ?$|^\S+(?: [A-Z\d]\S*){0,3} $", before)
    return not (attributes[1:] and (named or attributes[3:]))


def _name_line(lines: list[str], clean: list[str], above: int, anchor: int) -> int:
    """Returns the line that begins the block whose attributes are at `anchor`."""
    first = SCORE.search(clean[anchor])
    if first and re.search(r"\w", clean[anchor][: first.start()]) and not LIST.match(clean[anchor]):
        return anchor
    names = [n for n in range(above + 1, anchor) if _could_be_a_name(clean, n)]
    if not names and anchor - above > 2 and not clean[anchor - 2] and len(clean[anchor - 1]) < 40:
        # A line that opens the paragraph is the name, however it is punctuated.
        return anchor - 1
    # A heading such as "12. Crypt" is the name only if nothing else can be.
    if others := [n for n in names if not _PLACE.match(clean[n]) and is_a_figure_name(clean[n])]:
        names = [n for n in names if n >= others[0] or not _PLACE.match(clean[n])]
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
