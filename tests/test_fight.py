"""The facade: history, real dice, and a GM who outranks the rules."""

from dataclasses import replace

import pytest

from arena import NORTH, SOUTH, Arena, duel, fighter
from passado import (
    AddFigure,
    Attack,
    ChooseManeuver,
    EndTurn,
    Fight,
    Move,
    Refused,
    Remark,
    StartFight,
    catalog,
)
from passado.combat.gm import overrides, setup
from passado.combat.gm.conditions import Afflict, Relieve
from passado.combat.gm.overrides import Equip, Hurt, Retag, SetPoints
from passado.combat.gm.setup import RemoveFigure, Reposition, RestoreFigure
from passado.combat.gm.turn_order import ActNow, Reorder, Skip
from passado.combat.sequence.turns import EndFight
from passado.dice import Dice
from passado.engine.history import History

SWORD = fighter("Broadsword", skill=14)


def swordplay(*options):
    return duel(SWORD, SWORD, *options)


def unattended(seed=1):
    arena = Arena(seed=seed).add("Ann", SWORD, (0, 0), player_rolls=False)
    return arena.add("Bob", SWORD, (0, -1), SOUTH, "Red").start()


def trio():
    arena = Arena().add("Ann", SWORD, (0, 0)).add("Bob", SWORD, (0, -1), SOUTH, "Red")
    return arena.add("Cy", SWORD, (1, -1), 4, "Red").start()


def turns(arena, count):
    return [arena.end().state.actor.id for _ in range(count)]


class TestHistory:
    def test_undo_and_redo_go_question_by_question(self):
        arena = swordplay().attack("bob", attack=9, defense=("dodge", 12), damage=2)
        done, asked = arena.state, []
        for _ in range(5):
            arena.fight.undo()
            asked.append(arena.asking)
        assert asked == ["damage", "defense", "defense", "attack", None]
        while arena.fight.can_redo:
            arena.fight.redo()
        assert arena.state == done

    def test_playing_on_after_undo_ends_redo_but_keeps_the_steps(self):
        arena = swordplay().attack("bob", attack=9)
        abandoned = arena.fight.history.head
        arena.fight.undo()
        assert not arena.answer(attack=15).fight.can_redo
        arena.fight.go_to(abandoned)
        assert arena.asking == "defense"

    def test_undo_is_no_free_reroll_even_after_something_else_is_rolled(self):
        arena = unattended().attack("bob")
        [first] = arena.rolls("attack")
        arena.fight.undo()
        arena.do(Hurt(figure="bob", dice=Dice(1, -6))).attack("bob", location="leg")
        assert arena.rolls("attack")[0].faces == first.faces

    def test_the_ends_of_history_are_refused(self):
        fight = Fight.new()
        for deed in (fight.undo, fight.redo, fight.restart_turn, fight.take_back_command):
            with pytest.raises(Refused):
                deed()

    def test_a_turn_restarts_but_never_the_one_before(self):
        arena = swordplay()
        second = arena.attack("bob", attack=15).end().state
        arena.move((1, -1)).attack("ann", attack=9).fight.restart_turn()
        assert (arena.state, arena.question) == (second, None)
        with pytest.raises(Refused, match="only just begun"):
            arena.fight.restart_turn()

    def test_a_choice_is_amended_with_the_same_dice(self):
        arena = swordplay("deceptive-attack")
        arena.fight.do(Attack(foe="bob"), 9)
        command, dice = arena.answer(defense="dodge").fight.take_back_command()
        arena.fight.do(command.but(options={"deceptive-attack": 1}), dice)
        assert "= 10, rolls 9" in arena.story
        assert arena.scores["dodge"] == 6

    def test_it_reopens_at_the_same_question_after_an_edit_in_mid_attack(self, tmp_path):
        arena = swordplay().attack("bob", attack=9).do(Afflict(figure="bob", condition="stunned"))
        arena.answer(defense="dodge").fight.save_as(tmp_path / "fight.passado")
        arena.fight.close()
        with Fight.open(tmp_path / "fight.passado") as fight:
            assert (fight.question.key, fight.question.target.value) == ("defense", 4)
            fight.roll(9)
            assert fight.question.key == "damage"


