"""Answering a hit: choosing a defense, and rolling it."""

from collections.abc import Iterator
from dataclasses import replace

from passado.combat.attacks.defense_modifiers import (
    defense_bar,
    defense_target,
    means_of_defense,
    why_no_defense,
)
from passado.combat.attacks.retreat import retreat, retreat_bar, retreat_hexes
from passado.combat.base.attack_types import (
    AttackResult,
    Defense,
    Intervention,
    RolledDefense,
    Strike,
)
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    DEFENSE_COSTS,
    DEFENSE_DECLARED,
    DEFENSE_EXTRAS,
    EXERTING,
    INTERVENTIONS,
    UNDEFENDED,
)
from passado.combat.base.maneuver import DefenseKind, find_maneuver
from passado.combat.body.body_types import has_hands
from passado.combat.planning.choose_maneuver import DEFENDED, defenses_made
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, Choice, Choose, Option, chance_of
from passado.engine.rolls import Checked
from passado.model.figure import Figure, Temperament

NO_DEFENSE = "none"
_RETREATING = "+retreat"
_LACKING = {DefenseKind.PARRY: "nothing to parry with", DefenseKind.BLOCK: "no ready shield"}


def retreats_by_default(figure: Figure) -> bool:
    """Returns whether a retreat is preselected, as it is for any NPC that is not reckless."""
    return figure.npc and figure.tag.temperament is not Temperament.RECKLESS


def breaks_on(game: Game, defense: Defense) -> int:
    """Returns the highest roll of 1d on which a successful defense breaks its weapon, or 0."""
    weapon = defense.weapon
    if weapon is None or weapon.natural or defense.kind is not DefenseKind.PARRY:
        return 0
    return max(0, EDITION.of(game).breaks_on(game, defense.strike, weapon))


class DefenseCard:
    """The defenses and interventions that are open against one hit."""

    def __init__(self, game: Game, strike: Strike, heading: str) -> None:
        self._game, self._strike, self._heading = game, strike, heading
        self.tried: list[str] = []
        """Ids of the defenses and interventions that have failed."""
        self.made: list[RolledDefense] = []

    def defenses(self, extras: tuple[str, ...] = (), modifier: int = 0) -> dict[str, Defense]:
        """Returns each defense by option id, both in place and with a retreat."""
        found = {}
        for kind, weapon, mode in means_of_defense(self._game, self._game[self._strike.defender]):
            for retreats in (False, True):
                defense = Defense(
                    strike=self._strike,
                    kind=kind,
                    weapon=weapon,
                    mode=mode,
                    retreat=retreats,
                    extras=extras,
                    modifier=modifier,
                )
                found[defense.id + (_RETREATING if retreats else "")] = defense
        return found

    def interventions(self) -> dict[str, Intervention]:
        offered = () if self.made else INTERVENTIONS.all(self._game, self._strike)
        return {one.option.id: one for one in offered if one.option.id not in self.tried}

    def question(self, extras: tuple[str, ...] = (), modifier: int = 0) -> Choose:
        game, figure = self._game, self._game[self._strike.defender]
        own = list(self._options(self.defenses(extras, modifier)))
        # Stable, so that of equal chances the one in place, with the main weapon, comes first.
        own.sort(
            key=lambda o: (bool(o.reason), -(o.chance or 0), bool(o.cost or o.risk), bool(o.hexes))
        )
        allowed = [option for option in own if not option.reason]
        preferred = [o for o in allowed if retreats_by_default(figure) or not o.hexes]
        others = self.interventions().values()
        undecided = any(not game[other.figure].tag.defends_itself for other in others)
        why_not = why_no_defense(game, self._strike)
        return Choose(
            key="defense",
            figure=figure.id,
            title=f"{figure.name} {'tries a second defense' if self.made else 'defends'}",
            detail=self._heading,
            options=(
                *allowed,
                *(replace(other.option, takes_extras=False) for other in others),
                self._no_defense(why_not),
                *(option for option in own if option.reason and not why_not),
            ),
            default=preferred[0].id if preferred else NO_DEFENSE,
            extras=tuple(DEFENSE_EXTRAS.all(game, self._strike)) if allowed or extras else (),
            automatic=figure.tag.defends_itself if allowed else not undecided,
            reword=self.question,
        )

    def _no_defense(self, why_not: str | None) -> Option:
        option = Option(id=NO_DEFENSE, label="No defense", detail=why_not or "", takes_extras=False)
        passive = EDITION.of(self._game).passive_defense(self._game, self._strike)
        if passive is None or self.made:
            return option
        chance = float(chance_of(passive.value))
        label = f"{passive.name} alone"
        return replace(option, label=label, score=passive.value, chance=chance, rolls=True)

    def _risk(self, defense: Defense) -> str:
        weapon, sixths = defense.weapon, breaks_on(self._game, defense)
        return f"the {weapon.noun} may break: {sixths} in 6" if weapon and sixths else ""

    def _options(self, defenses: dict[str, Defense]) -> Iterator[Option]:
        game = self._game
        no_retreat = retreat_bar(game, self._strike)
        hexes = () if no_retreat else retreat_hexes(game, self._strike)
        parries = {d.id for d in defenses.values() if d.kind is DefenseKind.PARRY}
        for option_id, defense in defenses.items():
            if defense.retreat and no_retreat:
                continue
            reason = "already tried" if defense.id in self.tried else defense_bar(game, defense)
            label = defense.kind.title()
            if defense.weapon and defense.weapon.natural:
                bare = _bare_handed(game, defense)
                label += " bare-handed" if bare else f" with {defense.weapon.noun}"
            elif defense.weapon and defense.kind is DefenseKind.PARRY and len(parries) > 1:
                label += f" with {defense.weapon.noun}"
            if defense.retreat and reason:
                continue
            if reason:
                yield Option(id=option_id, label=label, reason=reason)
                continue
            target = defense_target(game, defense)
            yield Option(
                id=option_id,
                label=f"{label} + retreat" if defense.retreat else label,
                detail=target.arithmetic if target.modifiers else "in place",
                cost=DEFENSE_COSTS.first(game, defense) or "",
                risk=self._risk(defense),
                score=target.value,
                chance=float(chance_of(target.value)),
                hexes=hexes if defense.retreat else (),
                rolls=True,
            )
        if no_retreat:
            yield Option(id="retreat", label="Retreat", reason=no_retreat)
        for kind, reason in _LACKING.items():
            if all(defense.kind is not kind for defense in defenses.values()):
                yield Option(id=kind, label=kind.title(), reason=reason)


