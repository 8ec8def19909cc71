from fullsteam.engine.copies import copy_of
from tests.engine.relay import regatta


def test_nothing_done_to_a_copy_reaches_the_original():
    state = regatta()
    state.fouls["swan"] = [1]
    twin = copy_of(state)
    assert twin == state
    twin.turn += 1
    twin.queue.append("swan")
    twin.fouls["swan"].append(2)
    twin.units["swan"].crew[0].blisters = 3
    twin.units["duck"].logs[0].marks.append(2)
    del twin.units["duck"]
    fresh = regatta()
    fresh.fouls["swan"] = [1]
    assert state == fresh


def test_what_cannot_change_is_shared():
    state = regatta()
    twin = copy_of(state)
    assert twin.options is state.options
    assert twin.scenario is state.scenario
    assert twin.units["duck"].wake is state.units["duck"].wake
