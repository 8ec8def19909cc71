"""Asks the bots for their orders."""

from collections.abc import Mapping, Sequence
from typing import Any

from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws
from fullsteam.engine.prompts import Order, Prompt
from fullsteam.engine.referee import Referee
from fullsteam.engine.state import AnyState


def bot_orders(
    rules: Referee[Any],
    state: AnyState,
    prompts: Sequence[Prompt],
    bots: Mapping[str, type[Bot[Any]]],
    seed: int,
    sealed: Sequence[Order] = (),
) -> list[Order]:
    """An order for each prompt. A bot sees its seat's view, and that seat's orders alone."""
    players: dict[str, _Player] = {}
    orders, turn = [], state.turn
    for prompt in prompts:
        seat = prompt.seat
        player = players.get(seat)
        if player is None:
            bot = bots[seat](rules, rules.seen_by(state, seat))
            own = [order for order in sealed if order.prompt.seat == seat] if sealed else []
            player = players[seat] = _Player(bot, own, players)
        order = Order(prompt, player.bot.order(prompt, player.pending, Draws(seed, turn, prompt)))
        player.pending.append(order)
        orders.append(order)
    return orders


class _Player:
    def __init__(self, bot: Bot[Any], pending: list[Order], others: dict[str, "_Player"]) -> None:
        self.bot = bot
        self.pending = pending
        for other in others.values():
            if other.bot.view is bot.view and type(other.bot) is type(bot):
                bot.borrow(other.bot)
                break
