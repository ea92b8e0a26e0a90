"""What the GM last used, which is offered again: the rules, and the form of an export."""

from contextlib import suppress
from typing import Literal

from passado.errors import BadFile
from passado.model.base import Frozen
from passado.model.state import Rules
from passado.storage.documents import read_document
from passado.storage.folder import write_document

_NAME = "last-used.json"


class LastUsed(Frozen):
    format: Literal[1] = 1
    rules: Rules | None = None
    export_suffix: str = ".pdf"
    export_for_players: bool = False


def last_used() -> LastUsed:
    """Returns what was last used. It is a convenience, so a damaged file gives the defaults."""
    try:
        return read_document(_NAME, LastUsed)
    except BadFile:
        return LastUsed()


def remember_used(**changes: object) -> None:
    """Stores some fields of `LastUsed`. A failure is passed over."""
    before = last_used()
    if (after := before.but(**changes)) != before:
        with suppress(BadFile):
            write_document(_NAME, after)
