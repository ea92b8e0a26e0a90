"""What a figure holds, and what it can strike and parry with."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from passado.combat.base.attack_types import ARMS, LEGS, BodyMode
from passado.combat.base.edition import EDITION
from passado.combat.body.holds import end_broken_holds
from passado.combat.body.limits import why_spent
from passado.conditions.crippled import lame, useless_hands
from passado.conditions.grappled import GRAPPLED, GRAPPLING, free_hands
from passado.engine.game import Game, per_state
from passado.geometry import Hex
from passado.model.battlefield import Dropped
from passado.model.effect import EffectType
from passado.model.events import DroppedChanged, GripsChanged
from passado.model.figure import Figure, Grip, Hand
from passado.model.memo import memoized
from passado.model.sheet import Mode, Part, Sheet, Weapon
from passado.traits.body_shapes import can_kick, lacks_off
from passado.traits.limbs import arm_size, extra_hands


class OfWeapon(TypedDict):
    """The data of an effect that only names a weapon, by its id."""

    weapon: str


class Stuck(OfWeapon):
    victim: str
    injury: int


STUCK = EffectType("stuck", Stuck, of_weapon=True)
SWUNG = EffectType("swung", OfWeapon, of_weapon=True, bears_on_injury=False)
"""Marks an unbalanced weapon that has attacked this turn, and so cannot parry."""

CONJURED = EffectType("conjured", Weapon)
"""A weapon that a spell has made, which a figure has beside those of its sheet."""

_ADDED_REACH = (0, 0, 1, 2, 3, 5, 7, 10, 15, 20, 30)
"""The yards added to reach, by Size Modifier."""


def first_grips(sheet: Sheet) -> tuple[Grip, ...]:
    """Returns what a fighter starts with in hand: the favorite weapon, and a shield if a hand is
    free.
    """
    held = [weapon for weapon in sheet.weapons if weapon.natural is None and not weapon.stowed]
    armed = [weapon for weapon in held if weapon.modes and not weapon.is_shield]
    one_handed = lacks_off(sheet, Part.HAND)
    if one_handed:
        armed = [w for w in armed if not all(mode.two_handed for mode in w.modes)]
    # Melee weapons are listed first, but an archer does not begin with a knife in hand.
    shooting = [w for w in armed if not (w.modes[0].melee or w.modes[0].missile.thrown)]
    arms = max([*armed[:1], *shooting], key=lambda weapon: weapon.modes[0].skill, default=None)
    grips = (
        [grip_for(arms, "both" if arms.modes[0].two_handed and not one_handed else "main")]
        if arms
        else []
    )
    shield = next((weapon for weapon in held if weapon.is_shield), None)
    if shield and not lacks_off(sheet, Part.ARM) and all(grip.hand == "main" for grip in grips):
        grips.append(grip_for(shield, "off"))
    if hands := extra_hands(sheet):
        taken = {grip.weapon for grip in grips}
        spare = [w for w in armed if w.id not in taken and not w.modes[0].two_handed]
        free: list[Hand] = ["off"] if [grip.hand for grip in grips] == ["main"] else []
        free += ["extra"] * hands
        grips += [grip_for(weapon, hand) for weapon, hand in zip(spare, free, strict=False)]
    return tuple(grips)


def grip_for(weapon: Weapon, hand: Hand, unready: int = 0) -> Grip:
    reaches = held_reaches(weapon, hand)
    return Grip(weapon=weapon.id, hand=hand, unready=unready, reach=max(reaches, default=None))


def held_reaches(weapon: Weapon, hand: Hand) -> list[int]:
    """Returns the reaches that a weapon can be held at, where changing them takes a Ready."""
    return sorted({r for mode in _modes_for_grip(weapon, hand) if mode.regrips for r in mode.reach})


def _modes_for_grip(weapon: Weapon, hand: Hand) -> list[Mode]:
    suited = [mode for mode in weapon.modes if mode.two_handed == (hand == "both")]
    return suited or list(weapon.modes)


def reaches(figure: Figure, weapon: Weapon, mode: Mode) -> tuple[int, ...]:
    """Returns the reaches in yards that a mode has now, for the figure's grip and size."""
    yards = mode.reach
    if mode.regrips and (grip := figure.grip(weapon.id)) and grip.reach is not None:
        yards = tuple(reach for reach in yards if reach == grip.reach)
    if isinstance(mode, BodyMode):
        return yards
    by_arm = weapon.natural in (None, *ARMS)
    return reach_at_size(arm_size(figure.sheet) if by_arm else figure.sheet.size, weapon, yards)


