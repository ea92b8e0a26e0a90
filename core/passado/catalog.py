"""The editions, the optional rules and the presets, and how they make the rules in force."""

import pkgutil
from collections.abc import Iterable
from functools import cache
from importlib import import_module

from passado import combat, conditions, evening
from passado.combat.base.edition import EDITION, Edition
from passado.combat.base.hooks import ACTIONS, READY_TASKS, WOUNDED
from passado.combat.body.armor_layers import wear_armor
from passado.combat.gm.add_from_roster import change_sheet
from passado.combat.gm.lasting import lamp_actions
from passado.combat.guns import hooks as gun_hooks
from passado.combat.maneuvers import use_item
from passado.combat.maneuvers.doors import door_actions, door_tasks
from passado.combat.maneuvers.fast_draw import fast_draws
from passado.combat.maneuvers.posture import posture_actions
from passado.combat.maneuvers.quick_loading import quick_loads
from passado.combat.maneuvers.ready import drop_actions
from passado.combat.maneuvers.wait import wait_actions
from passado.combat.movement import flying
from passado.combat.powers import hooks as power_hooks
from passado.combat.riding import pair
from passado.combat.riding.mounting import riding_actions
from passado.combat.sequence.turns import initiative
from passado.conditions.burning import catch_fire
from passado.conditions.registry import handlers_of
from passado.editions.fourth.edition import Fourth
from passado.editions.third.edition import Third
from passado.engine.command import Command
from passado.engine.game import Game
from passado.engine.ruleset import Rule, Ruleset
from passado.errors import Refused
from passado.magic import hooks as magic_hooks
from passado.model.events import OrderChanged, RulesChanged
from passado.model.figure import Figure
from passado.model.state import Rules, State
from passado.options import (
    BASIC_SET,
    BETTER_BATTLES,
    CONCENTRATED_DEFENSE,
    MURPS,
    acrobatic_dodge,
    bleeding,
    cinematic_duel,
    concentrated_defense,
    dash,
    deceptive_attack,
    dive_for_cover,
    dodge_and_drop,
    dual_weapon_attack,
    feverish_defense,
    flurry_of_blows,
    mighty_blows,
    murps_all_out_attack,
    murps_all_out_defense,
    murps_move_and_attack,
    murps_wait,
    rapid_recovery,
    rapid_strike,
    sacrificial_dodge,
    shield_as_cover,
    single_defense_bonus,
    stop_thrust,
    sweeping_counter_parry,
    trained_feint,
)
from passado.traits.registry import definitions as trait_definitions
from passado.wording import listed

# Stored commands and effects are found by their kinds, so every module that has one is loaded.
for _package in (combat, conditions, evening):
    for _module in pkgutil.walk_packages(_package.__path__, f"{_package.__name__}."):
        import_module(_module.name)
trait_definitions()

EDITIONS: dict[int, Edition] = {edition.number: edition for edition in (Third(), Fourth())}

RULES: dict[str, Rule] = {
    module.RULE.id: module.RULE
    for module in (
        shield_as_cover,
        dodge_and_drop,
        single_defense_bonus,
        trained_feint,
        sweeping_counter_parry,
        concentrated_defense,
        cinematic_duel,
        murps_all_out_attack,
        murps_all_out_defense,
        murps_move_and_attack,
        murps_wait,
        deceptive_attack,
        dual_weapon_attack,
        rapid_strike,
        stop_thrust,
        dive_for_cover,
        acrobatic_dodge,
        sacrificial_dodge,
        dash,
        feverish_defense,
        flurry_of_blows,
        mighty_blows,
        rapid_recovery,
        bleeding,
    )
}

_SHARED = (
    *power_hooks.HOOKS,
    *flying.HOOKS,
    *pair.HOOKS,
    ACTIONS(riding_actions),
    *gun_hooks.HOOKS,
    *use_item.HOOKS,
    ACTIONS(lamp_actions),
    *magic_hooks.HOOKS,
    ACTIONS(wait_actions),
    ACTIONS(posture_actions),
    ACTIONS(fast_draws),
    ACTIONS(quick_loads),
    ACTIONS(drop_actions),
    WOUNDED(wear_armor),
    ACTIONS(door_actions),
    READY_TASKS(door_tasks),
    WOUNDED(catch_fire),
)


def edition(number: int) -> Edition:
    if number not in EDITIONS:
        raise Refused(f"Passado plays edition {listed([str(n) for n in EDITIONS], 'or')}.")
    return EDITIONS[number]


