"""Third edition's equipment lists."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal, TypeVar

from pydantic import Field

from passado.model.base import Frozen


class WeaponRow(Frozen):
    """One row of a weapon table."""

    usage: str
    skill: str
    base: Literal["thr", "sw"]
    adds: int = 0
    type: str
    most: str = ""
    reach: tuple[int, ...] = ()
    regrips: bool = False
    st: int = 0
    two_handed: bool = False
    unbalanced: bool = False
    accuracy: int = 0
    snap: int = 0
    reload: int = 0
    range: tuple[tuple[float, int], ...] = ()


class _Listed(Frozen):
    name: str
    aliases: tuple[str, ...] = ()


class Arm(_Listed):
    """A weapon or a shield."""

    weight: float | None = None
    attacks: tuple[WeaponRow, ...] = ()
    other_skill: str = ""
    pd: int = 0


class Suit(_Listed):
    weight: float
    pd: int
    dr: int
    pd_against: dict[str, int] = Field(default_factory=dict)
    dr_against: dict[str, int] = Field(default_factory=dict)
    full_helm: bool = False


L = TypeVar("L", bound=_Listed)


def find_arm(name: str) -> Arm | None:
    return _arms().get(_key(name))


def find_suit(name: str) -> Suit | None:
    return _suits().get(_key(name))


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold()).replace("armour", "armor")


def _read(file: str, kind: type[L]) -> dict[str, L]:
    text = (files("passado_assets") / "armory" / "third" / file).read_text("utf-8")
    rows = [kind(name=name, **row) for name, row in tomllib.loads(text).items()]
    return {_key(name): row for row in rows for name in (row.name, *row.aliases)}


@cache
def _arms() -> dict[str, Arm]:
    return _read("weapons.toml", Arm)


@cache
def _suits() -> dict[str, Suit]:
    return _read("suits.toml", Suit)