def reach_at_size(size: int, weapon: Weapon, yards: tuple[int, ...]) -> tuple[int, ...]:
    """Returns a weapon's listed reaches, with those that its wielder's Size Modifier adds."""
    if size <= 0 or not yards:
        return yards
    # A creature's sheet often counts its size already, so its own limbs are reckoned from reach C.
    farthest = max(1, added_reach(size) + (0 if weapon.natural else max(yards)))
    return (*yards, *range(max(yards) + 1, farthest + 1))


def added_reach(size: int) -> int:
    return _ADDED_REACH[min(max(size, 0), len(_ADDED_REACH) - 1)]


def held(figure: Figure) -> list[Weapon]:
    return [figure.sheet.weapon(grip.weapon) for grip in figure.grips]


@memoized
def shield_of(figure: Figure) -> Weapon | None:
    for grip in figure.grips:
        if (weapon := figure.sheet.weapon(grip.weapon)).is_shield:
            return weapon
    return None


@memoized
def wielded(figure: Figure) -> Sequence[tuple[Weapon, Mode]]:
    """Returns the melee modes of what a figure holds, as it holds it, and then of its body."""
    modes = [
        (weapon, mode)
        for grip, weapon in zip(figure.grips, held(figure), strict=True)
        for mode in _modes_for_grip(weapon, grip.hand)
    ]
    return [(weapon, mode) for weapon, mode in (*modes, *_own_modes(figure)) if mode.melee]


def _own_modes(figure: Figure) -> list[tuple[Weapon, Mode]]:
    """Returns the modes that need no grip. A spell's counts only once it has been cast."""
    conjured = [(w, mode) for w in CONJURED.all(figure) for mode in w.modes]
    return conjured + _natural_modes(figure.sheet)


@memoized
def _natural_modes(sheet: Sheet) -> list[tuple[Weapon, Mode]]:
    return [(w, mode) for w in sheet.weapons if w.natural for mode in w.modes if not mode.spell]


@memoized
def missiles(figure: Figure) -> Sequence[tuple[Weapon, Mode]]:
    """Returns the ranged modes of what a figure holds, and then of its own body."""
    modes = [(w, mode) for w in held(figure) for mode in w.modes] + _own_modes(figure)
    return [(w, mode) for w, mode in modes if not (mode.melee or mode.aura)]


@per_state
def ready_modes(game: Game, figure: Figure) -> Sequence[tuple[Weapon, Mode]]:
    return [(w, mode) for w, mode in wielded(figure) if not unusable(game, figure, w, mode)]


def unusable(game: Game, figure: Figure, weapon: Weapon, mode: Mode | None = None) -> str | None:
    """Returns why a weapon can neither attack nor defend, or None if it can."""
    if mode and mode.limits and (reason := why_spent(game, figure, weapon, mode)):
        return reason
    if weapon.natural in ARMS:
        return None if free_hands(figure) else "no hand is free"
    if weapon.natural and weapon.id == "kick" and not can_kick(figure.sheet):
        return "this body cannot kick"
    if weapon.natural:
        return "a leg is crippled" if weapon.natural in LEGS and lame(figure) else None
    grip = figure.grip(weapon.id)
    if grip is None:
        return f"the {weapon.noun} is not in hand"
    if grip.unready:
        return f"the {weapon.noun} is {'stuck' if stuck(figure, weapon.id) else 'not ready'}"
    if grip.hand != "main" and lacks_off(figure.sheet, Part.ARM if weapon.is_shield else Part.HAND):
        return f"{figure.name} has only one hand"
    if figure.effects:
        if any(hold.prize == weapon.id for hold in GRAPPLED.all(figure)):
            return f"a foe has hold of the {weapon.noun}"
        if grip.hand in useless_hands(figure, *((Part.ARM,) if weapon.is_shield else ARMS)):
            return "that arm is crippled"
    lacks_a_hand = mode is not None and mode.two_handed and grip.hand != "both"
    if mode and lacks_a_hand:
        drawn = not (mode.melee or mode.stocked)
        if drawn or not EDITION.of(game).one_handed(figure, mode):
            return f"the {weapon.noun} needs both hands"
    return None


