"""Modifiers that keep their reasons, so that the journal can show its working."""

__all__ = ["Modifiers", "itemised", "total"]

Modifiers = dict[str, int]


def total(modifiers: Modifiers) -> int:
    return sum(modifiers.values())


def itemised(modifiers: Modifiers, *first: str) -> str:
    """As in `Shooting 70, long range -20`. Those that come to nothing are left out."""
    return ", ".join([*first, *(f"{why} {by:+}" for why, by in modifiers.items() if by)])
