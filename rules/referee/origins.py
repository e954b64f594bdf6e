"""Where one new track may have come from: a throw, a die that was in play, or neither."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.dice import FACES, without
from rules.interface import THROWN, Place
from rules.referee.colours import mismatch
from rules.referee.hypothesis import Hypothesis
from rules.referee.position import Die
from rules.referee.rates import MISHAPS, ONE_MORE
from rules.referee.tracks import Observation, Track

NEVER_SURE = 0.003  # the least probability of any origin, whatever the tracker says
TURNED_UP = 0.1  # the chance that an unknown die which is put down comes of an unseen throw
OFF_THE_MARK = 0.05  # that a die is thrown to where dice are placed, and not seen to roll
RIVAL_FACE = math.log(MISHAPS["misread die"])  # a less likely face is followed once it is seen


class Origin(NamedTuple):
    track: Track
    kind: str  # "thrown", "moved", "spare", or the mishap that it takes
    disagreement: float  # the log of its probability over that of the tracker's own account
    log_likelihood: float = 0
    die: Die | None = None  # with the face that it then has
    card: str = ""  # at which that die was, which sets it apart from a twin that was thrown

    @property
    def log_prob(self) -> float:
        return self.disagreement + self.log_likelihood


class Origins:
    """Each starts from the tracker's probability, and adds what only a hypothesis knows."""

    def __init__(self, hypothesis: Hypothesis, arrivals: Sequence[Track], seen: Observation):
        self._hypothesis, self._arrivals, self._seen = hypothesis, arrivals, seen
        self._held = hypothesis.held(seen.layout)
        self._lost = [
            (place, die)
            for place, die in hypothesis.in_play(seen.layout)
            if not place.pictured and hypothesis.track(die) not in seen.in_sight
        ]
        self._all_match = not without([t.face for t in arrivals], [d.face for _, d in self._lost])
        self._awaited = self._are_awaited()
        lost = {die.face: hypothesis.track(die) for _, die in self._lost}
        self._twins = {  # by a track that a die has moved on from
            earlier: lost[die.face]
            for _, die in hypothesis.in_play(seen.layout)
            for earlier in hypothesis.tracks(die)[:-1]
            if die.face in lost
        }

    def of(self, track: Track) -> list[Origin]:
        links = (link for place, die in self._lost for link in self._moved(track, place, die))
        likeliest = sorted(links, key=lambda link: -link.log_prob)
        return [self._thrown(track), *likeliest, self._neither(track)]

    def _thrown(self, track: Track) -> Origin:
        landed = track.die.thrown * (OFF_THE_MARK if self._placed(track) else 1)
        disagreement = _against(track, landed + TURNED_UP * _unknown(track))
        # The tracker never saw the lost dice lie elsewhere, so it cannot know that the faces match.
        strange = not any(t.die.was or t.die.motion == "tumbled" for t in self._arrivals)
        by_chance = len(self._arrivals) > 1 and self._all_match and (strange or self._awaited)
        likelihood = 2 / len(FACES) if by_chance else track.belief
        return Origin(track, "thrown", disagreement, math.log(likelihood))

    def _moved(self, track: Track, place: Place, die: Die) -> Iterator[Origin]:
        hypothesis, seen, share = self._hypothesis, self._seen, self._share(track, die)
        chance = share + _unknown(track) + self._mistaken(track, die)
        number = hypothesis.track(die)
        likelihood = math.log(self._coming_back(number))
        if old := seen.tracks.get(number):
            likelihood += math.log(0.5) * (not old.left and not share)  # it may lie under the hand
            likelihood += math.log(ONE_MORE) * (old.brought_to not in ("", track.zone))
        if seen.layout.own_dice:
            seat = hypothesis.position.game.seat if place.seat is None else place.seat
            likelihood -= mismatch(hypothesis.colours, seat, track.die.tint)
        card, disagreement = place.name * (place.seat is not None), _against(track, chance)
        for face, agreement in _faces(hypothesis, die, track, share > 0.5, seen):
            kind = f"moved from {die.face}" if die.face != track.face else "moved"
            yield Origin(track, kind, disagreement, likelihood + agreement, Die(die.id, face), card)

    def _neither(self, track: Track) -> Origin:
        was, unknown = self._was(track), _unknown(track)
        spare = sum(p * self._coming_back(n) ** 2 for n, p in was.items() if n not in self._held)
        spare += unknown * (track.die.motion == "found") * ONE_MORE
        stray = unknown + _known(track) * NEVER_SURE
        false = (1 - track.belief + MISHAPS["false die"]) * (1 - _known(track) + NEVER_SURE)
        best = max(track.die.thrown, 1 - track.die.thrown)
        if spare > max(stray * MISHAPS["stray die"], false * best):
            return Origin(track, "spare", _against(track, spare))
        if stray * MISHAPS["stray die"] > false * best:
            return Origin(
                track, "stray die", _against(track, stray), math.log(MISHAPS["stray die"])
            )
        return Origin(track, "false die", 0, math.log(false))

    def _share(self, track: Track, die: Die) -> float:
        """The tracker's probability that it is that die, or a twin which would do as well."""
        was, number, present = self._was(track), self._hypothesis.track(die), self._seen.present
        share = was[number] / max(was.values()) if was.get(number) else 0
        if number not in present and die.face == track.face and not present.keys().isdisjoint(was):
            share = max(share, ONE_MORE)  # the twin that it names may still lie under the hand
        return share * _known(track)

    def _was(self, track: Track) -> dict[int, float]:
        """Where the tracker names a die that has moved already, its twin had moved that time."""
        was = defaultdict[int, float](float)
        for number, chance in track.die.was:
            was[self._twins.get(number, number)] += chance
        return was

    def _mistaken(self, track: Track, die: Die) -> float:
        """The tracker takes a die that it has never seen for a thrown one, or for a twin."""
        if self._hypothesis.track(die) > 0:
            return 0
        twin = _known(track) / (1 if die.face else len(FACES))
        return twin + track.die.thrown * (self._awaited or self._placed(track))

    def _placed(self, track: Track) -> bool:
        outside = not self._seen.layout.throwing.holds(*track.die.centre_xy)
        return track.brought and (bool(track.zone) or outside)

    def _coming_back(self, track: int) -> float:
        """A die that left before the last throw is seldom put down again."""
        left = self._seen.last_seen.get(track, math.inf)
        return ONE_MORE if left < self._hypothesis.thrown_in else 1

    def _are_awaited(self) -> bool:
        """Whether all that has landed could be what is missing from a throw that lies there."""
        hypothesis, arrivals = self._hypothesis, self._arrivals
        thrown = [die for place, die in self._lost if place == THROWN]
        unseen = sum(hypothesis.track(die) < 0 for die in thrown)
        landed = sum(track.die.thrown > 0.3 for track in arrivals)
        if unseen == len(hypothesis.position.places.get(THROWN, ())):  # entered before it was seen
            return (landed == unseen or any(t.brought_to for t in arrivals)) and self._all_match
        return landed <= unseen and len(thrown) - unseen <= unseen - landed


