import pytest

from arena import NORTH, SOUTH, SOUTHEAST, Arena, duel, fighter
from following import STOCK, attacks, follow, suggested, swordsman, tempered
from mirror import mirror_match
from passado import ChooseManeuver, EndTurn, Hex, Refused
from passado.analysis.odds import attack_odds
from passado.catalog import game_of
from passado.combat.attack import AttackPlanner
from passado.combat.gm.edit_map import Build
from passado.combat.gm.overrides import Equip, Retag, SetPosture
from passado.combat.gm.setup import Paint
from passado.engine.runner import run_with_defaults
from passado.geometry import Arc, arc_of
from passado.model.battlefield import Terrain
from passado.model.figure import Posture, Temperament
from passado.model.walls import Wall, WallKind
from passado.options.concentrated_defense import SetGuard
from passado.tactics import answer, suggest
from random_play import RandomPlay


def test_the_ghost_and_the_odds_are_those_of_the_commands():
    arena = duel(swordsman(12), fighter(dx=10, ht=10), yards=2)
    arena.do(ChooseManeuver(maneuver="attack"))
    suggestion = suggested(arena)
    assert (suggestion.hex, suggestion.facing, suggestion.foe) == (Hex(0, -1), NORTH, "bob")
    assert [stride.hex for stride in suggestion.strides] == [Hex(0, -1)]
    # 160 hits in 216, 4 of them critical. Dodge 8 fails 160 times in 216.
    assert suggestion.summary.endswith(f"{(4 + 156 * 160 / 216) / 216:.0%} to land")


