"""What the card of an ended fight offers the side that goes on."""

from collections.abc import Iterator
from dataclasses import dataclass

from passado.combat.base.edition import EDITION
from passado.combat.sequence.party import Party
from passado.combat.sequence.turns import sides_standing
from passado.engine.command import Action
from passado.engine.game import Game
from passado.engine.rolls import chance_of
from passado.evening.first_aid import (
    Bandage,
    FirstAid,
    first_aid_target,
    medicine_of,
    why_no_medic,
    why_untreatable,
)
from passado.evening.moving_on import LeaveMap, Regroup, left_lying
from passado.evening.rest import Rest, companions, minutes_to_recover
from passado.magic.casting import Cast
from passado.magic.plan import why_uncastable
from passado.magic.spellbook import spells_of
from passado.model.figure import Figure
from passado.views.menus import Menu
from passado.wording import counted, duration, number, percent

_USUAL_RESTS = (10, 30, 60)


@dataclass(frozen=True)
class Patient:
    name: str
    health: str
    """Such as "HP 4 of 12, FP 7 of 10"."""
    treatments: Menu | None


@dataclass(frozen=True)
class BetweenFights:
    side: str
    elapsed: str
    """The time since the fight ended, as a sentence, or empty if there has been none."""
    patients: tuple[Patient, ...]
    """Those who lack HP or FP."""
    regroup: Action
    rests: Menu
    leave: Action


def _side_going_on(game: Game) -> str | None:
    state = game.state
    sides = [*sorted(Party.of(state).sides), *sides_standing(state)]
    return next((side for side in sides if companions(state, side)), None)


def _healing_spells(game: Game, party: list[Figure], patient: Figure) -> Iterator[Action]:
    for caster in party:
        for spell in spells_of(caster.sheet):
            if spell.row.heals and patient.hp < patient.sheet.hp:
                yield Action(
                    id=f"cast:{caster.id}:{spell.name}",
                    label=f"{spell.name} {spell.skill}, by {caster.name}…",
                    reason=why_no_medic(caster) or why_uncastable(game, caster, spell),
                    command=Cast(spell=spell.name, caster=caster.id, subject=patient.id),
                )


def _treatments(game: Game, party: list[Figure], patient: Figure) -> Menu | None:
    medics = [figure for figure in party if not why_no_medic(figure)]
    if not medics or patient.hp >= patient.sheet.hp:
        return None
    medic = max(medics, key=lambda figure: first_aid_target(game, figure).value)
    score, medicine = first_aid_target(game, medic).value, medicine_of(game.state)
    entries = (
        Action(
            id="bandage",
            label=f"Bandage, by {medic.name}: 1 HP in a minute",
            reason=why_untreatable(game, patient, first_aid=False),
            command=Bandage(figure=medic.id, patient=patient.id),
        ),
        Action(
            id="first-aid",
            label=f"First Aid {score}, by {medic.name}: {medicine.dice} in {medicine.minutes} min",
            detail=f"{percent(chance_of(score))} to succeed.",
            reason=why_untreatable(game, patient, first_aid=True),
            command=FirstAid(figure=medic.id, patient=patient.id),
        ),
        *_healing_spells(game, party, patient),
    )
    return Menu(f"treat:{patient.id}", "Treat", entries)


def _health(game: Game, figure: Figure) -> str:
    words, sheet = EDITION.of(game).words, figure.sheet
    pools = ((words.hp, figure.hp, sheet.hp), (words.fp, figure.fp, sheet.fp))
    return ", ".join(f"{name} {number(now)} of {full}" for name, now, full in pools if now < full)


def _rests(game: Game, side: str, party: list[Figure]) -> Menu:
    labels = {minutes: duration(60 * minutes) for minutes in _USUAL_RESTS}
    if (needed := minutes_to_recover(game, party)) > 0:
        fp = EDITION.of(game).words.fp
        labels[needed] = f"Until all {fp} are back: {counted(needed, 'minute')}"
    entries = (
        Action(id=f"rest:{minutes}", label=label, command=Rest(side=side, minutes=minutes))
        for minutes, label in sorted(labels.items())
    )
    return Menu("rest", "Rest", tuple(entries))


def between_fights(game: Game) -> BetweenFights | None:
    """Returns the card's contents, or None if nobody is left to go on."""
    state, side = game.state, _side_going_on(game)
    if side is None:
        return None
    party, since = companions(state, side), state.round - state.began - state.fight_seconds
    patients = (
        Patient(figure.name, health, _treatments(game, party, figure))
        for figure in party
        if (health := _health(game, figure))
    )
    lying = len(left_lying(state, side))
    return BetweenFights(
        side=side,
        elapsed=f"{duration(since)} since the fight." if since else "",
        patients=tuple(patients),
        regroup=Action(
            id="regroup",
            label=f"Pick up {counted(lying, 'thing')}" if lying else "Regroup",
            detail="Everyone picks up their own weapons, gets up, reloads and takes arms in hand.",
            command=Regroup(side=side),
        ),
        rests=_rests(game, side, party),
        leave=Action(
            id="leave-map",
            label="On to another map",
            detail="The party goes on as it is, to an empty map. Drop a map file on it.",
            command=LeaveMap(side=side),
        ),
    )
