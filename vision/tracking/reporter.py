"""What is in a scene.

It looks back: a die that has rested stays in its throw though a hand has since taken it.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from vision.tracking import origins
from vision.tracking.origins import Origin
from vision.tracking.scene import RestingDie, Scene
from vision.tracking.steadier import Shot
from vision.tracking.timing import Timing
from vision.tracking.track import Track

_NUMBERS = count(1)  # shared, so that a game can go on from one camera to the next


class Reporter:
    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self.reason = ""  # for the latest decision
        self._reported: list[Track] = []  # in the last scene, in sight or covered
        self._lifted: list[Track] = []  # left an earlier scene, and may yet be put down again
        self._last_thrown: Track | None = None
        self._best: tuple[int, Shot] | None = None  # shows the most arrivals

    def report(self, tracks: Sequence[Track], shot: Shot, rolled_at: float) -> Scene | None:
        arrivals = _arrivals(tracks)
        shown = sum(track.in_sight for track in arrivals)
        if not arrivals or not self._best or shown >= self._best[0]:
            self._best = (shown, shot) if arrivals else None
        self._timing.watch(tracks, shot.time, rolled_at)
        self.reason = self._timing.reason_to_wait(arrivals, self._reported)
        return None if self.reason else self._scene(tracks, arrivals, shot)

    def without_waiting(self, tracks: Sequence[Track], shot: Shot) -> Scene | None:
        arrivals = _arrivals(tracks)
        return self._scene(tracks, arrivals, shot) if arrivals else None

    def _scene(
        self, tracks: Sequence[Track], arrivals: Sequence[Track], shot: Shot
    ) -> Scene | None:
        if self._best and any(not track.in_sight for track in arrivals):
            shot = self._best[1]
        stay = [track for track in self._reported if track.rest.until >= shot.time]
        unseen = [track for track in self._reported if track not in stay]
        came = self._explained(arrivals, unseen + self._lifted)
        moved = {origin.was for origin in came.values()}
        unseen = [track for track in unseen if track not in moved]
        thrown = [track for track, o in came.items() if o.motion in ("tumbled", "placed")]
        self._lifted = [track for track in self._lifted if track not in moved]
        hidden = self._still_there(unseen, thrown)
        left = [track for track in unseen if track not in hidden]

        dice = [_resting(track, shot) for track in stay]
        for track, origin in came.items():
            track.number = origin.was.number if origin.was else next(_NUMBERS)
            track.proven = bool(origin.was) or len(thrown) > 1 or origin.motion == "tumbled"
            track.reason = f"{origin.motion}: {origin.reason}"
            dice.append(replace(_resting(track, shot), motion=origin.motion, thrown=origin.thrown))
        for track in (*left, *filter(None, moved)):
            track.state, track.in_sight, track.taken = "gone", False, True
        if not any(track.from_the_start for track in arrivals):
            for track in (t for t in tracks if t.state == "gone" and t.number is None):
                track.rested_at = None  # it is in this scene where it ended up, or in none
        self._reported, self._best = [*stay, *came, *hidden], None
        self._lifted = [] if thrown or not self._reported else self._lifted + left
        if not left and all(_unchanged(track, origin) for track, origin in came.items()):
            self.reason = "the same dice lie there"
            return None

        self.reason = f"a scene: {len(came)} came and {len(left)} left"
        after_gap, self._timing.after_gap = self._timing.after_gap and not thrown, False
        others = (t for t in tracks if t.number is None and not t.furniture and t.in_sight)
        return Scene(
            shot.frame,
            tuple(sorted(dice, key=lambda resting: resting.die.box_xyxy[0])),
            tuple(_resting(track, shot) for track in hidden),
            tuple(shot.in_frame(t.rest.die) for t in others if t.rest.looks > 1 or t.counts),
            after_gap,
        )

    def _still_there(self, unseen: Sequence[Track], thrown: Sequence[Track]) -> list[Track]:
        """The hidden dice, less any that must be among those just thrown again."""
        hidden = sorted((t for t in unseen if t.state != "gone"), key=lambda t: t.rest.until)
        earlier, self._last_thrown = self._last_thrown, next(iter(thrown), self._last_thrown)
        if not (thrown and earlier and origins.same_colour(earlier, thrown[0])):
            return hidden
        alike = [t for t in (*unseen, *self._lifted) if origins.same_colour(t, thrown[0])]
        wanted = len(thrown) - sum(track.state == "gone" for track in alike)
        in_the_throw = [track for track in hidden if track in alike][: max(0, wanted)]
        return [track for track in hidden if track not in in_the_throw]

    def _explained(
        self, arrivals: Sequence[Track], departed: Sequence[Track]
    ) -> dict[Track, Origin]:
        if all(track.from_the_start for track in arrivals):
            return dict.fromkeys(arrivals, Origin("found", 0.5, "lay there from the start"))
        came = origins.origins(arrivals, departed)
        seen_to_land = any(track.rolled or track.turned_over for track in arrivals)
        if self._timing.after_gap and not seen_to_land and not all(o.was for o in came.values()):
            found = Origin("found", 0.5, "came while nobody was looking")
            return {t: o if o.motion == "untouched" else found for t, o in came.items()}
        return came


def _arrivals(tracks: Sequence[Track]) -> list[Track]:
    """The dice that have rested since the last scene, each of them once."""
    rested = [t for t in tracks if t.number is None and t.rested_at is not None and t.counts]
    if any(track.from_the_start for track in rested):
        return [track for track in rested if track.from_the_start]
    rested = [t for t in rested if t.in_sight or t.state == "resting" or t.landed]
    gone = [track for track in rested if track.state == "gone"]
    twice = set()
    for track, origin in origins.origins(rested, gone).items() if gone else ():
        if origin.was:  # knocked on, it counts where it ends; carried off, where it landed
            twice.add(track if origin.motion == "carried" else origin.was)
    return [track for track in rested if track not in twice]


def _unchanged(track: Track, origin: Origin) -> bool:
    same_face = origin.was is not None and origin.was.rest.die.face == track.rest.die.face
    return origin.motion == "untouched" or (origin.motion == "knocked" and same_face)


def _resting(track: Track, shot: Shot) -> RestingDie:
    assert track.number is not None
    die = track.rest.die
    if track.proven and die.counted:  # which leaves only its face in doubt
        die = replace(die, probabilities=die.probabilities / die.probabilities.sum())
    return RestingDie(track.number, shot.in_frame(die), "untouched", track.rest.tint)
