"""Whether an effect gets into its victim, and which hazards it counts as."""

from passado.combat.base.roll_types import Hazard
from passado.combat.effects.contact import Contact
from passado.conditions.critical_results import DEAFENED
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choose, Option
from passado.model.attack_effects import STUN
from passado.model.figure import Figure
from passado.model.sheet import AttackEffect, Part
from passado.wording import capitalized

_AGENTS = {"blood": Hazard.BLOOD, "contact": Hazard.CONTACT, "respiratory": Hazard.RESPIRATORY}
_BY_KIND = {"paralysis": Hazard.PARALYSIS, "sleep": Hazard.SLEEP}
_LACKING = {"sight": "Blindness", "hearing": "Deafness", "smell": "No Sense of Smell"}
_PROTECTED = {"sight": "Protected Vision", "hearing": "Protected Hearing", "smell": "Protected S"}


def _is_carried_in(contact: Contact, effect: AttackEffect) -> bool:
    return effect.delivery in ("follow-up", "side effect") and contact.penetrating > 0


def is_internal(effect: AttackEffect) -> bool:
    """Returns whether an effect works only inside the body, as a poison does."""
    return effect.binding is None and (not effect.damage or effect.damage.type in ("tox", "fat"))


def passes_dr(contact: Contact, effect: AttackEffect) -> bool:
    """Returns whether DR is no help against an effect, once it is not kept out altogether."""
    return _is_carried_in(contact, effect) or contact.malediction or bool(effect.dose.agent)


def why_kept_out(game: Game, contact: Contact, effect: AttackEffect) -> str | None:
    """Returns why an effect cannot reach its victim at all, or None if it can."""
    agent, figure = effect.dose.agent, game[contact.victim]
    if _is_carried_in(contact, effect):
        return None
    if agent in _LACKING:
        return _why_unsensed(figure, contact, agent)
    needs_wound = effect.delivery == "follow-up" and is_internal(effect) and agent in ("", "blood")
    if needs_wound or effect.delivery == "side effect":
        return "nothing got through DR"
    if agent in ("blood", "contact") and not contact.large_area:
        if contact.dr(game) > _tough_skin(figure, contact.location.part):
            return "it does not touch bare skin"
        opening = contact.location.part in (Part.FACE, Part.EYE) or figure.hp < figure.sheet.hp
        return None if agent == "contact" or opening else "it finds no open wound"
    return None


def delayed_by_dr(game: Game, contact: Contact, effect: AttackEffect) -> AttackEffect:
    """Returns an effect that seeps through armor as one with an onset, which then ignores DR."""
    if not (effect.dose.seeps and effect.damage):
        return effect
    dose = effect.dose.but(onset=effect.dose.onset + contact.dr(game))
    return effect.but(dose=dose, damage=effect.damage.but(ignores_dr=True))


def is_susceptible(game: Game, contact: Contact, victims: str) -> Procedure[bool]:
    """Asks the GM whether the victim is among those whom an effect works on."""
    name = game[contact.victim].name
    question = Choose(
        key="susceptible",
        figure=contact.attacker,
        title=f"{capitalized(victims)}. Does the {contact.source} work on {name}?",
        options=(Option(id="yes", label="It does"), Option(id="no", label="It does not")),
        default="yes",
    )
    if (yield from game.choose(lambda: question)).option == "yes":
        return True
    text = f"The {contact.source} does not affect {name}."
    game.note(text, contact.victim, working=victims, secret_working=True, kind="condition")
    return False


def _tough_skin(figure: Figure, part: Part) -> int:
    return sum(each.dr for each in figure.sheet.armor_on(part) if each.natural and each.flexible)


def _has(figure: Figure, trait: str) -> bool:
    return any(name.startswith(trait) for name in figure.sheet.traits)


def _why_unsensed(figure: Figure, contact: Contact, sense: str) -> str | None:
    lost = {"sight": figure.out or figure.has("blindness"), "hearing": figure.has(DEAFENED)}
    if lost.get(sense) or _has(figure, _LACKING[sense]):
        return f"it needs {sense}"
    return "it must be seen" if sense == "sight" and not contact.from_front else None


def sense_protection(figure: Figure, effect: AttackEffect) -> int:
    """Returns what a Protected Sense adds to the roll against an effect that works through it."""
    trait = _PROTECTED.get(effect.dose.agent)
    return 5 if trait and _has(figure, trait) else 0


def hazards_of(contact: Contact, effect: AttackEffect) -> tuple[Hazard, ...]:
    agent = _AGENTS.get(effect.dose.agent)
    found = [agent] if agent and not _is_carried_in(contact, effect) else []
    if agent is Hazard.BLOOD and contact.large_area:
        found.append(Hazard.CONTACT)
    if effect.drain:
        return Hazard.METABOLIC, *([Hazard.BLOOD] if effect.delivery == "follow-up" else [])
    injected = is_internal(effect) and (agent or effect.delivery == "follow-up")
    if injected or (effect.damage and effect.damage.type == "tox"):
        found.append(Hazard.POISON)
    kinds = effect.affliction.kinds if effect.affliction else ()
    if effect.dose.resisted_by == "HT" and {*kinds} - {STUN, "blindness"}:
        found.append(Hazard.METABOLIC)
    return *found, *(_BY_KIND[kind] for kind in kinds if kind in _BY_KIND)
