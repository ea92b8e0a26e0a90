"""Upgrades each older format of a fight file to the next."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any

_Json = dict[str, Any]


def separate_players_from_dice(database: sqlite3.Connection) -> None:
    """Upgrades format 1, in which `player_rolls` also made a figure a player's.

    It still does, unless the GM marked players' figures and it is on none of their sides. Format 1
    did not record whom the players had met, so every figure that was not hidden keeps its name.
    """
    rows = [("origin", "state", *row) for row in _rows(database, "rowid, state FROM origin")]
    rows += [("steps", "step", *row) for row in _rows(database, "id, step FROM steps ORDER BY id")]
    marked = {tag["side"] for *_, row in rows for _, tag in _tags(row) if tag.get("player")}
    begun, homes = False, dict[str, str]()
    started = any(_starts_fight(row) for *_, row in rows)
    for table, column, number, row in rows:
        tags = list(_tags(row))
        for figure_id, tag in tags:
            if tag.get("player_rolls") and (not marked or tag["side"] in marked):
                tag["player"] = True
            if tag.get("player") and not begun:
                homes[figure_id] = tag["side"]
            elif tag.get("player") and homes.setdefault(figure_id, tag["side"]) != tag["side"]:
                tag["home"] = homes[figure_id]
            if started and not tag.get("hidden"):
                tag["known"] = True
        begun = begun or _starts_fight(row)
        if tags:
            update = f"UPDATE {table} SET {column} = ? WHERE rowid = ?"
            database.execute(update, [json.dumps(row), number])


def _rows(database: sqlite3.Connection, query: str) -> Iterator[tuple[int, _Json]]:
    for number, text in database.execute(f"SELECT {query}").fetchall():
        try:
            row = json.loads(text)
            whole = all("side" in tag for _, tag in _tags(row))
        except (ValueError, TypeError, KeyError, AttributeError):
            whole = False
        # A damaged row is left for the reader to report.
        if whole:
            yield number, row


def _starts_fight(row: _Json) -> bool:
    return any(part.get("phase", "setup") != "setup" for part in (row, *row.get("events", ())))


def _tags(row: _Json) -> Iterator[tuple[str, _Json]]:
    """Yields each tag of a stored state or step, with its figure's id."""
    figures = [*row.get("figures", {}).values(), *row.get("removed", {}).values()]
    for event in row.get("events", ()):
        if event["type"] == "joined":
            figures.append(event["figure"])
        elif event["type"] == "tagged":
            figures.append({"id": event["figure"], "tag": event["tag"]})
    return ((figure["id"], figure["tag"]) for figure in figures)
