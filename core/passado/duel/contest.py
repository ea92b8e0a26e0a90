"""One contest of a duel, from the side rolls to the wound."""

from collections.abc import Callable
from dataclasses import replace

from passado.combat.attacks.attack_modifiers import location_bars
from passado.combat.attacks.landing import land_hit
from passado.combat.attacks.resolve_melee import roll_location
from passado.combat.base.attack_types import AttackResult, Strike
from passado.combat.base.edition import EDITION
from passado.combat.body.held_items import drop, drop_held, grip_for, let_go, set_grip
from passado.combat.body.hit_locations import trunk
from passado.combat.maneuvers.ready import hand_for
from passado.combat.movement.knockback import go_over_edge
from passado.combat.riding.unseating import throw
from passado.combat.space.occupancy import place
from passado.conditions.crippled import lame
from passado.conditions.shock import SHOCK
from passado.conditions.stunned import STUNNED
from passado.duel import footwork
from passado.duel.plans import DISARM, Change, Pair, Style, Tempo, duel_of, store_duel
from passado.duel.ploys import play_trick, pull_stunt, stunt_bar
from passado.duel.rating import (
    Arms,
    DuelContest,
    Duelist,
    contest_of,
    stunned_or_down,
    weapon_in_hand,
)
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, Choose, Option, whole_margin
from passado.engine.rolls import Checked
from passado.geometry import Hex
from passado.model.figure import Posture
from passado.model.target import Target
from passado.wording import clock, counted, duration, listed, number

NARROW_WIN = 2


def _now(game: Game, pair: Pair) -> DuelContest:
    duel = duel_of(game.state)
    return contest_of(game, duel, duel.pair(*pair.fighters))


def roll_off(game: Game, sides: Callable[[], list[tuple[str, Target]]]) -> Procedure[list[Checked]]:
    """Rolls a duel's quick contest, and returns both rolls. Only their margins count."""

    def check(index: int) -> Check:
        figure_id, target = sides()[index]
        return Check(
            key="contest",
            figure=figure_id,
            title=f"{game[figure_id].name} rolls the contest",
            target=target,
            leading=index == 0,
            reads=whole_margin,
            margin_only=True,
        )

    first = yield from game.check(lambda: check(0))
    second = yield from game.check(lambda: check(1))
    return [first, second]


def fight_contest(game: Game, pair: Pair) -> Procedure[None]:
    names = [game[key].name for key in pair.fighters]
    when = clock(game.state.round)
    game.note(f"{when} · {listed(names)}.", kind="turn")

    def broken_off() -> str | None:
        return None if duel_of(game.state).find(*pair.fighters) else "Their duel is over."

    rolls: list[Checked] = []
    with game.requiring(broken_off):
        for key in pair.fighters:
            yield from EDITION.of(game).stay_conscious(game, key)
        game.recheck()
        _log_contest_start(game, _now(game, pair), game.state.round - pair.since)
        yield from _answer_intensity(game, pair)
        bonuses, leads = {}, []
        for key, style in pair.styles.items():
            foe = pair.foe_of(key)
            if style.stunt and not stunt_bar(game, key, foe, style.stunt):
                bonuses[key] = yield from pull_stunt(game, key, foe, style.stunt)
            if style.trick and (yield from play_trick(game, key, foe, style.trick)):
                leads += [(foe, style.trick.hex, key)] if style.trick.hex else []

        def sides() -> list[tuple[str, Target]]:
            targets = zip(pair.fighters, _now(game, pair).rolls, strict=True)
            return [(key, target.plus(bonuses.get(key, 0), "stunt")) for key, target in targets]

        rolls = yield from roll_off(game, sides)
    if rolls:
        yield from _settle(game, pair, rolls, leads)
    store_duel(game, duel_of(game.state))


def _settle(
    game: Game, pair: Pair, rolls: list[Checked], leads: list[tuple[str, Hex, str]]
) -> Procedure[None]:
    """Applies the result of a contest's rolls, even if the duel has ended meanwhile."""
    contest = _now(game, pair)
    lead = rolls[0].margin - rolls[1].margin
    order = 1 if lead >= 0 else -1
    winner, loser = contest.fighters[::order]
    presses = duel_of(game.state).quarry_of(winner.figure.id) == loser.figure.id
    _start_next_contest(game, pair)
    results = (f"wins by {abs(lead)}", "loses") if lead else ("ties", "ties too")
    for fighter, roll, result in zip((winner, loser), rolls[::order], results, strict=True):
        game.note(f"{fighter.figure.name}’s roll {result}.", fighter.figure.id, roll)
    led = [foe for foe, to, by in leads if footwork.lead(game, foe, to, by)]
    for foe in led:
        game.note(f"{game[foe].name} has been led to the chosen spot.", foe)
    if not lead:
        game.note(f"Neither {winner.figure.name} nor {loser.figure.name} finds an opening.")
    elif not (led or _forces_over_edge(winner.style)):
        _give_ground(game, winner, loser, contest.seconds)
    if lead and presses:
        yield from _apply_win(game, winner, loser, abs(lead))
    elif lead:
        text = f"{winner.figure.name} holds {loser.figure.name} off, and wins breathing time."
        game.note(text, winner.figure.id)
    for fighter in contest.fighters:
        if spent := fighter.style.intensive:
            yield from EDITION.of(game).tire(game, fighter.figure.id, spent)
    _clear_disarm_targets(game)


