"""Thrown dice, and the outcome of a success roll."""

import hashlib
import re
import struct
from typing import Literal, Self

from passado.dice import THREE_DICE
from passado.errors import Refused
from passado.model.base import Frozen
from passado.model.events import RollRecord
from passado.model.target import Target
from passado.records import record
from passado.wording import number

Said = Literal["made it", "missed", "critical", "fumble"]

_SAYINGS: dict[Said, str] = {
    "made it": r"made( it)?|makes it|hits?|success|yes|ok",
    "missed": r"miss(ed|es)?( it)?|fail(ed|s|ure)?|no",
    "critical": r"crit(ical)?( hit| success)?",
    "fumble": r"fumbled?|crit(ical)? (miss|fail(ure)?)",
}


class Throw(Frozen):
    """How a roll is to be made. With nothing set, Passado rolls it."""

    total: int | None = None
    """The total of real dice."""
    margin: int | None = None
    said: Said | None = None
    modifier: int = 0
    """The GM's modifier, added to the target, or to the total of a roll that has none."""
    reroll: int = 0
    by_rule: bool = False
    """Whether a rule has changed it and logged that, so that it is no override of the GM's."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads "11", "made it", "missed", "by 3", "missed by 2", "critical" or "fumble"."""
        words = " ".join(text.lower().replace("−", "-").strip(" .!").split())
        if re.fullmatch(r"-?\d{1,6}", words):
            return cls(total=int(words))
        if match := re.fullmatch(r"(?:(.+) )?by ?(\d{1,2})", words):
            if match[1] is None or re.fullmatch(_SAYINGS["made it"], match[1]):
                return cls(margin=int(match[2]))
            if re.fullmatch(_SAYINGS["missed"], match[1]) and int(match[2]):
                return cls(margin=-int(match[2]))
        for said, pattern in _SAYINGS.items():
            if re.fullmatch(pattern, words):
                return cls(said=said)
        raise Refused('Type the total, or "made it", "missed", "by 3", "critical" or "fumble".')

    @property
    def real(self) -> bool:
        return (self.total, self.margin, self.said) != (None, None, None)


def seeded_faces(seed: int, roll_id: str, reroll: int, count: int) -> tuple[int, ...]:
    """Returns the faces of a roll. They depend only on the arguments, so undo is no free reroll."""
    stream = hashlib.shake_128(f"{seed}/{roll_id}/{reroll}".encode()).digest(4 * count)
    return tuple([word % 6 + 1 for word in struct.unpack(f">{count}I", stream)])


def succeeds(total: int, score: int) -> bool:
    return total <= 4 or total <= min(score, 16)


def chance_of(score: int) -> float:
    """Returns the chance that a success roll is made."""
    chances = THREE_DICE.chances().items()
    return float(sum(chance for total, chance in chances if succeeds(total, score)))


def is_critical(total: int, score: int) -> bool:
    if succeeds(total, score):
        return total <= 4 or total <= min(6, score - 10)
    return total == 18 or (total == 17 and score <= 15) or total >= score + 10


@record
class Outcome:
    success: bool
    critical: bool
    margin: int
    """The margin: 0 or more for a success and negative for a failure, even an automatic one."""

    @property
    def critical_success(self) -> bool:
        return self.critical and self.success

    @property
    def fumble(self) -> bool:
        return self.critical and not self.success

    def __str__(self) -> str:
        return self.described()

    def described(self, *, with_margin: bool = True) -> str:
        """Returns how the roll went, such as "missed by 2"."""
        if self.critical:
            return "critical success" if self.success else "critical failure"
        if not with_margin:
            return "made" if self.success else "missed"
        if self.margin == 0:
            return "made exactly"
        return f"{'made' if self.success else 'missed'} by {abs(self.margin)}"


@record
class Checked(Outcome):
    """A success roll that has been made."""

    target: Target
    record: RollRecord
    total: int
    """The total, or one that fits if a player said only how the roll went."""

    @property
    def working(self) -> str:
        return self.record.working

    @property
    def public_working(self) -> str | None:
        """Returns the working that the players see, or None if the target holds no secret."""
        open_terms = tuple(m for m in self.target.modifiers if not m.secret)
        if open_terms == self.target.modifiers and not self.target.veiled:
            return None
        cap = None if self.target.cap and self.target.cap.secret else self.target.cap
        known = self.target.but(modifiers=open_terms, cap=cap)
        return f"{known} as far as is known, {self._bare_result}"

    @property
    def _bare_result(self) -> str:
        result = "made" if self.success else "missed"
        return result if self.record.total is None else f"rolls {self.record.total}: {result}"


@record
class RollTotal:
    """A roll for a number, such as damage, that has been made."""

    total: int
    record: RollRecord

    @property
    def working(self) -> str:
        return f"{self.record.dice} rolls {number(self.total)}"
