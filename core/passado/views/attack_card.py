"""An attack as a preview: its choices, its working and its exact odds."""

from dataclasses import replace

from passado.analysis.odds import Odds, attack_odds, feint_odds
from passado.armory.attack_words import damage_words, effect_lines
from passado.combat.attack import RANDOM, Attack, AttackPlan, AttackPlanner
from passado.combat.attacks.areas import Area
from passado.combat.attacks.attack_modifiers import (
    TOO_HARD,
    attack_bars,
    attack_damage,
    attack_options,
    attack_target,
    location_bars,
    location_penalty,
)
from passado.combat.attacks.defense import NO_DEFENSE, DefenseCard
from passado.combat.attacks.defense_modifiers import why_no_defense
from passado.combat.attacks.feint import feint_target, resistance
from passado.combat.attacks.ranged_modifiers import has_studied, is_blind
from passado.combat.attacks.resolve_melee import technique_sentence
from passado.combat.attacks.spreads import area_of
from passado.combat.base.attack_types import BodyMode, Strike
from passado.combat.base.hooks import ATTACK_HINTS, COUNTS_MARGIN, OPPONENT_STUDIED
from passado.combat.body.ammunition import cannot_shoot
from passado.combat.body.held_items import reaches
from passado.combat.body.hit_locations import locations, trunk
from passado.combat.planning.move_allowance import hexes_in
from passado.combat.planning.reach import arc, is_wild, line_of
from passado.combat.space.cover import POP_UP, THROUGH
from passado.combat.status.contests import chances
from passado.engine.command import Action
from passado.engine.game import Game
from passado.engine.runner import run_with_defaults
from passado.geometry import Arc, Hex
from passado.model.figure import Cover
from passado.model.sheet import Mode, Part, Weapon
from passado.model.target import Target
from passado.options.concentrated_defense import believed_guard
from passado.records import record
from passado.views.attack_effects import reminder_lines, resistance_hints
from passado.views.kinds import blow_kind_menus
from passado.views.menus import Menu as Menu
from passado.views.menus import entry
from passado.views.shots import aim_instead, shot_hints, shot_situation, table_line
from passado.views.techniques import mark_menus, technique_menus
from passado.wording import capitalized, counted, signed

_FROM = {Arc.FRONT: "the front", Arc.LEFT: "the left", Arc.RIGHT: "the right", Arc.BACK: "behind"}


@record
class AttackCard:
    title: str
    situation: str
    maneuver: Menu
    choices: tuple[Menu, ...]
    options: tuple[Menu, ...]
    needs_maneuver: bool
    """Whether its maneuver would cost defenses, and so must be picked on purpose."""
    refusal: str | None = None
    target: Target | None = None
    odds: Odds | None = None
    assumption: str = ""
    """What the odds take the foe to do."""
    hints: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()
    """What a hit does beyond its damage."""
    reminders: tuple[str, ...] = ()
    feint: bool = False
    struck_from: Hex | None = None
    """The hex that the attacker moves to first, if it does."""
    area: Area | None = None
    """What a cone, an area or an explosive would cover if it landed where it is aimed."""
    outcomes: tuple[str, ...] = ()
    """What a contest calls the three shares of its odds."""
    aim: Action | None = None
    """The action of spending the turn on an Aim at this foe instead."""
    seen: tuple[Game, Strike] | None = None
    """The game and strike behind the odds: after any move, and as the attacker sees things."""

    @property
    def fitting(self) -> list[Action]:
        return [each for each in self.maneuver.entries if not each.reason]


