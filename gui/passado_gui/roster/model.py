"""The roster as the window uses it: keeping fighters, and bringing them onto the map."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from passado.combat.gm.add_from_roster import Muster, Recruit
from passado.errors import BadFile
from passado.geometry import Hex
from passado.model.figure import Figure, Out
from passado.stock import stock_fighters
from passado.storage.roster import Roster, change_roster, read_roster
from passado_gui.state.controller import Controller
from passado_gui.widgets.popups import add_action

OWN, PARTY = "own:", "party:"
"""The prefix of the keys of the GM's own fighters, and the party's key.

Any other key is a stock fighter's id.
"""


class RosterModel(QObject):
    changed = Signal()
    brought = Signal()
    edit_requested = Signal(object)
    """Emitted with a roster key, a figure, or None for a new fighter."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.roster = Roster()
        self.read_error = ""
        """Why the file cannot be read, if it cannot."""
        self.refusal = ""
        """Why the latest change failed."""
        self.count = 1
        """How many of the next fighter to bring."""

    def hide_arrivals(self, hidden: bool) -> None:
        self._controller.arrive_hidden = hidden

    def reload(self) -> None:
        try:
            self.roster, self.read_error = read_roster(), ""
        except BadFile as error:
            self.roster, self.read_error = Roster(), f"{error}."
        self.changed.emit()

    def change(self, change: Callable[[Roster], Roster], news: str = "") -> bool:
        """Applies a change to the stored roster, and shows `news`. Returns whether it was saved."""
        try:
            self.roster, self.read_error = change_roster(change), ""
        except BadFile as error:
            self.refusal = f"{error}."
            self._controller.said.emit(self.refusal)
            self.reload()
            return False
        self.changed.emit()
        if news:
            self._controller.said.emit(news)
        return True

    def recruits(self, key: str) -> Sequence[Recruit]:
        """Returns the fighters that a key stands for: the whole party, one fighter, or none."""
        if key == PARTY:
            return [member.but(player=True) for member in self.roster.party]
        if key.startswith(OWN):
            member = self.roster.find(key.removeprefix(OWN))
            return [member.but(player=member.player or member.in_party)] if member else []
        return [Recruit(sheet=stock_fighters()[key])] if key in stock_fighters() else []

    def keep(self, recruit: Recruit, instead_of: str = "") -> bool:
        self.reload()
        news = f"{recruit.name} is in the roster."
        if self.roster.find(recruit.name):
            news += " The earlier entry can be brought back."
        return self.change(lambda roster: roster.without(instead_of).with_member(recruit), news)

    def _as_it_is(self, figure: Figure) -> Recruit:
        return Recruit.of(figure, wounds=True, state=self._controller.state)

    def keep_party(self, side: str) -> None:
        """Makes a side's survivors the party, as they are now."""
        figures = self._controller.state.figures.values()
        living = [self._as_it_is(f) for f in figures if f.side == side and not f.has(Out.DEAD)]
        self.reload()
        news = f"The {side} side is now the party."
        if len({recruit.name.casefold() for recruit in living}) < len(living):
            news += " Those of one name are numbered."
        if any(self.roster.find(recruit.name) for recruit in living):
            news += " Earlier entries of their names can be brought back."
        self.change(lambda roster: roster.with_party(living), news)

    def fill_menu(self, menu: QMenu, figure: Figure) -> None:
        add_action(menu, "Edit the sheet…", partial(self.edit_requested.emit, figure))
        keep, hurt = menu.addMenu("Keep in the roster"), self._as_it_is(figure)
        add_action(keep, "Unhurt", partial(self.keep, Recruit.of(figure, wounds=False)))
        wounded = add_action(keep, "With its wounds", partial(self.keep, hurt))
        wounded.setEnabled(not hurt.is_fresh and not figure.has(Out.DEAD))
        party = f"The {figure.side} side’s survivors, as the party"
        add_action(keep, party, partial(self.keep_party, figure.side))

    def delete(self, name: str) -> None:
        news = f"{name} has left the roster. “Bring back”, under it, takes that back."
        self.change(lambda roster: roster.without(name), news)

    def bring(
        self, recruits: Sequence[Recruit], at: Hex, side: str | None, *, apart: bool = False
    ) -> bool:
        """Adds fighters to the map near a hex, and selects them.

        Returns whether they were added.
        """
        controller = self._controller
        if len(recruits) == 1 and not recruits[0].player:
            recruits = [*recruits] * self.count
        if not recruits:
            return False
        if not controller.do(Muster(recruits=tuple(recruits), hex=at, side=side, apart=apart)):
            return False
        self.brought.emit()
        controller.select(list(controller.state.figures)[-len(recruits) :])
        return True
