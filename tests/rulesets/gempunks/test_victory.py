from tests.rulesets.gempunks.tabletop import blue, red, table, wall


def test_a_piece_that_leaves_the_table_is_lost_and_does_not_fire():
    rig = table(red("ship", 'mounts = [{ weapon = "cannon" }]', y=20), blue("ship", x=900, y=20))
    rig.step({"move:a": "F30"})
    assert rig["a"].gone == "left the table"
    assert list(rig.prompts) == ["move:b"]


def test_reaching_a_goal_wins_the_chase():
    objective = '[[objectives]]\nside = "red"\ngoal = "escape"\nunit = "a"\npoints = 5\n'
    rig = table(red("boat"), blue("boat", x=10), extra=wall("goal", 950) + objective)
    rig.turn({"move:a": "F100"})
    assert (rig["a"].gone, rig.outcome.scores) == ("escaped", {"red": 5, "blue": 0})