class TestRevising:
    def test_dice_are_set_and_what_followed_is_undone(self):
        arena = swordplay().attack("bob", attack=9, defense="none", damage=2)
        arena.fight.revise("attack#1", 15)
        assert (arena["bob"].hp, arena.question) == (10, None)
        assert "The GM sets the dice" in arena.story

    @pytest.mark.parametrize("real", [True, False])
    def test_a_modifier_keeps_the_dice(self, real):
        arena = swordplay().attack("bob", attack=9) if real else unattended().attack("bob")
        [before] = arena.rolls("attack")
        arena.fight.revise(before.id, modifier=-2)
        [after] = arena.rolls("attack")
        assert (after.total, after.target.value) == (before.total, 12)

    def test_a_modifier_gets_past_a_cap(self):
        arena = swordplay().attack("bob", maneuver="move-and-attack", attack=10)
        arena.fight.revise("attack#1", modifier=1)
        assert arena.asking == "defense"

    def test_each_reroll_is_new_and_is_logged(self):
        arena, faces = unattended().attack("bob"), set()
        for _ in range(4):
            arena.fight.revise("attack#1")
            faces.add(arena.rolls("attack")[0].faces)
        assert len(faces) == 4
        assert "The GM rerolls" in arena.story

    @pytest.mark.parametrize(("roll", "dice"), [("attack#1", 19), ("attack#2", 9)])
    def test_a_refused_revision_changes_nothing(self, roll, dice):
        arena = swordplay().attack("bob", attack=9, defense="none")
        before = arena.state, arena.story
        with pytest.raises(Refused):
            arena.fight.revise(roll, dice)
        assert (arena.state, arena.story, arena.asking) == (*before, "damage")


class TestRealDice:
    @pytest.mark.parametrize(
        ("said", "asking"),
        [
            ("made it", "defense"),
            (" Hit! ", "defense"),
            ("by 3", "defense"),
            ("11", "defense"),
            ("missed", None),
            ("missed by 2", None),
            ("crit", "critical"),
            ("Critical miss", "fumble"),
        ],
    )
    def test_what_a_player_says(self, said, asking):
        assert swordplay().attack("bob", attack=said).asking == asking

    @pytest.mark.parametrize("said", [2, 19, "", "maybe", "by 12", "missed by 0", "9" * 5000])
    def test_the_impossible_is_refused(self, said):
        arena = swordplay().attack("bob")
        with pytest.raises(Refused):
            arena.answer(attack=said)
        assert arena.asking == "attack"

    def test_words_are_not_enough_where_the_margin_counts(self):
        for arena, answer in [
            (swordplay().attack("bob", maneuver="feint"), {"feint": "made it"}),
            (swordplay().attack("bob", location="neck"), {"attack": "missed"}),
            (swordplay().attack("bob", attack=9, defense="none"), {"damage": "made it"}),
        ]:
            with pytest.raises(Refused):
                arena.answer(**answer)

    def test_dice_typed_in_a_card_wait_for_the_roll_that_it_was_for(self):
        arena = swordplay().do(SetPoints(figure="ann", hp=0)).turn_of("ann")
        arena.fight.do(Attack(foe="bob"), 11)
        arena.answer(faint=9).fight.choose("dodge", 7)
        assert [roll.total for roll in arena.rolls("attack") + arena.rolls("defense")] == [11, 7]

    def test_passado_can_roll_for_a_player(self):
        arena = swordplay().attack("bob")
        arena.fight.roll()
        assert len(arena.rolls("attack")[0].faces) == 3


