"""A spell that has been cast reaches its subjects, and stays on if it lasts."""

from collections.abc import Sequence
from typing import TypedDict

from passado.combat.base.attack_types import Location
from passado.conditions.definition import end_effects
from passado.engine.command import FigureCommand
from passado.engine.game import Game, Procedure
from passado.errors import Refused
from passado.magic.effects import affect, apply_own_effect
from passado.magic.order import Success
from passado.magic.resisting import overcomes
from passado.magic.running import RUNNING, Running
from passado.magic.spellbook import find_spell
from passado.model.effect import EffectType
from passado.model.sheet import DAMAGE_TYPES
from passado.model.spell import OwnEffect
from passado.wording import listed


class Unapplied(TypedDict):
    id: str
    spell: str
    subjects: list[str]
    energy: int
    skill: int
    upkeep: int | None


UNAPPLIED = EffectType("spell-unapplied", Unapplied, informs_tactics=False)
"""On a caster, the latest spell that worked and whose effect is left to the GM."""


def keep_on(
    game: Game,
    cast: Success,
    subjects: Sequence[str],
    *,
    grace: int = 0,
    lasting: int | None = None,
) -> None:
    """Records that a caster has a spell on. `grace` is seconds added to its first duration."""
    if (seconds := cast.spell.duration) and (seconds > 1 or cast.upkeep is not None):
        spell = Running(
            casting=cast.id,
            spell=cast.spell.name,
            subjects=list(subjects),
            upkeep=cast.upkeep,
            duration=seconds,
            # One that cannot be kept up runs out on its subject first.
            due=game.state.round + seconds + grace + (cast.upkeep is None),
            concentrated=False,
            skill=cast.skill,
        )
        if lasting:
            spell["lasting"] = lasting
        game.add_effect(cast.caster, RUNNING.make(spell), stack=True)


def reach(
    game: Game, cast: Success, subjects: Sequence[str], location: Location | None = None
) -> Procedure[None]:
    """Has each subject resist a spell, and applies it to those who fail."""
    affected = []
    for subject in subjects:
        if subject in game.state.figures and (yield from overcomes(game, cast, subject)):
            affected.append(subject)
            yield from affect(game, cast, subject, location)
    spell = cast.spell
    holding = [
        s for s in affected if any(e.data.get("casting") == cast.id for e in game[s].effects)
    ]
    if holding or not (spell.played or subjects):
        keep_on(game, cast, holding)
    if spell.played or cast.effect or (subjects and not affected):
        return
    on = f" to {listed([game[key].name for key in affected])}" if affected else ""
    text = f"What {spell.name} does{on} is for the GM to say."
    game.note(text, cast.caster, working=spell.entry.notes, kind="condition", secret=True)
    if affected:
        left = Unapplied(
            id=cast.id,
            spell=spell.name,
            subjects=affected,
            energy=cast.energy,
            skill=cast.skill,
            upkeep=cast.upkeep,
        )
        game.add_effect(
            cast.caster, UNAPPLIED.make(left, ends=game[cast.caster].through_next_turn())
        )


def checked(effect: OwnEffect) -> OwnEffect:
    """Returns an effect of the GM's own, or raises `Refused` if it cannot be applied."""
    if effect.damage_type is not None and effect.damage_type not in DAMAGE_TYPES:
        raise Refused(f"{effect.damage_type!r} is not a type of damage.")
    return effect


class ApplySpellEffect(FigureCommand):
    """Gives the GM's effect to those whom a caster's latest spell has affected."""

    kind = "spell-effect"
    effect: OwnEffect

    def run(self, game: Game) -> Procedure[None]:
        caster = self.subject(game)
        if (left := UNAPPLIED.of(caster)) is None:
            raise Refused(f"{caster.name} has cast no spell whose effect is still to be given.")
        cast = Success(
            id=left["id"],
            caster=caster.id,
            spell=find_spell(caster.sheet, left["spell"], caster.name),
            energy=left["energy"],
            skill=left["skill"],
            roll=left["skill"],
            upkeep=left["upkeep"],
            effect=checked(self.effect),
        )
        end_effects(game, caster.id, lambda effect: effect.kind == UNAPPLIED.id)
        for subject in left["subjects"]:
            if subject in game.state.figures:
                # The mark that stood for the effect goes, and the spell stays on.
                game.remove_effects(
                    subject, lambda e: e.kind != RUNNING.id and e.data.get("casting") == cast.id
                )
                yield from apply_own_effect(game, cast, subject)
