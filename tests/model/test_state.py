from arena import duel, fighter
from passado.model.effect import Effect
from passado.model.events import Left


def test_those_having_an_effect_are_listed_once_each_while_they_are_on_the_map():
    game = duel(fighter(), fighter()).game
    for who, kind in [("bob", "wet"), ("bob", "wet"), ("ann", "cold")]:
        game.add_effect(who, Effect(kind=kind), stack=True)

    def having(*kinds):
        return [figure.id for figure in game.state.having(*kinds)]

    assert having("wet") == ["bob"]
    assert having("wet", "cold") == ["ann", "bob"]
    assert having("dry") == []
    game.emit(Left(figure="bob"))
    assert having("wet") == []
