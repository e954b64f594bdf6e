"""What the order in which the dice of a throw left the table says about which were kept."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from rules.referee import mishaps
from rules.referee.observation import Observation, Track
from rules.referee.position import Die

Thrown: TypeAlias = Mapping[Die, Track]  # the dice that were seen

TIME_FOR_A_THROW_S = 2.0


def first_to_leave(thrown: Thrown) -> list[Die]:
    """None, if they all left together."""
    first = min((track.last_seen for track in thrown.values()), default=0)
    return [die for die, track in thrown.items() if track.last_seen == first < _last_look(thrown)]


def left_early(thrown: Thrown) -> list[Die]:
    return [die for die, track in thrown.items() if track.last_clear < _last_look(thrown)]


def out_of_order(thrown: Thrown, dice: Sequence[Die], now: int, looked_over: bool) -> float:
    """The cost of those being the kept dice, which are taken away before the rest are picked up.

    If the empty table looked like the end of the turn, their leaving together has been paid for.
    """
    kept = [track for die, track in thrown.items() if die in dice]
    rest = [track for die, track in thrown.items() if die not in dice]
    rest_gone = min([now - 1, *(track.last_seen for track in rest)])
    rest_hidden = min((track.last_clear for track in rest), default=now)
    last = _last_look(thrown)
    late = sum(track.last_clear > rest_gone for track in kept)
    together = any(track.last_clear >= rest_hidden for track in kept) and not looked_over
    staged = any(t.last_seen < last for t in kept) and any(t.last_clear == last for t in kept)
    return (
        mishaps.VANISHED.cost * late
        + mishaps.ALL_AT_ONCE.cost * together
        + mishaps.WITH_THE_LAST.cost * staged
    )


def went_on(thrown: Thrown, seen: Observation) -> bool:
    """Whether some dice were picked up, as if to be thrown, while others were set aside."""
    last = _last_look(thrown)
    unmoved = [t for die, t in thrown.items() if not t.handled and t.die.track == die.id]
    if unmoved and max(track.last_clear for track in unmoved) < last:
        return True
    taken = [track for track in thrown.values() if track.last_seen < last]
    if not taken or any(track not in unmoved for track in taken):
        return False
    since = max(track.last_seen for track in taken) + 1
    return seen.time_of(last + 1) - seen.time_of(since) > TIME_FOR_A_THROW_S


def set_apart(thrown: Thrown, seen: Observation) -> list[Die]:
    """Those that were moved, if the player then left it at that for a while."""
    moved = {die: track for die, track in thrown.items() if track.handled}
    since = max((track.arrived for track in moved.values()), default=0)
    stayed = seen.time_of(_last_look(thrown) + 1) - seen.time_of(since) > TIME_FOR_A_THROW_S
    none_in_hand = all(track.last_seen >= since for track in thrown.values())
    return list(moved) if stayed and none_in_hand else []


def _last_look(thrown: Thrown) -> int:
    return max((track.last_clear for track in thrown.values()), default=0)
