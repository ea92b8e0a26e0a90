"""A figure's scores, and the maneuvers and other actions that are open to it."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial

from passado.armory.attack_words import damage_words
from passado.combat.attacks.attack_modifiers import weapon_damage, weapon_skill
from passado.combat.attacks.defense_modifiers import present_defenses
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import ACTIONS
from passado.combat.base.maneuver import DefenseKind, Maneuver, find_maneuver, maneuvers
from passado.combat.body.body_types import has_hands
from passado.combat.body.held_items import held, missiles, ready_modes, wielded
from passado.combat.maneuvers.aim_and_concentrate import AIM
from passado.combat.planning.choose_maneuver import (
    ChooseManeuver,
    barred,
    choices_for,
    why_not_allowed,
)
from passado.conditions.close_combat import engaged
from passado.conditions.crippled import lame, legs_lost
from passado.conditions.definition import OTHER_BADGE
from passado.conditions.modifiers import move_modifiers
from passado.conditions.waiting import WAITING
from passado.engine.command import Action
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.records import record
from passado.views.shots import with_its_load
from passado.views.status import WORN_DOWN, put_aside_status, status_words, worn_down_status
from passado.wording import counted, number, signed


@record
class Score:
    name: str
    value: str
    working: str
    is_weapon: bool = False


@record
class Summary:
    scores: tuple[Score, ...]
    """Move, the defenses that it has, and its weapon."""
    conditions: tuple[str, ...]
    """Its conditions and its posture, the weightiest first."""
    equipment: str
    attributes: str
    fatigue: str
    """What the edition calls FP."""


def _tile_name(weapon: str) -> str:
    words = [word for word in re.split(r"[,(]| of ", weapon)[0].split() if word[0].isalpha()]
    word = words[-1].title() if words else "Weapon"
    kind = re.search(r"(?:sword|staff|bow|hammer|star|axe)$", word) if len(word) > 8 else None
    return kind[0].title() if kind else word


def _slowing(figure: Figure) -> Iterator[str]:
    if legs_lost(figure) and not lame(figure):
        yield "limping"
    for name, change in move_modifiers(figure):
        yield f"{signed(change)} {name}"


def summary(game: Game, figure: Figure) -> Summary:
    edition, sheet = EDITION.of(game), figure.sheet
    worn_down = edition.hp_and_fp_conditions(figure)
    load = f"Basic Move {sheet.basic_move}, encumbrance {sheet.encumbrance}"
    scores = [
        Score(
            "Move",
            str(edition.move(game, figure)),
            ", ".join([load, *worn_down, *_slowing(figure)]),
        )
    ]
    defenses = present_defenses(game, figure)
    for kind in DefenseKind:
        if kind in defenses:
            (_, _, parrying), target = defenses[kind]
            mark = "F" if parrying and parrying.fencing else ""
            scores.append(Score(kind.title(), number(target.value) + mark, str(target)))
    arms = [*(ready_modes(game, figure) or wielded(figure)), *missiles(figure)]
    if engaged(figure):
        arms = [(weapon, mode) for weapon, mode in arms if 0 in mode.reach or mode.stocked]
    for weapon, mode in sorted(arms, key=lambda pair: pair[0].natural is not None)[:1]:
        skill = weapon_skill(game, figure, weapon, mode)
        damage = weapon_damage(game, figure, weapon, mode)
        working = f"{weapon.name}: {skill}; {damage or damage_words(mode)}"
        scores.append(Score(_tile_name(weapon.name), number(skill.value), working, True))

    more = worn_down_status(figure, game.state.rules.edition)
    maneuver = find_maneuver(game, figure.maneuver)
    guarded = maneuver.increased or maneuver.second_defense or not maneuver.keeps_defenses
    if guarded and not figure.out:
        more.append((WORN_DOWN, maneuver.label))
    if waiting := WAITING.of(figure):
        held_back = find_maneuver(game, waiting["maneuver"]).name
        more.append((OTHER_BADGE.rank, f"{held_back} when {waiting['words']}"))
    if (turn := game.state.turn_of(figure.id)) and turn.acted and turn.blows:
        more.append((WORN_DOWN, f"{counted(len(turn.blows), 'blow')} left"))
    in_hand = ", ".join(with_its_load(figure, weapon) for weapon in held(figure))
    if not in_hand and has_hands(sheet):
        in_hand = "Empty-handed"
    elif not in_hand:
        own = dict.fromkeys(weapon.name for weapon in sheet.weapons if weapon.natural)
        in_hand = ", ".join(own) or "No weapon"
    return Summary(
        scores=tuple(scores),
        conditions=tuple(status_words(figure, *more, *put_aside_status(figure))),
        fatigue=edition.words.fp,
        equipment=f"{in_hand} · {edition.protection_text(game, figure)}",
        attributes=(
            f"ST {sheet.st}, DX {sheet.dx}, IQ {sheet.iq}, HT {sheet.ht}, Will {sheet.will}, "
            f"Speed {number(sheet.basic_speed)}"
        ),
    )


@record
class ManeuverMenu:
    """The maneuvers of one name, or the things that one maneuver can be done to."""

    id: str
    name: str
    summary: str
    list_entries: Callable[[], Iterable[Action]]
    chosen: bool
    moved_too_far: bool
    """Whether nothing bars it but the path that the figure has taken."""
    why_not: Callable[[], str | None] | None = None
    """Gives its `reason` without its entries, if those are slow to list."""
    maneuver: str = ""
    """The maneuver's own name, if the menu has another."""

    @cached_property
    def entries(self) -> tuple[Action, ...]:
        """Returns its entries. They are lazy, since those of Aim take a sightline to every foe."""
        return tuple(self.list_entries())

    @property
    def opens(self) -> bool:
        """Returns whether there may be something to choose, or to read, before it is taken."""
        if self.why_not:
            return True
        first, *others = self.entries
        return bool(others) or (first.label != self.name and not first.reason)

    @cached_property
    def reason(self) -> str | None:
        if self.why_not:
            return self.why_not()
        return self.entries[0].reason if all(entry.reason for entry in self.entries) else None


