"""Pairing things one to one."""

from collections.abc import Mapping
from typing import TypeVar

First = TypeVar("First")
Second = TypeVar("Second")


def cheapest_pairs(costs: Mapping[tuple[First, Second], float]) -> dict[First, Second]:
    """Takes the cheapest pair that is left, again and again."""
    pairs: dict[First, Second] = {}
    for first, second in sorted(costs, key=costs.__getitem__):
        if first not in pairs and second not in pairs.values():
            pairs[first] = second
    return pairs
