"""Concentrated defense: a secret guard on one part of the body, at the expense of the rest."""

from collections.abc import Iterator
from typing import TypedDict

from pydantic import Field

from passado.combat.attacks.defense_modifiers import (
    present_defense,
    resting_defense,
    resting_defenses,
)
from passado.combat.base.attack_types import ARMS, HEAD, LEGS, Defense, Strike
from passado.combat.base.hooks import ATTACK_HINTS, DEFENSE_TARGET, OPPONENT_STUDIED
from passado.combat.base.maneuver import DefenseKind
from passado.combat.base.success_rolls import roll_target
from passado.dice import ONE_DIE
from passado.engine.command import FigureCommand
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, Roll
from passado.engine.rolls import Checked
from passado.engine.ruleset import Phase, Rule
from passado.errors import Refused
from passado.geometry import Arc, arc_of
from passado.model.effect import Effect, EffectType
from passado.model.events import SheetChanged
from passado.model.figure import Figure
from passado.model.memo import memoized
from passado.model.sheet import Part
from passado.model.target import Target
from passado.options import CONCENTRATED_DEFENSE
from passado.records import record
from passado.wording import listed, signed

ID = "concentrated-defense"


class _GuardData(TypedDict):
    area: str
    bonus: int


class _Reading(TypedDict):
    foe: str
    area: str


GUARD = EffectType("guard", _GuardData, bears_on_injury=False)
READING = EffectType("reading", _Reading, bears_on_injury=False)
"""What one figure believes of another's guard."""
FLOOR = 4
WATCHING_YARDS = 10
USUAL_BONUS = 2
"""The bonus that a noticed guard is assumed to have, since noticing gives only its area."""
_FEW = 2
"""The most onlookers that each get their own line in the log."""


@record
class DefendedArea:
    id: str
    parts: tuple[Part, ...]
    rate: int = 1
    """The bonus that each point of penalty buys."""
    most: int = 5


AREAS = {
    area.id: area
    for area in (
        DefendedArea("head", (*HEAD, Part.NECK)),
        DefendedArea("torso", (Part.TORSO, Part.VITALS, Part.GROIN)),
        DefendedArea("vitals", (Part.VITALS,), rate=2, most=6),
        DefendedArea("arms", ARMS),
        DefendedArea("legs", LEGS),
    )
}


