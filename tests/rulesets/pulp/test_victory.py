import pytest

from tests.rulesets.pulp.sky import table, unit


def scores(rig):
    return rig.rules.scene(rig.state).scores


@pytest.mark.parametrize(("faces", "points"), [("8 1 10", 6), ("8 8 6 6", 3), ("8 1 6", 0)])
def test_a_kill_scores_in_full_and_driving_off_scores_half(faces, points):
    rig = table(unit("r", "rocketeer"), unit("b", "wing-kong", 58))
    rig.turn(dice=faces)
    assert scores(rig) == {"red": points, "blue": 0, "green": 0}


def test_a_loss_that_no_enemy_caused_scores_for_them_all():
    rig = table(unit("r", "stukasaur", 50, 1), phase="dials")
    rig.step({"dial:r": "2F"})
    assert scores(rig) == {"red": 0, "blue": 2, "green": 2}


@pytest.mark.parametrize(
    ("goal", "damaged", "destroyed"), [("protect", 2, 0), ("destroy", 0, 2), ("damage", 8, 20)]
)
def test_objectives(goal, damaged, destroyed):
    objective = f'[[objectives]]\nside = "blue"\ngoal = "{goal}"\nunit = "b"\npoints = 2\n'
    rig = table(unit("b", "cavemouth"), objective)
    rig["b"].damage = 4
    assert scores(rig)["blue"] == damaged
    rig["b"].damage, rig["b"].gone = 12, "destroyed"
    assert scores(rig)["blue"] == destroyed


def test_the_game_ends_when_the_sky_is_clear():
    rig = table(unit("r", "rocketeer"), unit("b", "eagle", 58), reserves=False)
    rig.turn(dice="8 1 10")
    assert (rig.outcome.winners, rig.outcome.reason) == (
        ("red",),
        "The sky is clear: victory to Red",
    )


def test_equal_scores_draw_after_the_last_turn():
    rig = table()
    for _ in range(9):
        assert not rig.outcome
        rig.turn()
    assert (rig.outcome.winners, rig.state.turn) == ((), 9)


@pytest.mark.parametrize("goal", ["protect", "destroy", "damage"])
def test_a_removed_unit_scores_for_nobody(goal):
    objective = f'[[objectives]]\nside = "blue"\ngoal = "{goal}"\nunit = "b"\npoints = 2\n'
    rig = table(unit("b", "german-carrier"), objective)
    rig["b"].damage, rig["b"].side, rig["b"].gone = 6, "red", "removed"
    assert scores(rig) == {"red": 0, "blue": 0, "green": 0}
