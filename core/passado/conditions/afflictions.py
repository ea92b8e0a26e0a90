"""The standard afflictions: from tipsy, which is a small penalty, to paralysis and sleep.

Each is a row of `_ROWS`. `afflict` gives one, for a time or until it is lifted.
"""

from collections.abc import Iterator
from functools import partial
from typing import NotRequired, TypedDict

from passado.combat.base.attack_types import Defense
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    DEFENSE_BARS,
    EACH_SECOND,
    EYESIGHT,
    INJURED,
    MANEUVER_BARS,
    PAIN,
    ROLL_TARGET,
    TURN_BEGINS,
)
from passado.combat.base.injury_types import Injury
from passado.combat.base.maneuver import Maneuver
from passado.combat.base.roll_types import Purpose, SuccessRoll
from passado.combat.base.sight_types import Looking, Sight
from passado.combat.base.success_rolls import against, roll_for
from passado.combat.status.put_out import fall, put_out
from passado.conditions.definition import Badge, ConditionDef, FormField, GmOption, end_effect
from passado.conditions.stunned import stun
from passado.dice import ONE_DIE, Dice
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.engine.ruleset import FigureHandler, Phase
from passado.model.effect import Effect
from passado.model.events import PointsChanged
from passado.model.figure import Figure, Out
from passado.model.target import Target
from passado.records import record
from passado.typed_numbers import typed_seconds
from passado.wording import capitalized

MINUTE = 60
UNCONSCIOUSNESS = "unconsciousness"
"""An affliction that puts its victim out of the fight until it ends."""


class Afflicted(TypedDict):
    since: int
    """The second in which it began."""
    penalty: NotRequired[int]
    """This turn's penalty, where a roll decides it."""
    rolls_from: NotRequired[int]
    """From this second on, a HT roll each second ends it."""


@record(kw_only=True)
class _Row:
    label: str
    dx: int = 0
    iq: int = 0
    every_roll: int = 0
    """To every attribute and skill."""
    defense: int = 0
    pain: bool = False
    """High Pain Threshold halves its penalty, and Low Pain Threshold doubles it."""
    incapacitates: bool = False
    """Its victim can only Do Nothing, and defends at −4."""
    helpless: bool = False
    """Its victim has no active defense."""
    falls: bool = False
    seconds_per_fp: int = 0
    fp_at_end: Dice | None = None


_ROWS = {
    "tipsy": _Row(label="tipsy", dx=-1, iq=-1),
    "drunk": _Row(label="drunk", dx=-2, iq=-2),
    "drowsy": _Row(label="drowsy", dx=-2, iq=-2),
    "euphoria": _Row(label="euphoric", dx=-3, iq=-3),
    "coughing": _Row(label="coughing", dx=-3, iq=-1),
    "nauseated": _Row(label="nauseated", every_roll=-2, defense=-1),
    "moderate pain": _Row(label="in moderate pain", dx=-2, iq=-2, pain=True),
    "severe pain": _Row(label="in severe pain", dx=-4, iq=-4, pain=True),
    "terrible pain": _Row(label="in terrible pain", dx=-6, iq=-6, pain=True),
    "blindness": _Row(label="blinded"),
    "retching": _Row(label="retching", dx=-5, iq=-5, defense=-4, fp_at_end=Dice(0, 1)),
    "hallucinating": _Row(label="hallucinating", defense=-4),
    "panic": _Row(label="panicking"),
    "daze": _Row(label="in a daze", incapacitates=True),
    "agony": _Row(label="in agony", incapacitates=True, falls=True, seconds_per_fp=MINUTE),
    "ecstasy": _Row(label="in ecstasy", incapacitates=True, falls=True, seconds_per_fp=MINUTE),
    "choking": _Row(label="choking", incapacitates=True, seconds_per_fp=1),
    "seizure": _Row(label="in a seizure", incapacitates=True, falls=True, fp_at_end=ONE_DIE),
    "paralysis": _Row(label="paralyzed", incapacitates=True, helpless=True, falls=True),
    "sleep": _Row(label="asleep", incapacitates=True, helpless=True, falls=True),
    "heart attack": _Row(label="having a heart attack", incapacitates=True, falls=True),
    # What agony is to a figure that feels no shock.
    "bearing agony": _Row(label="bearing agony", dx=-3, iq=-3, seconds_per_fp=MINUTE),
}
KINDS = (*(kind for kind in _ROWS if kind != "bearing agony"), UNCONSCIOUSNESS)
"""The kinds that `afflict` takes."""


