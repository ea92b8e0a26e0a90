"""The state that a rehearsal starts from."""

from collections.abc import Iterable

from passado import catalog
from passado.combat.sequence.turns import sides_standing
from passado.errors import Refused
from passado.fight import Fight
from passado.model.state import State
from passado.views.rules import switched


def as_it_stands(fight: Fight) -> State:
    """Returns a fight's state before any action that is open at a question, so each run rolls its
    own.
    """
    steps = fight.history.command_at(fight.history.head) if fight.question else []
    return fight.history.state_at(steps[0].parent) if steps else fight.state


def with_rules(state: State, on: Iterable[str] = (), off: Iterable[str] = ()) -> State:
    """Returns the state with rules switched on and off, along with those they need or that need
    them.
    """
    changes = {**dict.fromkeys(on, True), **dict.fromkeys(off, False)}
    rules = state.rules
    for rule_id, wanted in changes.items():
        if rule_id not in catalog.RULES:
            raise Refused(f"There is no rule {rule_id!r}; `passado rules` lists them.")
        if rule_id in on and not wanted:
            raise Refused(f"{catalog.RULES[rule_id].title} cannot be both on and off.")
        if wanted != (rule_id in rules.options):
            rules = catalog.checked(switched(rules, rule_id, wanted))
    return state.but(rules=rules)


def unattended(state: State) -> State:
    """Returns the state set up for nobody at the table: Passado rolls every die, and tactics
    choose.
    """
    if len(sides_standing(state)) < 2:
        raise Refused("A rehearsal takes two sides that are still in the fight.")
    figures = {
        key: figure.but(tag=figure.tag.but(player_rolls=False, defends_itself=False))
        for key, figure in state.figures.items()
    }
    return state.but(figures=figures, hint="")