def defend(game: Game, strike: Strike, heading: str = "") -> Procedure[AttackResult]:
    """Has the defender choose and roll its defenses against a hit, and returns the result."""
    card = DefenseCard(game, strike, heading)
    defender = strike.defender
    while len(card.made) < (
        2 if find_maneuver(game, game[defender].maneuver).second_defense else 1
    ):
        choice = yield from game.choose(card.question)
        if choice.option == NO_DEFENSE:
            break
        if (defense := card.defenses(choice.extras, choice.modifier).get(choice.option)) is None:
            intervention = card.interventions()[choice.option]
            card.tried.append(choice.option)
            if outcome := (yield from intervention.run(choice)):
                return outcome
            continue
        card.tried.append(defense.id)
        if made := (yield from _attempt(game, defense, choice)):
            card.made.append(made)
            if made.roll.success:
                return AttackResult(strike, "defended", defenses=tuple(card.made))
    if card.made:
        return AttackResult(strike, "hit", defenses=tuple(card.made))
    if not game[defender].out:
        why = why_no_defense(game, strike) or ""
        game.note(f"{game[defender].name} makes no defense.", defender, working=why)
    return (yield from UNDEFENDED.run(game, strike)) or AttackResult(strike, "hit")


def _attempt(game: Game, defense: Defense, choice: Choice) -> Procedure[RolledDefense | None]:
    """Rolls a defense. Returns None if it stops being possible before the dice are rolled."""
    strike, defender, chosen_in = defense.strike, defense.defender, game.state

    def impossible() -> str | None:
        reason = None if game.state is chosen_in else defense_bar(game, defense)
        return reason and f"{game[defender].name} cannot {defense.kind}: {reason}."

    def as_it_stands() -> Defense:
        # The chosen hex may have been filled since.
        if game.state is chosen_in:
            return defense
        open_still = defense.retreat and not retreat_bar(game, strike)
        return replace(
            defense, retreat=open_still and choice.hexes[0] in retreat_hexes(game, strike)
        )

    with game.requiring(impossible):
        yield from EXERTING.run(game, defender)
        game.recheck()
        yield from DEFENSE_DECLARED.run(game, defense)
        roll = yield from game.check(
            lambda: Check(
                key="defense",
                figure=defender,
                title=f"{game[defender].name} {defense.kind.verb}",
                target=defense_target(game, as_it_stands()),
                leading=True,
                reads=lambda margin: max(0, min(margin, strike.hits - 1)),
                criticals=EDITION.of(game).defense_is_critical,
            )
        )
        made = as_it_stands()
        _log_defense(game, made, roll)
        if made.retreat:
            retreat(game, strike, choice.hexes[0], choice.turn)
        record_defense(game, defender, made.id)
        return RolledDefense(made, roll)
    return None


def record_defense(game: Game, figure_id: str, defense_id: str) -> None:
    figure = game[figure_id]
    made = [*defenses_made(figure), defense_id]
    game.add_effect(figure_id, DEFENDED.make({"made": made}, ends=figure.until_next_turn()))


def _bare_handed(game: Game, defense: Defense) -> bool:
    natural = defense.weapon is not None and defense.weapon.natural is not None
    return natural and has_hands(game[defense.defender].sheet)


def _log_defense(game: Game, defense: Defense, roll: Checked) -> None:
    if roll.success:
        text = f"{defense.kind.verb}{' brilliantly' if roll.critical else ''}"
    else:
        text = f"fumbles the {defense.kind}" if roll.fumble else f"fails to {defense.kind}"
    if defense.weapon:
        text += (
            " bare-handed" if _bare_handed(game, defense) else f" with the {defense.weapon.noun}"
        )
    if defense.retreat:
        text = f"retreats {'and' if roll.success else 'but'} {text}"
    game.note(f"{game[defense.defender].name} {text}.", defense.defender, roll)