def stuck(figure: Figure, weapon_id: str) -> bool:
    return any(each["weapon"] == weapon_id for each in STUCK.all(figure))


def has_swung(figure: Figure, weapon_id: str) -> bool:
    return any(each["weapon"] == weapon_id for each in SWUNG.all(figure))


def set_grip(game: Game, figure_id: str, grip: Grip) -> None:
    """Changes how a weapon is held, or takes it in hand from wherever it is."""
    figure = game[figure_id]
    grips = [grip if old.weapon == grip.weapon else old for old in figure.grips]
    if figure.grip(grip.weapon) is None:
        grips = sorted([*grips, grip], key=lambda grip: grip.hand in ("off", "extra"))
    lost = tuple(weapon for weapon in figure.lost if weapon != grip.weapon)
    game.emit(GripsChanged(figure=figure_id, grips=tuple(grips), lost=lost))
    if figure.has(GRAPPLING):
        end_broken_holds(game)
    if not grip.unready:
        _unstick(game, figure_id, grip.weapon)
    dropped = [d for d in game.state.dropped if (d.owner, d.weapon) != (figure_id, grip.weapon)]
    if len(dropped) < len(game.state.dropped):
        game.emit(DroppedChanged(dropped=tuple(dropped)))


def unready(game: Game, figure_id: str, weapon_id: str, turns: int = 1) -> None:
    grip = game[figure_id].grip(weapon_id)
    if grip and grip.unready < turns:
        set_grip(game, figure_id, grip.but(unready=turns))


def let_go(game: Game, figure_id: str, weapon_id: str, *, lost: bool = True) -> None:
    """Takes a weapon out of hand: for good, or to be drawn again."""
    figure = game[figure_id]
    if figure.grip(weapon_id):
        grips = tuple(grip for grip in figure.grips if grip.weapon != weapon_id)
        gone = (*figure.lost, weapon_id) if lost else figure.lost
        game.emit(GripsChanged(figure=figure_id, grips=grips, lost=gone))
        _unstick(game, figure_id, weapon_id)
        if figure.has(GRAPPLED):
            end_broken_holds(game)


def _unstick(game: Game, figure_id: str, weapon_id: str) -> None:
    game.remove_effects(figure_id, STUCK.where(lambda each: each["weapon"] == weapon_id))


def drop(game: Game, figure_id: str, weapon_id: str, at: Hex | None = None) -> None:
    figure = game[figure_id]
    if figure.grip(weapon_id):
        let_go(game, figure_id, weapon_id)
        fallen = Dropped(owner=figure_id, weapon=weapon_id, hex=at or figure.hex)
        game.emit(DroppedChanged(dropped=(*game.state.dropped, fallen)))


def lose_hold(game: Game, figure_id: str, weapon: Weapon) -> None:
    """Drops a weapon, and logs it."""
    if game[figure_id].grip(weapon.id):
        drop(game, figure_id, weapon.id)
        text = f"{game[figure_id].name} drops the {weapon.noun}."
        game.note(text, figure_id, kind="condition")


def drop_held(
    game: Game, figure_id: str, hands: Iterable[str] = ("main", "off", "both", "extra")
) -> None:
    """Drops whatever is in some hands, except a shield, which is strapped on."""
    figure = game[figure_id]
    for grip, weapon in zip(figure.grips, held(figure), strict=True):
        if grip.hand in hands and not weapon.is_shield:
            lose_hold(game, figure_id, weapon)
