import pytest

from passado.errors import BadFile
from passado.importers.sheets import read_sheet, read_sheets
from passado.model.sheet import Part


def tags(**values):
    return "".join(f"<{tag}>{value}</{tag}>" for tag, value in values.items())


def trait(name, *modes, key=0, **values):
    attacks = "".join(tags(attackmode=tags(**mode)) for mode in modes)
    return f'<trait idkey="{key}">{tags(name=name, attackmodes=attacks, **values)}</trait>'


def body(**dr):
    return "".join(tags(bodyitem=tags(name=name, dr=each)) for name, each in dr.items())


def gca(shield=0, **more):
    """Inês has Axe/Mace 14, Shield 15, Combat Reflexes and DB 2, and carries 31 lb."""
    scores = {"ST": 12, "DX": 12, "IQ": 10, "HT": 12, "Basic Speed": 6, "Dodge": 10 + shield}
    swing = {"name": "Swing", "damage": "sw+2", "chardamage": "1d+4", "chardamtype": "cut"}
    swing |= {"charreach": 1, "charskillscore": 14, "charskillused": '"SK:Axe/Mace"'}
    swing |= {"charparry": "0U", "charparryscore": f"{11 + shield}U"}
    shot = {"chardamage": "2d", "chararmordivisor": 2, "chardamtype": "pi", "charskillscore": 11}
    shot |= {"characc": 2, "charrangehalfdam": 150, "charrangemax": 1800, "charrof": 3}
    shot |= {"charshots": "6(3i)", "charrcl": 2, "charbulk": -2}
    bash = {"chardamage": "1d-1", "chardamtype": "cr", "charreach": 1, "charskillscore": 15}
    spark = {"chardamage": "~1d", "chardamtype": "burn", "charskillscore": 12}
    traits = tags(
        attributes="".join(trait(name, score=score) for name, score in scores.items()),
        advantages=trait("Combat Reflexes", level=1) + trait("Hard to Kill", level=2),
        skills=trait("Shield", nameext="Shield", level=15),
        spells=trait("Spark", spark | {"charrangehalfdam": 0, "charrangemax": 50}, level=13),
        equipment=trait("Axe", swing, key=1, weight=4)
        + trait("Shield", bash | {"charblockscore": 13}, key=2, weight=15, armordata=tags(chardb=2))
        + trait("Bag", key=3, weight=12)
        + trait("Revolver", shot, key=4, weight=2, parentkey="k3"),
    )
    character = tags(
        name="Inês",
        settings=tags(applydbtoactivedefenses=-1 if shield else 0),
        vitals=tags(portraitimage="iVBORw0KGgo="),
        body=body(Skull="2", Torso="4/2[note]*", Arms="0 +1", Legs="0", Eyes="0", All="9"),
        traits=traits,
        **more,
    )
    return f'<?xml version="1.0"?>\r\n<gca5 xmlns="gca5">{tags(character=character)}</gca5>'


def entries(*rows):
    return "".join(f"<id-{n:05}>{tags(**row)}</id-{n:05}>" for n, row in enumerate(rows, 1))


def grounds(dodge=10, parry=11, block=11, **more):
    """The same skills and shield, with a spear and no load."""
    thrust = {"name": "Thrust", "level": 14, "damage": "1d+1 imp", "reach": "1*", "parry": parry}
    throw = {"level": 12, "damage": "1d+2 imp", "acc": 2, "range": "x1/x1.5", "shots": "T(1)"}
    combat = tags(
        dodge=dodge,
        block=block,
        dr="2*",
        meleecombatlist=entries({"name": "Spear", "meleemodelist": entries(thrust)}),
        rangedcombatlist=entries({"name": "Spear", "bulk": -6, "rangedmodelist": entries(throw)}),
    )
    character = tags(
        name="Inês & Co",
        attributes=tags(strength=12, dexterity=12, health=12, basicspeed="6.00", move=6),
        abilities=tags(skilllist=entries({"name": "Shield (Shield)", "level": 15})),
        traits=tags(description=r"Combat Reflexes\rHard to Kill (2)"),
        inventorylist=entries({"name": "Medium Shield", "weight": "15 lb", "carried": 2}),
        combat=combat,
        **more,
    )
    return f'<?xml version="1.0" encoding="iso-8859-1"?><root>{tags(npc=character)}</root>'


@pytest.fixture
def read(tmp_path):
    def read(xml, encoding="utf-8-sig"):
        (tmp_path / "hero.xml").write_bytes(xml.encode(encoding))
        return read_sheet(tmp_path / "hero.xml")

    return read


def defenses(sheet):
    (shield,) = (weapon for weapon in sheet.weapons if weapon.is_shield)
    return sheet.dodge, sheet.weapons[0].modes[0].parry, shield.block, shield.shield_bonus


