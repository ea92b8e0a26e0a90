"""Leech and Vampiric Bite: the attacker heals by what it takes from its victim."""

from typing import TypedDict

from passado.combat.base.edition import EDITION
from passado.combat.body.holds import holds_on
from passado.combat.effects.contact import Contact
from passado.combat.planning.choose_maneuver import incapacity
from passado.conditions.stunned import STUNNED
from passado.engine.game import Game, Procedure
from passado.model.attack_effects import Drain
from passado.model.effect import EffectType
from passado.model.events import PointsChanged
from passado.model.figure import Figure
from passado.wording import listed, number


class _Fed(TypedDict):
    hp: int


_FED = EffectType("fed", _Fed, informs_tactics=False)
"""The HP that a figure has drained and that have not yet healed it."""


def is_at_mercy(victim: Figure, attacker: str) -> bool:
    """Returns whether a figure is held by an attacker, or helpless."""
    return bool(holds_on(victim, attacker) or (incapacity(victim) and not victim.has(STUNNED)))


def feed(game: Game, contact: Contact, drain: Drain) -> Procedure[None]:
    attacker, victim = game[contact.attacker], game[contact.victim]
    if drain.needs_hold and not is_at_mercy(victim, attacker.id):
        text = f"{attacker.name} cannot feed on {victim.name}."
        game.note(text, attacker.id, working="the victim must be held or helpless")
        return
    game.note(f"{attacker.name} drains {victim.name}.", attacker.id, working=f"{drain.hp} HP")
    yield from EDITION.of(game).injure(game, victim.id, drain.hp)
    _heal(game, game[attacker.id], drain)


def _heal(game: Game, figure: Figure, drain: Drain) -> None:
    earlier = _FED.of(figure)
    points, left = divmod(drain.hp + (earlier["hp"] if earlier else 0), drain.heals_per)
    game.add_effect(figure.id, _FED.make({"hp": left}))
    hp = max(0, min(points, figure.sheet.hp - figure.hp))
    fp = max(0, min(points - hp, figure.sheet.fp - figure.fp)) if drain.heals_fp else 0
    if not (hp or fp):
        return
    game.emit(PointsChanged(figure=figure.id, hp=figure.hp + hp, fp=figure.fp + fp))
    words = EDITION.of(game).words
    pools = [
        (n, was, name)
        for n, was, name in ((hp, figure.hp, words.hp), (fp, figure.fp, words.fp))
        if n
    ]
    scores = "".join(f" · {name} {number(was)} → {number(was + n)}" for n, was, name in pools)
    game.note(
        f"{figure.name} regains {listed([f'{n} {name}' for n, _, name in pools])}.",
        figure.id,
        working=f"1 for each {drain.heals_per} drained{scores}",
        kind="condition",
        for_npc=f"{figure.name} grows stronger.",
    )
