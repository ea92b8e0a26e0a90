"""A spell that its caster holds and then attacks with: a missile, a jet, or a charged touch."""

import math
import re
from typing import TypedDict

from passado.combat.base.attack_types import ARMS, HEAD, LEGS, AttackResult, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import ATTACK_DECLARED, ATTACK_MADE, CONDITION_ENDS, INJURED, Ended
from passado.combat.base.injury_types import Injury
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import against, roll_for, roll_target
from passado.combat.body.held_items import CONJURED, held
from passado.conditions.definition import Badge, ConditionDef
from passado.conditions.lasting_damage import take_damage
from passado.engine.command import FigureCommand
from passado.engine.game import Game, Procedure
from passado.engine.questions import whole_margin
from passado.errors import Refused
from passado.magic.columns import SpellClass
from passado.magic.effects import damage_of, times
from passado.magic.order import Success
from passado.magic.outcome import keep_on, reach
from passado.magic.spellbook import Spell, known_spell, listed_attack
from passado.magic.table import key_of, rows
from passado.model.attack_effects import STUN, Affliction, Dose
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.model.sheet import AttackEffect, Damage, Missile, Mode, Part, Sheet, Weapon
from passado.model.spell import OwnEffect
from passado.model.target import Target
from passado.traits.magic import MAGIC_RESISTANCE, level_of

_SHOCK = AttackEffect(
    delivery="side effect", affliction=Affliction(kinds=(STUN,)), dose=Dose(resisted_by="HT")
)
_METAL = re.compile(r"(?i)mail|plate|scale|steel|iron|bronze|metal|lorica|corselet|(?<!er )helm")
_MUST_TOUCH = {"limb": (*ARMS, *LEGS), "head": HEAD}


class Charge(TypedDict):
    casting: str
    spell: str
    energy: int
    weapon: str
    """The id of the weapon that delivers it."""
    effect: dict[str, object] | None


def staff_of(figure: Figure) -> Weapon | None:
    return next((w for w in held(figure) if re.search(r"(?i)staff|wand|\brod\b", w.name)), None)


def _innate_attack(sheet: Sheet, specialty: str) -> int:
    """Returns the skill with a missile or a jet. Another specialty defaults at −2."""
    levels = (
        level - (2 if "(" in name and specialty not in name.casefold() else 0)
        for name, level in sheet.skills.items()
        if name.casefold().startswith("innate attack")
    )
    return max([sheet.dx - 4, *levels])


def _touch(sheet: Sheet, spell: Spell) -> Weapon:
    unarmed = (sheet.skills.get(name, 0) for name in ("Brawling", "Karate", "Boxing"))
    mode = Mode(
        skill=max(sheet.dx, *unarmed),
        damage=None,
        reach=(0, 1),
        muscle_powered=False,
        as_weapon=True,
        spell=spell.entry.name,
    )
    return Weapon(id="touch", name="Touch", natural=Part.TORSO, modes=(mode,))


def conjured_weapon(sheet: Sheet, spell: Spell, energy: int) -> Weapon:
    """Returns what a spell gives its caster to attack with, for some energy."""
    if spell.spell_class is SpellClass.MELEE:
        return _touch(sheet, spell)
    listed, harm, level = listed_attack(sheet, spell), spell.row.attack, spell.level(energy)
    jet = spell.spell_class is not SpellClass.MISSILE
    skill = max(listed.skill if listed else 0, _innate_attack(sheet, "beam" if jet else "proj"))
    mode = listed or Mode(skill=skill, damage=None, reach=(), reminder=spell.entry.notes)
    if harm:
        half, most = harm.range or (None, level)
        mode = Mode(
            skill=skill,
            damage=damage_of(harm, level),
            reach=(),
            missile=Missile(accuracy=harm.accuracy, half_range=half, max_range=most),
            effects=(_SHOCK,) if harm.shocks else (),
        )
    elif mode.damage:
        mode = mode.but(damage=mode.damage.but(dice=times(mode.damage.dice, level)))
    if jet and mode.melee:
        mode = mode.but(reach=(), parry=None, missile=Missile(max_range=level))
    mode = mode.but(
        skill=skill,
        skill_name="Innate Attack",
        muscle_powered=False,
        jet=jet,
        spell=spell.entry.name,
    )
    slug = re.sub(r"\W+", "-", spell.key)
    # Onlookers are told the weapon's name, so it is only what they would see.
    name = spell.name.partition(" (")[0] if harm else "jet" if jet else "missile"
    return Weapon(id=slug, name=name, natural=Part.TORSO, modes=(mode,), kinds=("magic",))


def hold(game: Game, cast: Success, *, in_staff: bool = False) -> None:
    """Gives a caster a spell to attack with, in place of any that it holds."""
    caster, spell = game[cast.caster], cast.spell
    staff = staff_of(caster) if in_staff and spell.spell_class is SpellClass.MELEE else None
    weapon = staff or conjured_weapon(caster.sheet, spell, cast.energy)
    label = f"holding the {weapon.noun}"
    if spell.spell_class is SpellClass.MELEE:
        label = f"charged {'staff' if staff else 'hand'}"
    data = Charge(
        casting=cast.id,
        spell=spell.name,
        energy=cast.energy,
        weapon=weapon.id,
        effect=cast.effect.model_dump(mode="json") if cast.effect else None,
    )
    jet = spell.spell_class is SpellClass.REGULAR
    ends = caster.after_turns((spell.duration or 1) + (cast.upkeep is not None)) if jet else None
    CHARGED.end(game, caster.id)
    game.add_effect(caster.id, CHARGED.make(data, label=label, ends=ends))
    if not staff:
        game.add_effect(caster.id, CONJURED.make(weapon))
    if jet:
        keep_on(game, cast, (), grace=1)


