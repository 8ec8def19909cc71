"""Wild house figures and edits are refused, or can be played. `--fuzz 200` tries for longer."""

import re
from contextlib import contextmanager, suppress
from random import Random

import pytest
from msgspec import to_builtins

from fullsteam import BadInput, Match, load_game, scenarios
from fullsteam.analysis.previews import trial_odds
from fullsteam.files.fields import spelled
from fullsteam.table.forms import editable_values

NUMBERS = ["0", "1", "2", "0.001", "0.5", "-1", "90", "360", "1000", "1000000"]
DICE = ["0", "1", "d2", "d6-10", "101d6", "1000d6", "d1000"]
TURNS = 4
MOST_STEPS_A_TURN = 2_000


@pytest.fixture
def seeds(request):
    return range(request.config.getoption("fuzz"))


def figures(value, path=""):
    """Each plain value of the options, under its path."""
    if isinstance(value, list | tuple):
        value = dict(enumerate(value, 1))
    if not isinstance(value, dict):
        yield path, spelled(value)
        return
    for key, inner in value.items():
        yield from figures(inner, f"{path}.{key}".lstrip("."))


def wild(random, value, others):
    """Another value of the same sort, most often an extreme one."""
    if value in ("true", "false"):
        return random.choice(["true", "false"])
    if re.fullmatch(r"-?[\d.]+", value):
        return random.choice([*NUMBERS, spelled(float(value) * 10), spelled(float(value) / 10)])
    return random.choice(DICE if re.fullmatch(r"\d*d\d+.*", value) else others)


def wild_figures(random, state):
    """Settings, one by one: mostly of the top level, or of a type or weapon that is on the table."""
    every = dict(figures(to_builtins(state.options)))
    names = {value for _, value in figures(to_builtins(state.units))}
    top = [path for path in every if "." not in path]
    in_use = [path for path in every if "." in path and path.split(".")[1] in names]
    while True:
        paths = random.choice([top, in_use, in_use, list(every)])
        # Each key alike, so that a long table does not crowd out the one turning radius.
        key = random.choice(sorted({path.rpartition(".")[2] for path in paths}))
        path = random.choice([path for path in paths if f".{path}".endswith(f".{key}")])
        alike = [value for other, value in every.items() if other.endswith(key)]
        yield f"options.{path}={wild(random, every[path], alike)}"


def edit_wildly(random, match):
    state = match.state
    unit = random.choice(list(state.units.values()))
    field = random.choice(editable_values(unit, state))
    value = wild(random, field["value"], field["choices"] or ["none", "", *state.units])
    if random.random() < 0.1:
        match.remove_unit(unit.id)
    elif random.random() < 0.1:
        match.add_unit({"type": unit.type, "side": unit.side, "x": unit.x, "y": unit.y})
    else:
        match.edit(f"{unit.id}.{field['path']}={value}")


def play_on(match, turns):
    """People take every default and look at its odds, so that all that a screen needs is tried."""
    last = match.turn + turns
    for _ in range(turns * MOST_STEPS_A_TURN):
        if match.outcome or match.turn >= last:
            return
        for prompt in match.waiting()[:1]:
            match.scene(prompt.seat)
            trial_odds(match.rules.preview(match.view(prompt.seat), prompt, prompt.default))
        for prompt in match.waiting():
            match.order(prompt.id, prompt.default)
        if match.need:
            match.answer(match.need.default)
        match.step()
    pytest.fail("A turn never ends.")


@contextmanager
def edits_noted(match):
    """A failure says how to repeat it."""
    try:
        yield
    except Exception as error:
        edits = [entry.text for entry in match.journal() if entry.kind == "edited"]
        error.add_note("\n".join([f"With seed {match.save.seed}:", *edits]))
        raise


@pytest.mark.sampled
@pytest.mark.parametrize("scenario", scenarios())
def test_house_figures_that_are_accepted_can_be_played(scenario, seeds):
    game = load_game(scenario)
    for seed in seeds:
        with Match.start(game, seed) as match, edits_noted(match):
            settings = wild_figures(Random(seed), match.state)
            for _ in range(40):
                with suppress(BadInput):
                    match.edit(next(settings))
            assert match.state.options.changed
            play_on(match, TURNS)
            match.seat({"all": None})
            match.advance(match.turn + TURNS)


@pytest.mark.sampled
@pytest.mark.parametrize("scenario", scenarios())
def test_edits_that_are_accepted_can_be_played_and_those_refused_change_nothing(scenario, seeds):
    game = load_game(scenario)
    for seed in seeds:
        random = Random(seed)
        with Match.start(game, seed) as match, edits_noted(match):
            match.seat({"all": None})
            for _ in range(random.randrange(40)):
                match.step()
            match.seat({})
            for _ in range(20):
                before = match.state
                try:
                    edit_wildly(random, match)
                except BadInput:
                    assert match.state is before
            play_on(match, TURNS)
