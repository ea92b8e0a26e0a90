import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gcs_files import attack, item
from monsters import imported, melee, monster, shot, trait, with_traits
from passado.armory import build_sheet
from passado.armory.attack_words import effect_lines
from passado.armory.homemade import own_weapon
from passado.armory.items import Equipment
from passado.armory.parts import parts_of
from passado.importers.statblock.columns import read_row
from passado.model.sheet import Sheet


def from_a_note(words):
    return with_traits(trait("Sting", line=melee("1d imp", notes=words))).weapon("sting").modes


def from_damage_text(words):
    return with_traits(trait("Sting", line=melee(f"1d imp + {words}"))).weapon("sting").modes


def from_a_stat_block(words):
    return monster(f"Sting (14): 1d imp + {words}. Reach 1.").weapon("sting").modes


def from_a_table(words):
    cells = [("ST", "10"), ("DX", "10"), ("Attacks", f"Sting (14): 1d imp + {words}.")]
    return read_row(cells, "Wasp").sheet.weapon("sting").modes


def from_the_editor(words):
    sting = Equipment(own_weapon("Sting", "Spear", f"1d imp + {words}"))
    return build_sheet("Wasp", equipment=[sting]).weapon("sting").modes


@pytest.mark.parametrize(
    "read", [from_a_note, from_damage_text, from_a_stat_block, from_a_table, from_the_editor]
)
@pytest.mark.parametrize(
    ("words", "played"),
    [
        ("follow-up 2d toxic (HT-2 to resist)", "Follow-up: 2d tox, resisted by HT−2"),
        (
            "Follow-Up: 2d tox, or 1d with successful HT roll",
            "Follow-up: 2d tox, or 1d if HT is made",
        ),
        ("HT or 2 tox damage", "Follow-up: 2 tox, resisted by HT"),
        ("f/u 1d poison, HT-3 for half", "Follow-up: 1d tox, halved by HT−3"),
        ("linked 1d+1(2) burn", "Linked: 1d+1(2) burn"),
        ("follow-up 1d fatigue", "Follow-up: 1d fat"),
        (
            "follow-up 1d tox, 6 hourly cycles, 1-minute delay, resisted by HT-3",
            "Follow-up: 1d tox, resisted by HT−3, after 1 minute, 6 cycles 60 minutes apart",
        ),
        (
            "follow-up: HT-4 or be paralyzed for 2 minutes",
            "Follow-up: paralyzed for 2 minutes, resisted by HT−4",
        ),
        ("linked HT-3(2) aff", "Linked: stunned, resisted by HT−3 plus DR"),
        (
            "side effect: stunning",
            "Side effect: stunned, resisted by HT (−1 for each 2 penetrating)",
        ),
        ("counts as a grapple", "A hit grapples"),
        ("costs 2 FP", "Costs 2 FP"),
    ],
)
def test_every_format_reads_the_same_words_alike(read, words, played):
    (mode,) = read(words)
    assert (effect_lines(mode), mode.reminder, mode.damage_text) == ([played], "", "")


@pytest.mark.parametrize(
    "words",
    [
        "Follow-up 2d tox against elves",
        "No follow-up 2d tox",
        "1d burn",
        "Follow-up 2d tox or 1d fat",
        "HT-2 to resist",
        "Victims are paralyzed",
        "Follow-up 2d tox on a critical hit",
        "Follow-up 999d tox",
        "Does not grapple",
    ],
)
def test_unclear_words_are_a_reminder_and_nothing_is_guessed(words):
    (mode,) = from_a_note(words)
    assert (effect_lines(mode), mode.reminder) == ([], words)


def statuses(sheet):
    return {part.name: part.status for part in parts_of(sheet) if part.kind != "item"}


@pytest.mark.parametrize(
    ("modifiers", "notes", "status"),
    [
        ((), "The sharp end, two-handed", "played"),
        (("Long 1", "Magical"), "", "played"),
        (("No Knockback",), "No knockback.", "played"),
        ((), "Glows near orcs", "reminder"),
        (("Homing",), "", "reminder"),
        (("Follow-Up",), "", "reminder"),
    ],
)
def test_an_attack_is_played_only_if_all_of_it_is_read(modifiers, notes, status):
    found = statuses(with_traits(trait("Horn", *modifiers, line=melee("1d cr", "Butt", notes))))
    assert found["Horn"] == found["Horn (Butt)"] == status


def test_a_rider_goes_on_the_carrier_that_it_names_and_takes_its_status():
    sheet = with_traits(
        trait("Fangs", line=melee("1d imp", "Bite")),
        trait("Piercing Striker (Sting)", line=melee("1d pi")),
        trait("Innate Attack (Toxic) 1 point", ("Follow-Up", None, "Sting"), ("Cyclic", 2, "1 hr")),
    )
    assert not sheet.weapon("fangs").modes[0].effects
    assert sheet.weapon("piercing-striker-sting").modes[0].effects[0].dose.cycles == 3
    assert statuses(sheet)["Innate Attack (Toxic) 1 point"] == "played"


