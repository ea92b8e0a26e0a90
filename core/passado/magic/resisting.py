"""A resisted spell's Quick Contest, under the Rule of 16."""

from fractions import Fraction

from passado.combat.base.roll_types import Hazard
from passado.combat.base.success_rolls import roll_for
from passado.combat.status.resisting import immunity, resistance_target
from passado.dice import THREE_DICE
from passado.engine.game import Game, Procedure
from passado.engine.rolls import is_critical, succeeds
from passado.magic.order import Success
from passado.magic.spellbook import Spell
from passado.model.figure import Figure
from passado.model.target import Target
from passado.traits.magic import MAGIC_RESISTANCE, level_of

RULE_OF_16 = 16


def _hazards(spell: Spell) -> tuple[Hazard, ...]:
    return Hazard.MAGIC, *spell.row.hazards


def why_immune(game: Game, spell: Spell, subject: Figure) -> str | None:
    return immunity(game, subject, _hazards(spell))


def resistance(game: Game, spell: Spell, caster: Figure, subject: Figure) -> Target | None:
    """Returns what a subject resists with, or None if it does not resist.

    A friend accepts a spell that is not known to be harmful.
    """
    willing = subject.side == caster.side and not spell.played and not spell.covers_ground
    if not spell.resisted_by or willing:
        return None
    scores = (resistance_target(game, subject, by, _hazards(spell)) for by in spell.resisted_by)
    best = max(scores, key=lambda target: target.value).plus(spell.resistance_modifier, "the spell")
    again = level_of(subject.sheet, MAGIC_RESISTANCE) if spell.covers_ground else 0
    return best.plus(again, "Magic Resistance, against an area")


def limit(subject: Figure, theirs: Target) -> int | None:
    """Returns the most that skill counts for against a subject, or None if it has no mind."""
    alive = subject.sheet.body == "living" or subject.sheet.iq >= 6
    return max(RULE_OF_16, theirs.value) if alive else None


def _margin(skill: int, roll: int, subject: Figure, theirs: Target) -> int:
    return max(0, min(skill, limit(subject, theirs) or skill) - roll)


def chance_to_affect(
    game: Game, spell: Spell, skill: int, caster: Figure, subject: Figure | None
) -> Fraction:
    """Returns the exact chance that a spell is cast and that its subject does not resist."""
    if subject and why_immune(game, spell, subject):
        return Fraction()
    theirs, dice = subject and resistance(game, spell, caster, subject), THREE_DICE.chances()
    chance = Fraction()
    for roll, share in dice.items():
        if not succeeds(roll, skill):
            continue
        if subject and theirs and not is_critical(roll, skill):
            margin = _margin(skill, roll, subject, theirs)
            share *= sum(p for total, p in dice.items() if _made_by(total, theirs.value) < margin)
        chance += share
    return chance


def _made_by(total: int, score: int) -> int:
    return max(score - total, 0) if succeeds(total, score) else -1


def overcomes(game: Game, cast: Success, subject_id: str) -> Procedure[bool]:
    """Has a subject resist if it can, logs that, and returns whether the spell takes effect."""
    spell, caster, subject = cast.spell, game[cast.caster], game[subject_id]
    # The players hear of it if they cast it or feel it, but never of an NPC's spell by name.
    unseen = caster.npc and subject.npc
    if why := why_immune(game, spell, subject):
        text = f"{subject.name} is not affected."
        game.note(text, subject_id, working=why, kind="condition", secret=unseen)
        return False
    first = resistance(game, spell, caster, subject)
    if first is None or cast.critical:
        return True
    margin = _margin(cast.skill, cast.roll, subject, first)
    roll = yield from roll_for(
        game,
        subject_id,
        "resist",
        "to resist a spell",
        lambda figure: resistance(game, spell, caster, figure) or first,
        lambda made_by: made_by >= margin,
    )
    resisted = roll.success and roll.margin >= margin
    deed = f"{subject.name} {'resists' if resisted else 'fails to resist'}"
    game.note(
        f"{deed} {spell.name}, which was made by {margin}.",
        subject_id,
        roll,
        kind="condition",
        public=f"{deed} {'a spell' if caster.npc else spell.name}.",
        secret=unseen,
    )
    return not resisted
