"""The log as Markdown and as plain text."""

import html
import re
import textwrap
from collections.abc import Iterable, Iterator

from passado.exporters.report import ENDING_COLUMNS, NOTICE, Report, ReportLine

_WIDTH = 88

# What has a meaning anywhere, what would open a list, and what would become a link unasked.
_MARKUP = re.compile(r"[\\`*_\[\]|#~$@]|^[-+=]|:(?=//)|(?<=www)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def to_markdown(report: Report) -> str:
    blocks = [f"# {escaped(report.title)}", report.subtitle, "## Who fought"]
    sides = report.sides.items()
    blocks.append(bullets(f"**{escaped(side)}**: {escaped(names)}" for side, names in sides))
    blocks += ["## Rules", escaped(report.rules_sentence)]
    blocks.append(bullets(map(escaped, _credits(report))))
    for section in report.sections:
        blocks.append(f"## {escaped(section.heading)}")
        for heading, lines in section.turns:
            blocks.append(f"### {escaped(heading)}" if heading else "")
            blocks.append(bullets(map(_markdown_line, lines)))
    rows = [ENDING_COLUMNS, ("---",) * len(ENDING_COLUMNS)]
    rows += [tuple(map(escaped, fighter.cells)) for fighter in report.fighters]
    blocks += ["## How everyone ended", "\n".join(f"| {' | '.join(row)} |" for row in rows)]
    return joined([*blocks, f"*{NOTICE}*"])


def to_text(report: Report) -> str:
    blocks = [f"{_underlined(report.title, '=')}\n{report.subtitle}", _underlined("Who fought")]
    blocks.append("\n".join(_wrapped(f"{side}: {names}") for side, names in report.sides.items()))
    blocks.append(_underlined("Rules"))
    blocks.append("\n".join([report.rules_sentence, *(_wrapped(c, 2) for c in _credits(report))]))
    for section in report.sections:
        blocks.append(_underlined(section.heading))
        for heading, lines in section.turns:
            blocks.append("\n".join([heading, *map(_text_line, lines)]).lstrip("\n"))
    rows = [ENDING_COLUMNS, *(fighter.cells for fighter in report.fighters)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return joined([*blocks, _underlined("How everyone ended"), "\n".join(table), NOTICE])


def _credits(report: Report) -> Iterator[str]:
    for source, titles in report.rules_by_source.items():
        yield f"{titles} — {source}" if source else titles


def joined(blocks: list[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def escaped(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", html.escape(text, quote=False)))


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _markdown_line(line: ReportLine) -> str:
    text = " ".join([*(f"**{mark}:**" for mark in line.marks), escaped(line.text)])
    return f"{text} *{escaped(line.working)}*" if line.working else text


def _underlined(text: str, rule: str = "-") -> str:
    return f"{text}\n{rule * min(len(text), _WIDTH)}"


def _wrapped(text: str, indent: int = 0) -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=" " * indent,
        subsequent_indent=" " * (indent + 2),
        break_on_hyphens=False,
    )


def _text_line(line: ReportLine) -> str:
    text = _wrapped(" ".join([*(f"[{mark}]" for mark in line.marks), line.text]), 2)
    return f"{text}\n{_wrapped(line.working, 6)}" if line.working else text