def attack_card(game: Game, command: Attack) -> AttackCard:
    planner = AttackPlanner(game, command)
    attack_plan = planner.best()
    strike = attack_plan.strike
    there = _as_the_attacker_sees_it(planner.after(attack_plan.strides), strike)
    attacker, foe = game[strike.attacker], game[strike.defender]
    techniques, follow_ups = technique_menus(planner, strike)
    title = f"{attacker.name} {_deed(strike)} {'a hex' if strike.at else foe.name}"
    if strike.mode.spread:
        title = f"{attacker.name} uses the {strike.weapon.noun}"
    plain_attack = not (strike.feint or (strike.technique and not strike.sure))
    card = AttackCard(
        title=technique_sentence(game, strike) if strike.technique else title,
        area=area_of(there, strike),
        effects=tuple(effect_lines(strike.mode)) if plain_attack else (),
        reminders=tuple(reminder_lines(strike.mode)) if plain_attack else (),
        situation=_situation(there, attack_plan),
        maneuver=_maneuvers(planner, attack_plan),
        choices=(
            *techniques,
            *_weapons(planner, attack_plan),
            *_locations(there, command, strike),
            *blow_kind_menus(there, command, strike),
        ),
        options=()
        if strike.feint
        else (*_options(there, command, strike), *_wild(planner, attack_plan), *follow_ups),
        needs_maneuver=not attack_plan.chosen,
        refusal=attack_plan.refusal and f"{capitalized(attack_plan.refusal)}.",
        feint=strike.feint,
        aim=aim_instead(game, strike),
    )
    if attack_plan.refusal:
        # With its working on show, the GM can see what to change or overrule.
        too_hard = attack_plan.refusal == TOO_HARD and not strike.feint
        return replace(card, target=attack_target(there, strike)) if too_hard else card
    moved = there[attacker.id].hex != attacker.hex
    card = replace(card, struck_from=there[attacker.id].hex if moved else None)
    if strike.feint:
        resists = f"{foe.name} resists with {resistance(there, foe)}"
        odds = feint_odds(there, strike)
        return replace(card, target=feint_target(there, strike), odds=odds, assumption=resists)
    hints = ATTACK_HINTS.all(there, strike)
    if strike.technique and strike.technique.contest:
        contest = strike.technique.contest(there, strike)
        return replace(
            card,
            target=contest.mine,
            odds=Odds(*chances(contest)),
            outcomes=("wins", "undecided" if contest.regular else "ties", "loses"),
            assumption=f"{foe.name} resists with {contest.theirs}",
            hints=tuple(hints),
        )
    if not strike.mode.melee:
        hints += shot_hints(there, strike, card.area)
    elif foe.tag.cover is not Cover.NONE:
        hints.append(f"{foe.name} has {foe.tag.cover} cover: add a modifier if it is in the way.")
    hints += resistance_hints(there, strike)
    if strike.sure:
        return replace(card, hints=("It needs no attack roll.", *hints))
    return replace(
        card,
        target=attack_target(there, strike),
        odds=attack_odds(there, strike),
        assumption=_assumption(there, strike),
        hints=tuple(hints),
        seen=None if strike.technique or strike.mode.malediction else (there, strike),
    )


def _deed(strike: Strike) -> str:
    if strike.mode.melee:
        return "feints at" if strike.feint else "attacks"
    if strike.mode.malediction:
        return "concentrates on"
    return "throws at" if strike.mode.missile.thrown else "shoots at"


def _as_the_attacker_sees_it(game: Game, strike: Strike) -> Game:
    """Returns the game with the foe's secrets replaced by what the attacker believes of them.

    That includes what it is about to notice, which the seed has already settled.
    """
    if has_studied(game, strike):
        run_with_defaults(OPPONENT_STUDIED.run(game, (strike.attacker, strike.defender)))
    game.remove_effects(strike.defender, lambda effect: effect.secret)
    if guard := believed_guard(game[strike.attacker], strike.defender):
        game.add_effect(strike.defender, guard)
    return game


