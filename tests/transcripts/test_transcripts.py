"""No change to how a stock game goes passes unread."""

import pytest

from tests.transcripts.games import FOLDER, GAMES, path_of, transcript


@pytest.mark.parametrize(("scenario", "bot"), GAMES)
def test_a_seeded_game_goes_as_it_did(scenario, bot):
    kept = path_of(scenario, bot).read_text("utf-8")
    advice = "If the change is meant, run scripts/transcripts and read the diff."
    assert transcript(scenario, bot).splitlines() == kept.splitlines(), advice


def test_no_transcript_is_left_over():
    assert set(FOLDER.glob("*/*.txt")) == {path_of(*game) for game in GAMES}