def _known(track: Track) -> float:
    """The probability that it is an earlier track."""
    return sum(chance for _, chance in track.die.was)


def _unknown(track: Track) -> float:
    return max(0, 1 - track.die.thrown - _known(track))


def _against(track: Track, probability: float) -> float:
    best = max(track.die.thrown, 1 - track.die.thrown)
    return math.log(min(1, (probability + NEVER_SURE) / best))


def _faces(
    hypothesis: Hypothesis, die: Die, track: Track, followed: bool, seen: Observation
) -> Iterator[tuple[int, float]]:
    """Each that the die may have if that is its new track, with the log-likelihood of it."""
    trail = hypothesis.trail(die, seen)
    if not die.face:
        yield from ((face, p) for face, p in enumerate(track.readings) if face and p > RIVAL_FACE)
    elif followed and any(
        t.die.motion == "knocked" and t.face != die.face for t in (*trail, track)
    ):
        yield die.face, 0
    else:
        before = [sum(old.readings[face] for old in trail) for face in (die.face, track.face)]
        # The tracker has allowed for how well the faces agree, where it names the earlier track.
        both = zip(trail[-1].readings, track.readings, strict=True) if followed and trail else ()
        allowed = max([a + b for a, b in both][1:], default=-math.log(len(FACES)))
        yield die.face, min(0, track.readings[die.face] - allowed)
        if trail and track.face != die.face:
            yield track.face, min(0, before[1] - before[0] + track.readings[track.face] - allowed)