def _clear_disarm_targets(game: Game) -> None:
    """Clears Disarm as the target of anyone whose foe no longer holds a weapon."""
    duel = duel_of(game.state)
    for pair in duel.pairs:
        styles = {
            key: style.but(target=None)
            if style.target == DISARM and not weapon_in_hand(game[pair.foe_of(key)])
            else style
            for key, style in pair.styles.items()
        }
        duel = duel.with_pair(pair.but(styles=styles))
    store_duel(game, duel)


def _term(target: Target) -> str:
    return f"({target})" if target.modifiers else str(target)


def _log_contest_start(game: Game, contest: DuelContest, seconds: int) -> None:
    ratings = " against ".join(
        f"{_term(f.attack)} + 2 × {_term(f.defense)} = {number(f.rating)}" for f in contest.fighters
    )
    manners = [f"{f.figure.name} is {listed(ways)}" for f in contest.fighters if (ways := _ways(f))]
    text = f"They fight for {duration(max(1, seconds))}"
    game.note(f"{'; '.join([text, *manners])}.", working=ratings)


def _ways(fighter: Duelist) -> list[str]:
    style = fighter.style
    tempos = {
        Tempo.DEFENSIVE: "on the defensive",
        Tempo.COMPLETE_DEFENSE: "only defending",
        Tempo.OFFENSIVE: "on the offensive",
        Tempo.RUSHED: "in a desperate hurry",
    }
    ways = {
        tempos.get(style.tempo, ""): style.tempo in tempos,
        "giving ground": style.mobile and fighter.has_room,
        "using every opening": style.vectors and fighter.secondary is not None,
        f"trying to {style.change.aim if style.change else ''}": style.change is not None,
        f"straining, for {style.intensive} FP": style.intensive > 0,
    }
    return [words for words, so in ways.items() if so]


def _answer_intensity(game: Game, pair: Pair) -> Procedure[None]:
    """Asks a fighter whose foe is spending FP whether to spend some too."""
    idle = [key for key, style in pair.styles.items() if not style.intensive]
    if len(idle) != 1:
        return
    key = idle[0]

    def question() -> Choose:
        figure, foe = game[key], game[pair.foe_of(key)]
        return Choose(
            key="intensive",
            figure=key,
            title=f"{figure.name} may answer in kind",
            detail=f"{foe.name} is spending {pair.styles[foe.id].intensive} FP.",
            options=tuple(
                Option(
                    id=str(fp),
                    label=f"Spend {fp} FP for +{fp}" if fp else "Spend nothing",
                    reason="too tired" if fp and fp > figure.fp else None,
                )
                for fp in range(3)
            ),
            default="0",
            automatic=figure.tag.defends_itself or figure.fp < 1,
        )

    if spent := int((yield from game.choose(question)).option):
        duel = duel_of(game.state)
        now = duel.pair(*pair.fighters)
        styles = {**now.styles, key: now.styles[key].but(intensive=spent)}
        store_duel(game, duel.with_pair(now.but(styles=styles)))
        game.note(f"{game[key].name} answers with {spent} FP.", key, for_npc="")


def _start_next_contest(game: Game, pair: Pair) -> None:
    """Starts the next contest, in which whoever was stunned or down is up again."""
    duel = duel_of(game.state)
    styles = {key: style.afterward for key, style in duel.pair(*pair.fighters).styles.items()}
    store_duel(game, duel.with_pair(Pair(styles=styles, since=game.state.round)))
    for key in pair.fighters:
        figure = game[key]
        if stunned_or_down(figure):
            STUNNED.end(game, key)
            if not lame(figure):
                place(game, key, posture=Posture.STANDING)
            game.note(f"{figure.name} recovers.", key, kind="condition")
        for grip in figure.grips:
            if grip.unready:
                set_grip(game, key, grip.but(unready=0))


def _give_ground(game: Game, winner: Duelist, loser: Duelist, seconds: int) -> None:
    """Moves the pair on the map: the loser gives ground, unless only the winner is Mobile."""
    verb = "falls back"
    if winner.style.mobile and not loser.style.mobile:
        winner, loser, verb = loser, winner, "draws the fight back"
    yards = 3 if seconds >= 20 else 2 if seconds >= 5 else 1
    if loser.style.mobile:
        yards += 1
    if driven := footwork.give_ground(game, loser.figure.id, winner.figure.id, yards):
        game.note(f"{loser.figure.name} {verb} {counted(driven, 'yard')}.", loser.figure.id)


