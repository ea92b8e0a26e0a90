"""What lasting areas do to whoever enters or stays in them. Each acts once a second at most."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from passado.combat.attacks.areas import Area, could_harm, deal_area_damage
from passado.combat.attacks.attack_modifiers import attack_damage
from passado.combat.attacks.landing import effects_of, has_plain_damage
from passado.combat.attacks.spreads import contact_in
from passado.combat.base.attack_types import Defense, RolledDefense, Strike
from passado.combat.base.hooks import (
    AREA_ENTERED,
    ATTACK_HINTS,
    ATTACK_TARGET,
    DEFENSE_MADE,
    DEFENSE_TARGET,
    SECOND_ENDS,
    SITS_OUT,
    TURN_BEGINS,
    TURN_ENDS,
)
from passado.combat.base.maneuver import ATTACK
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.combat.effects.delivery import deliver
from passado.combat.movement.knockback import put_into_areas
from passado.combat.space.lasting import (
    HARMFUL,
    end_expired,
    expose,
    exposure_name,
    hazards_at,
    was_exposed,
)
from passado.combat.status.put_out import fall
from passado.conditions.lasting_damage import take_damage
from passado.dice import Dice
from passado.engine.command import AFTER_COMMAND
from passado.engine.game import Game, Procedure
from passado.engine.rolls import chance_of
from passado.engine.ruleset import Phase
from passado.geometry import Hex
from passado.model.figure import Figure, Out
from passado.model.lasting import AreaKind, LastingArea
from passado.model.sheet import Damage
from passado.model.target import Target
from passado.model.turn import Stride
from passado.wording import percent

_PART_OF_A_TURN = Damage(dice=Dice(1, -3), type="burn")
_A_WHOLE_TURN = Damage(dice=Dice(1, -1), type="burn")
_SLIPPERY = -2
_FIGHTING_ON_GREASE = -3


def can_harm(game: Game, area: LastingArea, figure: Figure) -> bool:
    """Returns whether staying in an area could do a figure any harm."""
    if area.kind not in HARMFUL or figure.id in area.spares:
        return False
    flames = Area("radius", figure.hex, _A_WHOLE_TURN)
    return area.kind is not AreaKind.FIRE or could_harm(game, flames, figure, 1)


def _strike_of(game: Game, area: LastingArea, at: Hex) -> Strike | None:
    """Returns the attack that left an area, or None if its owner's sheet no longer has it."""
    assert area.owner and area.attack
    weapon_id, mode = area.attack
    weapon = next((w for w in game[area.owner].sheet.weapons if w.id == weapon_id), None)
    if weapon is None or mode >= len(weapon.modes):
        return None
    return Strike(
        attacker=area.owner,
        defender=area.owner,
        weapon=weapon,
        mode=weapon.modes[mode],
        maneuver=ATTACK,
        location=None,
        at=at,
    )


def _suffer_attack(game: Game, area: LastingArea, victim: Figure) -> Procedure[None]:
    if not (strike := _strike_of(game, area, victim.hex)):
        return
    game.note(f"The cloud envelops {victim.name}.", victim.id, kind="condition")
    damage = attack_damage(game, strike) if has_plain_damage(strike.mode) else None
    here = Area("radius", victim.hex, damage)
    wound = yield from deal_area_damage(game, here, victim, 1, None)
    contact = replace(contact_in(game, strike, here, victim), penetrating=wound.penetrating)
    yield from deliver(game, contact, effects_of(game, strike))


def _footing(game: Game, figure: Figure) -> Target:
    target = roll_target(game, figure, "DX", Purpose.BALANCE, Purpose.REACTION)
    return target.plus(_SLIPPERY, "grease")


def _slip(game: Game, figure_id: str) -> Procedure[None]:
    roll = yield from roll_for(
        game, figure_id, "grease", "to cross the grease", lambda figure: _footing(game, figure)
    )
    deed = "keeps a footing on the grease" if roll.success else "slips on the grease and falls"
    game.note(f"{game[figure_id].name} {deed}.", figure_id, roll, kind="condition")
    if not roll.success:
        fall(game, figure_id)


def _act(
    game: Game, figure_id: str, key: int, area: LastingArea, *, whole_turn: bool = False
) -> Procedure[None]:
    figure, name = game[figure_id], exposure_name(key, area)
    if figure.has(Out.DEAD) or was_exposed(game.state, figure, name):
        return
    expose(game, figure_id, name)
    if area.kind is AreaKind.FIRE:
        harm = _A_WHOLE_TURN if whole_turn else _PART_OF_A_TURN
        deed = "The flames burn" if whole_turn else "The flames lick"
        yield from take_damage(game, figure_id, harm, deed)
    elif area.kind is AreaKind.GREASE:
        yield from _slip(game, figure_id)
    else:
        yield from _suffer_attack(game, area, figure)


def _bodies(game: Game, figure_id: str) -> list[Figure]:
    """Returns a figure, and its mount if it rides one."""
    figure = game[figure_id]
    return [figure, game[figure.mount]] if figure.mount else [figure]


