"""A figure as the players see it. It is built afresh, so a field that is not named here is lost."""

from collections.abc import Iterable

from passado.armory.appearance import drawing_of, held_drawings, weapon_drawing
from passado.catalog import EDITIONS
from passado.combat.body.fuses import fused_mode
from passado.conditions.registry import is_put_aside, is_visible, type_of
from passado.geometry import Hex
from passado.model.battlefield import Dropped
from passado.model.drawings import HELD, PEOPLE, SIZES
from passado.model.effect import Effect
from passado.model.figure import Figure, Grip, Tag
from passado.model.sheet import Missile, Mode, Sheet, Weapon
from passado.model.state import State
from passado.wording import quotes_secret

HEALTH = ("", "reeling", "badly wounded", "wounded", "unhurt")
"""The words for an NPC's health. In its public copy, `hp` is an index into them."""

_FUSED = Mode(skill=0, damage=None, reach=(), missile=Missile(thrown=True, fuse=1))
_DRAWN = {key: Weapon(id=key, name="") for key in sorted(HELD)}
_ARMS = (*_DRAWN.values(), Weapon(id="grenade", name="Grenade", modes=(_FUSED,)))
_UNREADY = Grip(weapon="", hand="extra", unready=1)
NOBODY = Figure(
    id="", sheet=Sheet(name="", weapons=_ARMS), tag=Tag(name=""), hex=Hex(0, 0), hp=1, fp=0
)
"""The stand-in owner of whatever lies on the ground, since the real one may be unseen."""


def public_copy(figure: Figure, edition: int) -> Figure:
    """Returns a copy of a figure with only what the players may know of it."""
    own, sheet = not figure.npc, figure.sheet
    effects = (
        e
        for e in figure.effects
        if type_of(e).public_data
        or (
            e.label
            and not is_put_aside(figure, e)
            and (is_visible(e) or (own and not quotes_secret(e.label)))
        )
    )
    drawing = _drawing(figure)
    right, left = held_drawings(figure) if drawing in PEOPLE else ("empty", "empty")
    held = Grip(weapon=right), Grip(weapon=left, hand="off")
    return Figure(
        id=figure.id,
        sheet=Sheet(
            name=figure.name,
            portrait="" if figure.tag.secret_name else sheet.portrait,
            hexes=sheet.hexes,
            drawing=drawing,
            size=max(SIZES[0], min(SIZES[-1], sheet.size)),
            weapons=tuple(_DRAWN[grip.weapon] for grip in held),
            hp=sheet.hp if own else len(HEALTH) - 1,
            fp=sheet.fp if own else 0,
        ),
        tag=Tag(
            name=figure.name,
            side=figure.side,
            player=own,
            cover=figure.tag.cover,
            hidden=figure.tag.hidden,
        ),
        hex=figure.hex,
        facing=figure.facing,
        posture=figure.posture,
        sprawl=figure.sprawl,
        altitude=figure.altitude,
        hp=figure.hp if own else _health(figure, edition),
        fp=figure.fp if own else 0,
        grips=(*held, _UNREADY) if any(g.unready for g in figure.grips) else held,
        effects=tuple(_public_effect(effect, own) for effect in effects if not effect.secret),
    )


def _drawing(figure: Figure) -> str:
    """Returns the drawing that the players see, which gives away no secret name and no Magery."""
    drawing = drawing_of(figure.sheet)
    if figure.tag.secret_name:
        return "hooded" if drawing in PEOPLE else "monster"
    return "person" if drawing == "wizard" and figure.npc and not figure.sheet.drawing else drawing


def _public_effect(effect: Effect, own: bool) -> Effect:
    telling = quotes_secret(effect.label) or (not own and any(map(str.isdigit, effect.label)))
    label = str(effect.kind) if telling else effect.label
    data = {key: effect.data[key] for key in type_of(effect).public_data}
    return Effect(kind=effect.kind, label=label, data=data)


def _health(figure: Figure, edition: int) -> int:
    rules = EDITIONS.get(edition)
    if figure.hp >= figure.sheet.hp:
        word = "unhurt"
    elif figure.hp <= 0 or (rules and "reeling" in rules.hp_and_fp_conditions(figure)):
        word = "reeling"
    else:
        word = "wounded" if 2 * figure.hp > figure.sheet.hp else "badly wounded"
    return HEALTH.index(word)


def health(seen: Figure) -> str:
    """Returns the word for the health of an NPC's public copy, or "" for a player's or one that is
    out.
    """
    return HEALTH[seen.hp] if seen.npc and not seen.out else ""


def public_dropped(state: State, dropped: Iterable[Dropped]) -> tuple[Dropped, ...]:
    """Returns dropped weapons as the players see them: nobody's, and only their kind."""

    def kind(it: Dropped) -> str:
        weapon = state[it.owner].sheet.weapon(it.weapon)
        return "grenade" if fused_mode(weapon) else weapon_drawing(weapon)

    return tuple(Dropped(owner=NOBODY.id, weapon=kind(it), hex=it.hex) for it in dropped)
