import pytest

import fullsteam


@pytest.mark.parametrize(
    ("target", "damage", "line"),
    [
        ("cavemouth", 9, "Cavemouth has taken 9 of 10 damage."),
        ("cavemouth", 10, "Cavemouth is destroyed."),
        ("american-carrier", 4, "American Carrier has taken 4 of 10 damage."),
        ("american-carrier", 5, "American Carrier has taken 5 of 10 damage, and must withdraw."),
        ("german-carrier", 9, "German Carrier has taken 9 of 10 damage, and must withdraw."),
        ("german-carrier", 10, "German Carrier is destroyed."),
        ("carpet-carrier", 2, "Carpet Carrier has taken 2 of 3 damage."),
        ("carpet-carrier", 3, "Carpet Carrier is destroyed."),
    ],
)
def test_every_threshold(target, damage, line):
    settings = ["zeppelin_bonus=off", f"bombs.satchel.damage={damage}"]
    keys = {"bomb": "satchel", "target": target}
    assert fullsteam.resolve("pulp", "bomb", keys, dice="", settings=settings).log[-1].text == line
