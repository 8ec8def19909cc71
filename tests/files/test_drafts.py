from fullsteam.files.document import Document
from fullsteam.files.drafts import sketch
from tests.files.samples import duel, problems

UNITS = """units = [
    { id = "base", type = "german-carrier", side = "red", x = 900 },
    { id = "first", type = "eagle", side = "red" },
    { id = "typo", type = "eagel", side = "red" },
    { id = "guest", type = "stukasaur", side = "red", aboard = "base" },
    "not a unit",
    { id = "last", type = "eagle", side = "blue" },
]"""


def test_a_sketch_leaves_out_what_is_faulty_and_what_needs_it_and_keeps_each_index():
    assert sketch(Document.parse("draft", duel(UNITS))).owners == {"first": 1, "last": 5}


def test_a_fault_in_no_entry_cannot_be_left_out():
    [message] = problems(sketch, Document.parse("draft", duel(f'width = "wide"\n{UNITS}')))
    assert message.startswith("draft, line 2, width: 'wide' is not a distance")