def held_spell(figure: Figure) -> Spell | None:
    charge = CHARGED.of(figure)
    return charge and known_spell(figure.sheet, charge["spell"])


def _is(figure: Figure, spell_class: SpellClass) -> bool:
    return (spell := held_spell(figure)) is not None and spell.spell_class is spell_class


def _thrown(effect: Effect, game: Game, strike: Strike) -> None:
    if strike.mode.spell and _is(game[strike.attacker], SpellClass.MISSILE):
        CHARGED.end(game, strike.attacker)


def _discharge(effect: Effect, game: Game, outcome: AttackResult) -> Procedure[None]:
    strike, charge = outcome.strike, CHARGED.read(effect)
    caster, spell = game[strike.attacker], held_spell(game[strike.attacker])
    struck = outcome.result == "hit" and strike.weapon.id == charge["weapon"]
    if not (struck and spell and spell.spell_class is SpellClass.MELEE):
        return
    CHARGED.end(game, caster.id)
    part, needs = strike.location and strike.location.part, spell.row.touch
    if needs and part not in _MUST_TOUCH[needs]:
        text = f"{caster.name}’s {spell.name} is wasted: it must touch the {needs}."
        game.note(text, caster.id, for_npc="")
        return
    skill, total, critical = spell.skill, spell.skill, False
    if spell.resisted_by:
        foe = game[strike.defender]

        def target(figure: Figure) -> Target:
            score = roll_target(game, figure, "IQ", score=Target.of(spell.name, spell.skill))
            resistant = level_of(foe.sheet, MAGIC_RESISTANCE)
            return score.plus(-resistant, MAGIC_RESISTANCE.name, secret=foe.npc).but(veiled=foe.npc)

        purpose = f"for {spell.name} to take hold"
        roll = yield from roll_for(game, caster.id, "cast", purpose, target, whole_margin)
        text = f"{caster.name}’s {spell.name} {'is let loose' if roll.success else 'fizzles'}."
        game.note(text, caster.id, roll, for_npc="")
        if not roll.success:
            return
        skill, total, critical = roll.target.value, roll.target.value - roll.margin, roll.critical
    cast = Success(
        id=charge["casting"],
        caster=caster.id,
        spell=spell,
        energy=charge["energy"],
        skill=skill,
        roll=total,
        critical=critical,
        effect=OwnEffect.model_validate(charge["effect"]) if charge["effect"] else None,
    )
    yield from reach(game, cast, [strike.defender], strike.location)


def _hurt_while_holding(effect: Effect, game: Game, injury: Injury) -> Procedure[None]:
    figure, weapon = game[injury.victim], CONJURED.of(game[injury.victim])
    if not (weapon and _is(figure, SpellClass.MISSILE)):
        return
    will = against(game, "Will", Purpose.REACTION)
    roll = yield from roll_for(game, figure.id, "will", f"to keep the {weapon.noun}", will)
    verb = "keeps hold of" if roll.success else "loses hold of"
    game.note(f"{figure.name} {verb} the {weapon.noun}.", figure.id, roll)
    if not roll.success:
        CHARGED.end(game, figure.id)
        if damage := weapon.modes[0].damage:
            yield from take_damage(game, figure.id, damage, f"The {weapon.noun} strikes")


def _ends(effect: Effect, game: Game, ended: Ended) -> None:
    game.remove_effects(ended.figure.id, CONJURED)


def through_metal(game: Game, strike: Strike, damage: Damage) -> Damage:
    """Gives lightning the armor divisor that leaves metal armor only DR 1."""
    row = rows().get(key_of(strike.mode.spell)) if strike.mode.spell else None
    if not (row and row.attack and row.attack.shocks):
        return damage
    foe, part = game[strike.defender], strike.location.part if strike.location else Part.TORSO
    worn = (piece for piece in foe.sheet.armor_on(part) if not piece.natural)
    metal = sum(piece.dr for piece in worn if _METAL.search(piece.name))
    whole = EDITION.of(game).dr(game, foe, part)
    if not 1 < metal <= whole:
        return damage
    return damage.but(divisor=math.floor(100 * whole / (whole - metal + 1)) / 100)


CHARGED = ConditionDef(
    "holding-spell",
    Charge,
    badge=Badge("spell", rank=45),
    ends_with_fighting=True,
    visible=True,
    hooks=(
        ATTACK_DECLARED.own(_thrown),
        ATTACK_MADE.own(_discharge),
        INJURED.own(_hurt_while_holding),
        CONDITION_ENDS.own(_ends),
    ),
)


class Dissipate(FigureCommand):
    """A caster lets the spell that it holds come to nothing."""

    kind = "dissipate"

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        if not figure.has(CHARGED):
            raise Refused(f"{figure.name} holds no spell.")
        CHARGED.end(game, figure.id)
        game.note(f"{figure.name} lets the spell fade.", figure.id)
