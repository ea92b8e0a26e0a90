"""The fighters that come with Passado.

They are written as stat blocks. `sheets.json` holds what each block reads as, so that opening an
example need not load the reader. `python -m passado.stock` writes it again.
"""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import passado_assets
from passado.example_index import example_document, example_names
from passado.model.sheet import Sheet

_ASSETS = Path(passado_assets.__file__).parent
SHEETS_FILE = _ASSETS / "sheets.json"


@cache
def stock_fighters() -> dict[str, Sheet]:
    """Returns the stock sheets by id, in alphabetical order. Callers must not change the result."""
    return {key: bundled_sheet(block) for key, block in _stock_blocks().items()}


def bundled_sheet(statblock: str) -> Sheet:
    """Returns the sheet of a stock fighter's or an example's stat block."""
    return Sheet.model_validate(_sheets()[statblock])


def bundled_blocks() -> Iterator[str]:
    """Yields the stat block of each stock fighter, and those that the examples spell out."""
    yield from _stock_blocks().values()
    for name in example_names():
        figures = example_document(name)["figures"]
        yield from (figure["statblock"] for figure in figures if "statblock" in figure)


def _stock_blocks() -> dict[str, str]:
    files = sorted((_ASSETS / "stock").glob("*.txt"))
    return {file.stem: file.read_text("utf-8") for file in files}


@cache
def _sheets() -> dict[str, Any]:
    return dict(json.loads(SHEETS_FILE.read_text("utf-8")))


def _write_sheets() -> None:
    from passado.importers.statblock import read_statblock

    sheets = {block: read_statblock(block).sheet for block in bundled_blocks()}
    lines = (
        f"[{json.dumps(block)}, {sheet.model_dump_json(exclude_defaults=True)}]"
        for block, sheet in sheets.items()
    )
    SHEETS_FILE.write_text("[\n" + ",\n".join(lines) + "\n]\n", "utf-8")


if __name__ == "__main__":
    _write_sheets()
