"""Bandaging and First Aid, each of which helps once with the wounds of a fight."""

from typing import NamedTuple, TypedDict

from pydantic import Field

from passado.combat.base.edition import EDITION
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_for
from passado.combat.body.body_types import has_hands
from passado.combat.body.skills import skill_target
from passado.combat.planning.choose_maneuver import incapacity
from passado.combat.status.healing import heal
from passado.conditions.definition import end_effects
from passado.dice import Dice
from passado.engine.command import Command, FigureCommand, on_map
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.errors import Refused
from passado.evening.rest import between_fights, pass_time
from passado.model.attack_effects import MINUTE
from passado.model.effect import EffectType
from passado.model.events import FightEffectsChanged
from passado.model.figure import Figure, Out
from passado.model.state import State
from passado.model.target import Target
from passado.wording import capitalized, duration

_USUAL_TECH_LEVEL = 3
_SKILLS = ("First Aid", "Physician", "Esoteric Medicine")
_BOTCHED = 2


class Medicine(NamedTuple):
    """What First Aid can do from some tech level on."""

    tech_level: int
    dice: Dice
    minutes: int


MEDICINES = (
    Medicine(0, Dice(1, -4), 30),
    Medicine(2, Dice(1, -3), 30),
    Medicine(4, Dice(1, -2), 30),
    Medicine(5, Dice(1, -2), 20),
    Medicine(6, Dice(1, -1), 20),
    Medicine(8, Dice(1), 10),
    Medicine(9, Dice(1, 1), 10),
)


class Treatment(TypedDict):
    fight: int
    first_aid: bool


_TREATED = EffectType("treated", Treatment, momentary=False, informs_tactics=False)


class TechLevel(TypedDict):
    level: int


_TECH_LEVEL = EffectType("tech level", TechLevel)


class SetTechLevel(Command):
    """Sets the tech level of First Aid, for the rest of the evening."""

    kind = "tech-level"
    level: int = Field(ge=0, le=12)

    def run(self, game: Game) -> None:
        others = (effect for effect in game.state.effects if effect.kind != _TECH_LEVEL.id)
        game.emit(FightEffectsChanged(effects=(*others, _TECH_LEVEL.make({"level": self.level}))))
        game.note(f"First Aid is at tech level {self.level}.")


def medicine_of(state: State) -> Medicine:
    chosen = _TECH_LEVEL.of(state)
    tech_level = chosen["level"] if chosen else _USUAL_TECH_LEVEL
    return [each for each in MEDICINES if each.tech_level <= tech_level][-1]


def _treatment(game: Game, patient: Figure) -> Treatment | None:
    treated = _TREATED.of(patient)
    return treated if treated and treated["fight"] == game.state.fight else None


def why_no_medic(medic: Figure) -> str | None:
    return incapacity(medic) or (None if has_hands(medic.sheet) else f"{medic.name} has no hands")


def why_untreatable(game: Game, patient: Figure, *, first_aid: bool) -> str | None:
    """Returns why bandaging or First Aid can do nothing for a figure, or None if it can."""
    treated = _treatment(game, patient)
    if patient.has(Out.DEAD):
        return f"{patient.name} is dead"
    if patient.hp >= patient.sheet.hp:
        return f"{patient.name} is not hurt"
    if patient.sheet.body != "living":
        return f"{patient.name} has no living body"
    if treated and (treated["first_aid"] or not first_aid):
        return f"{patient.name} has had {'First Aid' if treated['first_aid'] else 'a bandage'}"
    return None


def first_aid_target(game: Game, medic: Figure) -> Target:
    """Returns the best of First Aid and the skills that stand in for it."""
    known = (name for name in medic.sheet.skills if name.startswith(_SKILLS))
    names = ["First Aid", *known]
    targets = (skill_target(game, medic, name, Purpose.LONG_TASK) for name in names)
    return max(targets, key=lambda target: target.value)


class _Treat(FigureCommand):
    patient: str

    def begin(self, game: Game, *, first_aid: bool) -> tuple[Figure, Figure]:
        """Returns the medic and the patient, and marks the patient as treated."""
        between_fights(game.state)
        medic, patient = self.subject(game), on_map(game, self.patient)
        if why := why_no_medic(medic) or why_untreatable(game, patient, first_aid=first_aid):
            raise Refused(f"{capitalized(why)}.")
        return medic, patient

    def mark(self, game: Game, *, first_aid: bool) -> None:
        done = Treatment(fight=game.state.fight, first_aid=first_aid)
        game.add_effect(self.patient, _TREATED.make(done))


class Bandage(_Treat):
    """Takes a minute, and restores 1 HP."""

    kind = "bandage"

    def run(self, game: Game) -> Procedure[None]:
        medic, patient = self.begin(game, first_aid=False)
        whom = "" if medic is patient else f" for {patient.name}"
        game.note(f"{medic.name} binds wounds{whom}.", medic.id, working=duration(MINUTE))
        self.mark(game, first_aid=False)
        heal(game, patient.id, 1)
        yield from pass_time(game, MINUTE, medic.side, medic.id)


class FirstAid(_Treat):
    """Treats shock, for dice and a time that depend on the tech level. It includes bandaging."""

    kind = "first-aid"

    def run(self, game: Game) -> Procedure[None]:
        medic, patient = self.begin(game, first_aid=True)
        medicine, bandaged = medicine_of(game.state), _treatment(game, patient) is not None
        roll = yield from roll_for(
            game, medic.id, "first-aid", "for First Aid", lambda f: first_aid_target(game, f)
        )
        self.mark(game, first_aid=True)
        botched = roll.critical and not roll.success
        result = "" if roll.success else ", and makes it worse" if botched else ", to little effect"
        whom = "" if medic is patient else f" to {patient.name}"
        working = f"{roll.working} · {duration(medicine.minutes * MINUTE)}"
        game.note(f"{medic.name} applies First Aid{whom}{result}.", medic.id, roll, working=working)
        points = 1
        if roll.success:
            end_effects(game, patient.id, lambda effect: effect.kind == "bleeding", logged=True)
            points = yield from _restored(game, medic, medicine, critical=roll.critical)
        if botched:
            yield from EDITION.of(game).injure(game, patient.id, _BOTCHED)
        elif points > bandaged:
            heal(game, patient.id, points - bandaged)
        yield from pass_time(game, medicine.minutes * MINUTE, medic.side, medic.id)


def _restored(game: Game, medic: Figure, medicine: Medicine, *, critical: bool) -> Procedure[int]:
    if critical:
        return medicine.dice.highest
    title = f"{medic.name} rolls the healing"
    roll = yield from game.roll(
        Roll(key="healing", figure=medic.id, title=title, dice=medicine.dice)
    )
    game.note("The treatment works.", medic.id, roll)
    return max(1, roll.total)
