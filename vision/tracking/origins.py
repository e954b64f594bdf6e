"""Where each newly resting die came from, and how likely it is to have been thrown."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from vision.detection import colour
from vision.geometry import boxes
from vision.geometry.pairing import cheapest_pairs
from vision.tracking.scene import Motion
from vision.tracking.thresholds import THRESHOLDS
from vision.tracking.track import Track

ANOTHER_COLOUR = 0.55
# What each sign adds to the log odds of a throw.
TURNED_OVER = 4.0
NO_HAND, HAND = 2.0, -0.5  # as it stopped
WITH_A_THROW = 4.0
SAME_FACE_LEFT = -3.0  # doubt goes this way: a throw to the same face changes no score
HAND_HAD_LEFT = 2.0  # the hand that took that die could be seen, and was not at this one
TURNED_IN_PLACE = -2.0
PERHAPS = 0.3  # the likelihood for an old die that turns up in the midst of a throw


@dataclass(frozen=True)
class Origin:
    motion: Motion
    thrown: float
    reason: str
    was: Track | None = None  # the same die, where it lay before


def origins(arrivals: Sequence[Track], departed: Sequence[Track]) -> dict[Track, Origin]:
    """`departed` are the dice that are out of sight."""
    back = _pairs(arrivals, departed, _put_back)
    thrown = _thrown([new for new in arrivals if new not in back], {})
    # One of a throw may land just where a die with its face was picked up.
    in_doubt = [new for new in back if any(_landed_with(new, t, back[new]) for t in thrown)]
    back = {new: old for new, old in back.items() if new not in in_doubt or _never_left(new, old)}
    known = {
        new: Origin("untouched", PERHAPS * (new in in_doubt), "lies as it lay", old)
        for new, old in back.items()
    }
    moved = [new for new in arrivals if new not in back]
    left = [old for old in departed if old not in back.values()]
    knocked = _pairs(moved, left, _knock)
    if len(knocked) == len(moved):  # nothing was thrown at them
        tossed = len(knocked) > 1 and any(new.turned_over for new in knocked)
        knocked = {new: old for new, old in knocked.items() if not (tossed or _toppled(new, old))}
    for new, old in knocked.items():
        known[new] = Origin("knocked", PERHAPS / 2, "left its place with no hand on it", old)
    return known | _thrown_or_carried(
        [new for new in moved if new not in knocked],
        [old for old in left if old not in knocked.values()],
    )


def _thrown_or_carried(arrivals: Sequence[Track], left: Sequence[Track]) -> dict[Track, Origin]:
    twins = _pairs([new for new in arrivals if not new.turned_over], left, _carry)
    # A die that was set aside may come out from under the arm just as the rest land.
    set_aside = [new for new in twins if any(new.hidden_from < old.rest.until for old in left)]
    if not _thrown(arrivals, twins):  # those from a cup, or on a card, share faces by chance
        strangers = [new for new in arrivals if new not in twins]
        twins = {
            new: old
            for new, old in twins.items()
            if new in set_aside or not any(_came_out_with(new, stranger) for stranger in strangers)
        }
    thrown, came = _thrown(arrivals, twins), {}
    for new in arrivals:
        twin = twins.get(new)
        signs = _signs(new, twin)
        if new not in set_aside and any(_landed_with(new, other, twin) for other in thrown):
            signs["landed with a throw"] = WITH_A_THROW
        elif len(arrivals) == 1 and not twin and any(_turned(new, old) for old in left):
            signs["put down where a die was lifted"] = TURNED_IN_PLACE
        odds, reason = sum(signs.values()), ", ".join(signs)
        motion: Motion = "tumbled" if odds > 0 else "carried" if twin else "placed"
        likelihood = max(1 / (1 + math.exp(-odds)), PERHAPS * bool(thrown))
        came[new] = Origin(motion, likelihood, reason, None if odds > 0 else twin)
    return came


def _thrown(arrivals: Sequence[Track], twins: Mapping[Track, Track]) -> list[Track]:
    """By their own signs alone."""
    sure = (new for new in arrivals if new.rest.die.sure)
    return [new for new in sure if sum(_signs(new, twins.get(new)).values()) > 0]


def same_colour(first: Track, second: Track) -> bool:
    return colour.gap(first.rest.tint, second.rest.tint) < ANOTHER_COLOUR


def _signs(new: Track, twin: Track | None) -> dict[str, float]:
    signs = {"a hand was at it": HAND} if new.handled else {"no hand was at it": NO_HAND}
    if new.turned_over:
        signs["turned over"] = TURNED_OVER
    if twin:
        signs["a die with that face left"] = SAME_FACE_LEFT
        if twin.taken and (new.rolled or new.out_of_reach):
            signs["that die's hand was elsewhere"] = HAND_HAD_LEFT
    return signs


def _pairs(
    arrivals: Sequence[Track],
    departed: Sequence[Track],
    cost: Callable[[Track, Track], float | None],
) -> dict[Track, Track]:
    """The cost is None where one cannot be the other."""
    costs = {
        (new, old): paid
        for new in arrivals
        for old in departed
        if old.rest.until < new.rest.since + THRESHOLDS.rest_s and new is not old
        if (paid := cost(new, old)) is not None
    }
    return cheapest_pairs(costs)


def _put_back(new: Track, old: Track) -> float | None:
    apart = _apart(new, old)
    if apart > THRESHOLDS.same_place or not _same_face(new, old):
        return None
    return apart if old.rest.patch.likeness(new.rest.patch) > THRESHOLDS.same_look else None


def _knock(new: Track, old: Track) -> float | None:
    soon = new.rest.since - old.rest.until < THRESHOLDS.same_throw_s
    near = _apart(new, old) < THRESHOLDS.nudge
    nudged = _apart(new, old) < THRESHOLDS.strayed and _same_face(new, old)
    knocked = nudged and _never_left(new, old) if old.taken else soon and near
    if not (knocked and same_colour(new, old)):
        return None
    return _apart(new, old) - _same_face(new, old)


def _carry(new: Track, old: Track) -> float | None:
    """From right beside where it lies, or else from the last twin to be picked up."""
    if not (_same_face(new, old) and same_colour(new, old)):
        return None
    unlikely = (old.state == "hidden") + 5 * (not new.handled)
    return min(_apart(new, old), 2) + new.rest.since - old.rest.until + unlikely


def _toppled(new: Track, old: Track) -> bool:
    """It only seemed to have landed."""
    return old.rest.seconds < THRESHOLDS.patience_s and not _same_face(new, old)


def _turned(new: Track, old: Track) -> bool:
    near = _apart(new, old) < THRESHOLDS.nudge and same_colour(new, old)
    return new.handled and not new.rolled and near and _never_left(new, old)


def _never_left(new: Track, old: Track) -> bool:
    """The one showed as soon as the other's place was uncovered."""
    return old.state != "gone" or new.rest.since < old.left_at + THRESHOLDS.rest_s


def _landed_with(new: Track, thrown: Track, twin: Track | None) -> bool:
    together = abs(new.rest.since - thrown.rest.since) < THRESHOLDS.same_throw_s
    kin = not twin and same_colour(new, thrown)  # one of them may spin for long
    return new is not thrown and (together or kin)


def _came_out_with(first: Track, second: Track) -> bool:
    at_once = abs(first.rest.since - second.rest.since) < THRESHOLDS.pause_s
    beside = second.handled and _apart(first, second) < 2 * THRESHOLDS.nudge
    return at_once and beside and same_colour(first, second)


def _same_face(first: Track, second: Track) -> bool:
    return float(first.rest.die.probabilities @ second.rest.die.probabilities) > 0.1


def _apart(first: Track, second: Track) -> float:
    return float(boxes.widths_apart(first.rest.box, second.rest.box))
