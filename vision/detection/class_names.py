"""Matching other people's class names to faces."""

import re
from collections.abc import Mapping

WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


def face_named(name: str) -> int | None:
    """For `five`, `dice_5`, `d6-5` and `5` alike. None if it names no face, or several."""
    parts = re.findall(r"\d+|[a-z]+", re.sub(r"(?<![a-z])d6(?=\W|_)", "", name.casefold()))
    faces = {int(part) if part.isdecimal() else WORDS.get(part) for part in parts} - {None}
    return face if len(faces) == 1 and (face := faces.pop()) in WORDS.values() else None


def faces_by_class(names: Mapping[int, str]) -> dict[int, int]:
    """Classes that name no face are left out. The bare names 0 to 5 count from nothing."""
    if sorted(names.values()) == list("012345"):
        return {index: int(name) + 1 for index, name in names.items()}
    return {index: face for index, name in names.items() if (face := face_named(name))}
