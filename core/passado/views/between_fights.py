"""What the card of an ended fight offers the side that goes on."""

from collections.abc import Iterator
from dataclasses import replace

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import ACTIONS
from passado.combat.body.items import Stock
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
from passado.evening.items import UseAtLeisure, item_uses
from passado.evening.moving_on import LeaveMap, Regroup, left_lying
from passado.evening.rest import Rest, companions, minutes_to_recover
from passado.magic.casting import Cast
from passado.magic.energy import reserve_of
from passado.magic.plan import why_uncastable
from passado.magic.spellbook import spells_of
from passado.model.consumables import Potion
from passado.model.figure import Figure
from passado.model.sheet import Weapon
from passado.records import record
from passado.traits.healing import HealByTouch
from passado.views.menus import Menu
from passado.wording import counted, duration, number, percent

_USUAL_RESTS = (10, 30, 60)


@record
class Patient:
    name: str
    health: str
    """Such as "HP 4 of 12, FP 7 of 10"."""
    treatments: Menu | None


@record
class BetweenFights:
    side: str
    elapsed: str
    """The time since the fight ended, as a sentence, or empty if there has been none."""
    patients: tuple[Patient, ...]
    """Those who lack HP, FP or energy."""
    items: Menu | None
    """The potions that restore nothing, and blade poison."""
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


def _healing_touches(game: Game, party: list[Figure], patient: Figure) -> Iterator[Action]:
    for healer in party:
        for action in ACTIONS.all(game, healer):
            if action.command == HealByTouch(figure=healer.id, patient=patient.id):
                yield replace(action, id=f"touch:{healer.id}", label=f"Healing, by {healer.name}…")


def _restores(stock: Stock) -> str | None:
    """Returns "HP" or "FP" for a potion that gives those back."""
    gain = stock.kind.gain if isinstance(stock.kind, Potion) else None
    return {"HP": "HP", "FP": "FP", "magic FP": "FP"}.get(gain or "")


def _item_action(owner: Figure, stock: Stock, subject: Figure | Weapon, label: str) -> Action:
    return Action(
        id=f"use:{owner.id}:{stock.name}:{subject.id}",
        label=f"{label} ({stock.left} left)",
        command=UseAtLeisure(figure=owner.id, item=stock.name, on=subject.id),
    )


def _potions(game: Game, medics: list[Figure], patient: Figure) -> Iterator[Action]:
    lacks = {"HP": patient.hp < patient.sheet.hp, "FP": patient.fp < patient.sheet.fp}
    for owner in medics:
        for stock, subject in item_uses(game.state, owner):
            if subject is patient and lacks.get(_restores(stock) or ""):
                yield _item_action(owner, stock, patient, f"{owner.name}’s {stock.name}")


def _other_items(game: Game, party: list[Figure]) -> Menu | None:
    entries = []
    for owner in (figure for figure in party if not why_no_medic(figure)):
        for stock, subject in item_uses(game.state, owner):
            if not _restores(stock):
                whom = (
                    f"on the {subject.noun}"
                    if isinstance(subject, Weapon)
                    else f"for {subject.name}"
                )
                label = f"{owner.name}’s {stock.name}, {whom}"
                entries.append(_item_action(owner, stock, subject, label))
    return Menu("use-item", "Use an item", tuple(entries)) if entries else None


def _treatments(game: Game, party: list[Figure], patient: Figure) -> Menu | None:
    medics = [figure for figure in party if not why_no_medic(figure)]
    entries = (
        *_first_aid(game, medics, patient),
        *_healing_spells(game, party, patient),
        *_healing_touches(game, party, patient),
        *_potions(game, medics, patient),
    )
    return Menu(f"treat:{patient.id}", "Treat", entries) if entries else None


def _first_aid(game: Game, medics: list[Figure], patient: Figure) -> tuple[Action, ...]:
    if not medics or patient.hp >= patient.sheet.hp:
        return ()
    medic = max(medics, key=lambda figure: first_aid_target(game, figure).value)
    score, medicine = first_aid_target(game, medic).value, medicine_of(game.state)
    return (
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
    )


def _health(game: Game, figure: Figure) -> str:
    words, sheet = EDITION.of(game).words, figure.sheet
    pools = (
        (words.hp, figure.hp, sheet.hp),
        (words.fp, figure.fp, sheet.fp),
        ("Energy Reserve", *reserve_of(figure)),
    )
    return ", ".join(f"{name} {number(now)} of {full}" for name, now, full in pools if now < full)


def _rests(game: Game, side: str, party: list[Figure]) -> Menu:
    labels = {minutes: duration(60 * minutes) for minutes in _USUAL_RESTS}
    if (needed := minutes_to_recover(game, party)) > 0:
        drawn = any(left < full for left, full in map(reserve_of, party))
        what = "energy is" if drawn else f"{EDITION.of(game).words.fp} are"
        labels[needed] = f"Until all {what} back: {counted(needed, 'minute')}"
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
        items=_other_items(game, party),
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
