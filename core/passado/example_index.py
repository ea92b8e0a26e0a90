"""The examples' files, and what can be said of each without loading the rules."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import passado_assets

_FOLDER = Path(passado_assets.__file__).parent / "examples"


class ExampleSummary(NamedTuple):
    name: str
    title: str
    hint: str


def example_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


@cache
def example_document(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))


def example_summaries() -> list[ExampleSummary]:
    documents = ((name, example_document(name)) for name in example_names())
    return [
        ExampleSummary(name, it["title"], " ".join(it["hint"].split())) for name, it in documents
    ]