def maneuver_menus(game: Game) -> list[ManeuverMenu]:
    """Returns a menu for each family of maneuvers."""
    families: dict[str, list[Maneuver]] = {}
    for maneuver in maneuvers(game):
        families.setdefault(maneuver.family, []).append(maneuver)
    return [
        ManeuverMenu(
            id=family,
            name=variants[0].name,
            summary=variants[0].summary if len(variants) == 1 else "",
            list_entries=partial(_all_entries, game, variants),
            chosen=any(variant.id == game.turn.maneuver for variant in variants),
            moved_too_far=bool(
                game.turn.path
                and why_not_allowed(game, variants[0])
                and not barred(game, variants[0])
            ),
            why_not=partial(_why_not, game, variants[0]) if family == AIM.id else None,
        )
        for family, variants in families.items()
    ]


def why_grayed(menus: Iterable[ManeuverMenu]) -> str:
    """Returns the commonest reason for which some maneuvers cannot be taken, if any cannot."""
    too_far = "moved too far for the gray ones"
    reasons = [too_far if menu.moved_too_far else menu.reason for menu in menus if menu.reason]
    return max(reasons, key=reasons.count, default="") or ""


def _all_entries(game: Game, variants: list[Maneuver]) -> list[Action]:
    return [entry for variant in variants for entry in _entries(game, variant, variants[1:] == [])]


def _why_not(game: Game, maneuver: Maneuver) -> str | None:
    return why_not_allowed(game, maneuver) or ("it has been done" if game.turn.acted else None)


def _entries(game: Game, maneuver: Maneuver, alone: bool) -> Iterator[Action]:
    reason = _why_not(game, maneuver)
    choices = () if reason else choices_for(game, maneuver)
    for choice in choices:
        yield Action(
            id=choice.id,
            label=choice.label,
            reason=choice.reason,
            command=ChooseManeuver(maneuver=maneuver.id, choice=choice.id),
        )
    if not choices:
        yield Action(
            id=maneuver.id,
            label=maneuver.name if alone else maneuver.variant or maneuver.name,
            detail=maneuver.summary,
            reason=reason,
            on=maneuver.id == game.turn.maneuver or None,
            command=ChooseManeuver(maneuver=maneuver.id),
        )


def actions(game: Game, figure: Figure) -> list[Action]:
    """Returns the actions that the rules offer a figure, with the free actions last."""
    offered = [] if figure.out else ACTIONS.all(game, figure)
    return sorted(offered, key=lambda action: action.group == "Free actions")
