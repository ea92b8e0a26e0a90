"""Striking at a foe's weapon: to knock it away, to break it, or to take it."""

from collections.abc import Iterator

from passado.combat.attacks.attack_modifiers import attack_damage, weapon_skill
from passado.combat.attacks.damage import left_to_the_gm, roll_hit
from passado.combat.base.attack_types import AttackResult, Contest, Strike, Technique
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_target
from passado.combat.body.held_items import (
    drop,
    grip_for,
    held,
    lose_hold,
    set_grip,
    unready,
    wielded,
)
from passado.combat.body.holds import holds_on, release
from passado.combat.body.picking_up import as_found, claim
from passado.combat.close.contests import (
    GRAPPLING_SKILLS,
    best,
    hold_contest,
    strength,
)
from passado.combat.close.grapple import seize
from passado.combat.close.unarmed import Arms, by_hand, grasp_bars, skilled, using
from passado.combat.close.weapon_damage import damage_weapon, dr_and_hp, hp_left
from passado.combat.close.wrestling import contest_bars
from passado.combat.maneuvers.ready import hand_for
from passado.combat.planning.reach import is_wild
from passado.combat.space.occupancy import can_cross
from passado.combat.status.contests import chances, regular
from passado.dice import ONE_DIE
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.geometry import COMPASS
from passado.model.figure import Figure
from passado.model.sheet import Part, Weapon
from passado.model.target import Target
from passado.wording import percent

_MADE_TO_DISARM = ("whip", "jitte", "sai")
_FIRM_GRIP = 3
"""The owner's margin of victory at which the weapon stays ready."""


def targetable_weapons(foe: Figure) -> list[Weapon]:
    """Returns the held weapons that can be struck at, which leaves out a strapped-on shield."""
    return [weapon for weapon in held(foe) if not weapon.is_shield]


def size_penalty(weapon: Weapon) -> int:
    if reach := [yards for mode in weapon.modes for yards in mode.reach]:
        return -5 + min(2, max(reach))
    return -3 if any(mode.two_handed for mode in weapon.modes) else -5


def _armed_against(figure: Figure, foe: Figure) -> Arms:
    if targetable_weapons(foe):
        yield from ((w, mode) for w, mode in wielded(figure) if not (w.natural or w.is_shield))


def _aim(game: Game, strike: Strike, target: Target) -> Target:
    assert strike.target_weapon
    return target.plus(size_penalty(strike.target_weapon), f"at the {strike.target_weapon.noun}")


def _bars(game: Game, strike: Strike) -> Iterator[str]:
    if is_wild(game.state, strike):
        yield "a Wild Swing falls where it will"


def _disarm_scores(game: Game, strike: Strike) -> Contest:
    attacker, owner, target_weapon = (
        game[strike.attacker],
        game[strike.defender],
        strike.target_weapon,
    )
    assert target_weapon

    def by_either(figure: Figure, skill: Target) -> Target:
        by_strength = roll_target(game, figure, "ST").value - figure.sheet.dx
        return best(skill, skill.plus(by_strength, "based on ST"))

    mine = by_either(attacker, weapon_skill(game, attacker, strike.weapon, strike.mode))
    words = f"{strike.weapon.name} {strike.mode.skill_name}".lower().replace("/", " ").split()
    if any(word in _MADE_TO_DISARM for word in words):
        mine = mine.plus(2, "made to disarm")
    skills = [
        Target(name=m.skill_name or target_weapon.name, base=m.skill)
        for m in target_weapon.modes
        if m.melee
    ]
    grip = owner.grip(target_weapon.id)
    skill = best(*skills) if skills else None
    holding_on = roll_target(
        game, owner, "DX", Purpose.REACTION, Purpose.GRIP, score=skill, weapon=target_weapon
    )
    theirs = by_either(owner, holding_on)
    if grip and grip.hand == "both":
        theirs = theirs.plus(2, "two hands")
    return Contest(mine, theirs)


def _disarm_hints(game: Game, strike: Strike) -> Iterator[str]:
    contest = _disarm_scores(game, strike)
    mine, theirs = (f"{side.name} {side.value}" for side in (contest.mine, contest.theirs))
    yield f"Then {mine} against {theirs}: {percent(chances(contest)[0])} of hits disarm."


def _disarm(game: Game, outcome: AttackResult) -> Procedure[None]:
    strike, target_weapon = outcome.strike, outcome.strike.target_weapon
    assert target_weapon
    attacker, owner, name = strike.attacker, strike.defender, target_weapon.noun
    if not game[owner].grip(target_weapon.id):
        return
    deed = f"{game[attacker].name} twists at the {name}"
    margin, roll = yield from hold_contest(game, strike, lambda: _disarm_scores(game, strike), deed)
    if roll.fumble:
        lose_hold(game, attacker, strike.weapon)
    elif margin > 0:
        way = yield from game.roll(
            Roll(key="scatter", figure=None, title="Direction", dice=ONE_DIE)
        )
        start, direction = game[owner].hex, (way.total - 1) % 6
        flies = can_cross(game.state, start, start.neighbor(direction))
        where = f"flies a yard {COMPASS[direction]}" if flies else "falls underfoot"
        drop(game, owner, target_weapon.id, start.neighbor(direction) if flies else start)
        game.note(
            f"{game[owner].name} is disarmed: the {name} {where}.", owner, way, kind="condition"
        )
    elif margin > -_FIRM_GRIP:
        unready(game, owner, target_weapon.id)
        game.note(
            f"{game[owner].name} keeps the {name}, but it is unready.", owner, kind="condition"
        )


