import pytest

from fullsteam.engine.errors import BadInput
from tests.rulesets.gempunks.tabletop import at_post, ready, red, table


@pytest.mark.parametrize(
    ("kind", "spare"), [("carriage", 230), ("palanquin", 17), ("quad-palanquin", 35)]
)
def test_what_pulled_vehicles_can_take(kind, spare):
    for cargo, fine in ((spare, True), (spare + 1, False)):
        rig = table(red(kind, f"cargo = {cargo}"))
        assert ("move:a" in rig.prompts) == fine
        assert rig["a"].wrecked == (kind == "carriage" and not fine)


def test_a_carriage_that_loses_a_horse_may_be_too_heavy_to_move():
    rig = table(red("large-carriage", "cargo = 600"))
    at_post(rig["a"], "puller")[0].wounds = 2
    rig.turn()
    assert rig.cited("too-heavy")
    assert not rig["a"].wrecked


def test_only_howdars_pull_a_palanquin():
    with pytest.raises(BadInput, match="only a howdar can pull"):
        table(red("palanquin", 'crew = [{ post = "puller", type = "horse" }]'))


@pytest.mark.parametrize(
    ("kind", "crew", "limits"),
    [
        ("carriage", "", (40, 100)),
        ("carriage", '{ post = "puller" }, { post = "puller", type = "boarder" }', (30, 75)),
        ("rowboat", "", (15, 30)),
        ("palanquin", "", (80, 200)),
    ],
)
def test_the_slowest_puller_or_the_rower_sets_the_speed(kind, crew, limits):
    wanted = table(red(kind, f'mode = "fast", crew = [{crew}]')).prompts["move:a"].input
    assert (wanted.least, wanted.most) == limits


def test_with_no_driver_it_runs_straight_on_until_a_deckhand_takes_the_helm():
    rig = table(red("boat", 'mode = "fast"'))
    at_post(rig["a"], "driver")[0].wounds = 1
    assert not rig.prompts
    rig.turn()
    assert (rig["a"].y, rig["a"].mode) == (900, "fast")
    assert "move:a" in rig.prompts
    assert len(at_post(rig["a"], "deckhand")) == 1


@pytest.mark.parametrize(("switch", "mode"), [("each", "slow"), ("one", "fast")])
def test_each_one_for_a_missing_deckhand_costs_a_step_after_the_drivers_change(switch, mode):
    crew = 'mode = "fast", crew = [{ post = "deckhand", count = 7 }]'
    rig = ready(red("ship", crew), settings=[f"deckhand_drops={switch}"])
    rig.step({"mode:a": "all-out"}, dice="1 6 1")
    assert rig["a"].mode == mode