class TestOrder:
    def test_acting_now_spends_that_round_s_turn_and_the_other_resumes(self):
        arena = trio().move((-1, 0)).do(ActNow(figure="cy"))
        assert arena.state.actor.id == "cy"
        assert arena.end().state.turn.path
        assert turns(arena, 4) == ["bob", "ann", "bob", "cy"]

    def test_a_skipped_turn_still_runs_out_shock(self):
        arena = trio().do(Hurt(figure="bob", dice=Dice(0, 2))).do(Skip(figure="bob"))
        assert (turns(arena, 3), arena["bob"].conditions) == (["cy", "ann", "bob"], [])
        assert arena.do(Skip(figure="bob")).state.actor.id == "cy"

    def test_a_new_order_gives_nobody_two_turns(self):
        arena = trio().do(Reorder(order=("cy", "bob", "ann")))
        assert turns(arena, 5) == ["cy", "bob", "cy", "bob", "ann"]

    def test_a_newcomer_goes_by_speed(self):
        arena = trio().add("Di", fighter(basic_speed=9), (3, 3))
        assert arena.state.order == ("di", "ann", "bob", "cy")

    def test_removing_the_actor_passes_the_turn_and_restoring_brings_it_back_as_it_was(self):
        arena = trio().do(SetPoints(figure="ann", hp=4)).do(RemoveFigure(figure="ann"))
        assert turns(arena, 2) == ["cy", "bob"]
        assert arena.do(RestoreFigure(figure="ann")).state.figures["ann"].hp == 4
        assert "ann" in turns(arena, 3)

    def test_an_ended_fight_can_go_on_with_everyone_on_guard(self):
        arena = swordplay().end().maneuver("all-out-attack:strong").do(EndFight()).do(StartFight())
        assert (arena.state.round, arena.attack("bob", attack=9).asking) == (2, "defense")


class TestEditsInMidAttack:
    @pytest.mark.parametrize(
        "edit",
        [
            Reposition(places={"bob": (0, -5)}),
            RemoveFigure(figure="bob"),
            RemoveFigure(figure="ann"),
            Afflict(figure="ann", condition="stunned"),
            Equip(figure="ann", weapon="broadsword", place="ground"),
        ],
        ids=lambda edit: edit.kind,
    )
    @pytest.mark.parametrize("stage", ["faint", "attack", "defense"])
    def test_an_attack_that_can_no_longer_be_made_is_abandoned(self, edit, stage):
        arena = swordplay().do(SetPoints(figure="ann", hp=0)).turn_of("ann")
        arena.attack("bob", maneuver="attack")
        while arena.asking != stage:
            arena.fight.roll(9)
        if arena.do(edit).asking == "faint":
            arena.answer(faint=9)
        assert (arena.question, arena["bob"].hp) == (None, 10)
        assert len(arena.rolls("attack")) == (stage == "defense")

    def test_otherwise_the_question_is_asked_afresh(self):
        arena = swordplay().attack("bob").do(Afflict(figure="ann", condition="sand", attack=-3))
        assert arena.target == 11
        assert arena.do(Relieve(figure="ann", label="sand")).target == 14

    def test_a_defense_that_is_lost_goes_back_to_the_card(self):
        arena = swordplay().attack("bob", attack=9, defense="parry:broadsword")
        arena.do(Equip(figure="bob", weapon="broadsword", place="ground"))
        assert "dodge" in arena.scores

    def test_a_retreat_into_a_hex_since_filled_is_a_defense_in_place(self):
        arena = swordplay().attack("bob", attack=9, defense="dodge+retreat")
        assert arena.add("Cy", SWORD, (0, -2)).target == 8

    def test_a_blow_that_has_landed_needs_only_its_victim(self):
        arena = swordplay().attack("bob", attack=9, defense="none").do(RemoveFigure(figure="ann"))
        (damage,) = arena.rolls("damage")
        assert arena["bob"].hp == 10 - damage.total * 3 // 2

    def test_an_edit_may_ask_questions_of_its_own(self):
        arena = swordplay().attack("bob").do(Hurt(figure="bob", dice=Dice(0, 6)), knockdown=9)
        assert arena.asking == "attack"

    def test_a_roll_no_longer_a_player_s_is_made_at_once(self):
        assert swordplay().attack("bob").do(Retag(figure="ann", player_rolls=False)).rolls("attack")

    def test_play_itself_must_wait(self):
        with pytest.raises(Refused, match="First settle this"):
            swordplay().attack("bob").end()


def test_a_condition_can_be_given_for_some_seconds_and_unready_can_be_relieved():
    arena = swordplay().do(Afflict(figure="bob", condition="stunned", seconds=1))
    arena.do(Equip(figure="bob", weapon="broadsword", place="unready")).turn_of("ann")
    assert arena.do(Relieve(figure="bob", label="unready"))["bob"].conditions == []


