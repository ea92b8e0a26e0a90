from dataclasses import field, replace

import pytest

from passado.records import record


@record
class Wound:
    part: str
    injury: int = 1
    story: str = field(default="", compare=False, repr=False)


@record
class Burn(Wound):
    seconds: int = 0


def test_records_are_equal_by_type_and_fields():
    assert len({Wound("arm"), Wound("arm", 1, "a fall"), replace(Wound("leg"), part="arm")}) == 1
    assert Wound("arm") != Wound("arm", 2)
    assert Wound("arm") != Burn("arm") != Burn("arm", seconds=3)


def test_a_record_shows_its_fields():
    assert repr(Burn("arm", 2, "a torch")) == "Burn(part='arm', injury=2, seconds=0)"


def test_a_record_may_take_keywords_only_and_go_by_identity():
    @record(kw_only=True, eq=False)
    class Token:
        name: str

    assert len({Token(name="a"), Token(name="a")}) == 2
    with pytest.raises(TypeError):
        Token("a")


def test_a_record_keeps_its_own_methods():
    @record
    class Secret:
        word: str

        def __repr__(self):
            return "Secret"

    assert repr(Secret("swordfish")) == "Secret"