def afflict(
    game: Game, figure_id: str, kind: str, seconds: int | None, *, then_rolls: bool = False
) -> None:
    """Gives one of `KINDS` for some seconds, or until it is lifted. It never shortens one.

    With `then_rolls` it outlasts the seconds, until a HT roll is made. The caller logs it.
    """
    figure = game[figure_id]
    if figure.has(Out.DEAD):
        return
    ends = None if then_rolls else figure.after_turns(seconds)
    if kind == UNCONSCIOUSNESS:
        put_out(game, figure_id, Out.UNCONSCIOUS, ends)
        return
    if kind == "agony" and not PAIN.apply(game, figure, 1):
        kind = "bearing agony"
    earlier = figure.effect(AFFLICTIONS[kind])
    if earlier and (earlier.ends is None or (ends and earlier.ends.turn >= ends.turn)):
        return
    data = Afflicted(since=game.state.round)
    if then_rolls:
        data["rolls_from"] = game.state.round + (seconds or 0)
    game.add_effect(figure_id, AFFLICTIONS[kind].make(data, ends=ends))
    if _ROWS[kind].falls:
        fall(game, figure_id)
    if kind == "heart attack":
        game.emit(PointsChanged(figure=figure_id, hp=figure.hp, fp=-figure.sheet.fp))


def label_of(kind: str) -> str:
    """Returns what a figure with an affliction is, such as "paralyzed"."""
    return _ROWS[kind].label if kind in _ROWS else Out.UNCONSCIOUS.value


def _hinder(effect: Effect, game: Game, roll: SuccessRoll, target: Target) -> Target:
    row = _ROWS[effect.kind]
    if Purpose.DEFENSE in roll.purposes:
        return target.plus(-4 if row.incapacitates else row.defense, row.label)
    penalty = row.every_roll + AFFLICTIONS[effect.kind].read(effect).get("penalty", 0)
    if roll.uses_dx_or_iq:
        penalty += row.dx if roll.attribute == "DX" else row.iq
    if row.pain:
        times = PAIN.apply(game, roll.figure, 1)
        penalty = penalty * times if times else penalty // 2
    return target.plus(penalty, row.label)


def _cannot_defend(effect: Effect, game: Game, defense: Defense) -> Iterator[str]:
    yield f"{game[defense.defender].name} is {effect.label}"


def _each_second(effect: Effect, game: Game, figure: Figure) -> Procedure[None]:
    row, data = _ROWS[effect.kind], AFFLICTIONS[effect.kind].read(effect)
    lasted = game.state.round - data["since"]
    if row.seconds_per_fp and lasted % row.seconds_per_fp == 0 and figure.sheet.fp:
        yield from _lose_fp(game, figure, Dice(0, 1), effect.label)
    if effect.kind == "heart attack" and lasted >= figure.sheet.ht * MINUTE // 3:
        game.note(f"{figure.name} dies of the heart attack.", figure.id, kind="condition")
        put_out(game, figure.id, Out.DEAD)
    over = effect.ends is not None and effect.ends.turn <= figure.turns + 1
    if game.state.round > data.get("rolls_from", game.state.round):
        health = against(game, "HT", Purpose.REACTION)
        roll = yield from roll_for(game, figure.id, "shake-off", "to recover", health)
        result = "recovers" if roll.success else f"is still {effect.label}"
        game.note(f"{figure.name} {result}.", figure.id, roll, kind="condition")
        if over := roll.success:
            end_effect(game, figure.id, effect)
    if over and row.fp_at_end and figure.sheet.fp:
        yield from _lose_fp(game, figure, row.fp_at_end, effect.label)