def checked(rules: Rules) -> Rules:
    """Returns the rules with their options in catalog order, or raises `Refused` if one cannot be
    on.
    """
    title = edition(rules.edition).title
    for rule_id in rules.options:
        if rule_id not in RULES:
            raise Refused(f"There is no rule {rule_id!r}; `passado rules` lists them.")
        rule = RULES[rule_id]
        if rules.edition not in rule.editions:
            raise Refused(f"{rule.title} is not a rule for {title.lower()}.")
        if missing := [RULES[need].title for need in rule.needs if need not in rules.options]:
            raise Refused(f"{rule.title} needs {listed(missing)}.")
    return rules.but(options=tuple(rule_id for rule_id in RULES if rule_id in rules.options))


def plain_rules(number: int, more: Iterable[str] = ()) -> Rules:
    """Returns an edition's rules as its books have them, with any further optional rules."""
    book = edition(number)
    return checked(
        Rules(
            name=book.title,
            edition=number,
            options=(*book.plain_rules, *more),
            settings=dict.fromkeys(book.plain_settings, True),
        )
    )


def source_as_played(rule_id: str, source: str, rules: Rules) -> str:
    """Returns whom to credit for a rule: the edition's books if it is played as they have it."""
    book = EDITIONS.get(rules.edition)
    if book is None or rule_id not in book.plain_rules:
        return source
    settings = (key for key in book.plain_settings if key.startswith(f"{rule_id}."))
    return BASIC_SET if all(rules.settings.get(key) for key in settings) else source


def _preset(name: str, number: int, *options: str) -> Rules:
    return checked(Rules(name=name, edition=number, options=options))


def _from(*sources: str) -> list[str]:
    return [rule.id for rule in RULES.values() if rule.source in sources]


_MURPS = _from(MURPS)

DEFAULT_PRESET = "Swashbuckling"
PRESETS = {
    rules.name: rules
    for rules in (
        _preset(
            DEFAULT_PRESET,
            4,
            *_MURPS,
            "dodge-and-drop",
            "sweeping-counter-parry",
            "trained-feint",
            "concentrated-defense",
            "cinematic-duel",
        ),
        plain_rules(4),
        plain_rules(3),
        _preset("MURPS", 4, *_MURPS),
        plain_rules(3, _from(BETTER_BATTLES, CONCENTRATED_DEFENSE)).but(name="Roleplayer"),
    )
}


def preset(name: str) -> Rules:
    for known, rules in PRESETS.items():
        if known.casefold() == name.casefold():
            return rules
    raise Refused(f"There is no preset {name!r}; there are {listed(list(PRESETS))}.")


@cache
def _compile(number: int, options: tuple[str, ...]) -> Ruleset:
    book = edition(number)
    optional = [hook for rule in RULES.values() if rule.id in options for hook in rule.hooks]
    return Ruleset([EDITION(book), *book.hooks, *_SHARED, *optional], handlers_of)


def rulebook(rules: Rules) -> Ruleset:
    return _compile(rules.edition, rules.options)


def game_of(state: State) -> Game:
    return Game(state, rulebook)


class SetRules(Command):
    """Changes the rules in force, at any time; or the edition, until the fight has started."""

    kind = "rules"
    anytime = True
    rules: Rules

    def run(self, game: Game) -> None:
        state = game.state
        old, new = state.rules, checked(self.rules)
        everyone = [*state.figures.values(), *state.removed.values()]
        converting = everyone if new.edition != old.edition else []
        if converting and state.phase != "setup":
            raise Refused("The edition cannot change once the fight has started.")
        ordered_by_hand = state.order != _by_initiative(game)
        game.emit(RulesChanged(rules=new))
        working = "; ".join(_differences(old, new))
        game.note(f"Play goes on under the {new.name} rules.", working=working, kind="gm")
        for figure in converting:
            _convert(game, figure)
        if converting and not ordered_by_hand:
            game.emit(OrderChanged(order=_by_initiative(game)))


def _by_initiative(game: Game) -> tuple[str, ...]:
    return tuple(sorted(game.state.order, key=lambda id: initiative(game, game[id]), reverse=True))


def _convert(game: Game, figure: Figure) -> None:
    """Gives a figure its sheet for the edition in force. It keeps its wounds and what it holds."""
    book = EDITION.of(game)
    sheet, changes = book.adopt(figure.sheet)
    change_sheet(game, figure, sheet)
    if figure.id in game.state.figures:
        text = f"{figure.name} is converted to {book.title.lower()}."
        game.note(text, figure.id, working="; ".join(changes))


def _differences(old: Rules, new: Rules) -> Iterable[str]:
    for rule in RULES.values():
        if (rule.id in old.options) != (rule.id in new.options):
            yield f"{rule.title} {'on' if rule.id in new.options else 'off'}"
        if rule.id not in new.options:
            continue
        for setting in rule.settings:
            was, now = (rules.settings.get(setting.id, setting.default) for rules in (old, new))
            if was != now:
                yield f"{rule.title}: “{setting.label}” {'on' if now else 'off'}"
