"""Each type of damage at each hit location, and which burning attacks are tight beams."""

import pytest

from arena import duel, fighter
from passado import Attack, Refused
from passado.analysis.wounding import basic_damage, wounding
from passado.catalog import plain_rules
from passado.dice import Dice
from passado.model.sheet import Armor, BodyPart, Damage, Missile, Mode, Part, Weapon
from passado.tactics.attack_value import harm
from passado.views import advice
from passado.views.attack_card import attack_card

TYPES = ("cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox")
LIMB = (10, 15, 10, 5, 10, 10, 10, 10, 10, 10)
TRUNK = (10, 15, 20, 5, 10, 15, 20, 10, 10, 10)
MARK = fighter(hp=100)


def wound(damage, location, sheet=None):
    return wounding(sheet or fighter(), plain_rules(4), basic_damage(damage), location).wound


def burner(name, skill_name="", *, ranges=(100, 300), reach=(), thrown=False, **fields):
    """One who does a flat 6 burning with a weapon."""
    missile = Missile(half_range=ranges[0], max_range=ranges[1], thrown=thrown)
    damage = Damage(dice=Dice(0, 6), type="burn")
    mode = Mode(
        skill=25,
        skill_name=skill_name,
        damage=damage,
        reach=reach,
        missile=missile,
        muscle_powered=False,
        **fields,
    )
    return fighter().but(weapons=(Weapon(id="it", name=name, modes=(mode,)),))


LASER = burner("Laser Pistol", "Beam Weapons")
TORCH = burner("Torch", reach=(1,))


@pytest.mark.parametrize(
    ("location", "injuries"),
    {
        "torso": TRUNK,
        "groin": TRUNK,
        "vitals": (10, 15, 30, 30, 30, 30, 30, 10, 10, 10),
        "skull": (32,) * 9 + (10,),
        "eye": (40,) * 9 + (10,),
        "face": (10, 15, 20, 5, 10, 15, 20, 10, 15, 10),
        "neck": (15, 20, 20, 5, 10, 15, 20, 10, 15, 10),
        **dict.fromkeys(("arm", "hand", "leg", "foot"), LIMB),
    }.items(),
)
def test_ten_points_of_each_type(location, injuries):
    assert tuple(wound(f"10 {kind}", location, MARK).injury for kind in TYPES) == injuries


@pytest.mark.parametrize("location", ["skull", "eye"])
def test_toxic_damage_does_nothing_special_to_the_brain(location):
    hurt = wound("9 tox", location)
    assert (hurt.injury, hurt.knockdown, hurt.crippled) == (9, 10, False)
    assert wound("9 cr", location, fighter(hp=40)).knockdown == 0


def test_toxic_damage_meets_a_helmet_or_a_hide_but_not_the_skull():
    helmed = MARK.but(armor=(Armor(name="Helm", covers=(Part.SKULL,), dr=3),))
    beast = MARK.but(plan=(BodyPart(name="Skull", part=Part.SKULL, dr=2 + 1),))
    assert [wound("5 tox", "skull", sheet).injury for sheet in (helmed, beast)] == [2, 4]


def test_fatigue_ignores_the_skull():
    after = wounding(fighter(), plain_rules(4), basic_damage("3 fat"), "skull").victim
    assert (after.hp, after.fp) == (10, 7)


@pytest.mark.parametrize("edition", [3, 4])
@pytest.mark.parametrize(("location", "injury"), [("torso", 6), ("vitals", 12), ("eye", 24)])
def test_a_tight_beam_reaches_the_vitals_and_the_brain(edition, location, injury):
    arena = duel(LASER.but(edition=edition), MARK.but(edition=edition), edition=edition, yards=2)
    arena.attack("bob", location=location, attack=10, defense="none", damage=6)
    assert arena["bob"].hp == 100 - injury


@pytest.mark.parametrize(
    "sheet",
    [
        burner("Blaster Rifle", ranges=(None, 900)),
        burner("Innate Attack (Burn)", "Innate Attack"),
        burner("Cutter", reach=(1,), damage_text="6 burn tbb"),
    ],
)
def test_other_tight_beams_can_be_aimed_at_the_vitals(sheet):
    assert duel(sheet, MARK).attack("bob", location="vitals").asking == "attack"


@pytest.mark.parametrize(
    "sheet",
    [
        TORCH,
        burner("Flamethrower", "Liquid Projector"),
        burner("Fire Breath", "Innate Attack"),
        burner("Fireball", "Innate Attack"),
        burner("Innate Attack (Burn)", ranges=(None, 10)),
        burner("Laser", usage="Cone"),
        burner("Oil Flask", thrown=True),
    ],
)
def test_spreading_fire_finds_no_vitals_eye_or_chink(sheet):
    arena = duel(sheet, fighter("Leather Armor"))
    for location in ("vitals", "eye"):
        with pytest.raises(Refused, match="tight beams"):
            arena.attack("bob", location=location)
    assert "chinks" not in [menu.id for menu in attack_card(arena.game, Attack(foe="bob")).options]


def test_advice_and_tactics_count_the_beam_as_play_does():
    card = attack_card(duel(LASER, MARK).game, Attack(foe="bob", location="vitals"))
    outlooks = {spot.name: advice.outlook(card, spot) for spot in advice.spots(card)}
    # At skill 25 the vitals are as sure a hit as the torso.
    assert outlooks["Vitals"].injury == 2 * outlooks["Torso"].injury
    assert harm(*card.seen) == pytest.approx(12 / 100)
    card = attack_card(duel(TORCH, MARK).game, Attack(foe="bob"))
    assert [s.name for s in advice.spots(card) if s.entry.reason] == ["Vitals", "Eye"]