def test_a_rider_with_no_certain_carrier_is_a_reminder_and_no_attack():
    sheet = with_traits(
        trait("Fangs", line=melee("1d imp", "Bite")),
        trait("Horns", line=melee("1d imp")),
        trait("Venom", "Follow-Up", line=shot("1d tox")),
    )
    assert not any(mode.effects or not mode.melee for w in sheet.weapons for mode in w.modes)
    assert statuses(sheet)["Venom"] == "reminder"


def test_linked_traits_are_one_attack():
    sheet = with_traits(trait("Burning Attack 2d", "Link"), trait("Affliction", "Link", level=2))
    (mode,) = sheet.weapon("burning-attack-2d").modes
    assert effect_lines(mode) == ["Linked: stunned, resisted by HT−1 plus DR"]
    assert statuses(sheet)["Affliction 2"] == "played"


def test_two_traits_of_one_name_keep_their_own_modifiers():
    sheet = with_traits(
        trait("Affliction", "Sleep", "Reduced Range: 1/5", level=1),
        trait("Affliction", "Advantage: Flight", level=1),
    )
    (mode,) = sheet.weapon("affliction").modes
    assert (mode.missile.range, mode.skill) == ("2/20", 12 - 4)
    assert [statuses(sheet)[name] for name in ("Affliction", "Affliction #2")] == [
        "played",
        "reminder",
    ]


def test_an_aura_with_an_unread_condition_does_not_work_by_itself():
    sheet = with_traits(trait("Acid", "Aura", "Accessibility: Only metal", line=melee("1d cor")))
    (mode,) = sheet.weapon("acid").modes
    assert (mode.aura, mode.reminder) == (False, "Aura; Accessibility: Only metal")


@pytest.mark.parametrize("modifier", ["Aura: only while enraged", "Magical targets only"])
def test_a_limit_after_a_known_modifier_is_a_reminder(modifier):
    (mode,) = with_traits(trait("Acid", modifier, line=melee("1d cor"))).weapon("acid").modes
    assert (mode.aura, mode.reminder) == (False, modifier)


def test_a_weapon_with_no_skill_takes_its_default():
    sheet = imported(equipment=[item("Axe", weapons=[attack("Axe/Mace", 0, "2d cut")])]).sheet
    assert sheet.weapon("axe").modes[0].skill == 12 - 5


def test_a_spells_attack_needs_its_spell():
    spell = {"name": "Bolt", "calc": {"level": 14}, "weapons": [shot("1d burn")]}
    assert imported(spells=[spell]).sheet.weapon("bolt").modes[0].spell == "Bolt"


def test_the_manuals_examples_are_played_whole(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "attacks.md").read_text("utf-8")
    lines = page.split("```text\n")[1].split("\n```")[0].splitlines()
    for line in lines:
        (mode,) = monster(line).weapon(line.split()[0].lower()).modes
        assert effect_lines(mode) and not (mode.reminder or mode.damage_text), line


def test_a_jet_may_be_marked_in_its_columns():
    read = imported(trait("Flame", line=shot("2d burn", "5/10") | {"rate_of_fire": "Jet"}))
    assert read.sheet.weapon("flame").modes[0].jet
    assert not any("Flame" in warning for warning in read.warnings)


WORDS = (
    "follow-up|linked|side effect|2d|1d-3|0|3|tox|cor|cr|HT-2|Will|or|roll|half|aff|(2)|(0)|stunned"
    "|paralyzed|-2 DX|for 2 minutes|every second|for 10 seconds|3 cycles|1 hr|after 1 minute|cone"
    "|5 yards wide|2-yard radius|aura|emanation|malediction|binding 9|drains 2 HP|heals 3 HP|jet"
    "|counts as a grapple|each turn thereafter|costs 1 FP|twice a day|,|.|Cyclic 2:|Area Effect"
    "|Resistible 0|Reduced Range|x0|/5|Extended Duration|Melee Attack:|Reach C|Side Effect:"
)
PHRASES = st.lists(st.sampled_from(WORDS.split("|")), max_size=6).map(" ".join)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["Affliction", "Toxic Attack 1d", "Leech", "Horn"]), PHRASES, PHRASES)
def test_any_words_give_a_sheet_that_can_be_stored_and_shown(name, modifier, words):
    lines = (None, melee(f"1d cut {words}"), shot("1d tox", notes=words), shot(words))
    for line in lines:
        sheet = with_traits(trait(name, modifier, level=2, line=line, notes=words))
        assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet
        assert all(all(effect_lines(mode)) for weapon in sheet.weapons for mode in weapon.modes)
