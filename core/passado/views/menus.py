"""The menus of the attack card."""

from passado.combat.attack import Attack
from passado.engine.command import Action
from passado.records import record


@record
class Menu:
    """A menu on a card. On the attack card, each entry's command is the attack with it picked."""

    id: str
    label: str
    entries: tuple[Action, ...]
    on: bool | None = None
    """Whether it is in use. A menu of one entry is a switch unless this is None."""
    reason: str | None = None
    detail: str = ""

    @property
    def is_switch(self) -> bool:
        return self.on is not None and len(self.entries) == 1


def entry(command: Attack, key: str, label: str, on: bool, **about: str | None) -> Action:
    detail = about.get("detail") or ""
    return Action(
        id=key, label=label, on=on, detail=detail, reason=about.get("reason"), command=command
    )