def _lose_fp(game: Game, figure: Figure, dice: Dice, why: str) -> Procedure[None]:
    amount, roll, edition = dice.lowest, None, EDITION.of(game)
    if dice.count:
        roll = yield from game.roll(Roll(key="fatigue", figure=None, title="Fatigue", dice=dice))
        amount = roll.total
    text = f"{figure.name} loses {amount} {edition.words.fp}."
    game.note(text, figure.id, roll, working=why, kind="condition", for_npc="")
    yield from edition.tire(game, figure.id, amount)


def _hallucinate(effect: Effect, game: Game, figure_id: str) -> Procedure[None]:
    will = against(game, "Will", Purpose.REACTION)
    roll = yield from roll_for(game, figure_id, "hallucinate", "to see past the visions", will)
    result = "keeps a grip on what is real" if roll.success else "is lost in the visions"
    game.note(f"{game[figure_id].name} {result}.", figure_id, roll, kind="condition")
    if effect in game[figure_id].effects:
        definition = AFFLICTIONS[effect.kind]
        data = definition.read(effect) | {"penalty": -2 if roll.success else -5}
        game.replace_effect(figure_id, effect, definition.make(data, ends=effect.ends))


def _rouse(effect: Effect, game: Game, injury: Injury) -> None:
    """Ends a daze at the start of its victim's next turn."""
    figure = game[injury.victim]
    if effect in figure.effects:
        game.replace_effect(figure.id, effect, effect.but(ends=figure.until_next_turn()))


def _wake(effect: Effect, game: Game, injury: Injury) -> None:
    end_effect(game, injury.victim, effect, logged=True)
    stun(game, injury.victim, "IQ")


def _no_concentrating(effect: Effect, game: Game, choice: tuple[Figure, Maneuver]) -> Iterator[str]:
    figure, maneuver = choice
    if maneuver.id == "concentrate":
        yield f"{figure.name} is {effect.label}"


def _no_attacking(effect: Effect, game: Game, choice: tuple[Figure, Maneuver]) -> Iterator[str]:
    figure, maneuver = choice
    if maneuver.blows:
        yield f"{figure.name} is {effect.label}"


def _blind(effect: Effect, game: Game, looking: Looking, seen: Sight) -> Sight:
    return Sight(-10, effect.label, blind=True)


_OWN_HOOKS: dict[str, tuple[FigureHandler[Effect], ...]] = {
    "blindness": (EYESIGHT.own(_blind, Phase.CAP),),
    "retching": (MANEUVER_BARS.own(_no_concentrating),),
    "hallucinating": (TURN_BEGINS.own(_hallucinate),),
    "panic": (MANEUVER_BARS.own(_no_attacking), MANEUVER_BARS.own(_no_concentrating)),
    "daze": (INJURED.own(_rouse),),
    "sleep": (INJURED.own(_wake),),
    "heart attack": (EACH_SECOND.own(_each_second),),
}
_DURATION = (FormField("For", typed_seconds, "10 seconds, 2 minutes, or blank"),)


def _give(game: Game, figure_id: str, seconds: int | None, *, kind: str) -> None:
    afflict(game, figure_id, kind, seconds)


def _definition(kind: str, row: _Row) -> ConditionDef[Afflicted]:
    hooks = [ROLL_TARGET.own(_hinder), *_OWN_HOOKS.get(kind, ())]
    if row.helpless:
        hooks.append(DEFENSE_BARS.own(_cannot_defend))
    if row.seconds_per_fp or row.fp_at_end:
        hooks.append(EACH_SECOND.own(_each_second))
    option = GmOption(kind, capitalized(kind), partial(_give, kind=kind), _DURATION, "Afflictions")
    return ConditionDef(
        kind,
        Afflicted,
        label=row.label,
        carried=True,
        prevents_acting=row.incapacitates,
        visible=True,
        badge=Badge("helpless", rank=5) if row.incapacitates else Badge("afflicted", rank=40),
        hooks=tuple(hooks),
        gm_options=(option,) if kind in KINDS else (),
    )


AFFLICTIONS = {kind: _definition(kind, row) for kind, row in _ROWS.items()}
