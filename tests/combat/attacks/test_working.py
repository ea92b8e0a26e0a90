"""What the log and the cards explain, and what differs for bodies that are not a man's."""

from importlib.resources import files

import pytest

from arena import duel, fighter
from passado import Attack, Refused
from passado.armory import equipment_names, find_equipment
from passado.armory.bodies import plan_of
from passado.combat.base.edition import EDITION
from passado.combat.gm.called_rolls import CalledRoll, CallForRoll
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import Hurt, SetPosture
from passado.combat.sequence.surprise import Surprise
from passado.dice import Dice
from passado.engine.rolls import Throw
from passado.importers.statblock import read_statblock
from passado.model.nouns import noun
from passado.model.sheet import BodyPart, Part
from passado.model.target import Target
from passado.views.advice import spots
from passado.views.attack_card import attack_card
from passado.views.dock import summary
from passado.views.editor import traits_text
from passado.views.eliding import elided
from passado.views.proposing import first_attack

KNIGHT = fighter("Broadsword", "Medium Shield", skill=14)
BOTH = pytest.mark.parametrize("edition", [3, 4])


def stock(name):
    return read_statblock((files("passado_assets") / f"stock/{name}.txt").read_text("utf-8")).sheet


def cripple(arena, location):
    return arena.do(Afflict(figure="bob", condition="crippled", location=location))["bob"]


def move_of(arena, figure_id):
    return EDITION.of(arena.game).move(arena.game, arena[figure_id])


def tiles(arena, figure_id):
    return {score.name: score.value for score in summary(arena.game, arena[figure_id]).scores}


def grappling(ann, bob, **aim):
    return duel(ann, bob).attack("bob", technique="grapple", attack=8, defense="none", **aim)


class TestLegs:
    @BOTH
    def test_a_man_falls_and_the_log_says_so(self, edition):
        arena = duel(KNIGHT, KNIGHT, edition=edition)
        assert cripple(arena, "left-leg").posture.lying
        assert "Bob falls, and cannot stand." in arena.story

    @BOTH
    def test_a_wolf_limps_on_three_and_falls_on_two(self, edition):
        arena = duel(KNIGHT, stock("wolf"), edition=edition)
        assert cripple(arena, "foreleg").posture.upright
        assert "Bob limps. 3 legs left: Move 5" in arena.story
        assert cripple(arena, "foreleg").posture.lying

    def test_a_spider_falls_at_the_fourth(self):
        pairs = (BodyPart(name=f"Leg {n}-{n + 1}", part=Part.LEG) for n in (1, 3, 5, 7))
        arena = duel(KNIGHT, fighter().but(plan=tuple(pairs), move=8))
        for place, move in (("1-2", 6), ("3-4", 4), ("5-6", 2)):
            assert cripple(arena, f"leg-{place}").posture.upright
            assert move_of(arena, "bob") == move
        assert cripple(arena, "leg-7-8").posture.lying


class TestJaws:
    def test_a_wolf_strangles_at_full_strength(self):
        arena = grappling(stock("wolf"), fighter(), location="neck")
        assert "Ann has Bob by the neck, with its jaws." in arena.story
        arena.turn_of("ann")
        with pytest.raises(Refused, match="nothing else to take hold with"):
            arena.attack("bob", technique="grapple")
        assert arena.attack("bob", technique="strangle").target == 10

    def test_a_fin_is_no_hand(self):
        arena = grappling(fighter().but(plan=plan_of("Ichthyoid")), KNIGHT)
        assert "with its jaws" in arena.story
        arena.do(SetPosture(figure="bob", posture="prone")).turn_of("ann")
        assert arena.attack("bob", technique="pin").target == 10


class TestTolerance:
    @BOTH
    @pytest.mark.parametrize(
        ("body", "kind", "working"),
        [
            ("unliving", "imp", "× 1 unliving = 6"),
            ("homogenous", "imp", "× 0.5 homogenous = 3"),
            ("diffuse", "cr", "a diffuse body"),
        ],
    )
    def test_it_is_named(self, edition, body, kind, working):
        arena = duel(KNIGHT, fighter(hp=30).but(body=body), edition=edition)
        assert working in arena.do(Hurt(figure="bob", dice=Dice(0, 6), type=kind)).story

    def test_there_are_no_vitals_to_aim_at(self):
        arena = duel(fighter("Rapier"), fighter().but(body="homogenous"))
        with pytest.raises(Refused, match="homogenous body has no vitals"):
            arena.attack("bob", location="vitals")


def test_a_slam_explains_its_dice_and_the_roll_to_stay_up():
    arena = duel(fighter(hp=20), fighter(hp=12), yards=4)
    arena.attack("bob", technique="slam", maneuver="move-and-attack", attack=9, defense="none")
    arena.answer(damage=(3, 2))
    assert "Ann: HP 20 × 4 ÷ 100 = 0.8, so 1d-1 · Bob: HP 12 × 4 ÷ 100 = 0.48" in arena.story
    assert "Bob is staggered. damage 3 against 2" in arena.story
    assert arena.asking == "balance"


def test_the_easier_arm_is_advised_and_the_shield_arm_explained():
    arena = duel(KNIGHT, KNIGHT.but(left_handed=True))
    rows = {s.name: s.location.id for s in spots(attack_card(arena.game, Attack(foe="bob")))}
    assert (rows["Arm"], rows["Hand"]) == ("left-arm", "left-hand")
    target = arena.attack("bob", location="right-arm").question.target
    assert target.arithmetic == "14 − 2 right arm − 2 behind the shield"


