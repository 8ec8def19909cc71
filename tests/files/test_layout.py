import tomllib

import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from fullsteam.engine.schema import printable
from fullsteam.files.layout import fill, put, suggest

TEXT = st.lists(
    st.text().map(printable) | st.sampled_from(['"""', "'", "\\", "\n", "# ", "a.b", " x" * 50])
).map("".join)
VALUES = st.recursive(
    TEXT | st.booleans() | st.integers(-999, 999) | st.floats(-1e9, 1e9),
    lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner),
    max_leaves=8,
)


@given(st.dictionaries(TEXT, VALUES, max_size=4))
def test_any_keys_and_values_read_back(content):
    text = tomlkit.dumps({"top": fill(tomlkit.table(), content)})
    assert tomllib.loads(text) == {"top": content}


def test_tables_are_inline_and_long_values_are_folded():
    file = tomlkit.document()
    put(file, "crew", [{"post": "driver", "count": 2.0}], "Who is aboard")
    put(file, "points", [[n, 0.5] for n in range(10)])
    put(file, "briefing", 'Say "tally-ho". ' * 7)
    assert file.as_string().splitlines() == [
        'crew = [{ post = "driver", count = 2 }] # Who is aboard',
        "points = [",
        "   " + "".join(f" [{n}, 0.5]," for n in range(9)),
        "    [9, 0.5],",
        "]",
        'briefing = """',
        'Say \\"tally-ho\\". ' * 4 + 'Say \\"tally-ho\\". \\',
        'Say \\"tally-ho\\". ' * 2 + '"""',
    ]


def test_a_long_suggestion_is_a_comment_on_every_line():
    file = tomlkit.document()
    suggest(file, "briefing", "Tally-ho! " * 30)
    assert tomllib.loads(file.as_string()) == {}
    assert tomllib.loads(file.as_string().replace("# ", "")) == {"briefing": "Tally-ho! " * 30}