@record
class Guard:
    area: DefendedArea
    bonus: int

    def modifier(self, score: int, part: Part) -> int:
        """Returns the guard's modifier to a defense against a hit on a part.

        A defense too low to pay the whole penalty pays what it can, and gains to match.
        """
        penalty = min(self.bonus // self.area.rate, max(0, score - FLOOR))
        return penalty * self.area.rate if part in self.area.parts else -penalty

    def __str__(self) -> str:
        return f"{self.area.id} {signed(self.bonus)}"


def _guard_in(effects: tuple[Effect, ...]) -> Guard | None:
    data = next((GUARD.read(effect) for effect in effects if effect.kind == GUARD.id), None)
    return Guard(AREAS[data["area"]], data["bonus"]) if data else None


@memoized
def guard_of(figure: Figure) -> Guard | None:
    return _guard_in(figure.effects)


def limit(game: Game, figure: Figure, area: DefendedArea) -> tuple[int, str]:
    """Returns the largest bonus that a figure can take on an area, and why no more."""
    kind, best = max(resting_defenses(game, figure).items(), key=lambda pair: pair[1].value)
    affordable = max(0, best.value - FLOOR) * area.rate
    if affordable < area.most:
        return affordable, f"{kind.title()} {best.value} cannot fall below {FLOOR} elsewhere"
    return area.most, f"{signed(area.most)} is the most that the rule allows"


def _reading(observer: Figure, foe: str) -> str | None:
    return next((each["area"] for each in READING.all(observer) if each["foe"] == foe), None)


def believed_guards(observer: Figure) -> dict[str, str]:
    """Returns the area that an observer believes each foe to guard, rightly or not, by id."""
    return {each["foe"]: each["area"] for each in READING.all(observer)}


def usual_guard(area: str) -> Effect:
    """Returns the guard that is assumed of a foe, whose bonus cannot be told."""
    return GUARD.make({"area": area, "bonus": USUAL_BONUS})


def believed_guard(observer: Figure, foe: str) -> Effect | None:
    """Returns the guard that an observer believes a foe to have, rightly or not, or None."""
    area = _reading(observer, foe)
    return usual_guard(area) if area else None


def _believe(game: Game, observer: str, foe: str, area: str | None) -> None:
    game.remove_effects(observer, READING.where(lambda reading: reading["foe"] == foe))
    if area:
        reading = READING.make({"foe": foe, "area": area}, secret=True)
        game.add_effect(observer, reading, stack=True)


class SetGuard(FigureCommand):
    """Sets a figure's secret guard. A bonus of 0 lowers it."""

    kind = "guard"
    area: str = "torso"
    bonus: int = Field(default=0, ge=0)

    def run(self, game: Game) -> None:
        figure, area = self.subject(game), AREAS.get(self.area)
        if ID not in game.state.rules.options:
            raise Refused("Concentrated defense is not among the rules in force.")
        if area is None:
            raise Refused(f"A guard is on one of: {', '.join(AREAS)}.")
        if any(isinstance(s, Strike) and s.defender == figure.id for s in game.under_way):
            raise Refused(f"An attack on {figure.name} is under way: too late to change guard.")
        most, why = limit(game, figure, area)
        if self.bonus > most:
            raise Refused(f"{why}.")
        if self.bonus % area.rate:
            raise Refused(f"A guard on the {area.id} goes up by {area.rate} at a time.")
        guard = Guard(area, self.bonus) if self.bonus else None
        if guard == guard_of(figure):
            return
        for observer in list(game.state.figures):
            _believe(game, observer, figure.id, None)
        if guard is None:
            game.remove_effects(figure.id, GUARD)
            game.note(f"{figure.name} goes back to an even guard.", figure.id, secret=True)
            return
        game.add_effect(figure.id, GUARD.make({"area": area.id, "bonus": self.bonus}, secret=True))
        working = f"{signed(self.bonus)} there, {signed(-self.bonus // area.rate)} elsewhere"
        game.note(f"{figure.name} guards the {area.id}.", figure.id, working=working, secret=True)


class KeepGuard(FigureCommand):
    """Writes a figure's present guard, or the lack of one, on its sheet as a habit."""

    kind = "keep-guard"

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        habits = (*(e for e in figure.sheet.habits if e.kind != GUARD.id), *figure.all(GUARD))
        game.emit(SheetChanged(figure=figure.id, sheet=figure.sheet.but(habits=habits)))
        text = f"{figure.name}’s habitual guard is now {guard_of(figure) or 'even'}."
        game.note(text, figure.id, secret=True)


def shift_defense(game: Game, defense: Defense, target: Target) -> Target:
    """Adds a guard's secret bonus or penalty to a defense."""
    figure, location = game[defense.defender], defense.strike.location
    guard, target = guard_of(figure), target.but(veiled=True)
    if guard is None or location is None:
        return target
    score = resting_defense(game, figure, (defense.kind, defense.weapon, defense.mode)).value
    modifier = guard.modifier(score, location.part)
    return target.plus(modifier, f"guarding the {guard.area.id}", ID, secret=True)


def _noticing_target(game: Game, observer: Figure, guard: Guard | None) -> Target:
    modes = [
        mode
        for weapon in observer.sheet.weapons
        for mode in weapon.modes
        # Bare hands at DX are no weapon skill, and nor is a shield.
        if not weapon.is_shield and (not weapon.natural or mode.skill > observer.sheet.dx)
    ]
    best = max(modes, key=lambda mode: mode.skill, default=None)
    skill = Target.of(best.skill_name or "Weapon skill", best.skill) if best else None
    target = roll_target(game, observer, "DX", score=skill)
    return target.plus(guard.bonus if guard else 0, "for the guard")


def _notice(game: Game, observer: str, foe: str, key: str) -> Procedure[tuple[str, Checked]]:
    """Rolls to notice a foe's guard.

    Returns the log's sentence, which may be empty, and the roll.
    """
    guard, name = guard_of(game[foe]), game[observer].name
    roll = yield from game.check(
        lambda: Check(
            key=key,
            figure=observer,
            title=f"{name} studies {game[foe].name}’s guard",
            target=_noticing_target(game, game[observer], guard),
            secret=True,
        )
    )
    truth, believed = guard.area.id if guard else None, _reading(game[observer], foe)
    if roll.fumble:
        wrong = [area for area in AREAS if area != truth]
        while True:
            question = Roll(key="misread", figure=None, title="Area", dice=ONE_DIE, secret=True)
            if 1 <= (pick := (yield from game.roll(question)).total) <= len(wrong):
                break
        _believe(game, observer, foe, wrong[pick - 1])
        text = f"{name} wrongly takes {game[foe].name} to be guarding the {wrong[pick - 1]}."
    elif roll.success and truth != believed:
        _believe(game, observer, foe, truth)
        seen = f"is guarding the {truth}" if truth else "has an even guard"
        text = f"{name} notices that {game[foe].name} {seen}."
    elif guard and not believed:
        text = f"{name} does not notice {game[foe].name}’s guard."
    else:
        text = ""
    return text, roll


def _onlookers(game: Game, attacker: Figure, foe: Figure) -> Iterator[str]:
    for figure in game.state.foes_of(foe):
        sees_both = all(
            figure.hex.distance(fighter.hex) <= WATCHING_YARDS
            and arc_of(figure.hex, figure.facing, fighter.hex) is not Arc.BACK
            for fighter in (attacker, foe)
        )
        if sees_both and figure.id != attacker.id and not _reading(figure, foe.id):
            yield figure.id


def roll_to_notice(game: Game, fighters: tuple[str, str]) -> Procedure[None]:
    """Has an attacker, and any onlookers, roll to notice the defender's guard."""
    attacker, foe = fighters
    if game[foe].out:
        return
    text, roll = yield from _notice(game, attacker, foe, "notice")
    if text:
        game.note(text, attacker, roll, secret=True)
    if guard := guard_of(game[foe]):
        yield from _onlookers_notice(game, attacker, foe, guard)


def _onlookers_notice(game: Game, attacker: str, foe: str, guard: Guard) -> Procedure[None]:
    """Rolls for onlookers to notice a guard. A crowd gets one log line, plus any who misread."""
    onlookers, noticed = list(_onlookers(game, game[attacker], game[foe])), []
    for onlooker in onlookers:
        text, roll = yield from _notice(game, onlooker, foe, "onlooker")
        if text and (roll.fumble or len(onlookers) <= _FEW):
            game.note(text, onlooker, roll, secret=True)
        if roll.success:
            noticed.append(game[onlooker].name)
    if len(onlookers) > _FEW:
        seen = f"notice that {game[foe].name} is guarding the {guard.area.id}"
        text = f"{len(noticed)} of {len(onlookers)} onlookers {seen}."
        game.note(text, foe, working=listed(_a_few(noticed)), secret=True)


def _a_few(names: list[str]) -> tuple[str, ...]:
    return (
        tuple(names) if len(names) <= _FEW + 1 else (*names[:_FEW], f"{len(names) - _FEW} others")
    )


def hint(game: Game, strike: Strike) -> Iterator[str]:
    if area := _reading(game[strike.attacker], strike.defender):
        attacker, foe = game[strike.attacker].name, game[strike.defender].name
        yield (
            f"{attacker} believes that {foe} is guarding the {area}, but cannot tell by how much. "
            f"The odds count it as {signed(USUAL_BONUS)}."
        )


@record
class Slider:
    area: DefendedArea
    bonus: int
    limit: int
    why: str
    modifier: int
    """The modifier to the best defense against a hit on this area."""
    scores: dict[DefenseKind, int]


@record
class GuardPanel:
    sliders: tuple[Slider, ...]
    noticed_by: tuple[str, ...]
    misread_by: tuple[str, ...]
    habitual: bool
    """Whether the present guard is the one on the sheet."""


def panel(game: Game, figure: Figure, trying: Guard | None = None) -> GuardPanel:
    """Returns what the guard sliders show, for the guard in force or for one being tried."""
    guard, resting = trying or guard_of(figure), resting_defenses(game, figure)
    best = max(target.value for target in resting.values())

    def shift(score: int, area: DefendedArea) -> int:
        return guard.modifier(score, area.parts[0]) if guard else 0

    sliders = tuple(
        Slider(
            area,
            guard.bonus if guard and guard.area is area else 0,
            *limit(game, figure, area),
            shift(best, area),
            {
                kind: present_defense(game, figure, kind, target).value + shift(target.value, area)
                for kind, target in resting.items()
            },
        )
        for area in AREAS.values()
    )
    readings = [(f.name, _reading(f, figure.id)) for f in game.state.figures.values()]
    truth = guard.area.id if guard else None
    return GuardPanel(
        sliders,
        noticed_by=_a_few([name for name, area in readings if area and area == truth]),
        misread_by=_a_few([name for name, area in readings if area and area != truth]),
        habitual=_guard_in(figure.sheet.habits) == guard_of(figure),
    )


RULE = Rule(
    id=ID,
    title="Concentrated defense",
    summary=(
        "A secret guard gives up to +5 to defend the head, torso, arms or legs, for as much off "
        "everywhere else; or up to +6 on the vitals for half that. No defense may fall below 4. "
        "Before each attack the foe rolls to notice it, and misreads it on a critical failure."
    ),
    source=CONCENTRATED_DEFENSE,
    rulings=(
        "A guard lasts until it is changed, which can be at any time but during an attack on "
        "that figure. It applies to Dodge, Parry and Block, and not to a sweep.",
        "The slider stops where the best defense would reach 4. A lower defense pays only what "
        "takes it to 4, and gains only that much.",
        "It applies against missiles. A shooter rolls to notice it only after aiming.",
        "The neck counts as head, and the groin as torso.",
        "Noticing uses the best weapon skill plus the guard’s bonus. It reveals the area but not "
        "the amount, and is remembered until the guard changes. The attacker’s odds, advice and "
        f"suggestions then count it as {signed(USUAL_BONUS)}.",
        f"Onlookers roll too: the figure’s foes within {WATCHING_YARDS} yards who can see both "
        "fighters, until they have a reading.",
    ),
    hooks=(
        OPPONENT_STUDIED(roll_to_notice),
        ATTACK_HINTS(hint),
        DEFENSE_TARGET(shift_defense, Phase.DEPENDENT),
    ),
)
