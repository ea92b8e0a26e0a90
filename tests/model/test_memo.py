"""What is kept with a figure, a map or a state is never out of date, and never stored."""

import pickle

import pytest

from arena import duel, fighter
from passado.engine.game import per_state
from passado.model.battlefield import Battlefield
from passado.model.events import PointsChanged
from passado.model.memo import for_recent, memoized


def test_a_result_is_worked_out_once_and_a_changed_copy_has_its_own():
    asked = []

    @memoized
    def healed(figure, by):
        asked.append(by)
        return figure.hp + by

    ann = duel(fighter(hp=10), fighter())["ann"]
    assert [healed(ann, 1), healed(ann, 1), healed(ann, 2)] == [11, 11, 12]
    assert healed(ann.but(hp=3), 1) == 4
    assert asked == [1, 2, 1]


def test_a_result_is_no_part_of_the_value():
    ann = duel(fighter(), fighter())["ann"]
    untouched = ann.but()
    memoized(lambda figure: lambda: "cannot be pickled")(ann)
    assert ann == untouched == pickle.loads(pickle.dumps(ann))
    assert ann.model_dump_json() == untouched.model_dump_json()


def test_a_game_forgets_when_its_state_changes_and_its_scratch_copy_does_not():
    hp_of_bob = per_state(lambda game: game["bob"].hp)
    game = duel(fighter(), fighter(hp=10)).game
    before = game.scratch()
    assert hp_of_bob(game) == 10
    game.emit(PointsChanged(figure="bob", hp=4, fp=10))
    assert (hp_of_bob(game), hp_of_bob(before)) == (4, 10)
    assert hp_of_bob(before.scratch(game.state)) == 4


def test_a_result_of_none_is_kept_too():
    asked = []
    nothing = memoized(lambda figure: asked.append(figure.id))
    ann = duel(fighter(), fighter())["ann"]
    assert [nothing(ann), nothing(ann)] == [None, None]
    assert asked == ["ann"]


def test_a_figure_has_no_attribute_that_it_was_not_given():
    assert not hasattr(duel(fighter(), fighter())["ann"], "hit_points")


@pytest.mark.parametrize(
    ("count", "listed"),
    [
        (1, lambda game, a: [a]),
        (2, lambda game, a, b: [a, b]),
        (3, lambda game, a, b, c: [a, b, c]),
    ],
)
def test_a_game_keeps_a_result_for_each_of_the_values(count, listed):
    game, kept = duel(fighter(), fighter()).game, per_state(listed)
    same = ["ann"] * count
    first = kept(game, *same)
    for place in range(count):
        values = [*same[:place], "bob", *same[place + 1 :]]
        assert kept(game, *values) == values
    assert kept(game, *same) is first
    game.emit(PointsChanged(figure="bob", hp=4, fp=10))
    assert kept(game, *same) is not first


def test_each_map_has_its_own_result_however_many_there_have_been():
    width = for_recent(lambda field: field.columns)
    fields = [Battlefield(columns=columns) for columns in range(1, 9)]
    assert [width(field) for field in fields * 2] == [*range(1, 9)] * 2