def test_a_gca_sheet(read):
    imported = read(gca())
    sheet = imported.sheet
    assert (sheet.name, sheet.load, sheet.encumbrance, sheet.move) == ("Inês", 31, 1, 4)
    assert (sheet.traits["Hard to Kill"], sheet.portrait) == (2, "iVBORw0KGgo=")
    swing, shot = sheet.weapon("axe").modes[0], sheet.weapon("revolver").modes[0]
    assert (swing.skill_name, swing.swung, swing.unbalanced) == ("Axe/Mace", True, True)
    assert (str(shot.damage), shot.firearm, shot.missile.range) == ("2d(2) pi", True, "150/1800")
    assert (shot.missile.rate, shot.missile.shots, shot.missile.recoil) == (3, 6, 2)
    assert sheet.weapon("spark").modes[0].missile.range == "50"
    assert any("Spark grows" in warning for warning in imported.warnings)
    worn = {part: (a.dr, a.dr_against, a.flexible) for a in sheet.armor for part in a.covers}
    assert (worn[Part.VITALS], worn[Part.ARM]) == ((4, {"cr": 2}, True), (1, {}, False))
    assert not worn.keys() & {Part.SKULL, Part.EYE, Part.LEG}


@pytest.mark.parametrize("shield", [0, 2])
def test_gca_counts_the_shield_once(read, shield):
    assert defenses(read(gca(shield)).sheet) == (9, 11, 11, 2)


def test_a_loadout_decides_what_is_carried_and_worn(read):
    light = tags(name="Town", weight=4, items='<item idkey="1"/>', body=body(Torso=1))
    imported = read(gca(currentloadout="Town", loadouts=tags(loadout=light)))
    sheet = imported.sheet
    assert (sheet.load, sheet.dodge, [armor.dr for armor in sheet.armor]) == (4, 10, [1])
    assert [weapon.id for weapon in sheet.weapons if not weapon.natural] == ["axe"]
    assert any(note.endswith("Shield; Revolver.") for note in imported.warnings)


def test_a_fantasy_grounds_sheet(read):
    imported = read(grounds(), "latin-1")
    sheet = imported.sheet
    assert (sheet.name, sheet.traits["Hard to Kill"], sheet.load) == ("Inês & Co", 2, 15)
    thrust, throw = sheet.weapon("spear").modes
    assert (thrust.skill_name, thrust.regrips, throw.missile.thrown) == ("Spear", True, True)
    assert (throw.missile.range, throw.missile.accuracy, throw.missile.bulk) == ("12/18", 2, -6)
    assert [(set(a.covers), a.dr) for a in sheet.armor] == [(set(Part) - {Part.EYE}, 2)]
    assert not any("Unicode" in warning for warning in imported.warnings)


@pytest.mark.parametrize("stored", [(10, 11, 11), (12, 13, 13), (10, 11, 13), (10, 0, "-")])
def test_fantasy_grounds_counts_the_shield_once(read, stored):
    assert defenses(read(grounds(*stored)).sheet) == (10, 11, 11, 2)


@pytest.mark.parametrize(
    ("cause", "make"),
    [
        ("line 2: it is cut short", lambda: gca()[:500]),
        ("mismatched tag", lambda: "<root><npc></root>"),
        ("100 levels deep", lambda: "<root>" + "<a>" * 100_000),
        ("400,000 elements", lambda: "<root>" + "<a/>" * 400_000),
        (
            "declares entities",
            lambda: '<?xml version="1.0"?><!DOCTYPE root [<!ENTITY a "b">]><root/>',
        ),
        ("ST is 5000", lambda: grounds().replace("<strength>12", "<strength>5000")),
    ],
)
def test_refusals(read, cause, make):
    with pytest.raises(BadFile, match=cause):
        read(make())


def with_gear(xml, gear):
    return xml.replace("<equipment>", f"<equipment>{gear}")


def test_a_metric_gca_sheet_is_converted(read):
    metric = trait("Metric", score=1) + trait("Basic Lift", score=13)
    sheet = read(gca().replace("<attributes>", f"<attributes>{metric}")).sheet
    # 31 kg, against ST 12's 29 lb.
    assert (sheet.load, sheet.basic_lift, sheet.encumbrance) == (pytest.approx(68.2), 29, 2)
    assert sheet.weapon("axe").weight == 8.8


def test_an_item_in_kilograms_on_a_sheet_in_pounds(read):
    sack = trait("Sack", key=9, weight=10, ref=tags(charunits="kg"))
    assert read(with_gear(gca(), sack)).sheet.load == 31 + 22


