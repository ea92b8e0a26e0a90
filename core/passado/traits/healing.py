"""Healing: a touch and an IQ roll restore 2 HP for each FP."""

from collections.abc import Iterator
from typing import TypedDict

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import ACTIONS
from passado.combat.base.maneuver import find_maneuver
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.combat.planning.choose_maneuver import commit, incapacity, why_not_allowed
from passado.combat.space.occupancy import distance
from passado.combat.status.healing import heal
from passado.dice import ONE_DIE
from passado.engine.command import Action, FigureCommand, on_map
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choose, Option, Roll
from passado.errors import Refused
from passado.model.effect import EffectType
from passado.model.figure import Figure, Out
from passado.model.target import Target
from passado.traits.definition import Trait, TraitDef
from passado.wording import capitalized

_HP_A_POINT = 2
_MOST_OFFERED = 6


class Healed(TypedDict):
    by: str


_HEALED = EffectType("healed by touch", Healed, momentary=False, informs_tactics=False)


def _why_not(game: Game, healer: Figure, patient: Figure) -> str | None:
    if game.state.phase != "fighting":
        return incapacity(healer)
    if game.state.actor is not healer or game.turn.acted:
        return f"it takes {healer.name}’s turn"
    if distance(healer, patient) > 1:
        return f"{patient.name} is out of reach"
    return why_not_allowed(game, find_maneuver(game, "concentrate"))


def _amounts(game: Game, healer: Figure, patient: Figure) -> Choose:
    words = EDITION.of(game).words
    needed = -(-(patient.sheet.hp - patient.hp) // _HP_A_POINT)
    most = max(1, min(needed, healer.fp - 1))
    points = sorted({*range(1, min(most, _MOST_OFFERED)), most})
    options = (
        Option(id=str(n), label=f"{_HP_A_POINT * n} {words.hp}", cost=f"{n} {words.fp}")
        for n in points
    )
    title = f"{healer.name} heals {patient.name}"
    return Choose(
        key="heal-by", figure=healer.id, title=title, options=tuple(options), default=str(most)
    )


class HealByTouch(FigureCommand):
    """Uses the Healing advantage on a patient. In a fight it takes a Concentrate."""

    kind = "heal-by-touch"
    anytime = False
    patient: str

    def run(self, game: Game) -> Procedure[None]:
        healer, patient = self.subject(game), on_map(game, self.patient)
        if why := _why_not(game, healer, patient):
            raise Refused(f"{capitalized(why)}.")
        points = int((yield from game.choose(lambda: _amounts(game, healer, patient))).option)
        if game.state.actor and game.state.actor.id == healer.id:
            commit(game, find_maneuver(game, "concentrate"), acted=True)

        def target(figure: Figure) -> Target:
            earlier = _HEALED.all(game[patient.id]).count({"by": healer.id})
            iq = roll_target(game, figure, "IQ").plus(-3 * earlier, "healed before")
            return iq.plus(-2 if patient.out else 0, "unconscious patient")

        roll = yield from roll_for(game, healer.id, "healing-touch", "to heal", target)
        result = "" if roll.success else ", in vain"
        game.note(f"{healer.name} lays hands on {patient.name}{result}.", healer.id, roll)
        if roll.success:
            game.add_effect(patient.id, _HEALED.make({"by": healer.id}), stack=True)
            heal(game, patient.id, _HP_A_POINT * points)
        else:
            points = yield from _one_die(game, healer, "the cost of failure")
        if roll.critical and not roll.success:
            injury = yield from _one_die(game, healer, "the harm that it does")
            yield from EDITION.of(game).injure(game, patient.id, injury)
        fp = EDITION.of(game).words.fp
        game.note(f"{healer.name} pays {points} {fp}.", healer.id, kind="condition", for_npc="")
        yield from EDITION.of(game).tire(game, healer.id, points)


def _one_die(game: Game, healer: Figure, what: str) -> Procedure[int]:
    title = f"{healer.name} rolls {what}"
    roll = yield from game.roll(Roll(key="healing", figure=healer.id, title=title, dice=ONE_DIE))
    game.note(f"{title}.", healer.id, roll, for_npc="")
    return roll.total


def _offers(trait: Trait, game: Game, healer: Figure) -> Iterator[Action]:
    for patient in game.state.figures.values():
        hurt = patient.hp < patient.sheet.hp and not (patient.has(Out.DEAD) or patient.fled)
        if (
            hurt
            and patient.side == healer.side
            and (patient.id != healer.id or trait.modifier("affects self"))
        ):
            yield Action(
                id=f"heal:{patient.id}",
                label=f"Heal {patient.name}",
                detail="An IQ roll, and 2 HP for each FP.",
                group="Healing",
                reason=_why_not(game, healer, patient),
                command=HealByTouch(figure=healer.id, patient=patient.id),
            )


TRAITS = (
    TraitDef(
        id="healing",
        name="Healing",
        understands="faith healing|affects self|injuries only|xenohealing",
        editions=(4,),
        hooks=(ACTIONS.own(_offers),),
    ),
)
