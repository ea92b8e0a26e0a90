"""What an affliction or a side effect does to a victim who has failed to resist it."""

from passado.combat.effects.contact import Contact
from passado.conditions.afflictions import afflict, label_of
from passado.conditions.stunned import stun
from passado.conditions.weakened import weaken
from passado.engine.game import Game
from passado.model.attack_effects import STUN
from passado.model.sheet import AttackEffect
from passado.wording import duration, listed, signed

_SIDE_EFFECT_MINUTES = 20


def _lasts(game: Game, contact: Contact, effect: AttackEffect, margin: int) -> tuple[int, str]:
    """Returns the seconds that it lasts, and their working."""
    assert effect.affliction
    unit, ht = effect.affliction.unit, game[contact.victim].sheet.ht
    if seconds := effect.affliction.seconds:
        return seconds, f"for {duration(seconds)}"
    times, why = max(1, -margin), "the margin"
    if effect.delivery == "side effect":
        times, why = max(1, _SIDE_EFFECT_MINUTES - ht), f"({_SIDE_EFFECT_MINUTES} − HT)"
    return times * unit, f"for {duration(times * unit)}: {why} × {duration(unit)}"


def inflict(game: Game, contact: Contact, effect: AttackEffect, margin: int) -> None:
    """Gives the victim an effect's conditions. `margin` is that of the failed roll."""
    affliction, dose, figure = effect.affliction, effect.dose, game[contact.victim]
    if affliction is None:
        return
    seconds, lasts = _lasts(game, contact, effect, margin)
    kinds = [kind for kind in affliction.kinds if kind != STUN]
    told = [
        *map(label_of, kinds),
        *(f"at {signed(by)} {name}" for name, by in affliction.penalties),
    ]
    if told:
        text = f"{figure.name} is {listed(told)}."
        seen = f"{figure.name} is {listed([*map(label_of, kinds)] or ['weakened'])}."
        game.note(text, figure.id, working=lasts, kind="condition", for_npc=seen)
    for kind in kinds:
        afflict(game, figure.id, kind, seconds)
    for attribute, penalty in affliction.penalties:
        weaken(game, figure.id, attribute, penalty, seconds)
    if STUN not in affliction.kinds or game[figure.id].out:
        return
    if affliction.seconds:
        stun(game, figure.id, None, figure.after_turns(seconds))
    else:
        recovery = dose.resisted_by if dose.resisted_by in ("Will", "IQ") else "HT"
        modifier = dose.modifier if affliction.recovery is None else affliction.recovery
        stun(game, figure.id, recovery, modifier=modifier)
        lasts = f"until a roll against {recovery}{signed(modifier) if modifier else ''}"
    game.note(f"{figure.name} is stunned.", figure.id, working=lasts, kind="condition")
