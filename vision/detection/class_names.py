"""The classes of a dataset or a model, and matching other people's names for them."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from vision.errors import VisionError

# A face is a place among the classes, counted from 1. On an ordinary die that is its number.
Classes: TypeAlias = tuple[str, ...]
SIX_FACES: Classes = tuple("123456")
MOST_CLASSES, LONGEST_NAME = 200, 60
WORDS = {"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


def as_classes(names: Iterable[str]) -> Classes:
    classes = tuple(name.strip() for name in names)
    if not 0 < len(classes) <= MOST_CLASSES:
        raise VisionError(f"a dataset has from 1 to {MOST_CLASSES} classes, not {len(classes)}")
    for name in classes:
        if not 0 < len(name) <= LONGEST_NAME or any(
            c < " " or "\ud800" <= c <= "\udfff" for c in name
        ):
            raise VisionError(f"a class's name is one line of 1 to {LONGEST_NAME} characters")
        if sum(name.casefold() == other.casefold() for other in classes) > 1:
            raise VisionError(f"two classes are called “{name}”")
    return SIX_FACES if set(classes) == set(SIX_FACES) else classes


def number_named(name: str) -> int | None:
    """For `five`, `dice_5`, `d6-5` and `5` alike. None for `d6`, `d20-5`, `-1` and `2-5`."""
    name = re.sub(r"(?<![a-z])d6(?!\d)", " ", name.casefold().strip())
    if re.search(r"(?<![a-z])d\d|^[-+\u2212]\d|\d\+", name):
        return None
    parts = re.findall(r"\d{1,9}|[a-z]+", name)
    numbers = {int(part) if part.isdecimal() else WORDS.get(part) for part in parts} - {None}
    return numbers.pop() if len(numbers) == 1 else None


def faces_by_class(names: Mapping[int, str], classes: Classes = SIX_FACES) -> dict[int, int]:
    """Those whose face is not clear are left out."""
    if classes != SIX_FACES:
        faces = {name.casefold(): face for face, name in enumerate(classes, start=1)}
        return {at: face for at, name in names.items() if (face := faces.get(name.casefold()))}
    numbers = {at: n for at, name in names.items() if (n := number_named(name)) is not None}
    if 0 in (found := set(numbers.values())) and max(found) < 6:
        # Counted from nothing, or else 0 is a blank face. Only all six of them settle it.
        return {at: number + 1 for at, number in numbers.items()} if len(found) == 6 else {}
    return {at: number for at, number in numbers.items() if 1 <= number <= 6}