def _situation(game: Game, attack_plan: AttackPlan) -> str:
    strike, line = attack_plan.strike, line_of(game.state, attack_plan.strike)
    if strike.mode.emanates:
        return "all around it"
    if not strike.mode.melee:
        turning = ["after turning"] if attack_plan.strides else []
        side = [] if strike.at else [f"from {_FROM[arc(game.state, strike)]}"]
        return ", ".join([*side, *shot_situation(game, strike), *turning])
    if line is None:
        yards = game[strike.attacker].hex.distance(game[strike.defender].hex)
        return f"{counted(yards, 'yard')} away"
    parts = [f"from {_FROM[arc(game.state, strike)]}"]
    parts.append(counted(line.yards, "yard") if line.yards else "in close combat")
    if hexes := hexes_in(attack_plan.strides):
        parts.append("after a step" if hexes == 1 else f"after moving {hexes} hexes")
    elif attack_plan.strides:
        parts.append("after turning")
    return ", ".join(parts)


def _assumption(game: Game, strike: Strike) -> str:
    foe = game[strike.defender]
    if strike.at or any(COUNTS_MARGIN.all(game, strike)):
        return ""
    aimed = replace(strike, location=strike.location or trunk(game, foe))
    question = DefenseCard(game, aimed, "").question()
    if question.default == NO_DEFENSE:
        return f"no active defense: {why_no_defense(game, strike) or 'none is open'}"
    best = question.option(question.default)
    return f"if {foe.name} uses {best.label}, at {best.score}"


def _maneuvers(planner: AttackPlanner, current: AttackPlan) -> Menu:
    entries = []
    for maneuver in planner.maneuvers:
        command = planner.command.but(maneuver=maneuver.id)
        if maneuver.id != current.strike.maneuver.id:
            command = command.but(options={})
        arms = [pair for pair in planner.arms if command.weapon in (None, pair[0].id)]
        refusals = (planner.plan_for(maneuver, *pair, plain=True).refusal for pair in arms)
        first = next(refusals)
        entries.append(
            entry(
                command,
                maneuver.id,
                maneuver.label_for(current.strike.mode),
                current.chosen and maneuver.id == current.strike.maneuver.id,
                detail=maneuver.summary,
                reason=first if first and all(refusals) else None,
            )
        )
    return Menu("maneuver", current.strike.maneuver.label_for(current.strike.mode), tuple(entries))


def arm_name(weapon: Weapon, mode: Mode) -> str:
    usage = mode.usage.lower()
    plain = not usage or usage == weapon.name.lower() or not (mode.melee or weapon.modes[1:])
    return (
        mode.usage if weapon.name.lower() in usage else weapon.name + ("" if plain else f" {usage}")
    )


def _weapons(planner: AttackPlanner, current: AttackPlan) -> list[Menu]:
    game, strike, entries = planner.game, current.strike, []
    if isinstance(strike.mode, BodyMode):
        for index, (_, mode) in enumerate(planner.arms):
            command = planner.command.but(mode=index)
            entries.append(entry(command, f"hands:{index}", mode.usage, mode == strike.mode))
        return [Menu("weapon", strike.mode.usage, tuple(entries))] if entries[1:] else []
    for weapon, mode in planner.arms:
        attack_plan = planner.plan_for(strike.maneuver, weapon, mode, plain=True)
        damage = attack_damage(game, attack_plan.strike) or damage_words(mode)
        index, yards = weapon.modes.index(mode), reaches(planner.attacker, weapon, mode)
        reach = ", ".join(str(each or "C") for each in yards or mode.reach)
        # One of a shot's options may lift whatever bars a plain shot.
        closed = (
            attack_plan.refusal
            if mode.melee
            else cannot_shoot(game, planner.attacker, weapon, mode)
        )
        command = planner.command.but(weapon=weapon.id, mode=index, options={})
        aimed = replace(attack_plan.strike, location=strike.location)
        if not strike.technique and any(location_bars(game, aimed)):
            # A swing cannot go where a thrust was aimed, such as the vitals.
            command = command.but(location=Part.TORSO.value)
        entries.append(
            entry(
                command,
                f"{weapon.id}:{index}",
                f"{arm_name(weapon, mode)} · {damage}",
                (weapon, mode) == (strike.weapon, strike.mode),
                detail=f"Skill {mode.skill}, {f'reach {reach}' if reach else table_line(mode)}",
                reason=closed,
            )
        )
    damage = attack_damage(game, strike) or damage_words(strike.mode)
    return [Menu("weapon", f"{arm_name(strike.weapon, strike.mode)} · {damage}", tuple(entries))]


