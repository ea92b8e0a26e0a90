"""The choices in a duel that the GM has to put into words: stunts, ruses and changes of fight."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from passado.combat.body.skills import rollable
from passado.duel.commands import Banter
from passado.duel.plans import Change, Stunt, Trick
from passado.duel.ploys import suggested_stunts
from passado.geometry import Hex
from passado.model.figure import Figure
from passado.views.duel import DuelCard
from passado_gui.state.controller import Controller
from passado_gui.widgets.basic import plain_tip
from passado_gui.widgets.form import Form, FormEntry
from passado_gui.widgets.parts import control
from passado_gui.widgets.popups import add_action, fill_menu, open_menu

_BLANK_STUNT = Stunt(words="", skill="Acrobatics", negated_with="DX")
_TIPS = {
    "trick": "Lead the foe somewhere or work a ruse, by a contest of other skills. It costs −1.",
    "stunt": "A showy move: a skill roll for +1 in this contest, or −1 if it fails.",
    "change": "A win changes the kind of fight, and does not wound.",
}


def _skills(name: str, figure: Figure, usual: str) -> FormEntry:
    levels = rollable(figure.sheet)
    return FormEntry(
        name, usual, choices={skill: f"{skill} {level}" for skill, level in levels.items()}
    )


class DuelForms:
    def __init__(
        self, controller: Controller, card: DuelCard, open_form: Callable[[Form], None]
    ) -> None:
        self._controller, self._card, self._open_form = controller, card, open_form
        self._own, self._foe = card.fighter.figure, card.foe.figure
        self._suggested = list(suggested_stunts(controller.state, self._own.hex))

    def _ploys(self) -> Iterator[tuple[str, str, Callable[[QMenu], None]]]:
        yield "trick", "Trick", self._tricks
        yield "stunt", "Stunt", self._stunts
        yield "change", "Change the fight", self._changes

    def _taken(self, field: str) -> bool:
        return getattr(self._card.fighter.style, field) is not None

    def pills(self) -> list[QPushButton]:
        """Returns a button for each of these choices that is in use."""
        return [self._pill(*ploy) for ploy in self._ploys() if self._taken(ploy[0])]

    def fill(self, menu: QMenu) -> None:
        """Adds a submenu for each of these choices that is not in use, and the form for banter."""
        for field, words, fill in self._ploys():
            if not self._taken(field):
                fill(submenu := menu.addMenu(words))
                submenu.menuAction().setToolTip(plain_tip(_TIPS[field]))
        add_action(menu, "Banter…", self._describe_banter)

    def _set(self, **changes: object) -> bool:
        return self._controller.restyle(self._card.restyled(**changes))

    def _pill(self, field: str, words: str, fill: Callable[[QMenu], None]) -> QPushButton:
        def fill_with_undoing(menu: QMenu) -> None:
            fill(menu)
            add_action(menu, "None after all", partial(self._set, **{field: None}))

        pill = control(field, f"{words} ▾", lambda: open_menu(pill, fill_with_undoing), on=True)
        pill.setToolTip(plain_tip(_TIPS[field]))
        return pill

    def _describe_banter(self) -> None:
        def submit(words: str) -> bool:
            return self._controller.restyle(Banter(figure=self._own.id, words=words))

        title = f"{self._own.name} says to {self._foe.name}"
        self._open_form(Form(title, (FormEntry("Words", hint="Yield!"),), submit, "Say it"))

    def _stunts(self, menu: QMenu) -> None:
        add_action(menu, "In the player’s words…", partial(self._describe_stunt, _BLANK_STUNT))
        for stunt in self._suggested:
            add_action(menu, f"{stunt.words}…", partial(self._describe_stunt, stunt))

    def _describe_stunt(self, stunt: Stunt) -> None:
        def submit(words: str, skill: str, negated_with: str, consequence: str) -> bool:
            described = stunt.but(
                words=words, skill=skill, negated_with=negated_with, consequence=consequence.strip()
            )
            return self._set(stunt=described)

        entries = (
            FormEntry("Stunt", stunt.words, "Swings from the chandelier"),
            _skills("Skill", self._own, stunt.skill),
            _skills("Foe rolls", self._foe, stunt.negated_with),
            FormEntry("If it fails", hint="−1 to the contest"),
        )
        self._open_form(Form(f"{self._own.name}’s stunt", entries, submit))

    def _tricks(self, menu: QMenu) -> None:
        add_action(menu, "Lead the foe to a hex…", self._ask_for_hex)
        add_action(menu, "A ruse in words…", partial(self._describe_trick, None))

    def _ask_for_hex(self) -> None:
        def take(at: Hex) -> bool:
            if taken := self._set(trick=Trick(skill="Tactics", resisted_with="Tactics", hex=at)):
                self._describe_trick(at)
            return taken

        self._controller.await_hex(f"Click the hex that {self._foe.name} is to be led to.", take)

    def _describe_trick(self, to_hex: Hex | None) -> None:
        def submit(words: str, skill: str, resisted_with: str) -> bool:
            trick = Trick(words=words.strip(), skill=skill, resisted_with=resisted_with, hex=to_hex)
            return self._set(trick=trick)

        entries = (
            FormEntry("The aim", hint="to back him to the edge" if to_hex else "to fake a wound"),
            _skills("Skill", self._own, "Tactics" if to_hex else "Acting"),
            _skills("Foe rolls", self._foe, "Tactics" if to_hex else "Observation"),
        )
        self._open_form(Form(f"{self._own.name}’s ruse, at −1 to the contest", entries, submit))

    def _changes(self, menu: QMenu) -> None:
        fill_menu(menu, self._card.changes, lambda entry: self._controller.restyle(entry.command))
        add_action(menu, "Something else…", self._describe_change)

    def _describe_change(self) -> None:
        def submit(words: str, skill: str) -> bool:
            return self._set(change=Change(kind="other", words=words, skill=skill))

        skills = _skills("Averaged with", self._own, "")
        alone = FormEntry(
            skills.name, skills.value, choices={"": "No other skill", **(skills.choices or {})}
        )
        self._open_form(Form("What a win changes", (FormEntry("The change"), alone), submit))
