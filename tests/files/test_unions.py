from msgspec import Struct

from fullsteam.files.reader import Reader


class Cart(Struct, tag=True):
    wheels: int


class Mule(Struct, tag=True):
    temper: int


class Yard(Struct):
    stall: Cart | Mule


def test_a_bad_change_to_one_of_a_union_is_judged_as_the_type_that_it_has():
    reader = Reader()
    reader.read({"stall": {"wheels": "many"}}, Yard, Yard(Cart(2)))
    assert reader.problems(None) == [(("stall", "wheels"), "'many' is not a number.")]


def test_a_tag_changes_the_type():
    yard = Reader().read({"stall": {"type": "Mule", "temper": 3}}, Yard, Yard(Cart(2)))
    assert yard == Yard(Mule(3))