def _met(game: Game, figure: Figure, strides: Sequence[Stride]) -> dict[int, LastingArea]:
    """Returns the areas that some strides go into."""
    met: dict[int, LastingArea] = {}
    for stride in strides:
        if stride.kind not in ("turn", "rise"):
            altitude = figure.altitude if stride.altitude is None else stride.altitude
            met |= hazards_at(game.state, figure.but(altitude=altitude), stride.hex)
    return met


def _at_start(game: Game, figure: Figure) -> set[str]:
    """Returns the names of the harmful areas in which a figure began its turn, if it is acting."""
    turn = game.state.turn_of(figure.rider or figure.id)
    there = hazards_at(game.state, figure, turn.start).items() if turn else ()
    return {exposure_name(key, area) for key, area in there if area.kind in HARMFUL}


def _enter(game: Game, moved: tuple[str, Sequence[Stride]]) -> Procedure[None]:
    # What it began its turn in waits for the turn's end, when it is known how long it stayed.
    for body in _bodies(game, moved[0]):
        for key, area in _met(game, body, moved[1]).items():
            if exposure_name(key, area) not in _at_start(game, body):
                yield from _act(game, body.id, key, area)


def _after_retreat(game: Game, made: RolledDefense) -> Procedure[None]:
    if made.defense.retreat and game.state.lasting:
        yield from put_into_areas(game, made.defense.defender)


def _stay(game: Game, figure_id: str, hexes: Sequence[Hex]) -> Procedure[None]:
    """Harms a figure by the areas in the hexes where it has spent a second."""
    figure = game[figure_id]
    each_hex = [hazards_at(game.state, figure, at) for at in hexes]
    whole_turn = all(any(a.kind is AreaKind.FIRE for a in there.values()) for there in each_hex)
    for key, area in (each_hex[0] | each_hex[-1]).items():
        if area.kind in HARMFUL:
            yield from _act(game, figure_id, key, area, whole_turn=whole_turn)


def _after_turn(game: Game, figure_id: str) -> Procedure[None]:
    turn = game.turn
    if game.state.lasting and turn.only is None:
        hexes = [turn.start, *(stride.hex for stride in turn.path), game[figure_id].hex]
        for body in _bodies(game, figure_id):
            yield from _stay(game, body.id, hexes)


def _after_second(game: Game, _: None) -> Procedure[None]:
    """Harms those who take no turns, and then ends what has run out."""
    for figure_id in list(game.state.figures) if game.state.lasting else ():
        figure = game.state.figures.get(figure_id)
        if figure and not figure.fled and (figure.out or SITS_OUT.first(game, figure)):
            yield from _stay(game, figure_id, [figure.hex])
    end_expired(game, second_over=True)


def risks_along(game: Game, figure: Figure, strides: Sequence[Stride]) -> Iterator[str]:
    """Yields a remark on each area that would act on the acting figure along a path."""
    if not (game.state.lasting and strides):
        return
    body = game.state.carrier(figure)
    areas = {exposure_name(key, area): area for key, area in _met(game, body, strides).items()}
    for name, area in areas.items():
        if was_exposed(game.state, body, name):
            continue
        if area.kind is AreaKind.FIRE:
            stays = name in _at_start(game, body) and all(
                any(a.kind is area.kind for a in hazards_at(game.state, body, s.hex).values())
                for s in (*game.turn.path, *strides)
            )
            yield f"Stays in fire: {_A_WHOLE_TURN}" if stays else f"Fire: {_PART_OF_A_TURN}"
        elif area.kind is AreaKind.GREASE:
            score = _footing(game, body).value
            yield f"Grease: DX {score}, {percent(chance_of(score))}, or falls"
        elif strike := _strike_of(game, area, figure.hex):
            yield f"Cloud: struck by the {strike.weapon.noun}"


def _hints(game: Game, strike: Strike) -> Iterator[str]:
    if game.state.lasting and (turn := game.state.turn) and turn.figure == strike.attacker:
        yield from (f"{risk}." for risk in risks_along(game, game[turn.figure], turn.path))


def _on_grease(game: Game, figure_id: str, target: Target) -> Target:
    if not game.state.lasting:
        return target
    figure = game[figure_id]
    there = hazards_at(game.state, figure, figure.hex).values()
    greased = any(area.kind is AreaKind.GREASE for area in there)
    return target.plus(_FIGHTING_ON_GREASE, "grease") if greased else target


def _attack(game: Game, strike: Strike, target: Target) -> Target:
    return _on_grease(game, strike.attacker, target) if strike.mode.melee else target


def _defense(game: Game, defense: Defense, target: Target) -> Target:
    return _on_grease(game, defense.defender, target)


HOOKS = (
    AREA_ENTERED(_enter),
    DEFENSE_MADE(_after_retreat),
    TURN_ENDS(_after_turn),
    SECOND_ENDS(_after_second),
    TURN_BEGINS(end_expired),
    AFTER_COMMAND(end_expired),
    ATTACK_HINTS(_hints),
    ATTACK_TARGET(_attack, Phase.BASE),
    DEFENSE_TARGET(_defense, Phase.BASE),
)
