"""From game to game."""

import pytest

from fullsteam import BadInput, Match
from fullsteam.campaigns import camp, plans
from fullsteam.campaigns.campaign import Campaign
from fullsteam.campaigns.chronicle import chronicle
from fullsteam.files.document import Document
from fullsteam.files.scenarios import read_game
from fullsteam.play.edits import adopt_house_rules
from tests.campaigns.skirmishes import PLAN, begin, finish
from tests.cli.terminal_user import run


def purse(campaign):
    return Campaign.open(campaign.path).camps[-1].purse


@pytest.mark.parametrize("name", plans.stock_campaigns())
def test_bots_play_a_stock_campaign_to_its_end(tmp_path, name):
    book = plans.read_plan(plans.open_plan(name), seed=1)
    ended = camp.play_out(Campaign.create(tmp_path / "ours.campaign", book))
    assert ended.next_game is None
    assert 3 <= len(ended.book.legs) <= 5
    told = chronicle(ended)
    assert told.ending in book.endings.values()
    victors = [name for name, _ in told.victories]
    story = " ".join(line for episode in told.episodes for line in episode.highlights)
    assert any(name in story for name in victors)


@pytest.mark.parametrize(("beaten", "following"), [("blue", "Glory"), ("red", "Shame")])
def test_what_comes_next_depends_on_the_result(tmp_path, beaten, following):
    assert finish(begin(tmp_path), beaten).next_game.title == following


def test_a_result_is_counted_once_however_often_it_is_opened(tmp_path):
    campaign = finish(begin(tmp_path))
    spoils = campaign.book.legs[0].result.spoils
    assert ("For winning", 500) in [(item.label, item.amount) for item in spoils]
    assert purse(campaign) == purse(campaign) == 100 + sum(item.amount for item in spoils)


def test_an_undone_ending_takes_back_its_spoils_and_a_redo_restores_the_camp(tmp_path):
    campaign = finish(begin(tmp_path))
    camp.buy(campaign, len(camp.offers(campaign)))
    spent, leg = campaign.camps[-1], campaign.book.legs[0]
    with campaign.match_of(leg) as match:
        match.undo()
    reopened = Campaign.open(campaign.path)
    assert (reopened.playing.save, purse(campaign)) == (leg.save, 100)
    with campaign.match_of(leg) as match:
        match.redo()
    assert Campaign.open(campaign.path).camps[-1] == spent


def test_another_ending_replaces_the_first_and_says_what_became_of_the_camp(tmp_path):
    campaign = finish(begin(tmp_path))
    camp.buy(campaign, len(camp.offers(campaign)))
    with campaign.match_of(campaign.book.legs[0]) as match:
        while match.can_undo:
            match.undo()
    campaign = finish(Campaign.open(campaign.path), "red")
    assert (campaign.next_game.title, campaign.camps[-1].party) == ("Shame", [])
    assert purse(campaign) < 500
    assert "came home from it was changed" in chronicle(campaign).episodes[0].warning


def test_a_recruit_is_paid_for_named_and_can_be_taken_back(tmp_path):
    campaign = begin(tmp_path)
    (offer,) = camp.offers(campaign)
    camp.buy(campaign, 1)
    assert (campaign.camps[-1].party[-1]["name"], purse(campaign)) == ("Dora", 100 - offer.price)
    campaign.take_back()
    assert (len(campaign.camps[-1].party), purse(campaign)) == (2, 100)


def test_a_refusal_changes_nothing(tmp_path):
    campaign = begin(tmp_path, PLAN.replace("purse = 100", "purse = 1"))
    before = campaign.path.read_bytes()
    for attempt, cause in [
        (lambda: camp.buy(campaign, 1), "the purse has 1"),
        (lambda: camp.buy(campaign, 9), "no offer 9"),
        (lambda: camp.dismiss(campaign, 5), "no unit 6"),
        (campaign.take_back, "nothing to take back"),
    ]:
        with pytest.raises(BadInput, match=cause):
            attempt()
    assert campaign.path.read_bytes() == before
    campaign.start_next()
    with pytest.raises(BadInput, match="is being played"):
        campaign.start_next()


