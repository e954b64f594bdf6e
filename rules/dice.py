"""Handfuls of dice, as tuples of faces."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod
from typing import TypeAlias

from rules.errors import IllegalMoveError, MalformedError
from rules.phrases import _, ngettext

Faces: TypeAlias = tuple[int, ...]
FACES = range(1, 7)
UNKNOWN = 0  # the face of a die that was thrown, and that nobody has seen; written “?”


def check_faces(faces: Iterable[int]) -> None:
    for face in faces:
        if face not in FACES and face != UNKNOWN:
            raise MalformedError(_("a die shows 1 to 6, not {face}", face=face))


def check_count(name: str, faces: Faces, due: int) -> None:
    """Of that player's throw."""
    if len(faces) != due:
        raise IllegalMoveError(
            ngettext(
                "{name} must throw {n} die, not {count}",
                "{name} must throw {n} dice, not {count}",
                due,
                name=name,
                count=len(faces),
            )
        )


def check_among(kept: Faces, dice: Faces) -> None:
    if without(kept, dice):
        raise IllegalMoveError(
            _("{faces} cannot be kept from {throw}", faces=spell(kept), throw=spell(dice))
        )


def check_set_aside(name: str, kept: Faces, roll: Faces) -> None:
    """Where a player must keep some of each throw."""
    if not roll:
        raise IllegalMoveError(_("{name} must throw before setting dice aside", name=name))
    if not kept:
        raise IllegalMoveError(_("at least one die must be set aside"))
    check_among(kept, roll)


def without(faces: Iterable[int], removed: Iterable[int]) -> Faces:
    """`faces` less one die for each of `removed` that is among them."""
    given = list(faces)
    left = sorted(given, key=given.index)  # like with like
    for face in removed:
        if face in left:
            left.remove(face)
    return tuple(left)


@lru_cache(maxsize=2000)
def handfuls(faces: Faces) -> list[Faces]:
    """Each different way to take one or more of these dice."""
    sizes = range(1, len(faces) + 1)
    return sorted({taken for size in sizes for taken in combinations(sorted(faces), size)})


@cache
def outcomes(dice: int) -> list[tuple[Faces, float]]:
    """Each different throw of that many dice, in rising order of faces, with its chance."""
    return [
        (faces, factorial(dice) / prod(factorial(faces.count(face)) for face in FACES) / 6**dice)
        for faces in combinations_with_replacement(FACES, dice)
    ]


def spell(faces: Iterable[int]) -> str:
    return " ".join(str(face or "?") for face in faces)


def count_dice(count: int) -> str:
    return ngettext("{n} die", "{n} dice", count)
