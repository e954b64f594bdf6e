"""The turn in progress, in terms of the dice that the camera tracks."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from rules.dice import Faces
from rules.rollacka.game import Game
from rules.rollacka.moves import Keep, Move, Numbers, Roll
from rules.ruling import Held, Position

At: TypeAlias = Position[Game]


def unseen(die: Held) -> bool:
    return die[0] < 0


def faces(dice: Iterable[Held]) -> Faces:
    return tuple(face for _, face in dice)


def make(at: At, kind: type[Numbers | Roll | Keep], dice: Sequence[Held]) -> At:
    return at.push(kind(faces(dice)), tuple(track for track, _ in dice))


def throw(at: At, dice: Sequence[Held]) -> At:
    return make(at, Roll if at.game.numbers else Numbers, dice)


def last_index(at: At, kind: type[Move]) -> int:
    return next(i for i in reversed(range(len(at.made))) if isinstance(at.made[i].move, kind))


def rolled(at: At) -> list[Held]:
    return at.made[last_index(at, Roll)].dice if at.game.roll else []


def last_thrown_again(at: At) -> set[int]:
    """The tracks that the dice of the latest throw had in the one before."""
    before = without_last(without_last(at, Roll), Keep)
    return {track for track, _ in rolled(before)} - set(at.made[last_index(at, Keep)].tracks)


def set_aside(at: At) -> list[Held]:
    dice: list[Held] = []
    for made in reversed(at.made):
        if len(dice) == len(at.game.aside):
            break
        if isinstance(made.move, Keep):
            dice = made.dice + dice
    return dice


def finished(at: At) -> At:
    """With all that lies there kept."""
    return make(at, Keep, rolled(at)) if at.game.roll else at


def without_last(at: At, kind: type[Move]) -> At:
    index = last_index(at, kind)
    return at.rewritten(at.made[:index] + at.made[index + 1 :])


def unplayed(at: At) -> At:
    """Back at the start of the turn. Bonuses spent during it stay spent."""
    while at.game.roll or at.game.aside:
        at = without_last(at, Roll if at.game.roll else Keep)
    return at


def made_of(at: At, dice: Sequence[Held]) -> At | None:
    """The turn wound back until those of `dice` that are not set aside can be its last throw."""
    if not at.game.numbers or len(dice) != unplayed(at).game.dice_in_play:
        return None
    if set(dice) == {*set_aside(at), *rolled(at)}:
        return at
    while at.game.roll or any(die not in dice for die in set_aside(at)):
        at = without_last(at, Roll if at.game.roll else Keep)
    return throw(at, [die for die in dice if die not in set_aside(at)])


def lost(at: At, in_view: Iterable[int]) -> list[Held]:
    seen = set(in_view)
    return [die for die in set_aside(at) + rolled(at) if die[0] not in seen]
