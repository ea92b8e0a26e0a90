"""Feint: a contest of skill that lowers a foe's next defense."""

from collections.abc import Iterator, Mapping
from typing import TypedDict

from passado.combat.attacks.attack_modifiers import weapon_skill
from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import FEINT_SKILLS, FEINT_TARGET, Feinting
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_target
from passado.combat.body.held_items import ready_modes, shield_of
from passado.combat.planning.reach import true_arc
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check
from passado.geometry import Arc
from passado.model.effect import EffectType, Expiry
from passado.model.figure import Figure
from passado.model.sheet import Weapon
from passado.model.target import Target
from passado.wording import signed


class Feinted(TypedDict):
    foe: str
    penalty: int


FEINT = EffectType("feint", Feinted, known_to_foes=False, bears_on_injury=False)


def feint_bars(game: Game, strike: Strike) -> Iterator[str]:
    foe = game[strike.defender]
    if strike.feint and (foe.out or true_arc(game.state, strike) is Arc.BACK):
        yield f"{foe.name} cannot see a feint"
    if strike.feint and feint_target(game, strike).value < 3:
        yield "effective skill is under 3"


def feint_target(game: Game, strike: Strike) -> Target:
    figure = game[strike.attacker]
    target = weapon_skill(game, figure, strike.weapon, strike.mode).plus(strike.modifier, "GM")
    target = FEINT_TARGET.apply(game, strike, target)
    return _best(game, Feinting(figure, resisting=False), {strike.weapon.id: target})


def resistance(game: Game, figure: Figure) -> Target:
    """Returns what a figure rolls to resist a feint: the best of DX and its ready weapons."""

    def resisting(skill: Target | None = None, weapon: Weapon | None = None) -> Target:
        return roll_target(game, figure, "DX", Purpose.REACTION, score=skill, weapon=weapon)

    skills = {"DX": resisting()}
    for weapon, mode in ready_modes(game, figure):
        if weapon.id not in skills or mode.skill > skills[weapon.id].base:
            skill = Target.of(mode.skill_name or weapon.name, mode.skill)
            skills[weapon.id] = resisting(skill, weapon)
    shield = shield_of(figure)
    for name, level in figure.sheet.skills.items():
        if shield and shield.id not in skills and name.startswith(("Shield", "Cloak")):
            skills[shield.id] = resisting(Target.of(name, level), shield)
    return _best(game, Feinting(figure, resisting=True), skills)


def _best(game: Game, side: Feinting, skills: Mapping[str, Target]) -> Target:
    return max(FEINT_SKILLS.apply(game, side, skills).values(), key=lambda target: target.value)


def contest(game: Game, strike: Strike) -> Procedure[int]:
    """Rolls the feint's contest, and returns what it takes off the foe's defenses."""
    feinter, foe = strike.attacker, strike.defender
    attempt = yield from game.check(
        lambda: Check(
            key="feint",
            figure=feinter,
            title=f"{game[feinter].name} feints at {game[foe].name}",
            target=feint_target(game, strike),
            leading=True,
            reads=lambda margin: max(margin, -1),
        )
    )
    result = "" if attempt.success else ", and fools nobody"
    game.note(f"{game[feinter].name} feints at {game[foe].name}{result}.", feinter, attempt)
    if not attempt.success:
        return 0
    answer = yield from game.check(
        lambda: Check(
            key="resist-feint",
            figure=foe,
            title=f"{game[foe].name} resists the feint",
            target=resistance(game, game[foe]),
            reads=lambda margin: max(margin, -1),
        )
    )
    penalty = max(0, attempt.margin - max(0, answer.margin))
    result = f"is drawn out of line: {signed(-penalty)} to defend" if penalty else "is not fooled"
    game.note(
        f"{game[foe].name} {result}.",
        foe,
        answer,
        public=f"{game[foe].name} is drawn out of line." if penalty else None,
    )
    return penalty


def feint(game: Game, strike: Strike) -> Procedure[None]:
    """Rolls a feint, and records its penalty for the attacker's next attack."""
    if penalty := (yield from contest(game, strike)):
        figure = game[strike.attacker]
        # With an attack still to come, as in an All-Out Attack, the feint is for that one.
        turn = figure.turns + (0 if game.turn.blows else 1)
        effect = FEINT.make(
            {"foe": strike.defender, "penalty": penalty},
            label=f"feinted {game[strike.defender].name} {signed(-penalty)}",
            ends=Expiry(figure=figure.id, turn=turn, at="end"),
        )
        game.add_effect(figure.id, effect, stack=True)


def feint_penalty(attacker: Figure, defender: str) -> int:
    due = (FEINT.read(e) for e in attacker.all(FEINT) if e.ends and e.ends.turn == attacker.turns)
    return -max((feint["penalty"] for feint in due if feint["foe"] == defender), default=0)
