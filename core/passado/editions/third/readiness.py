"""How long weapons take to bring back into use, to draw and to put away."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from passado.combat.body.held_items import (
    OfWeapon,
    held,
    let_go,
    stuck,
    unready,
    wielded,
)
from passado.combat.maneuvers.ready import READY
from passado.conditions.off_balance import OFF_BALANCE
from passado.conditions.stunned import STUNNED
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option
from passado.model.effect import EffectType, NoData
from passado.model.figure import Figure
from passado.model.sheet import Mode, Weapon

STRAPPING_ON = EffectType("strapping on", NoData)
_SHEATHING = EffectType("sheathing", OfWeapon, of_weapon=True)
_POLEARM = "Polearm"


def _for_strength(figure: Figure, mode: Mode, turns: int) -> int:
    spare = figure.sheet.st - mode.min_st if mode.min_st else 0
    if spare >= 10 or not mode.unbalanced:
        return 0
    return max(0, turns - 1 if spare >= 5 else turns)


def after_attack(figure: Figure, mode: Mode) -> int:
    """Returns how many Ready maneuvers a weapon needs after an attack."""
    turns = (1 if mode.swung else 0) + (1 if mode.skill_name == _POLEARM else 0)
    return _for_strength(figure, mode, turns)


def after_parry(figure: Figure, mode: Mode) -> int:
    """Returns how many Ready maneuvers a weapon needs after a parry."""
    return _for_strength(figure, mode, 0 if mode.skill_name == _POLEARM else 1)


def _unsteady_states(figure: Figure) -> tuple[bool, ...]:
    return figure.posture.lying, figure.has(STUNNED), figure.has(OFF_BALANCE)


@contextmanager
def unready_on_fall(game: Game, figure_id: str) -> Iterator[None]:
    """Unreadies an unbalanced weapon on a fall, a stun or a loss of balance within the block."""
    before = _unsteady_states(game[figure_id])
    yield
    if not any(
        now > was for was, now in zip(before, _unsteady_states(game[figure_id]), strict=True)
    ):
        return
    for weapon, mode in wielded(game[figure_id]):
        grip = game[figure_id].grip(weapon.id)
        if mode.unbalanced and grip and not grip.unready:
            unready(game, figure_id, weapon.id)
            text = f"{game[figure_id].name}’s {weapon.noun} is no longer ready."
            game.note(text, figure_id, kind="condition")


def _half_sheathed(figure: Figure, weapon_id: str) -> bool:
    begun = _SHEATHING.of(figure)
    return begun is not None and begun["weapon"] == weapon_id


def _choices(game: Game, figure: Figure) -> Iterator[Option]:
    assert READY.choices
    *tasks, something_else = READY.choices(game, figure)
    yield from tasks
    for weapon in held(figure):
        if not weapon.is_shield and not stuck(figure, weapon.id):
            verb = "Finish sheathing" if _half_sheathed(figure, weapon.id) else "Sheathe"
            yield Option(id=f"sheathe:{weapon.id}", label=f"{verb} the {weapon.noun}")
    yield something_else


def _sheathe(game: Game, figure: Figure, weapon: Weapon) -> None:
    name = weapon.noun
    if _half_sheathed(figure, weapon.id):
        let_go(game, figure.id, weapon.id, lost=False)
        game.note(f"{figure.name} sheathes the {name}.", figure.id)
        return
    unready(game, figure.id, weapon.id)
    begun = _SHEATHING.make({"weapon": weapon.id}, ends=figure.through_next_turn())
    game.add_effect(figure.id, begun)
    game.note(f"{figure.name} starts to sheathe the {name}.", figure.id, working="1 more to go")


def _perform(game: Game, figure_id: str, choice: str) -> Procedure[None]:
    assert READY.perform
    task, _, weapon_id = choice.partition(":")
    if task == "sheathe":
        _sheathe(game, game[figure_id], game[figure_id].sheet.weapon(weapon_id))
        return
    had = game[figure_id]
    yield from READY.perform(game, figure_id, choice) or ()
    figure = game[figure_id]
    # Somebody else's weapon gets its id only as it is picked up.
    weapon_id = next((g.weapon for g in figure.grips if not had.grip(g.weapon)), weapon_id)
    grip = figure.grip(weapon_id)
    if grip is None:
        return
    weapon = figure.sheet.weapon(weapon_id)
    if weapon.is_shield and not grip.unready:
        game.remove_effects(figure_id, STRAPPING_ON)
    elif weapon.is_shield and task in ("draw", "pick-up"):
        game.add_effect(figure_id, STRAPPING_ON.make({}))
    elif task == "pick-up":
        unready(game, figure_id, weapon_id)
        game.note(f"The {weapon.noun} needs one more Ready.", figure_id, kind="condition")


STEP_AND_READY = replace(
    READY,
    name="Step and Ready",
    summary="Draw, sheathe, load, pick up or re-ready something, or change grip.",
    awaitable=False,
    choices=_choices,
    perform=_perform,
)
