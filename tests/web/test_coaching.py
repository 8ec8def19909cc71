"""A solo player's evening: a fresh scenario, a hint, a review and a record."""

from playwright.sync_api import expect

from tests.web.clicking import fits_the_screen, play_until, press


def test_a_surprise_is_played_with_a_hint_reviewed_and_recorded(own_server, screens):
    phone = screens.open(own_server.url, phone=True)
    pulp = phone.get_by_role("region", name="Pulp Flying")
    press(phone, pulp.get_by_role("button", name="Surprise me"))
    phone.get_by_label("Size").select_option("small")
    press(phone, phone.get_by_role("button", name="Make one"))
    press(phone, phone.get_by_role("button", name="Start the game"))

    play_until([phone], ".dial")
    press(phone, phone.get_by_role("button", name="Hint"))
    expect(phone.locator(".advice")).to_contain_text("It ")
    expect(phone.locator(".advice")).to_be_in_viewport()
    expect(phone.locator('.chips button:not(.done, .risky, [data-key="everyone"])')).to_have_count(
        0
    )
    assert fits_the_screen(phone)

    play_until([phone], ".finale")
    expect(phone.locator(".swings")).to_contain_text("From 48 games between bots")
    expect(phone.locator(".swings svg")).to_contain_text("100%")
    phone.goto(own_server.url)
    expect(phone.locator('[data-scenario^="mine/"] .record')).to_contain_text("Your record: ")
