"""Dividing photos between training and validation, without a near-copy on both sides."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from vision.datasets.example import Example

HELD_BACK = 0.2
_FRAME = re.compile(r"(.*?)(_(mp4|mov|avi|mkv)-|[-_ ]?frame[-_ ]?)\d+", re.IGNORECASE)


def recording_named(stem: str) -> str:
    """As Roboflow and frame grabbers name the frames of a video."""
    return found[1] or "frames" if (found := _FRAME.match(stem)) else ""


def original_named(stem: str) -> str:
    """Roboflow's augmented copies of one photo differ only after `.rf.`."""
    return stem.partition(".rf.")[0] if ".rf." in stem else ""


def with_splits(examples: Sequence[Example]) -> list[Example]:
    """A split that is given stands, and draws the rest of its group with it."""
    groups, result = _groups(examples), list(examples)
    given = [
        next((examples[at].split for at in group if examples[at].split), "") for group in groups
    ]
    room = HELD_BACK * given.count("") / max(len(groups), 1) * len(examples)
    room, largest = max(room, 1), max(groups, key=len, default=None)
    for group, split in zip(groups, given, strict=True):
        if not split:
            held = group is not largest and len(group) <= 2 * room
            split, room = ("val", room - len(group)) if held else ("train", room)
        for at in group:
            result[at] = replace(examples[at], split=examples[at].split or split)
    return result


def _groups(examples: Sequence[Example]) -> list[list[int]]:
    """Photos linked by a throw or a recording, in an order that looks random and is repeatable."""
    leader: dict[str, str] = {}

    def find(key: str) -> str:
        while key in leader:
            key = leader[key]
        return key

    for at, example in enumerate(examples):
        for kind, name in (("throw", example.throw), ("recording", example.recording)):
            if name and (own := find(str(at))) != (other := find(f"{kind} {name}")):
                leader[own] = other
    groups = defaultdict(list)
    for at in range(len(examples)):
        groups[find(str(at))].append(at)
    return sorted(groups.values(), key=lambda group: crc32(examples[group[0]].name.encode()))
