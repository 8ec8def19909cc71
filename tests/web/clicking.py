"""Playing as a person does: by what is on the screen."""

from playwright.sync_api import expect

MOST_CLICKS = 3000
SECOND_TAP_MS = 460
# What a player would press next, in order of preference.
NEXT = [".begin", ".need .primary", ".need .usual", ".take-seat", ".confirm"]
# The button that gives orders stays where it is from one to the next.
HEADING = "document.querySelector('.order')?.dataset.showing"
MOVED_ON = f"([button, heading]) => !button.checkVisibility() || heading !== {HEADING}"


def start(page, scenario, **players):
    """Start a scenario from the lobby, with a bot's name or "" (a person) for some seats."""
    page.click(f'[data-scenario="{scenario}"]')
    for seat, bot in players.items():
        page.select_option(f'[data-key="who-{seat}"]', bot)
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".table .token").first).to_be_visible()
    return page.url.rpartition("/")[2]


def press(page, target):
    """Tap on a phone, and click elsewhere; then wait, lest the next be taken for a double tap."""
    found = page.locator(target).first if isinstance(target, str) else target
    found.tap() if is_phone(page) else found.click()
    page.wait_for_timeout(SECOND_TAP_MS)


def press_and_wait(page, selector):
    """Press a button as the keyboard does, and wait until the page has moved on from it."""
    pressed = page.locator(selector).first.element_handle()
    heading = page.evaluate(f"() => {HEADING}")
    pressed.evaluate("(button) => button.click()")
    page.wait_for_function(MOVED_ON, arg=[pressed, heading])


def is_phone(page):
    return page.viewport_size["width"] < 600


def play_until(pages, selector, prefer=(), to_the_end=False):
    """Take each page's usual choices, until the first page shows `selector`."""
    for _ in range(MOST_CLICKS):
        if pages[0].locator(selector).count():
            return
        may_end = to_the_end or selector == ".finale"
        assert may_end or not pages[0].locator(".finale").count(), "It is over."
        ready = [(page, found) for page in pages if (found := _next_button(page, prefer))]
        if ready and not pages[0].locator(selector).count():
            press_and_wait(*ready[0])
        else:
            pages[0].wait_for_timeout(50)
    raise AssertionError(f"The game never came to {selector}.")


def _next_button(page, prefer):
    first_shown = "(all) => all.find((each) => document.querySelector(each)?.checkVisibility())"
    return page.evaluate(first_shown, [*prefer, *NEXT])


def centre_of(page, unit):
    box = page.locator(f'[data-unit="{unit}"] .grip').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, right, down):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + right, start[1] + down, steps=4)
    page.mouse.up()


def menu(page, item):
    press(page, page.get_by_role("button", name="Menu"))
    press(page, page.get_by_role("dialog").get_by_role("button", name=item))


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