def _locations(game: Game, command: Attack, strike: Strike) -> list[Menu]:
    if strike.feint or strike.at or strike.mode.malediction:
        return []
    if strike.technique:
        return mark_menus(game, command, strike)
    entries = []
    viewpoint = {key: 1 for key in (POP_UP, THROUGH) if key in strike.options}
    for location in locations(game, game[strike.defender]):
        aimed = replace(strike, location=location, options=viewpoint)
        penalty = location_penalty(game[strike.defender], location)
        entries.append(
            entry(
                command.but(location=location.id),
                location.id,
                capitalized(location.name) + (f"  {signed(penalty)}" if penalty else ""),
                location == strike.location,
                reason=next(attack_bars(game, aimed), None),
            )
        )
    entries.append(entry(command.but(location=RANDOM), RANDOM, "Random", not strike.location))
    label = capitalized(strike.location.name) if strike.location else "Random"
    wild = "a Wild Swing falls where it will" if is_wild(game.state, strike) else None
    if not strike.technique and is_blind(game, strike):
        wild = "what cannot be seen is hit at random"
    return [Menu("location", label, tuple(entries), reason=wild)]


def _options(game: Game, command: Attack, strike: Strike) -> list[Menu]:
    menus = []
    for option in attack_options(game, strike):
        level = strike.options.get(option.id, 0)
        others = {key: value for key, value in command.options.items() if key != option.id}
        off = command.but(options=others)
        levels = [
            entry(
                command.but(options={**others, option.id: n}), f"{option.id}:{n}", name, n == level
            )
            for n, name in enumerate(option.levels or (option.label,), 1)
        ]
        if level:
            levels = [
                entry(off, f"{option.id}:0", "Off", False),
                *(levels if option.levels else ()),
            ]
        bound = "the blow before settled it" if option.id in strike.inherited else None
        label = f"{option.label} · {option.cost}" if option.cost else option.label
        if option.levels[1:] and not level:
            # A drop-down's label would otherwise read as its chosen entry.
            label += ": off"
        reason = bound or (None if level else option.reason)
        menus.append(Menu(option.id, label, tuple(levels), bool(level), reason, option.detail))
    return menus


def _wild(planner: AttackPlanner, attack_plan: AttackPlan) -> list[Menu]:
    """Returns the switch between turning to face a foe and a Wild Swing, if both can be done."""
    command = planner.command
    line = line_of(planner.game.state, attack_plan.strike)
    if line is None or line.ahead or (command.approach and not attack_plan.strides):
        return []
    switch = entry(command.but(approach=not command.approach), "wild", "Wild Swing", False)
    detail = "Strike without turning: −5, at most 9, at a random location."
    return [Menu("wild", "Wild Swing", (switch,), not command.approach, detail=detail)]


def with_valid_options(game: Game, command: Attack) -> Attack:
    """Returns the command with the options that it can no longer take lowered or dropped, oldest
    first.
    """
    planner = AttackPlanner(game, command)
    attack_plan = planner.best()
    offered = attack_options(planner.after(attack_plan.strides), attack_plan.strike)
    highest = {o.id: max(1, len(o.levels)) for o in offered if not o.reason}
    for key, level in command.options.items():
        if level > highest.get(key, 0):
            lowered = {**command.options, key: highest.get(key, 0)}
            return with_valid_options(
                game, command.but(options={k: n for k, n in lowered.items() if n})
            )
    return command
