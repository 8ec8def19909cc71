"""The kinds of events, and the actions that they are grouped under."""

from tests.rulesets.gempunks.tabletop import armed, blue, damaged, ready, red, table, wall


def events(rig, since):
    return [(entry.kind, entry.unit, entry.by) for entry in rig.journal[since:]]


def actions(rig, since):
    """The ends of the slugs of each action's rules."""
    grouped = {}
    for entry in rig.journal[since:]:
        grouped.setdefault(entry.action, []).append(entry.rule.rpartition(".")[2])
    return list(grouped.values())


def test_a_crash_belongs_to_the_move_and_each_party_is_hurt_by_the_other():
    rig = table(red("ship", 'mode = "fast"'), blue("boat", x=1005, y=968))
    since = len(rig.journal)
    rig.step({"move:a": "F150"}, dice="1 1  1 1")
    assert events(rig, since) == [
        ("moved", "a", None),
        ("noted", "a", None),
        ("hurt", "a", "b"),
        ("hurt", "b", "a"),
        ("moved", "b", None),
        ("moved", "a", None),
        ("noted", "a", None),
    ]
    assert len(actions(rig, since)) == 1
    assert [entry.figures["wounds"] for entry in rig.journal if entry.kind == "hurt"] == [1, 2]


def test_an_impact_that_does_no_wound_is_no_hurt():
    rig = table(red("carriage", 'mode = "fast"'), extra=wall("fence", 990))
    rig.step({"move:a": "F100"}, dice="1 1 1 6")
    assert [entry.kind for entry in rig.journal if "impact" in entry.rule] == ["rolled", "rolled"]


def test_each_shot_is_an_action_with_what_it_causes_and_so_is_the_upkeep():
    guns = 'mounts = [{ weapon = "cannon" }, { weapon = "cannon" }]'
    rig = ready(red("ship", guns), blue("boat", y=950))
    rig["a"].parts["lower-hull"] = 1
    since = len(rig.journal)
    rig.step({"fire-1:a": "b:mast", "fire-2:a": "b:driver"}, dice="3 1  3 1")
    assert actions(rig, since) == [
        ["to-hit", "masts"],
        ["to-hit", "creatures"],
        ["pumps"],
    ]
    assert events(rig, since)[:4] == [("attacked", "a", None), ("hurt", "b", "a")] * 2
    assert (rig.journal[since].target, rig.journal[since].figures["wounds"]) == ("b", 1)


def test_a_groups_hit_hurts_its_target_and_a_wreck_is_lost_to_the_shooter():
    rig = ready(armed("cannon", count=2), blue("rowboat", y=950))
    since = len(rig.journal)
    rig.step({"fire-1:a": "b"}, dice="5 1  1")
    assert events(rig, since) == [("attacked", "a", None), ("hurt", "b", "a"), ("lost", "b", "a")]


def test_foundering_is_a_fault_and_being_lightened_mends_it():
    rig = damaged("boat", "cargo = 4000")
    rig.turn()
    rig["a"].cargo = 0
    rig.turn()
    assert [entry.kind for entry in rig.journal if "foundering" in entry.rule] == [
        "fault",
        "mended",
    ]
