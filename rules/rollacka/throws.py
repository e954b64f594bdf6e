"""The ways in which some dice can be a throw, likeliest first."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, TypeAlias

from rules.dice import FACES, spell, without
from rules.rollacka import turn
from rules.rollacka.game import Game
from rules.rollacka.moves import Keep, Roll
from rules.rollacka.turn import At
from rules.ruling import Held, Option
from rules.scene import SeenDie, Zone, tracks_of

Where: TypeAlias = Literal["in-view", "zone", "out-of-view"]
WORTH_KEEPING = 3  # a further throw averages 3.5


@dataclass(frozen=True)
class Aside:
    """Where the players put the dice that they keep."""

    where: Where = "in-view"
    zone: Zone = Zone(0, 0, 1, 0.25)  # noqa: RUF009


@dataclass(frozen=True)
class Fit:
    option: Option[Game]
    plain: bool  # nothing about it needs asking


Fits: TypeAlias = list[Fit]


def fits(at: At, thrown: Sequence[Held], lying: Sequence[SeenDie], aside: Aside) -> Fits:
    """Readings in which every thrown die, and the number of them, is as the rules expect."""
    game = at.game
    if not game.roll:
        double = not game.numbers and len(set(turn.faces(thrown))) == 1
        if len(thrown) != game.dice_in_play or double:
            return []
        return [Fit(Option(f"It is {game.player}'s throw", turn.throw(at, thrown)), True)]
    if aside.where == "out-of-view":
        kept = _taken_away(at, len(thrown), lying)
    else:
        kept = [[die for die in turn.rolled(at) if die[0] in tracks_of(lying)]]
    again = [
        _thrown_again(at, dice, thrown, lying, aside)
        for dice in kept
        if dice and len(dice) + len(thrown) == len(game.roll)
    ]
    ended = turn.finished(at)
    if len(thrown) != ended.game.dice_in_play:
        return again
    label = f"{game.player} kept all; it is {ended.game.player}'s throw"
    left = [die for die in turn.set_aside(at) + turn.rolled(at) if die[0] in tracks_of(lying)]
    spare = len(game.aside) + len(game.roll) - len(thrown)
    tidy = not left or (len(left) <= spare and not _could_do_better(game))
    next_turn = Fit(Option(label, turn.throw(ended, thrown)), tidy)
    if not again:
        return [next_turn]
    # At the end of a round, one die kept looks just like one die left over.
    if _on_purpose(game, kept[0], lying, aside):
        return again
    if aside.where == "zone":
        return [next_turn]
    return [*again, next_turn] if _sensible(game, kept[0]) else [next_turn, *again]


def unseen_keeps(at: At, thrown: Sequence[Held], lying: Sequence[SeenDie]) -> list[Option[Game]]:
    """Readings in which dice were kept where the camera cannot see them."""
    game, roll = at.game, turn.rolled(at)
    seen = [die for die in roll if die[0] in tracks_of(lying)]
    gone = sorted(
        (die for die in roll if die not in seen),
        key=lambda die: (not turn.unseen(die), die[1] not in game.numbers, die[1]),
    )
    unseen = len(roll) - len(seen) - len(thrown)
    choices = combinations(gone, unseen) if unseen > 0 else ()
    options = [_kept(at, seen + list(dice), thrown) for dice in choices]
    return list({option.label: option for option in reversed(options)}.values())[::-1]


def _taken_away(at: At, thrown: int, lying: Sequence[SeenDie]) -> list[list[Held]]:
    """Kept dice leave first, so the rest were last seen lying there by themselves."""
    roll = turn.rolled(at)
    for glimpse in reversed(at.glimpses):
        rest = {die.track for die in (*glimpse.dice, *glimpse.covered)}
        gone = [die for die in roll if die[0] not in rest]
        # A die that the camera never saw may have gone with them, or have lain with the rest.
        for kept in (gone, [die for die in gone if not turn.unseen(die)]):
            if len(kept) + thrown == len(roll) and len(gone) < len(roll):
                return [kept]
    return [[die for die in roll if die[0] in tracks_of(lying)]]


def _thrown_again(
    at: At, kept: Sequence[Held], thrown: Sequence[Held], lying: Sequence[SeenDie], aside: Aside
) -> Fit:
    still_lying = [die for die in lying if (die.track, die.face) in kept]
    astray = {
        "in-view": [],
        "zone": [die for die in still_lying if not aside.zone.holds(die)],
        "out-of-view": still_lying,
    }[aside.where]
    if astray and len(thrown) == 1:
        return Fit(same_throw(at, kept, thrown), True)
    # Out of view, nothing shows where a die that the camera never saw has gone.
    blind = aside.where == "out-of-view" and any(map(turn.unseen, turn.rolled(at)))
    return Fit(_kept(at, kept, thrown), not astray and not blind)


def unseen_last_throw(at: At, aside: Aside) -> list[Option[Game]]:
    """The worst die alone was picked up, and the turn ends with no sign of its landing."""
    roll, before = turn.rolled(at), {track for track, _ in turn.set_aside(at)}
    for glimpse in reversed(at.glimpses):
        lying = set(tracks_of((*glimpse.dice, *glimpse.covered)))
        away = aside.where == "out-of-view"
        gone = [die for die in roll if (die[0] in lying) == away]
        rest = [die for die in gone if not turn.unseen(die)] or gone
        kept = [die for die in roll if die not in rest]
        if (
            len(rest) == 1
            and kept
            and (away or before <= lying)
            and _worth_throwing(at.game, rest[0][1])
        ):
            label = "The last die was thrown again and shows"
            throws = [(face, _kept(at, kept, at.unseen((face,))).position) for face in FACES]
            return [Option(label, turn.finished(again), face) for face, again in throws]
    return []


def _worth_throwing(game: Game, face: int) -> bool:
    costs = (
        [box.points for box in game.provisional.boxes if box.face == face]
        if game.provisional
        else []
    )
    return max(costs, default=0) >= WORTH_KEEPING


def same_throw(at: At, others: Sequence[Held], thrown: Sequence[Held]) -> Option[Game]:
    again = turn.throw(turn.without_last(at, Roll), [*others, *thrown])
    return Option("A tilted die was thrown again", again)


def _kept(at: At, kept: Sequence[Held], thrown: Sequence[Held]) -> Option[Game]:
    label = f"{at.game.player} kept {spell(sorted(turn.faces(kept)))}"
    return Option(label, turn.throw(turn.make(at, Keep, kept), thrown))


def _on_purpose(game: Game, kept: Sequence[Held], lying: Sequence[SeenDie], aside: Aside) -> bool:
    in_view = [die for die in lying if (die.track, die.face) in kept]
    if aside.where == "zone":
        return all(aside.zone.holds(die) for die in in_view)
    if aside.where == "out-of-view" and not in_view:
        return _could_do_better(game) or _sensible(game, kept)
    rest = without(game.roll, turn.faces(kept))
    left_a_good_die = any(face in game.numbers or face in turn.faces(kept) for face in rest)
    return _sensible(game, kept) and max(rest) > WORTH_KEEPING and not left_a_good_die


def _sensible(game: Game, kept: Sequence[Held]) -> bool:
    return all(face in game.numbers or face == min(game.roll) for _, face in kept)


def _could_do_better(game: Game) -> bool:
    """Stopping now would keep a bad die that could be thrown again."""
    boxes = game.provisional.boxes[len(game.aside) :] if game.provisional else ()
    return len(boxes) > 1 and any(box.points > WORTH_KEEPING for box in boxes)