def test_a_metric_fantasy_grounds_sheet_is_converted(read):
    xml = grounds().replace("15 lb", "7.5").replace("<move>", tags(basiclift="14.5 kg") + "<move>")
    sheet = read(xml).sheet
    assert (sheet.load, sheet.basic_lift) == (15, 29)


@pytest.mark.parametrize(
    ("stated", "damage"),
    [
        ({"nameext": "ST 14"}, "1d-4"),
        ({"extended": tags(extendedtag=tags(tagname="weaponst", tagvalue=14))}, "1d+2"),
    ],
)
def test_a_gca_bow_has_its_own_st(read, stated, damage):
    shot = {"damage": "@thr(me::weaponst)+2", "chardamage": damage, "chardamtype": "imp"}
    shot |= {"rangehalfdam": "me::weaponst*15", "rangemax": "me::weaponst*20", "characc": 3}
    sheet = read(with_gear(gca(), trait("Bow", shot, key=9, **stated))).sheet
    (mode,) = next(weapon.modes for weapon in sheet.weapons if weapon.name.startswith("Bow"))
    assert (mode.missile.range, str(mode.damage)) == ("210/280", "1d+2 imp")


@pytest.mark.parametrize(
    ("name", "st", "damage", "yards"),
    [
        ("Longbow (ST 14)", 11, "1d+2", "210/280"),
        ("Longbow", 14, "1d+2", "210/280"),
        ("Longbow", 9, "1d+1", "180/240"),
    ],
)
def test_a_fantasy_grounds_bow_has_its_own_st(read, name, st, damage, yards):
    shot = {"level": 12, "damage": f"{damage} imp", "acc": 3, "range": "x15/x20"}
    bow = tags(**{"id-9": tags(name=name, st=st, rangedmodelist=entries(shot))})
    sheet = read(grounds().replace("<rangedcombatlist>", f"<rangedcombatlist>{bow}")).sheet
    (mode,) = next(weapon.modes for weapon in sheet.weapons if weapon.name == name)
    assert mode.missile.range == yards


def test_each_side_has_its_own_dr(read):
    sides = body(**{"Left Arm": "1", "Right Arm": "4"})
    sheet = read(gca().replace(body(Arms="0 +1"), sides)).sheet
    worn = [sum(a.dr for a in sheet.armor_on(Part.ARM, side)) for side in ("left", "right", None)]
    assert worn == [1, 4, 1]


@pytest.mark.parametrize(("make", "tag"), [(gca, "character"), (grounds, "npc")])
def test_every_character_in_a_file_is_read(tmp_path, make, tag):
    xml = make()
    first = xml[xml.index(f"<{tag}>") : xml.index(f"</{tag}>") + len(tag) + 3]
    path = tmp_path / "party.xml"
    path.write_text(xml.replace(first, first + first.replace("Inês", "Rui")), "utf-8-sig")
    assert [each.sheet.name[:3] for each in read_sheets(path)] == ["Inê", "Rui"]
    path.write_text(xml.replace(first, first + tags(**{tag: tags(name="Rui")})), "utf-8-sig")
    with pytest.raises(BadFile, match=r"character 2 \(Rui\): it holds no ST"):
        read_sheets(path)


def test_gca_modifiers_give_an_attack_its_effects(read):
    named = (("Cone", "3 yd"), ("Takes Recharge", "5 seconds"))
    modifiers = "".join(tags(modifier=tags(name=name, nameext=ext)) for name, ext in named)
    line = {"chardamage": "2d", "chardamtype": "burn", "charskillscore": 12, "charrangemax": 10}
    breath = trait("Burning Attack", line, level=2, modifiers=modifiers)
    sheet = read(gca().replace("<advantages>", f"<advantages>{breath}")).sheet
    (mode,) = sheet.weapon("burning-attack").modes
    assert (mode.spread.yards, mode.limits.recharge, mode.reminder) == (3, 5, "")


def test_fantasy_grounds_modifiers_make_an_attack(read):
    gas = "Toxic Attack 2d [Area Effect (4 yd), Resistible (HT-2), Costs Fatigue (2 FP)]"
    sheet = read(grounds().replace("Combat Reflexes", gas)).sheet
    (mode,) = sheet.weapon("toxic-attack-2d").modes
    assert (mode.spread.yards, mode.dose.modifier, mode.limits.fp, mode.reminder) == (4, -2, 2, "")


def test_gcas_magery_0_is_part_of_magery(read):
    magery = trait("Magery", level=3) + trait("Magery 0", level=1)
    sheet = read(gca().replace("<advantages>", f"<advantages>{magery}")).sheet
    assert {name: n for name, n in sheet.traits.items() if "Magery" in name} == {"Magery": 3}