DISARM = Technique(
    id="disarm",
    name="Disarm",
    summary="Strike at a weapon, and then win a Quick Contest of skill to knock it away.",
    deed="tries to knock away {foe}’s {mark}",
    arms=_armed_against,
    lacking="both must be armed",
    mark="weapon",
    bars=_bars,
    hints=_disarm_hints,
    aim=lambda game, strike, target: _aim(game, strike, target).plus(
        0 if strike.mode.fencing else -2, "disarming"
    ),
    apply_hit=_disarm,
)


def _break_hints(game: Game, strike: Strike) -> Iterator[str]:
    assert strike.target_weapon
    dr, left = (
        dr_and_hp(strike.target_weapon)[0],
        hp_left(game[strike.defender], strike.target_weapon),
    )
    yield f"The {strike.target_weapon.noun} has DR {dr} and {left} HP."


def _break(game: Game, outcome: AttackResult) -> Procedure[None]:
    strike, damage = outcome.strike, attack_damage(game, outcome.strike)
    assert strike.target_weapon and strike.location
    if damage is None:
        left_to_the_gm(game, strike)
        return
    hit = yield from roll_hit(game, strike.attacker, strike.defender, damage, strike.location)
    if game[strike.defender].grip(strike.target_weapon.id):
        damage_weapon(game, strike.defender, strike.target_weapon, hit)


BREAK_WEAPON = Technique(
    id="break-weapon",
    name="Break weapon",
    summary="Strike at a weapon, for damage against its DR and HP.",
    deed="strikes at {foe}’s {mark}",
    arms=_armed_against,
    lacking=DISARM.lacking,
    mark="weapon",
    bars=_bars,
    hints=_break_hints,
    aim=_aim,
    apply_hit=_break,
)


def _grabbing(figure: Figure, foe: Figure) -> Arms:
    if targetable_weapons(foe):
        yield from by_hand("grab", figure, skilled(figure, *GRAPPLING_SKILLS))


GRAB_WEAPON = Technique(
    id="grab-weapon",
    name="Grab weapon",
    summary="Take hold of a weapon at −4, so that it cannot be used. Then wrest it away.",
    deed="grabs at {foe}’s {mark}",
    arms=_grabbing,
    lacking="the foe holds no weapon",
    mark="weapon",
    bars=lambda game, strike: [*_bars(game, strike), *grasp_bars(game[strike.attacker])],
    aim=lambda game, strike, target: target.plus(-4, "grabbing a weapon"),
    apply_hit=seize,
)


def _once_grabbed(figure: Figure, foe: Figure) -> Arms:
    if any(hold.prize for hold in holds_on(foe, figure.id)):
        yield from using("wrest", Part.TORSO, skilled(figure))


def _wrest_scores(game: Game, strike: Strike) -> Contest:
    mine = strength(game, game[strike.attacker]).plus(strike.modifier, "GM")
    return regular(mine, strength(game, game[strike.defender], Purpose.GRIP))


def _wrest(game: Game, strike: Strike, margin: int) -> None:
    taker, owner = game[strike.attacker], game[strike.defender]
    hold = next((hold for hold in holds_on(owner, taker.id) if hold.prize), None)
    if not (margin and hold and hold.prize):
        return
    release(game, hold)
    if margin < 0:
        game.note(f"{owner.name} tears the {hold.name} free.", owner.id, kind="condition")
        return
    drop(game, owner.id, hold.prize)
    fallen = game.state.dropped[-1]
    weapon = as_found(game, taker.id, fallen)
    claim(game, taker.id, fallen)
    set_grip(game, taker.id, grip_for(weapon, hand_for(game[taker.id], weapon) or "main", 1))
    text = f"{taker.name} wrests the {hold.name} from {owner.name}. It needs a Ready."
    game.note(text, taker.id, kind="condition")


WREST = Technique(
    id="wrest",
    name="Wrest away",
    summary="A Regular Contest of ST for a weapon that has been grabbed.",
    deed="pulls at {foe}’s weapon",
    arms=_once_grabbed,
    lacking="the weapon must be grabbed first",
    rare=True,
    bars=lambda game, strike: contest_bars(strike),
    hints=lambda game, strike: ["It goes to whoever makes the roll while the other misses."],
    contest=_wrest_scores,
    settle=_wrest,
)