class TestOutdated:
    @pytest.fixture
    def fight(self, monkeypatch):
        """Stopped at a defense, and reopened by a version in which a rule reads otherwise."""
        history = duel(SWORD, fighter("Small Shield"), "shield-as-cover").attack("bob", attack=9)
        history = history.fight.history
        changed = replace(catalog.RULES["shield-as-cover"], hooks=())
        monkeypatch.setitem(catalog.RULES, changed.id, changed)
        catalog._compile.cache_clear()
        yield Fight(History(history.origin, history.steps.values(), history.head, history.tip))
        catalog._compile.cache_clear()

    def test_the_record_stands_and_cannot_be_carried_on(self, fight):
        assert (fight.outdated, fight.question) == (True, None)
        assert "behind a shield" in fight.log[-1].working
        with pytest.raises(Refused, match="other rules"):
            fight.choose("dodge")

    def test_the_action_can_be_redone(self, fight):
        fight.do(*fight.take_back_command())
        assert (fight.outdated, fight.question.target.value) == (False, 14)

    def test_play_can_go_on_and_a_refused_command_leaves_it_as_it_was(self, fight):
        head = fight.history.head
        with pytest.raises(Refused):
            fight.do(Attack(foe="nobody"))
        assert (fight.outdated, fight.history.head) == (True, head)
        fight.do(EndTurn())
        assert (fight.outdated, fight.state.actor.id) == (False, "bob")
        assert any("left unfinished" in note.text for note in fight.log)


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        (Attack, {}),
        (Attack, {"foe": 3}),
        (Attack, {"foe": "ann"}),
        (Attack, {"foe": "bob", "target": "head"}),
        *((Attack, {"foe": "bob", key: "nonsense"}) for key in ("maneuver", "weapon", "location")),
        *((Attack, {"foe": "bob", "mode": mode}) for mode in (-2, 9)),
        (Attack, {"foe": "bob", "options": {"nonsense": 1}}),
        (ChooseManeuver, {"maneuver": "nonsense"}),
        (ChooseManeuver, {"maneuver": "ready", "choice": "nonsense"}),
        (Move, {"waypoints": [(1, 2, 3)]}),
        (Move, {"waypoints": [(10**9, 0), (1, 0)]}),
        (Remark, {"text": " "}),
        (AddFigure, {"sheet": SWORD, "hex": (999, 0)}),
        (AddFigure, {"sheet": SWORD, "hex": (3, 0), "side": " "}),
        (Hurt, {"figure": "bob", "dice": Dice(10**6)}),
        (Hurt, {"figure": "bob", "dice": Dice(-1)}),
        (Hurt, {"figure": "bob", "dice": Dice(1), "type": "nonsense"}),
        (Hurt, {"figure": "bob", "dice": Dice(1), "type": "cr", "divisor": float("inf")}),
        (Afflict, {"figure": "bob", "condition": "crippled", "location": "torso"}),
        (Relieve, {"figure": "bob", "label": ""}),
        (Equip, {"figure": "bob", "weapon": "punch", "place": "main"}),
        (overrides.SetPosture, {"figure": "nobody", "posture": "prone"}),
        (setup.CopyFigure, {"figure": "bob", "copies": 0}),
        (setup.CopyFigure, {"figure": "bob", "copies": 10**9}),
        (setup.Paint, {"hexes": [(0, 0)], "terrain": "wall"}),
        (Reposition, {"places": {}}),
        (Reposition, {"places": {"ann": (0, -1)}}),
        (RestoreFigure, {"figure": "bob"}),
        (Reorder, {"order": ["ann", "ann"]}),
        (ActNow, {"figure": "ann"}),
        (StartFight, {}),
    ],
)
def test_bad_arguments_are_refused_and_change_nothing(command, fields):
    arena = swordplay()
    before = arena.state, len(arena.fight.history.steps)
    with pytest.raises(Refused):
        arena.do(command(**fields))
    assert (arena.state, len(arena.fight.history.steps)) == before


def test_figures_left_to_themselves_get_a_side_a_number_and_a_facing():
    fight, orc = Fight.new(), SWORD.but(name="Orc")
    for sheet, at in [(SWORD, (0, 3)), (orc, (0, 0)), (orc, (0, 0))]:
        fight.do(AddFigure(sheet=sheet, hex=at))
    figures = list(fight.state.figures.values())
    assert [(f.name, f.side) for f in figures] == [
        ("Fighter", "Blue"),
        ("Orc", "Red"),
        ("Orc 2", "Red"),
    ]
    assert (figures[0].facing, figures[1].facing) == (NORTH, SOUTH)
    assert figures[2].hex.distance(figures[1].hex) == 1
