"""A caster's spells as the dock lists them."""

from collections.abc import Iterator

from passado.engine.command import Action
from passado.engine.game import Game
from passado.magic.casting import Cast, Enlarge, growth_open, under_way, why_not_now
from passado.magic.charges import CHARGED, Dissipate
from passado.magic.columns import SpellClass
from passado.magic.energy import pools, source_name
from passado.magic.mana import Mana, SetMana, mana_of
from passado.magic.order import Order
from passado.magic.outcome import UNAPPLIED
from passado.magic.plan import Plan, why_uncastable
from passado.magic.running import RUNNING, ConcentrateOn, EndSpell, title_of
from passado.magic.spell_roll import aim_words
from passado.magic.spellbook import Spell, spells_of
from passado.model.figure import Figure
from passado.records import record
from passado.views.menus import Menu
from passado.views.spell_words import effect_words
from passado.wording import capitalized, counted, duration

_MOST_BUTTONS = 12


@record(kw_only=True)
class SpellPanel:
    caster: str
    energy: str
    status: str
    """What the caster is in the middle of, if anything."""
    buttons: tuple[Action, ...]
    """The spells that are one click away. Each opens its card."""
    menus: tuple[Menu, ...]
    """The other spells, those that are on, and the mana level."""
    unapplied: str
    """The name of a spell that has worked, and whose effect the GM may still give."""


def _is_listed(spell: Spell) -> bool:
    return spell.spell_class is not SpellClass.BLOCKING and not spell.row.passive


def _urgency(spell: Spell) -> tuple[bool, int]:
    """Returns a sort key that puts healing and attacks first, and then the best known."""
    return not (spell.row.heals or spell.row.attack), -spell.skill


def turn_spells(figure: Figure) -> list[Spell]:
    """Returns a figure's spells that are cast on a turn."""
    return [spell for spell in spells_of(figure.sheet) if _is_listed(spell)]


def spell_actions(game: Game, figure: Figure) -> list[Action]:
    """Returns a `Cast` for each spell that is cast on a turn, with those that are played first."""
    spells = turn_spells(figure)
    spells.sort(key=lambda spell: (not spell.played, spell.name.casefold()))
    now = why_not_now(game, figure, spells[0]) if spells else None
    return [_action(game, figure, spell, now) for spell in spells]


def _action(game: Game, figure: Figure, spell: Spell, why_not: str | None) -> Action:
    plan = Plan(game, figure, spell, Order(spell=spell.name))
    return Action(
        id=f"cast:{spell.name}",
        label=f"{spell.name} {spell.skill}",
        detail=effect_words(plan) if spell.played else spell.entry.notes,
        reason=why_not or why_uncastable(game, figure, spell),
        command=Cast(spell=spell.name, caster=figure.id),
    )


def _spells_on(game: Game, figure: Figure) -> Iterator[Menu]:
    for spell in RUNNING.all(figure):
        key, title, on = spell["casting"], title_of(game, spell), spell["concentrated"]
        left = duration(max(0, spell["due"] - game.state.round - (spell["upkeep"] is None)))
        entries = (
            Action(
                id="end",
                label="End it now, for 1 energy",
                command=EndSpell(figure=figure.id, casting=key),
            ),
            Action(
                id="concentrate",
                label="Concentrating on it: −3 to other spells",
                on=on,
                command=ConcentrateOn(figure=figure.id, casting=key, on=not on),
            ),
        )
        yield Menu(f"on:{spell['spell']}", title, entries, on=True, detail=f"{left} left.")
    if amounts := growth_open(game, figure):
        more = (
            Action(id=f"enlarge:{n}", label=f"+{n} energy", command=Enlarge(energy=n))
            for n in amounts
        )
        yield Menu("enlarge", "Enlarge it", tuple(more), detail="Takes this turn’s Concentrate.")
    if figure.has(CHARGED):
        fade = Action(id="dissipate", label="", command=Dissipate(figure=figure.id))
        yield Menu("dissipate", "Let it fade", (fade,))


def _status(game: Game, figure: Figure) -> str:
    if found := under_way(game, figure):
        casting, plan = found
        spent = f"{casting['done']} of {counted(casting['seconds'], 'second')}"
        return f"Casting {plan.spell.name}{aim_words(plan)}: {spent}."
    if charge := CHARGED.of(figure):
        return f"Holding {charge['spell']}, {charge['energy']} energy. Click a foe to attack."
    return ""


def goes_on_casting(game: Game) -> bool:
    """Returns whether ending the turn would spend it on a casting that is under way."""
    actor = game.state.actor
    return actor is not None and game.turn.maneuver is None and bool(under_way(game, actor))


def spell_panel(game: Game, figure: Figure) -> SpellPanel | None:
    """Returns a figure's spells, or None if it knows none."""
    if not (known := spells_of(figure.sheet)):
        return None
    actions = spell_actions(game, figure)
    played = sorted((spell for spell in known if spell.played and _is_listed(spell)), key=_urgency)
    first = {f"cast:{spell.name}" for spell in played[:_MOST_BUTTONS]}
    few = len(actions) <= _MOST_BUTTONS // 2
    buttons = [action for action in actions if few or action.id in first]
    if all(action.reason for action in actions):
        buttons = []
    rest, mana = tuple(a for a in actions if a not in buttons), mana_of(game.state)
    if len(rest) == 1:
        buttons, rest = [*buttons, *rest], ()
    levels = tuple(
        Action(id=f"mana:{m}", label=capitalized(m), on=m is mana, command=SetMana(level=m))
        for m in Mana
    )
    why_not = rest[0].reason if rest and all(action.reason for action in rest) else None
    others = (
        [Menu("spells", "More spells" if buttons else "Cast", rest, reason=why_not)] if rest else []
    )
    left = UNAPPLIED.of(figure)
    return SpellPanel(
        caster=figure.id,
        energy=" · ".join(f"{source_name(game, key)} {n}" for key, n in pools(figure).items()),
        status=_status(game, figure),
        buttons=tuple(buttons),
        menus=(*others, *_spells_on(game, figure), Menu("mana", capitalized(mana), levels)),
        unapplied=left["spell"] if left else "",
    )
