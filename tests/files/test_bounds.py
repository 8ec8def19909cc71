"""Whatever bound a type declares is kept as msgspec keeps it, and a refusal is in plain words."""

from typing import Annotated

import pytest
from msgspec import Meta, defstruct

from fullsteam.engine.schema import Inches
from fullsteam.files.reader import Reader

Pair = tuple[int, int]


def causes(kind, written):
    reader = Reader()
    reader.read({"value": written}, defstruct("Holder", [("value", kind)]))
    return [cause for _, cause in reader.problems(None)]


@pytest.mark.parametrize(
    ("kind", "meta", "within", "past", "cause"),
    [
        (int, Meta(ge=1), "1", 0, "must be at least 1, not 0."),
        (int, Meta(gt=0), 1, 0, "must be more than 0, not 0."),
        (int, Meta(ge=0, le=1000), 1000, 1001, "1,001 is past the limit of 1,000."),
        (float, Meta(lt=1), "0,99", 1, "must be less than 1, not 1.0."),
        (Inches, Meta(le=12), "1 ft", "2 ft", "24.0 is past the limit of 12."),
        (int, Meta(multiple_of=15), 45, 50, "must be a multiple of 15, not 50."),
        (list[int], Meta(min_length=2), "1, 2", [1], "needs at least 2, not 1."),
        (tuple[int, ...], Meta(max_length=1), [1], [1, 2], "2 entries are past the limit of 1."),
        (dict[str, int], Meta(min_length=1), {"a": 1}, {}, "needs at least 1, not 0."),
        (str, Meta(max_length=2), "ab", "abc", "3 characters are past the limit of 2."),
        (str, Meta(pattern="^[A-Z]$"), "A", "a", "does not fit the pattern ^[A-Z]$."),
        (Pair, Meta(), [1, 2], [1, 2, 3], "needs 2, not 3."),
        (Pair, Meta(), {"2": 1, "1": 2}, {"1": 1, "3": 2}, "has no entry 2."),
    ],
)
def test_a_bound_is_kept_to_the_letter(kind, meta, within, past, cause):
    assert causes(Annotated[kind, meta], within) == []
    assert causes(Annotated[kind, meta], past) == [cause]


def test_the_entries_of_too_long_a_list_are_not_read():
    short = Annotated[list[int], Meta(max_length=2)]
    assert len(causes(short, ["x"] * 2)) == 2
    assert causes(short, ["x"] * 3) == ["3 entries are past the limit of 2."]
