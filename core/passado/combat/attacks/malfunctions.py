"""A gun's malfunction, and clearing it."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from passado.combat.attacks.areas import Area, strike_area
from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import ReadyTask
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.combat.body.ammunition import shots_left, spend
from passado.combat.body.gun_faults import SECONDS_TO_CLEAR, FaultKind, fault_of, set_fault
from passado.combat.body.held_items import held
from passado.conditions.grappled import free_hands
from passado.dice import THREE_DICE, Dice
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option, Roll
from passado.model.figure import Figure
from passado.model.sheet import Damage, Weapon
from passado.model.target import Target
from passado.wording import counted

Malfunction = Literal["misfired", "jammed", "broken", "burst"]

_BURSTS_UP_TO = 14
"""The highest Malf. of the early guns that can burst."""
_BURST = Damage(dice=Dice(1, 2), type="cr", explosive=True, fragments=Dice(2))
_TOLD = {
    "misfired": "misfires",
    "jammed": "fires once, and jams",
    "broken": "breaks down, and needs an hour’s repair",
    "burst": "bursts",
}


def _table_row(number: int, total: int) -> Malfunction:
    if total >= 15 and number <= _BURSTS_UP_TO:
        return "burst"
    if total <= 4 or total >= 15:
        return "broken"
    return "jammed" if 9 <= total <= 11 else "misfired"


def _is_revolver(strike: Strike) -> bool:
    missile = strike.mode.missile
    by_chamber = missile.reloads_singly and missile.shots > 2 and not strike.mode.two_handed
    return by_chamber or "revolver" in strike.weapon.name.casefold()


def roll_malfunction(game: Game, strike: Strike) -> Procedure[Malfunction]:
    """Rolls on the malfunction table and applies the row, but for a burst's damage."""
    shooter, weapon = strike.attacker, strike.weapon
    row_of = partial(_table_row, strike.mode.missile.malfunction)
    question = Roll(
        key="malfunction", figure=shooter, title="Malfunction", dice=THREE_DICE, reads=row_of
    )
    roll = yield from game.roll(question)
    row = row_of(roll.total)
    turns_on = row == "misfired" and _is_revolver(strike)
    # A muzzle-loader keeps the charge that failed to catch.
    dud = row == "misfired" and strike.mode.missile.shots > 1
    if not strike.suppressing and (dud or row == "jammed"):
        spend(game, shooter, weapon, 1)
    if not turns_on:
        set_fault(game, shooter, weapon, "broken" if row == "burst" else row)
    more = (
        ", but the next chamber will fire" if turns_on and shots_left(game[shooter], weapon) else ""
    )
    game.note(
        f"{game[shooter].name}’s {weapon.noun} {_TOLD[row]}{more}.",
        shooter,
        roll,
        working=f"Malf. {strike.mode.missile.malfunction}; malfunction table: {roll.working}",
        kind="condition",
    )
    return row


def burst(game: Game, shooter: str) -> Procedure[None]:
    """Deals the damage of a gun that has burst in its shooter's hands."""
    return strike_area(game, Area("blast", game[shooter].hex, _BURST), shooter)


def _clearing_target(game: Game, weapon: Weapon, kind: FaultKind, figure: Figure) -> Target:
    """Returns the better of Armoury and the weapon's skill based on IQ."""
    sheet, jammed = figure.sheet, kind == "jammed"
    mode = next(mode for mode in weapon.modes if not mode.melee)
    level = mode.skill + max(0, mode.min_st - sheet.st) - sheet.dx + sheet.iq
    scores = [Target.of(f"IQ-based {mode.skill_name or 'skill'}", level).plus(-4 * jammed, "jam")]
    scores += [
        Target.of(name, known).plus(0 if jammed else 2, "misfire")
        for name, known in sheet.skills.items()
        if name.startswith(("Armoury", "Armory")) and "Armor)" not in name and "Melee" not in name
    ]
    return roll_target(game, figure, "IQ", score=max(scores, key=lambda score: score.value))


def _clear(weapon: Weapon, game: Game, figure_id: str) -> Procedure[None]:
    name, fault = game[figure_id].name, fault_of(game[figure_id], weapon)
    assert fault
    kind, seconds = fault["kind"], fault["seconds"] + 1
    if more := SECONDS_TO_CLEAR - seconds:
        set_fault(game, figure_id, weapon, kind, seconds)
        working = f"{counted(more, 'more Ready', 'more Readies')} to go"
        game.note(f"{name} is clearing the {weapon.noun}.", figure_id, working=working)
        return
    target = partial(_clearing_target, game, weapon, kind)
    roll = yield from roll_for(game, figure_id, "clear", f"to clear the {weapon.noun}", target)
    set_fault(game, figure_id, weapon, None if roll.success else "broken" if roll.fumble else kind)
    deed = "clears" if roll.success else "breaks" if roll.fumble else "fails to clear"
    game.note(f"{name} {deed} the {weapon.noun}.", figure_id, roll)


def clearing_tasks(game: Game, figure: Figure) -> Iterator[ReadyTask]:
    for grip, weapon in zip(figure.grips, held(figure), strict=True):
        fault = fault_of(figure, weapon)
        if fault and fault["kind"] != "broken":
            label = f"Clear the {weapon.noun} ({SECONDS_TO_CLEAR - fault['seconds']} s)"
            reason = None if grip.hand == "both" or free_hands(figure) else "it takes both hands"
            option = Option(id=f"clear:{weapon.id}", label=label, reason=reason)
            yield ReadyTask(option, partial(_clear, weapon))