def test_it_goes_round_a_wall():
    arena = duel(swordsman(), swordsman(), yards=4)
    arena.do(Paint(hexes=[Hex(q, -2 - q // 2) for q in range(-4, 5)], terrain=Terrain.WALL))
    assert attacks(follow(arena, 5))


def test_it_opens_the_door_that_is_in_its_way():
    arena = duel(swordsman(), swordsman(), yards=5)
    a, b, c, d = ((x, -2.4) for x in (-40, -0.6, 0.6, 40))
    arena.do(Build(walls=[Wall(a=a, b=b), Wall(a=b, b=c, kind=WallKind.DOOR), Wall(a=c, b=d)]))
    assert attacks(follow(arena, 4))


def test_it_steps_round_to_a_foe_s_side():
    arena = Arena().add("Ann", swordsman(), (1, -1), 4).add("Cy", swordsman(), (0, -1), SOUTH)
    arena.add("Bob", swordsman(), (0, 0), NORTH, side="Red").start()
    assert arc_of(Hex(0, 0), NORTH, suggested(arena).hex) is Arc.RIGHT


def test_it_gets_up_and_picks_up_its_sword():
    arena = duel(swordsman(), swordsman(), yards=3)
    arena.do(Equip(figure="ann", weapon="broadsword", place="ground"))
    arena.do(SetPosture(figure="ann", posture=Posture.PRONE))
    assert attacks(follow(arena, 4))[0].weapon == "broadsword"
    assert arena["ann"].posture is Posture.STANDING


def test_an_archer_aims_shoots_and_reloads():
    arena = duel(STOCK["archer"], STOCK["knight"].but(armor=(), hp=200), yards=14)
    story = [getattr(c, "choice", "") or c.kind for c in follow(arena, 7)]
    shot = story.index("attack")
    assert story[0] == "bob"
    assert story[shot + 1 : shot + 3] == ["load:longbow"] * 2


def test_an_archer_who_is_caught_draws_the_knife():
    arena = duel(STOCK["archer"], STOCK["knight"].but(hp=200), yards=1)
    follow(arena, 2)
    assert [grip.weapon for grip in arena["ann"].grips] == ["large-knife"]


def test_one_who_keeps_its_distance_backs_off_and_takes_cover():
    arena = tempered(duel(STOCK["archer"], swordsman(), yards=4), Temperament.DISTANT)
    assert suggested(arena).hex.distance(Hex(0, -4)) == 5
    arena = tempered(duel(STOCK["archer"], STOCK["archer"], yards=12), Temperament.DISTANT)
    arena.do(Paint(hexes=[Hex(2, -2)], terrain=Terrain.CRATE))
    assert (suggested(arena).hex, suggested(arena).summary[:10]) == (Hex(2, -1), "Take cover")


def test_only_the_reckless_give_up_their_defenses_to_an_equal():
    def maneuver(temperament):
        arena = tempered(duel(swordsman(), swordsman()), temperament)
        return suggested(arena).commands[-1].maneuver

    assert maneuver(Temperament.RECKLESS).startswith("all-out-attack")
    assert maneuver(Temperament.STEADY) == maneuver(Temperament.CAUTIOUS) == "attack"


def test_the_cautious_retreat_and_the_reckless_do_not():
    def retreats(temperament):
        arena = tempered(duel(swordsman(), swordsman()), temperament, "bob")
        arena.attack("bob", attack=10)
        return "retreat" in answer(game_of(arena.state), arena.question).option

    assert retreats(Temperament.CAUTIOUS)
    assert not retreats(Temperament.RECKLESS)


def test_a_master_uses_the_optional_rules_in_force_and_no_others():
    def options(*rules):
        arena = duel(swordsman(22), swordsman(20), *rules).do(ChooseManeuver(maneuver="attack"))
        return set(suggested(arena).commands[-1].options)

    assert options("deceptive-attack") == {"deceptive-attack"}
    assert options() == set()


def test_a_fencer_sweeps_against_three():
    arena = Arena("sweeping-counter-parry").add("Ann", fighter("Rapier", skill=18), (0, 0))
    for name, at, facing in (("B", (0, -1), SOUTH), ("C", (1, -1), 4), ("D", (-1, 0), SOUTHEAST)):
        arena.add(name, fighter("Smallsword", skill=13), at, facing, side="Red")
    assert suggested(arena.start()).commands == (ChooseManeuver(maneuver="all-out-defense:sweep"),)


def test_it_keeps_the_maneuver_that_the_gm_chose_and_then_has_nothing_left():
    arena = duel(swordsman(), swordsman(hp=200))
    arena.do(ChooseManeuver(maneuver="all-out-attack:double"))
    assert [blow.maneuver for blow in attacks(follow(arena))] == ["all-out-attack:double"] * 2


@pytest.mark.parametrize("name", ["wolf", "brawler", "assassin", "bear"])
def test_teeth_fists_and_knives_get_to_grips(name):
    assert attacks(follow(duel(STOCK[name], STOCK["peasant"].but(hp=200), yards=5), 3))


def test_a_swordsman_steps_out_of_close_combat_to_strike():
    arena = tempered(duel(STOCK["wolf"], swordsman()), Temperament.CAUTIOUS, "bob")
    suggestion = suggested(arena.attack("bob", attack=16).do(EndTurn()))
    assert suggestion.hex.distance(arena["ann"].hex) == 1
    assert (suggestion.commands[-1].maneuver, suggestion.commands[-1].weapon) == (
        "attack",
        "broadsword",
    )


def test_a_swordsman_who_is_held_tries_to_break_free():
    arena = duel(fighter(st=14), swordsman())
    arena.attack("bob", technique="grapple", attack=8, defense="none").do(EndTurn())
    assert suggested(arena).summary == "Break free of Ann"


def test_a_secret_guard_changes_nothing_until_it_is_noticed():
    arena = duel(swordsman(16), swordsman(16, hp=30), "concentrated-defense")
    unaware = suggested(arena)
    arena.do(SetGuard(figure="bob", area="torso", bonus=5))
    assert suggested(arena) == unaware
    assert unaware.commands[-1].location == "torso"
    while not arena["ann"].has("reading"):
        follow(arena)
    assert suggested(arena).commands[-1].location not in ("torso", "vitals")


def test_a_hidden_foe_changes_nothing():
    arena = duel(swordsman(), swordsman(), yards=9)
    alone = suggested(arena)
    arena.add("Cy", swordsman(), (1, 0), side="Red").do(Retag(figure="cy", hidden=True))
    assert suggested(arena) == alone


def test_a_foe_beyond_sight_and_hearing_is_not_known():
    def suggestion(foe_at):
        arena = Arena().add("Ann", swordsman(), (0, 12)).add("Bob", swordsman(), foe_at, side="Red")
        return suggested(arena.start().do(Build(walls=[Wall(a=(-15, -4.4), b=(15, -4.4))])))

    assert suggestion((5, -12)) == suggestion((-5, -6))
    assert suggestion((5, -12)).foe is None


@pytest.mark.parametrize("seed", range(4))
def test_a_suggestion_is_legal_wherever_random_play_has_got_to(seed):
    play, tried = RandomPlay(seed, 3 + seed % 2), 0
    while tried < 20:
        try:
            play.next_input()(play.fight)
        except Refused:
            continue
        game = game_of(play.fight.state)
        if not play.fight.question and (suggestion := suggest(game)):
            tried += 1
            for command in suggestion.commands:
                run_with_defaults(command.procedure(game), 5)


def test_suggestions_beat_random_play():
    assert sum(map(mirror_match, range(10))) >= 9


def back_turned(ann, *others):
    """Bob is right behind Ann."""
    arena = Arena().add("Ann", ann, (0, 0), NORTH)
    arena.add("Bob", swordsman(), (0, 1), NORTH, side="Red")
    for name, at, facing in others:
        arena.add(name, swordsman(), at, facing, side="Red")
    return arena.start()


@pytest.mark.parametrize("plight", ["in shock", "unarmed", "kneeling"])
def test_whatever_it_does_it_turns_to_a_foe_at_its_back(plight):
    arena = back_turned(swordsman(hp=20))
    if plight == "in shock":
        arena.do(EndTurn()).attack("ann", attack=9, damage=4).do(EndTurn())
    elif plight == "unarmed":
        arena.do(Equip(figure="ann", weapon="broadsword", place="ground"))
    else:
        arena.do(SetPosture(figure="ann", posture=Posture.KNEELING))
    ghost = suggested(arena)
    assert arc_of(ghost.hex, ghost.facing, arena["bob"].hex) is Arc.FRONT


def test_it_does_not_offer_its_back_to_finish_a_fallen_foe():
    arena = back_turned(swordsman(), ("Cy", (0, -1), SOUTH))
    ghost = suggested(arena.do(SetPosture(figure="cy", posture=Posture.KNEELING)))
    assert arc_of(ghost.hex, ghost.facing, arena["bob"].hex) is not Arc.BACK


def test_one_who_has_a_hold_goes_on_with_it():
    arena = duel(fighter(st=16), fighter(hp=40))
    arena.attack("bob", technique="grapple", attack=8, defense="none").do(EndTurn()).do(EndTurn())
    assert suggested(arena).commands[-1].technique == "takedown"
    arena.do(SetPosture(figure="bob", posture=Posture.PRONE))
    assert suggested(arena).commands[-1].technique == "pin"
    blows = attacks(follow(arena, 8))
    assert blows[-1].technique is None
    assert arena["bob"].has("pinned") and arena["ann"].hex == arena["bob"].hex


def test_an_option_is_weighed_afresh_for_another_location():
    rules = "concentrated-defense", "deceptive-attack"
    arena = duel(swordsman(12), swordsman(20, hp=200), *rules)
    arena.do(SetGuard(figure="bob", area="torso", bonus=5))
    while not arena["ann"].has("reading"):
        follow(arena)
    blow = suggested(arena.do(ChooseManeuver(maneuver="attack"))).commands[-1]

    def lands(attack):
        game = game_of(arena.state)
        return attack_odds(game, AttackPlanner(game, attack).best().strike).lands

    assert lands(blow) >= lands(blow.but(options={}))


def test_nobody_dives_for_the_ground_at_a_swordsman_s_feet():
    arena = duel(swordsman(), fighter(dx=12, ht=12), "dodge-and-drop", edition=3)
    arena.do(Retag(figure="bob", temperament=Temperament.RECKLESS)).attack("bob", attack=9)
    assert "dodge-and-drop" in [extra.id for extra in arena.question.extras if not extra.reason]
    assert answer(game_of(arena.state), arena.question).extras == ()


def test_a_retreat_does_not_put_a_second_foe_at_its_back():
    arena = Arena().add("Ann", swordsman(), (0, -1), SOUTH, side="Red")
    arena.add("Bob", swordsman(), (0, 0), NORTH).add("Cy", swordsman(), (1, 2), NORTH, side="Red")
    tempered(arena.start(), Temperament.CAUTIOUS, "bob").attack("bob", attack=9)
    arena.fight.choose(answer(game_of(arena.state), arena.question), 5)
    bob = arena["bob"]
    assert bob.hex != (0, 0)
    assert Arc.BACK not in [arc_of(bob.hex, bob.facing, arena[key].hex) for key in ("ann", "cy")]


def test_under_fire_from_afar_it_does_not_count_on_a_parry():
    arena = duel(swordsman(20), STOCK["archer"], yards=12)
    arena.do(SetPosture(figure="ann", posture=Posture.KNEELING))
    assert "defend all-out" in suggested(arena).summary
    assert "Parry" not in suggested(arena).summary


def test_the_odds_against_a_player_s_figure_assume_no_retreat():
    arena = duel(swordsman(12), fighter(dx=10, ht=10)).do(ChooseManeuver(maneuver="attack"))
    arena.do(Retag(figure="bob", player=True, player_rolls=False))
    assert suggested(arena).summary.endswith(f"{(4 + 156 * 160 / 216) / 216:.0%} to land")


@pytest.mark.parametrize("yards", [1, 2, 3, 4, 8])
def test_with_no_foe_known_it_heads_for_the_middle(yards):
    arena = Arena().add("Ann", fighter("Broadsword"), (0, yards + 3), player_rolls=False)
    arena.add("Bob", fighter(), (9, 0), side="Red").start().do(Retag(figure="bob", hidden=True))
    suggestion = suggest(arena.game)
    assert suggestion.foe is None and suggestion.hex.distance(Hex(0, 0)) <= yards + 3


def test_a_pursuer_sprints_once_it_is_running():
    arena = Arena().add("Ann", swordsman(dx=12, ht=12), (0, 14), NORTH)
    arena.add("Bob", swordsman(), (0, -14), SOUTH, side="Red").start()
    follow(arena, 2)
    # Move 6, and then a fifth more, rounded down.
    assert arena["ann"].hex.distance(Hex(0, 14)) == 6 + 7


@pytest.mark.parametrize(("dx", "weapon"), [(11, "punch"), (16, "kick")])
def test_only_the_sure_footed_risk_a_kick(dx, weapon):
    arena = duel(fighter(dx=dx, st=9), swordsman(10))
    arena.do(ChooseManeuver(maneuver="attack"))
    assert [attack.weapon for attack in attacks(suggested(arena).commands)] == [weapon]


def test_the_odds_against_a_reckless_foe_allow_for_no_retreat():
    arena = duel(swordsman(12), fighter(dx=10, ht=10)).do(ChooseManeuver(maneuver="attack"))
    arena.do(Retag(figure="bob", player=False, player_rolls=False))
    summary = suggested(tempered(arena, Temperament.RECKLESS, "bob")).summary
    assert summary.endswith(f"{(4 + 156 * 160 / 216) / 216:.0%} to land")