def _apply_win(game: Game, winner: Duelist, loser: Duelist, margin: int) -> Procedure[None]:
    style, name, foe = winner.style, winner.figure.name, loser.figure
    disarmed = weapon_in_hand(foe) if style.target == DISARM else None
    lesser = winner.secondary if style.vectors and margin <= NARROW_WIN else None
    if style.tempo is Tempo.COMPLETE_DEFENSE:
        game.note(f"{name} turns every attack, and makes none.", winner.figure.id)
    elif _forces_over_edge(style):
        yield from _force_over_edge(game, winner.figure.id, foe.id)
    elif style.change and style.change.kind == "unhorse":
        yield from _unhorse(game, winner.figure.id, foe.id)
    elif style.change:
        _change_the_fight(game, winner.figure.id, foe.id, style.change)
    elif disarmed and not lesser:
        drop(game, foe.id, disarmed.id)
        text = f"{name} sends {foe.name}’s {disarmed.noun} flying."
        game.note(text, foe.id, kind="condition")
    else:
        yield from _wound(game, winner.strike, lesser)


def _wound(game: Game, strike: Strike, lesser: Arms | None) -> Procedure[None]:
    if lesser:
        strike = replace(strike, weapon=lesser[0], mode=lesser[1])
        # A punch cannot go where a point was aimed, such as the vitals.
        if strike.location and any(location_bars(game, strike)):
            strike = replace(strike, location=trunk(game, game[strike.defender]))
    arms = strike.weapon.noun
    means = f"with a {arms}" if strike.weapon.natural else f"with the {arms}"
    if strike.weapon.natural and strike.mode.usage == strike.mode.skill_name:
        means = f"by {strike.weapon.name}"
    game.note(f"{game[strike.attacker].name} gets through {means}.", strike.attacker)
    strike = yield from roll_location(game, strike)
    yield from land_hit(game, AttackResult(strike, "hit"))
    victim, duel = game[strike.defender], duel_of(game.state)
    shock = min((each["penalty"] for each in SHOCK.all(victim)), default=0)
    store_duel(game, duel.but(shock={**duel.shock, victim.id: (game.state.round, shock)}))
    if shock and not victim.out:
        text = f"{victim.name}’s {number(shock)} from shock counts only if the next contest"
        game.note(f"{text} lasts one second.", victim.id, kind="condition", for_npc="")
    footwork.reengage(game, victim.id)


def _forces_over_edge(style: Style) -> bool:
    return style.change is not None and style.change.kind == "over-edge"


def _force_over_edge(game: Game, figure_id: str, foe: str) -> Procedure[None]:
    """Sends a foe over the edge beside it. One that falls is out of the duel."""
    name, other = game[figure_id].name, game[foe].name
    if (below := footwork.edge_beside(game.state, foe)) is None:
        game.note(f"{name} presses hard, but {other} is no longer at the edge.", figure_id)
        return
    game.note(f"{name} drives {other} to the brink.", figure_id)
    if (yield from go_over_edge(game, foe, below)):
        duel = duel_of(game.state)
        store_duel(game, duel.but(pairs=tuple(p for p in duel.pairs if foe not in p.styles)))


def _unhorse(game: Game, winner: str, foe: str) -> Procedure[None]:
    if game[foe].mount:
        game.note(f"{game[winner].name} unhorses {game[foe].name}.", winner)
        yield from throw(game, foe)
        footwork.reengage(game, foe)
    new_situation(game)


def _change_the_fight(game: Game, figure_id: str, foe: str, change: Change) -> None:
    figure = game[figure_id]
    if change.kind == "fists":
        game.note(f"{figure.name} turns it into a brawl.", figure_id)
        for key in (figure_id, foe):
            drop_held(game, key)
    elif change.kind == "pick-up":
        weapon = figure.sheet.weapon(change.weapon)
        for dropped in game.state.dropped:
            if (dropped.owner, dropped.weapon) == (figure_id, weapon.id):
                footwork.lead(game, figure_id, dropped.hex, foe)
        if hand_for(figure, weapon) is None and figure.grips:
            let_go(game, figure_id, figure.grips[0].weapon, lost=False)
        set_grip(game, figure_id, grip_for(weapon, hand_for(game[figure_id], weapon) or "main"))
        game.note(f"{figure.name} has the {weapon.noun} in hand.", figure_id)
    else:
        game.note(f"{figure.name} changes the fight: {change.words.rstrip(' .')}.", figure_id)
    new_situation(game)


def new_situation(game: Game) -> None:
    duel = duel_of(game.state)
    if duel.coordinated:
        store_duel(game, duel.but(coordinated={}))
        game.note("The situation has changed, so allies must coordinate anew.")
