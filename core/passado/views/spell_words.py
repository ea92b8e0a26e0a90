"""What a spell does, in a line for its card."""

from passado.combat.status.healing import healing_rate
from passado.conditions.afflictions import label_of
from passado.magic.charges import conjured_weapon
from passado.magic.columns import SpellClass
from passado.magic.effects import damage_of, score_changes
from passado.magic.plan import Plan
from passado.model.spell import OwnEffect
from passado.wording import capitalized, duration

_DEEDS = {
    "awaken": "Ends stun, and a HT roll wakes",
    "cripple": "Cripples the limb",
    "dispel": "Ends each spell that loses a Quick Contest",
    "drop": "Drops what it holds",
    "frighten": "A fright check at −3",
    "mental stun": "Mentally stunned",
    "stun": "Stunned",
    "trip": "Falls down",
    "charm": "Changes to the caster’s side",
    "flaming weapon": "+2 burning if a blow gets through DR",
    "flight": "Flies, at Move 10",
    "haste": "Two maneuvers a turn. Another subject then loses 5 FP",
    "invisibility": "Invisible",
    "itch": "Until a Ready scratches it",
    "missile shield": "Missiles miss",
    "poison immunity": "Immune to poison",
    "roots": "No move, −2 in melee, half Dodge",
    "vitality": "1 HP a point, lost again at the end",
    "lend energy": "1 FP a point",
}


def own_effect_words(effect: OwnEffect) -> str:
    damage = f"{effect.dice} {effect.damage_type or 'injury'}" if effect.dice else ""
    words = ", ".join(filter(None, [damage, score_changes(effect.modifiers.items(), 1)]))
    return f"{words} for each point" if effect.per_point else words


def _attack_words(plan: Plan) -> str:
    if plan.spell.spell_class is SpellClass.MELEE:
        place = plan.spell.row.touch
        return f"Your next hit delivers it{f', on the {place}' if place else ''}"
    mode = conjured_weapon(plan.caster.sheet, plan.spell, plan.energy).modes[0]
    damage = mode.damage or mode.damage_text or "Its damage is left to you"
    reach = f", range {mode.missile.range}" if mode.missile.range else ""
    return f"{damage}{reach}. Attack with it at {mode.skill}, on a later turn"


def effect_words(plan: Plan) -> str:
    """Returns what a casting does if it works, and for how long."""
    spell, row, level = plan.spell, plan.spell.row, plan.spell.level(plan.energy)
    rate = healing_rate(plan.subject) if plan.subject else 1
    parts = [
        _attack_words(plan) if plan.held else "",
        f"{damage_of(row.injury, level)}, past any DR" if row.injury else "",
        f"Heals {row.heals * level * rate} HP" if row.heals else "",
        row.affliction and f"Leaves its subject {label_of(row.affliction)}",
        f"Fills the area with {row.ground}" if row.ground else "",
        f"Lights {row.lights[min(level, len(row.lights)) - 1].radius} yards" if row.lights else "",
        score_changes(row.each_level.items(), level),
        _DEEDS.get(row.does or row.grants or "", ""),
        own_effect_words(plan.order.effect) if plan.order.effect else "",
        f"Lasts {duration(spell.duration)}" if spell.duration else "",
        row.reminder,
    ]
    return " ".join(f"{capitalized(part)}." for part in parts if part)
