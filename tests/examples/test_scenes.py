import pytest

from passado import Attack, ChooseManeuver, EndTurn, Refused
from passado.catalog import RULES, SetRules
from passado.combat.sequence.turns import EndFight
from passado.example_index import example_names
from passado.examples import example, example_states
from passado.exporters import build_report


@pytest.mark.parametrize("name", example_names())
def test_an_example_opens_on_its_first_turn_and_undoes_only_to_its_set_scene(name):
    fight = example(name)
    opening = fight.state
    assert (name, opening) in example_states()
    assert [note.kind for note in fight.log] == (["round", "turn"] if fight.state.actor else [])
    assert opening.hint
    assert (fight.path, fight.question) == (None, None)

    fight.undo()
    assert not fight.can_undo
    assert (fight.state.phase, fight.state.order) == ("setup", opening.order)
    fight.redo()
    assert fight.state == opening


def test_an_unknown_example_is_refused_with_the_names():
    with pytest.raises(Refused, match="getaway"):
        example("../stock/orc")


def best_defenses(fight, foe):
    """In place, and with a retreat. The attack is then taken back."""
    fight.do(Attack(foe=foe), dice=10)
    scored = [option for option in fight.question.options if option.score]
    fight.undo()
    return [max(o.score for o in scored if ("retreat" in o.id) == back) for back in (False, True)]


def test_two_shields_gives_all_eight_numbers_of_the_articles_table():
    fight = example("two-shields")
    table = {}
    for foe in ("brant", "alphond"):
        table[foe] = best_defenses(fight, foe)
        fight.do(SetRules(rules=fight.state.rules.but(options=("shield-as-cover",))))
        table[foe] += best_defenses(fight, foe)
        fight.undo()
        fight.do(EndTurn())
    assert table == {"alphond": [13, 16, 10, 13], "brant": [15, 18, 12, 15]}


def test_hrut_dodges_at_10_until_he_rolls_an_11():
    fight = example("hold-them-off")
    assert not fight.state["hrut"].grips
    one_round = [ChooseManeuver(maneuver="all-out-defense:single"), EndTurn()]
    one_round += [Attack(foe="hrut"), EndTurn(), Attack(foe="hrut"), EndTurn(), EndTurn()]
    for command in one_round * 2:
        fight.do(command)
        while fight.question:
            fight.choose()
    dodges = [n.roll for n in fight.log if n.roll and n.roll.id.startswith("defense")]
    assert [(roll.target.name, roll.target.value) for roll in dodges] == [("Dodge", 10)] * 4
    assert [roll.total for roll in dodges if roll.total > 10] == [dodges[2].total] == [11]
    assert 6 < fight.state["hrut"].hp < 12


def test_the_end_of_a_fight_is_exported_under_its_own_heading():
    fight = example("getaway")
    fight.do(Attack(foe="bravo-4", location="vitals"), dice=10)
    fight.choose("none")
    fight.do(EndTurn())
    fight.do(EndFight())
    first, last = build_report(fight.history, RULES).sections
    assert [heading for heading, _ in first.turns] == ["Jean-Luc’s turn"]
    assert (last.heading, last.lines[0].turn) == ("After the fight", "")
    assert last.lines[0].text.startswith("The fight ends")
