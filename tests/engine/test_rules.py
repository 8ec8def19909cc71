import fullsteam
from fullsteam.engine.rules import Chapter


def test_a_rule_reads_the_options_that_it_quotes():
    text = "Hits on {bombs[small].needs}+ within {reach:g}, for {turns:turn/turns}."
    rule = Chapter("game.bombs", "Bombs").rule("house", "drop", text, reads=("wind", "reach"))
    assert rule.reads == ("wind", "reach", "bombs.small.needs", "turns")


def test_the_journal_marks_a_changed_figure_that_a_rule_only_quotes():
    keys = {"bomb": "small", "target": "cavemouth"}
    marked = [
        fullsteam.resolve("pulp", "bomb", keys, dice="1", settings=settings).log[0].changed
        for settings in ([], ["small_bomb_reach=6"])
    ]
    assert marked == [False, True]


def test_a_heading_stands_in_for_the_slug():
    chapter = Chapter("game.guns", "Guns")
    assert chapter.rule("house", "to-hit", "").title == "To hit"
    assert chapter.rule("house", "aa-guns", "", heading="AA guns").title == "AA guns"
