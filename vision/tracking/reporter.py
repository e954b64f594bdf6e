"""What is in a scene.

It looks back: a die that has rested stays in its throw though a hand has since taken it.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from vision.geometry import boxes
from vision.tracking import origins
from vision.tracking.arms import Arms
from vision.tracking.scene import RestingDie, Scene
from vision.tracking.steadier import Shot
from vision.tracking.thresholds import THRESHOLDS
from vision.tracking.timing import Timing
from vision.tracking.track import Track

_NUMBERS = count(1)  # shared, so that a game can go on from one camera to the next
CERTAIN, FORGOTTEN = 0.97, 0.05
SURPRISE = 0.001  # no signs make a throw less likely than this, or surer than all but this


class Reporter:
    def __init__(self, timing: Timing, arms: Arms) -> None:
        self._timing, self._arms = timing, arms
        self.reason = ""  # for the latest decision
        self._reported: list[Track] = []  # in the last scene, in sight or covered
        self._lifted: list[Track] = []  # left an earlier scene, and may yet be put down again
        self._unrolled = deque[bool](maxlen=4)  # whether each late throw was not seen to roll
        self._best: tuple[int, Shot] | None = None  # shows the most arrivals

    def report(self, tracks: Sequence[Track], shot: Shot, ended: bool = False) -> Scene | None:
        arrivals = _arrivals(tracks)
        if ended:
            waiting = arrivals or any(track.state == "gone" for track in self._reported)
            return self._scene(tracks, arrivals, shot) if waiting else None
        shown = sum(track.in_sight for track in arrivals)
        if not arrivals or not self._best or shown >= self._best[0]:
            self._best = (shown, shot) if arrivals else None
        self._timing.watch(tracks, shot.time)
        self.reason = self._timing.reason_to_wait(arrivals, self._reported)
        return None if self.reason else self._scene(tracks, arrivals, shot)

    def _scene(self, tracks: Sequence[Track], came: Sequence[Track], shot: Shot) -> Scene | None:
        if self._best and any(not track.in_sight for track in came):
            shot = self._best[1]
        stay = [track for track in self._reported if track.rest.until >= shot.time]
        unseen = [track for track in self._reported if track not in stay]
        new = self._numbered(came, unseen, shot)
        unseen = [track for track in unseen if track.number not in {t.number for t in came}]
        hidden = [track for track in unseen if track.state != "gone"]
        left = sorted((t for t in unseen if t not in hidden), key=lambda t: t.rest.until)
        if not any(track.from_the_start for track in came):
            for track in (t for t in tracks if t.state == "gone" and not t.number):
                track.rested_at = None  # it is in this scene where it ended up, or in none
        self._reported, self._best = [*stay, *came, *hidden], None
        self._lifted = [track for track in self._lifted + left if track.missing > FORGOTTEN]
        if not left and not any(die.thrown for die in new.values()):
            self.reason = "the same dice lie there"
            return None

        self.reason = f"a scene: {len(came)} came and {len(left)} left"
        rolled = any(die.motion == "tumbled" for die in new.values())
        after_gap, self._timing.after_gap = self._timing.after_gap and not rolled, False
        dice = [*(_resting(track, shot) for track in stay), *new.values()]
        others = (t for t in tracks if not t.number and not t.furniture and t.in_sight)
        moved = [track for track in came if new[track].motion not in ("untouched", "found")]
        if thrown := [track for track in moved if new[track].thrown > 0.5]:
            self._unrolled.append(not rolled)
        return Scene(
            shot.frame,
            tuple(sorted(dice, key=lambda resting: resting.die.box_xyxy[0])),
            tuple(_resting(track, shot) for track in hidden),
            tuple(shot.in_frame(t.rest.die) for t in others if t.rest.looks > 1 or t.counts),
            after_gap,
            tuple(map(self._arms.departure, left)),
            self._arms.that_brought(thrown or moved),
        )

    def _numbered(
        self, came: Sequence[Track], unseen: list[Track], shot: Shot
    ) -> dict[Track, RestingDie]:
        gap = self._timing.after_gap and not any(t.rolled or t.turned_over for t in came)
        cups, departed = sum(self._unrolled) / max(len(self._unrolled), 1), unseen + self._lifted
        accounts, dice = origins.accounts(came, departed, gap, cups), {}
        for new, signs, chances in zip(came, accounts, origins.likelihoods(accounts), strict=True):
            motion, old = origins.likeliest(signs, chances)
            in_place = old and old in unseen and (signs[old]["as it lay"] or signs[old]["nudged"])
            if old and in_place and chances[old] > CERTAIN:
                new.number, new.proven, old.state, old.in_sight = old.number, True, "gone", False
                dice[new] = _resting(new, shot)
                continue
            if new.from_the_start or (gap and motion != "untouched"):
                motion = "found"
            new.number, new.reason = next(_NUMBERS), f"{motion}, thrown {chances['thrown']:.0%}"
            new.proven = motion != "found" and (motion != "placed" or len(came) > 1)
            dice[new] = die = replace(_resting(new, shot), motion=motion, thrown=0.5)
            if not new.from_the_start:
                said = {account: p * (1 - 2 * SURPRISE) for account, p in chances.items()}
                was = {old.number: said[old] for old in departed if said.get(old, 0) > SURPRISE}
                numbered = {o if o == "thrown" else o.number: s for o, s in signs.items()}
                dice[new] = replace(die, thrown=said["thrown"] + SURPRISE, was=was, signs=numbered)
        _account_for(departed, dice)
        return dice


def _account_for(departed: Sequence[Track], dice: dict[Track, RestingDie]) -> None:
    """A die that has been put down is missing no longer. Any of its colour may have been thrown."""
    for old in departed:
        put_down = sum(die.was.get(old.number, die.track == old.number) for die in dice.values())
        old.missing = max(old.missing - put_down, FORGOTTEN)
    for new, die in dice.items():
        alike = [old for old in departed if origins.same_colour(new, old)]
        missing = sum(old.missing for old in alike)
        for old in alike:
            old.missing = max(old.missing * (1 - die.thrown / missing), FORGOTTEN)


def _arrivals(tracks: Sequence[Track]) -> list[Track]:
    """The dice that have rested since the last scene, each of them once."""
    rested = [t for t in tracks if not t.number and t.rested_at is not None and t.counts]
    if any(track.from_the_start for track in rested):
        return [track for track in rested if track.from_the_start]
    rested = [t for t in rested if t.in_sight or t.state == "resting" or t.landed]
    rested = [old for old in rested if not any(_found_again(old, new) for new in rested)]
    if not (gone := [track for track in rested if track.state == "gone"]):
        return rested
    accounts, twice = origins.accounts(rested, gone), set()
    for new, signs, chances in zip(rested, accounts, origins.likelihoods(accounts), strict=True):
        motion, old = origins.likeliest(signs, chances)
        # Knocked on, it counts where it ends; carried off, where it landed.
        twice.add(new if motion == "carried" else old)
    return [track for track in rested if track not in twice]


def _found_again(old: Track, new: Track) -> bool:
    """In its own place, after a shadow or a finger had changed its look."""
    first, second = old.rest.die, new.rest.die
    if old.state != "gone" or new.state == "gone" or first.face != second.face:
        return False
    return bool(boxes.widths_apart(first.box_xyxy, second.box_xyxy) < THRESHOLDS.same_place)


def _resting(track: Track, shot: Shot) -> RestingDie:
    die = track.rest.die
    if track.proven and die.counted:  # which leaves little but its face in doubt
        faces = die.probabilities * (1 - SURPRISE) / die.probabilities.sum()
        die = replace(die, probabilities=faces)
    return RestingDie(track.number, shot.in_frame(die), "untouched", track.rest.tint)
