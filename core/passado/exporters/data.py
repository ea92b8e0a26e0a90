"""The log as CSV and as JSON, for spreadsheets and scripts."""

import csv
import io
import json
from collections.abc import Iterator
from dataclasses import asdict

from passado.exporters.report import Report, ReportLine
from passado.model.events import RollRecord
from passado.model.target import Modifier, Target

CSV_COLUMNS = (
    *("round", "turn", "kind", "figure", "text", "working", "dice", "roll", "target", "secret"),
    *("side", "hp", "fp", "posture", "conditions"),
)

_FORMULA_STARTS = tuple("=+-@＝＋－＠")  # noqa: RUF001
_BYTE_ORDER_MARK = "\ufeff"
"""The mark without which Excel reads UTF-8 as the local code page."""

_Record = dict[str, object]


def to_csv(report: Report) -> str:
    out = io.StringIO()
    # Quoted, so that a spreadsheet that also splits at semicolons leaves a text in one cell.
    writer = csv.DictWriter(out, CSV_COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for row in _rows(report):
        writer.writerow({column: _escape_formula(cell) for column, cell in row.items()})
    return _BYTE_ORDER_MARK + out.getvalue()


def to_json(report: Report) -> str:
    log = {
        "format": 1,
        "title": report.title,
        "audience": "players" if report.players else "gm",
        "edition": report.state.rules.edition,
        "ruleset": report.ruleset,
        "rules": [asdict(rule) for rule in report.rules],
        "settings": report.state.rules.settings,
        "rounds": [
            {
                "round": section.round,
                "heading": section.heading,
                "lines": [_line(line) for line in section.lines],
            }
            for section in report.sections
        ],
        "figures": [asdict(fighter) for fighter in report.fighters],
    }
    return json.dumps(log, ensure_ascii=False, indent=2) + "\n"


def _escape_formula(cell: object) -> object:
    """Returns a cell with an apostrophe in front if a spreadsheet would run it as a formula."""
    formula = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if formula else cell


def _rows(report: Report) -> Iterator[_Record]:
    yield {"kind": "title", "text": report.title, "working": report.subtitle}
    yield {"kind": "rules", "text": report.rules_sentence.removesuffix(":")}
    for rule in report.rules:
        yield {"kind": "rule", "text": rule.title, "working": rule.source}
    for section in report.sections:
        yield {"round": section.round, "kind": "round", "text": section.heading}
        for line in section.lines:
            roll = line.roll
            yield {
                "round": section.round,
                "turn": line.turn,
                "kind": line.kind,
                "figure": line.figure,
                "text": line.text,
                "working": line.working,
                "dice": roll and roll.dice,
                "roll": roll and roll.total,
                "target": roll and roll.target and roll.target.value,
                "secret": "yes" if line.secret else "",
            }
    for fighter in report.fighters:
        yield {
            "kind": "ending",
            "figure": fighter.name,
            "side": fighter.side,
            "hp": fighter.hp,
            "fp": fighter.fp,
            "posture": fighter.posture,
            "conditions": fighter.cells[-1],
        }


def _line(line: ReportLine) -> _Record:
    return {
        "kind": line.kind,
        "turn": line.turn or None,
        "figure": line.figure or None,
        "text": line.text,
        "working": line.working,
        "secret": line.secret,
        "roll": line.roll and _roll(line.roll),
        "rows": line.rows,
    }


def _roll(roll: RollRecord) -> _Record:
    target = roll.target and _target(roll.target)
    return {"dice": roll.dice, "total": roll.total, "faces": roll.faces, "target": target}


def _target(target: Target) -> _Record:
    return {
        "name": target.name,
        "base": target.base,
        "modifiers": [_modifier(modifier) for modifier in target.modifiers],
        "cap": target.cap and _modifier(target.cap),
        "value": target.value,
    }


def _modifier(modifier: Modifier) -> _Record:
    return {"value": modifier.value, "label": modifier.label, "secret": modifier.secret}
