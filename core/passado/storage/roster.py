"""The GM's own fighters and equipment, which last from one fight to the next."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Literal, Self

from pydantic import ValidationError

from passado.armory.items import Item
from passado.combat.gm.add_from_roster import Recruit, renamed
from passado.combat.gm.setup import LONGEST_NAME
from passado.errors import Refused
from passado.files import bad_file
from passado.model.base import Frozen
from passado.storage.folder import data_folder, write_document

MOST_REMOVED = 20

_NAME = "roster.json"


class Member(Recruit):
    in_party: bool = False


class Roster(Frozen):
    """The GM's fighters and gear. Each is identified by its name, in any letter case."""

    format: Literal[1] = 1
    members: tuple[Member, ...] = ()
    removed: tuple[Member, ...] = ()
    """Those deleted or replaced, latest first."""
    gear: tuple[Item, ...] = ()

    @property
    def party(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if member.in_party)

    def find(self, name: str) -> Member | None:
        return next((m for m in self.members if m.name.casefold() == name.casefold()), None)

    def with_member(self, recruit: Recruit) -> Self:
        """Returns the roster with a fighter, who replaces any of that name, in the party too."""
        old = self.find(recruit.name)
        member = Member(**{"in_party": bool(old and old.in_party), **dict(recruit)})
        if member == old:
            return self
        rest = self.without(member.name)
        members = sorted([*rest.members, member], key=lambda each: each.name.casefold())
        return rest.but(members=tuple(members))

    def without(self, name: str) -> Self:
        gone = self.find(name)
        if gone is None:
            return self
        return self.but(
            members=tuple(member for member in self.members if member is not gone),
            removed=(gone, *self.removed)[:MOST_REMOVED],
        )

    def with_restored(self, member: Member) -> Self:
        return self.but(removed=tuple(m for m in self.removed if m != member)).with_member(member)

    def with_member_changed(self, name: str, **changes: object) -> Self:
        found = self.find(name)
        return self.but(members=tuple(m.but(**changes) if m is found else m for m in self.members))

    def with_party(self, recruits: Iterable[Recruit]) -> Self:
        """Returns the roster with these as the party, replacing any members of their names."""
        party = self._with_unique_names(list(recruits))
        roster = self.but(members=tuple(member.but(in_party=False) for member in self.members))
        replaced: list[Member] = []
        for recruit in party:
            roster = (
                roster.but(removed=())
                .with_member(recruit)
                .with_member_changed(recruit.name, in_party=True)
            )
            replaced[:0] = roster.removed
        # However large the party, every entry that it replaced can be brought back.
        return roster.but(removed=(*replaced, *self.removed)[: max(MOST_REMOVED, len(replaced))])

    def _with_unique_names(self, recruits: list[Recruit]) -> list[Recruit]:
        """Returns the recruits, with the first free number added to each repeated name."""
        others = (member for member in self.members if not member.in_party)
        taken = {each.name.casefold() for each in (*recruits, *others)}
        apart: dict[str, Recruit] = {}
        for recruit in recruits:
            name = recruit.name
            if name.casefold() in apart:
                numbered = (f"{recruit.name[: LONGEST_NAME - 4]} {n}" for n in count(2))
                name = next(each for each in numbered if each.casefold() not in taken)
                taken.add(name.casefold())
            apart[name.casefold()] = recruit.but(sheet=renamed(recruit.sheet, name))
        return list(apart.values())

    def with_gear(self, item: Item) -> Self:
        """Returns the roster with a piece of gear, or raises `Refused` if its name is in use."""
        for kept in self.gear:
            if kept.name.casefold() == item.name.casefold() and kept != item:
                raise Refused(
                    f"You already have gear called {kept.name}. "
                    "Pick another name, or Forget that one first."
                )
        return self.but(gear=(*self.without_gear(item.name).gear, item))

    def without_gear(self, name: str) -> Self:
        return self.but(gear=tuple(i for i in self.gear if i.name.casefold() != name.casefold()))


def read_roster() -> Roster:
    """Returns the saved roster, or an empty one. Raises `BadFile` if it cannot be read."""
    path = data_folder() / _NAME
    try:
        return Roster.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return Roster()
    except OSError as error:
        raise bad_file(path, f"cannot be read: {(error.strerror or '').lower()}") from None
    except (UnicodeError, ValidationError):
        raise bad_file(
            path, "is damaged, or from a newer Passado; mend it, or move it away to start anew"
        ) from None


def change_roster(change: Callable[[Roster], Roster]) -> Roster:
    """Applies a change to the saved roster, saves it and returns it.

    The file is read afresh, so neither a damaged one nor another window's work is overwritten.
    """
    roster = change(read_roster())
    write_document(_NAME, roster)
    return roster