class TestInTheHex:
    def test_the_card_opens_on_what_follows_from_a_hold(self):
        arena = grappling(fighter(), fighter("Rapier")).end()
        assert first_attack(arena.game, "ann").technique == "break-free"
        assert first_attack(arena.end().game, "bob").technique == "takedown"
        arena.do(SetPosture(figure="bob", posture="prone"))
        assert first_attack(arena.game, "bob").technique == "pin"

    def test_one_who_has_walked_in_is_not_sent_back_out(self):
        arena = duel(KNIGHT, KNIGHT)
        assert first_attack(arena.game, "bob") == Attack(foe="bob")
        assert first_attack(arena.move((0, -1)).game, "bob").technique == "slam"

    def test_the_dock_shows_what_can_be_used_there(self):
        arena = grappling(fighter(), fighter("Rapier", skill=14)).end()
        assert tiles(arena, "bob") == {"Move": "5", "Dodge": "8", "Parry": "8", "Punch": "6"}

    def test_a_grappler_follows_a_failed_retreat(self):
        arena = duel(fighter(), fighter())
        arena.attack("bob", technique="grapple", attack=8, defense=("dodge+retreat", 16))
        assert arena["ann"].hex == arena["bob"].hex != (0, -1)
        assert "Ann follows Bob into the next hex." in arena.story

    def test_evading_gives_its_scores_and_odds_first(self):
        arena = duel(fighter(dx=15), fighter()).move((0, -1), (0, -2))
        bar = arena.question.option("bar")
        assert "DX 15 − 5 foe standing = 10" in arena.question.detail
        # Two rolls of 3d are equal in 4,332 of 46,656 ways, and the foe has half of the rest.
        assert (bar.score, bar.chance) == (10, pytest.approx((1 + 4332 / 46656) / 2))


class TestRulings:
    def test_surprise_names_its_leaders_and_modifiers(self):
        arena = duel(fighter(iq=12, traits=["Combat Reflexes"]), fighter())
        arena.do(Surprise(leaders={"Red": None}))
        assert "led by Ann, +2 leader’s Combat Reflexes, +1 smarter leader" in arena.story
        assert [roll.dice for roll in arena.rolls("initiative")] == ["1d+3", "1d-2"]
        assert "Ann does not freeze. Combat Reflexes" in arena.do(Surprise(side="Blue")).story
        with pytest.raises(Refused, match="one of its own"):
            arena.do(Surprise(leaders={"Red": "ann"}))

    def test_a_named_condition_reaches_move_and_other_rolls(self):
        arena = duel(KNIGHT, KNIGHT)
        arena.do(Afflict(figure="bob", condition="Webbed", move=-2, rolls=-3, seconds=4))
        assert "Webbed. −2 to Move, −3 to other rolls, for 4 turns" in arena.story
        assert move_of(arena, "bob") == 3
        assert arena.do(CallForRoll(effort=CalledRoll(figure="bob", skill="HT"))).target == 7

    def test_real_dice_for_a_contest_in_the_middle_of_an_attack(self):
        def contest(first, second):
            ann = CalledRoll(figure="ann", skill="ST", dice=Throw(total=first))
            bob = CalledRoll(figure="bob", skill="ST", dice=Throw(total=second))
            return CallForRoll(effort=ann, against=bob)

        arena = duel(KNIGHT, KNIGHT).attack("bob").do(contest(12, 9))
        assert "Bob wins the contest, by 3." in arena.story
        assert arena.asking == "attack"
        with pytest.raises(Refused, match="cannot roll 19"):
            arena.do(contest(12, 19))


def test_names_in_sentences_and_labels():
    arms = [name for name in equipment_names() if not find_equipment(name).item.armor]
    assert [noun(name) for name in arms] == [name.lower() for name in arms]
    assert (noun("Colt Number 5"), noun("Elven Rapier")) == ("Colt Number 5", "Elven rapier")
    assert "Staff" in tiles(duel(fighter("Quarterstaff"), KNIGHT), "ann")
    assert traits_text({"DR": 1, "Fit": 1}) == "DR 1; Fit"
    assert elided("Huge Frostbite Spider", 16) == "Huge Frostbite…"


def test_an_attack_after_too_long_a_move_says_who_moved_and_what_is_ruled_out():
    with pytest.raises(Refused, match=r"^Ann’s move rules out Attack: it allows only a step"):
        duel(KNIGHT, KNIGHT, yards=12).move((0, -2)).attack("bob", maneuver="attack")


@pytest.mark.parametrize(
    ("name", "within"),
    [
        ("Black Betty", "Black Betty"),
        ("Hand of Doom", "Hand of Doom"),
        ("Long Tom Rifle", "Long Tom rifle"),
        ("Wand of Fire", "wand of fire"),
        ("Teeth, Sharp", "sharp teeth"),
        ("Teeth, Sharp Beak", "sharp beak"),
        ("Claws, Sharp (Feet)", "sharp claws"),
        ("Bash", "bash"),
        ("Auto Pistol, 9mm", "auto pistol, 9mm"),
    ],
)
def test_a_proper_name_keeps_the_capitals_of_its_common_words(name, within):
    assert noun(name) == within


def test_a_label_that_starts_with_a_number_does_not_run_into_its_modifier():
    target = Target.of("DX", 13).plus(2, "360° Vision").plus(-1, "shock")
    assert str(target) == "DX 13 + 2 (360° Vision) − 1 shock = 14"
