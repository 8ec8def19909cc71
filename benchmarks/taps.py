"""How many taps a Dogfight takes on a phone, played with care: by the tactical bot's choices.

Starts its own server and browser. Run it as `scripts/bench taps`.
"""

import statistics
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from fullsteam import Match, load_game
from fullsteam.engine.bot_orders import bot_orders
from fullsteam.engine.prompts import Order

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.web.harness import Server
from tests.web.screen import screen

SEEDS = range(1, 7)


class Player:
    """Plays Red in the browser, and keeps a copy of the game to know what is wise."""

    def __init__(self, page: Page, seed: int, at_will: bool) -> None:
        self.page, self.at_will, self.taps = page, at_will, 0
        self.match = Match.start(load_game("pulp/dogfight"), seed)
        self.match.seat({"blue": "tactical"})

    def tap(self, selector: str) -> None:
        self.page.locator(selector).first.evaluate("(control) => control.click()")
        self.taps += 1

    def play(self) -> int:
        match, firing_at_will = self.match, False
        while match.advance() or not match.outcome:
            if need := match.need:
                self.page.wait_for_function("() => document.querySelector('.need .usual')")
                self.tap(".need .usual")
                match.answer(need.default)  # type: ignore[union-attr]
                continue
            prompts, bots = match.waiting(), {"red": match.rules.bot("tactical")}
            orders = bot_orders(match.rules, match.state, prompts, bots, match.save.seed, [])
            shots = self.at_will and all(p.kind == "fire" and p.default != "hold" for p in prompts)
            if shots:
                orders = [Order(prompt, prompt.default) for prompt in prompts]
            if not (shots and firing_at_will):
                self.page.wait_for_selector(f'.order[data-showing^="[{match.save.now.step},"] h2')
                if shots:
                    self.tap('[data-key="at-will"]')
                    firing_at_will = True
                self.give(orders)
            match.orders({order.prompt.id: order.answer for order in orders})
        self.page.wait_for_selector(".finale")
        assert match.outcome.reason in self.page.locator(".finale").inner_text()
        return self.taps

    def give(self, orders: list[Order]) -> None:
        """Change only what the usual choice has wrong; or, if that saves taps, start from one dial."""
        wrong = [order for order in orders if order.answer != order.prompt.default]
        common, share = Counter(order.answer for order in orders).most_common(1)[0]
        if orders[0].prompt.kind == "dial" and 2 + 2 * (len(orders) - share) < len(wrong):
            self.tap('.chips [data-key="everyone"]')
            self.tap(f'.dial [data-key="{common}"]')
            wrong = [order for order in orders if order.answer != common]
        for order in wrong:
            tab = f'.chips [data-key="{order.prompt.id}"]'
            if self.page.locator(f'{tab}[aria-pressed="false"]').count():
                self.tap(tab)
            self.tap(f':is(.dial, .choices) [data-key="{order.answer}"]')
        self.tap(".confirm")


def main() -> None:
    with TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            for at_will in (False, True):
                counts = []
                for seed in SEEDS:
                    game = server.new_game(seed=seed, bots={"blue": "tactical"})
                    with screen(server.link(game, "red"), 390, 844, animated=False) as page:
                        counts.append(Player(page, seed, at_will).play())
                how = "firing at will" if at_will else "every target chosen"
                print(f"{how}: mean {statistics.mean(counts):.0f} taps, of {counts}")
        finally:
            server.stop()


if __name__ == "__main__":
    main()