def test_a_game_carried_on_keeps_its_damage_and_what_was_left_of_the_budget(tmp_path):
    text = """ruleset = "gempunks"
    surface = "water"
    turns = 1
    sides = [{ id = "us", budget = 9000 }, { id = "them" }]
    units = [{ type = "ship", side = "us", x = 100, y = 300, parts = { mast = 1 } },
             { type = "rowboat", side = "them", x = 800, y = 300 }]"""
    with Match.start(read_game(Document.parse("sea.toml", text)), 1) as match:
        match.save_as(tmp_path / "sea.fullsteam")
        match.seat({"all": None})
        match.advance()
        campaign = Campaign.carrying_on(tmp_path / "ours.campaign", match, "us")
    assert campaign.camps[-1].party[0]["parts"] == {"mast": 1}
    assert purse(campaign) == 1000
    camp.buy(campaign, 1)
    assert "parts" not in campaign.camps[-1].party[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('won = "glory"', 'won = "glroy"', r"line 16, games\.1\.won.*Did you mean 'glory'"),
        ('id = "shame"', 'id = "glory"', r"games\.3\.id: the id 'glory' is taken"),
        ('"stukasaur", name = "Berta"', '"stukasuar"', r"party\.2\.type.*'stukasaur'"),
        ("purse = 100", "purse = -1", r"line 4, purse"),
        ('"pulp/dogfight"\nprize', '"steam/stampede"\nprize', r"games\.1\.scenario.*is for Steam"),
        ('scenario = "pulp/dogfight"\nprize', "prize", r"games\.1: needs either"),
        ('"pulp/dogfight"\nprize', '"lost.toml"\nprize', r"games\.1\.scenario.*lost\.toml"),
        ("prize = 500", 'side = "green"', r"games\.1\.scenario.*green"),
    ],
)
def test_a_faulty_plan_is_refused_by_its_place(tmp_path, old, new, message):
    (plan := tmp_path / "plan.toml").write_text(PLAN.replace(old, new))
    with pytest.raises(BadInput, match=message):
        plans.read_plan(plans.open_plan(str(plan)), 1)
    assert run(f"check {plan}").status == 2


def test_from_the_terminal(tmp_path):
    (plan := tmp_path / "plan.toml").write_text(PLAN)
    ours = tmp_path / "ours.campaign"
    assert "gempunks/voyage" in run("campaign").out
    assert "3 games planned and 0 started" in run(f"check {plan}").out
    assert "1. Take on Dora" in run(f"campaign {ours} --start {plan} --seed 1").out
    assert run(f"campaign {ours} --start {plan}").status == 2
    assert "Play it with" in run(f"campaign {ours} --add pulp/carrier-strike:germans --next").out
    assert "1. Carrier Strike: " in run(f"campaign {ours} --bots").out
    assert "campaign Two Sorties" in run(f"check {ours}").out


def test_house_rules_adopted_in_a_game_hold_for_the_next_with_what_was_earned(tmp_path):
    campaign = begin(tmp_path)
    with campaign.match_of(leg := campaign.start_next()) as match:
        match.overrule(lambda state: adopt_house_rules(match.rules, state, ["pulp/aces"], ()))
        match.edit(f"{leg.party[0]}.conditions=ace", "melee_die=6")
        adopted = match.state.options.triggers
    campaign = finish(campaign)
    with campaign.match_of(leg := campaign.start_next()) as match:
        assert (match.state.options.triggers, match.state.options.melee_die) == (adopted, 6)
        assert match.state.units[leg.party[0]].conditions == ("ace",)


def test_an_edit_after_the_end_that_changes_nothing_at_home_leaves_the_camp(tmp_path):
    campaign = finish(begin(tmp_path))
    camp.buy(campaign, len(camp.offers(campaign)))
    with campaign.match_of(campaign.book.legs[0]) as match:
        match.edit("blue-1.note=brave")
    assert [each.note for each in Campaign.open(campaign.path).camps] == [
        "",
        campaign.camps[-1].note,
    ]


def test_a_vehicle_with_no_hunters_cannot_set_out(tmp_path):
    book = plans.read_plan(plans.open_plan("steam/expedition"), seed=1)
    campaign = Campaign.create(tmp_path / "ours.campaign", book)
    while len(campaign.camps[-1].party) > 1:
        camp.dismiss(campaign, 1)
    with pytest.raises(BadInput, match="Recruit someone first"):
        campaign.start_next()
    assert not Campaign.open(campaign.path).book.legs
