"""Comparing dicts in order, for an event that holds a list of things and their counts."""


def in_order(counts: dict[str, int]) -> list[tuple[str, int]]:
    """As a field's `eq`, this makes two dicts differ if their keys come in another order.

    A stock is shown and used in its order. A correction keeps the stored events that equal its new
    ones, so `{rope, water}` must not pass for `{water, rope}`.
    """
    return list(counts.items())
