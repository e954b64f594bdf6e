"""Where each new track came from: a throw, a die that was in play, or neither."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.dice import FACES
from rules.errors import RuleError
from rules.interface import THROWN, Place
from rules.referee.colours import mismatch
from rules.referee.hypothesis import Hypothesis
from rules.referee.position import Die
from rules.referee.rates import MISHAPS, ONE_MORE
from rules.referee.tracks import Observation, Track

NEVER_SURE = 0.003  # the least probability of any origin, whatever the tracker says
CORRELATION = 0.5  # of the tracker's errors within one scene
MIXED = math.log(0.2)  # that some dice of a scene were thrown, and others not
TURNED_UP = 0.1  # the chance that an unknown die which is put down comes of an unseen throw
OFF_THE_MARK = 0.05  # that a die is thrown to where dice are placed, and not seen to roll
RIVAL_FACE = math.log(MISHAPS["misread die"])  # a less likely face is followed once it is seen
SPREAD, MOST_ALIKE = 8.0, 4  # of the assignments that are followed; as many thrown and moved


class Origin(NamedTuple):
    track: Track
    kind: str  # "thrown", "moved", "spare", or the mishap that it takes
    disagreement: float  # the log of its probability over that of the tracker's own account
    log_likelihood: float = 0
    die: Die | None = None  # with the face that it then has
    card: str = ""  # at which that die was, which sets it apart from a twin that was thrown


class Assignment(NamedTuple):
    origins: tuple[Origin, ...] = ()
    thrown: int = 0
    moved: int = 0
    disagreement: float = 0
    disputed: int = 0  # dice
    log_likelihood: float = 0
    strays: bool = False

    @property
    def log_prob(self) -> float:
        """The tracker tends to be wrong about all the dice of a scene, or about none."""
        together = 1 + CORRELATION * max(0, self.disputed - 1)
        mixed = bool(self.thrown and self.moved)
        return self.log_likelihood + self.disagreement / together + MIXED * mixed

    @property
    def thrown_tracks(self) -> list[Track]:
        return [origin.track for origin in self.origins if origin.kind == "thrown"]

    def adding(self, origin: Origin) -> "Assignment":
        stray = origin.kind == "stray die"
        relief = math.log(ONE_MORE / MISHAPS[origin.kind]) if stray and self.strays else 0
        return Assignment(
            (*self.origins, origin),
            self.thrown + (origin.kind == "thrown"),
            self.moved + (origin.kind not in ("thrown", "false die")),
            self.disagreement + origin.disagreement,
            self.disputed + (origin.disagreement < -1),
            self.log_likelihood + origin.log_likelihood + relief,
            self.strays or stray,
        )


def assignments(
    hypotheses: Iterable[Hypothesis], seen: Observation
) -> list[tuple[Hypothesis, Assignment]]:
    """The likeliest first. Hypotheses with the same dice in play share the work."""
    arrivals, pairs = [track for track in seen.arrivals if not track.printed], []
    known: dict[object, list[Assignment]] = {}
    mended = (_without_false_links(hypothesis, seen) for hypothesis in hypotheses)
    for hypothesis in (new for old in mended for new in _with_fresh_readings(old, seen)):
        seat = hypothesis.position.game.seat * seen.layout.own_dice
        dice = seat, *hypothesis.in_play(seen.layout), *hypothesis.moved.items()
        if dice not in known:
            known[dice] = _assignments(hypothesis, arrivals, seen) if arrivals else [Assignment()]
        pairs += [(hypothesis, assignment) for assignment in known[dice]]
    return sorted(pairs, key=lambda pair: -pair[0].log_prob - pair[1].log_prob)


def _without_false_links(hypothesis: Hypothesis, seen: Observation) -> Hypothesis:
    """A die that was taken to have moved may come back into sight. Then a twin had moved."""
    dice = [die for _, die in hypothesis.in_play(seen.layout)] if hypothesis.moved else []
    for die in dice:
        *earlier, latest = (die.id, *hypothesis.moved.get(die.id, ()))
        back = next((number for number in earlier if number in seen.in_sight), None)
        if back and back not in hypothesis.held(seen.layout):
            hypothesis = hypothesis.linking(die, back)
            gone = (twin for twin in dice if hypothesis.track(twin) not in seen.present)
            if twin := next((twin for twin in gone if twin.face == die.face), None):
                hypothesis = hypothesis.linking(twin, latest)
    return hypothesis


def _with_fresh_readings(hypothesis: Hypothesis, seen: Observation) -> Iterator[Hypothesis]:
    dice = {hypothesis.track(d): d for _, d in hypothesis.in_play(seen.layout) if seen.reread}
    changed = [(dice[t.number], t, seen.tracks[t.number]) for t in seen.reread if t.number in dice]
    for die, then, now in changed:
        hypothesis = hypothesis.weighed(now.readings[die.face] - then.readings[die.face])
    yield hypothesis
    for die, then, now in changed:
        if now.face != die.face:
            with suppress(RuleError):
                hypothesis = hypothesis.at(hypothesis.position.rereading(die.id, now.face))
                hypothesis = hypothesis.weighed(now.readings[now.face] - now.readings[die.face])
                yield hypothesis


def _assignments(
    hypothesis: Hypothesis, arrivals: Sequence[Track], seen: Observation
) -> list[Assignment]:
    dice = [(place, die) for place, die in hypothesis.in_play(seen.layout) if not place.pictured]
    lost = [(place, die) for place, die in dice if hypothesis.track(die) not in seen.in_sight]
    awaited = _awaited(hypothesis, lost, arrivals)
    strange = not any(track.die.was or track.die.motion == "tumbled" for track in arrivals)
    # The tracker never saw these dice lie elsewhere, so it cannot know that their faces match.
    matched = len(arrivals) > 1 and (strange or awaited) and _all_match(lost, arrivals)
    beam = [Assignment()]
    for track in arrivals:
        origins = [*_origins(hypothesis, track, lost, awaited, seen)]
        if matched:
            origins[0] = origins[0]._replace(log_likelihood=-math.log(len(FACES) / 2))
        grown = [a.adding(origin) for a in beam for origin in _still_free(origins, a)]
        grown.sort(key=lambda assignment: -assignment.log_prob)
        least, sizes, beam = grown[0].log_prob - SPREAD, Counter[tuple[int, int]](), []
        for assignment in grown:
            sizes[size := (assignment.thrown, assignment.moved)] += 1
            if assignment.log_prob > least and sizes[size] <= MOST_ALIKE:
                beam.append(assignment)
    return beam


def _all_match(lost: Sequence[tuple[Place, Die]], arrivals: Sequence[Track]) -> bool:
    faces, new = [die.face for _, die in lost], [track.face for track in arrivals]
    return all(faces.count(face) >= new.count(face) for face in new)


def _awaited(
    hypothesis: Hypothesis, lost: Sequence[tuple[Place, Die]], arrivals: Sequence[Track]
) -> bool:
    """Whether all that has landed could be what was missing from a throw that still lies there."""
    thrown = [die for place, die in lost if place == THROWN]
    unseen = sum(hypothesis.track(die) < 0 for die in thrown)
    landed = sum(track.die.thrown > 0.3 for track in arrivals)
    if unseen == len(hypothesis.position.places.get(THROWN, ())):  # entered before it was seen
        placed = any(track.brought_to for track in arrivals)
        return (landed == unseen or placed) and _all_match(lost, arrivals)
    return landed <= unseen and len(thrown) - unseen <= unseen - landed


def _still_free(origins: Sequence[Origin], assignment: Assignment) -> Iterator[Origin]:
    """Of twins, only the likeliest that is not taken."""
    taken = {origin.die.id for origin in assignment.origins if origin.die}
    kinds = set()
    for origin in origins:
        if not (die := origin.die):
            yield origin
        elif die.id not in taken and (kind := (origin.kind, die.face, origin.card)) not in kinds:
            kinds.add(kind)
            yield origin


def _origins(
    hypothesis: Hypothesis,
    track: Track,
    lost: Sequence[tuple[Place, Die]],
    awaited: bool,
    seen: Observation,
) -> Iterator[Origin]:
    """The first is that it was thrown."""
    sighting, was = track.die, dict(track.die.was)
    thrown, moved = sighting.thrown, sum(was.values())
    unknown, best = max(0, 1 - thrown - moved), max(thrown, 1 - thrown)

    def against(probability: float) -> float:
        return math.log(min(1, (probability + NEVER_SURE) / best))

    placed = track.brought_to or (
        track.brought and not seen.layout.throwing.holds(*sighting.centre_xy)
    )
    landed = thrown * (OFF_THE_MARK if placed else 1) + TURNED_UP * unknown
    yield Origin(track, "thrown", against(landed), math.log(track.belief))
    links, covered_twin = [], any(number in seen.present for number in was)
    for place, die in lost:
        number, seat = hypothesis.track(die), _owner(hypothesis, place)
        share = moved * was[number] / max(was.values()) if was.get(number) else 0
        if number not in seen.present and die.face == track.face and covered_twin:
            share = max(share, moved * ONE_MORE)
        # To the tracker, a die that it has never seen looks thrown wherever it is put down.
        # One whose face is unknown passes for another die only if their faces happen to agree.
        mistaken = thrown * bool(awaited or placed) + moved / (1 if die.face else len(FACES))
        chance = share + unknown + mistaken * (number < 0)
        colour = -mismatch(hypothesis.colours, seat, sighting.tint) if seen.layout.own_dice else 0
        old = seen.tracks.get(number)
        covered = math.log(0.5) * (number in seen.present and not share)
        covered += math.log(ONE_MORE) * bool(old and old.brought_to not in ("", track.zone))
        covered += math.log(_coming_back(hypothesis, number, seen))
        for face, agreement in _faces(hypothesis, die, track, share > 0.5, seen):
            kind = f"moved from {die.face}" if die.face != track.face else "moved"
            likelihood, card = agreement + colour + covered, place.name * (place.seat is not None)
            links.append(Origin(track, kind, against(chance), likelihood, Die(die.id, face), card))
    links.sort(key=lambda origin: -origin.disagreement - origin.log_likelihood)
    yield from (link for link in links if link.disagreement + link.log_likelihood > -SPREAD)
    held = hypothesis.held(seen.layout)
    spare = sum(p * _coming_back(hypothesis, n, seen) ** 2 for n, p in was.items() if n not in held)
    spare += unknown * (sighting.motion == "found") * ONE_MORE
    stray = unknown + moved * NEVER_SURE
    false = (1 - track.belief + MISHAPS["false die"]) * (1 - moved + NEVER_SURE)
    if spare > max(stray * MISHAPS["stray die"], false * best):
        yield Origin(track, "spare", against(spare))
    elif stray * MISHAPS["stray die"] > false * best:
        yield Origin(track, "stray die", against(stray), math.log(MISHAPS["stray die"]))
    else:
        yield Origin(track, "false die", 0, math.log(false))


def _coming_back(hypothesis: Hypothesis, track: int, seen: Observation) -> float:
    """The tracker does not know that a die which left before the last throw is seldom put down."""
    return ONE_MORE if seen.last_seen.get(track, math.inf) < hypothesis.thrown_in else 1


def _owner(hypothesis: Hypothesis, place: Place) -> int:
    return hypothesis.position.game.seat if place.seat is None else place.seat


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


def assigned(hypothesis: Hypothesis, assignment: Assignment, seen: Observation) -> Hypothesis:
    """With the dice that have only moved found again."""
    loose, faces = hypothesis.loose, {d.id: d.face for _, d in hypothesis.in_play(seen.layout)}
    for track, kind, *_, die, _card in assignment.origins:
        if die:
            hypothesis = hypothesis.linking(die, track.number)
            if die.face != faces[die.id]:
                hypothesis = hypothesis.at(hypothesis.position.rereading(die.id, die.face))
                hypothesis = hypothesis.noting("misread die") if faces[die.id] else hypothesis
        elif kind in MISHAPS:
            hypothesis, loose = hypothesis.noting(kind), loose | {track.number}
        elif kind == "spare" and any(number in loose for number, _ in track.die.was):
            loose |= {track.number}  # nobody keeps or places a die that did not count
            hypothesis = hypothesis.assuming("misplaced die", bool(track.brought_to))
        elif kind == "spare" and track.die.motion == "found":
            loose |= {track.number}
    return _with_twins_swapped(hypothesis._replace(loose=loose).weighed(assignment.log_prob), seen)


def _with_twins_swapped(hypothesis: Hypothesis, seen: Observation) -> Hypothesis:
    """A die placed by a tap is whichever die with that face is then brought there."""
    for twin in hypothesis.position.places.get(THROWN, ()) if seen.layout.zones else ():
        track = seen.in_sight.get(hypothesis.track(twin))
        for place, die in hypothesis.in_play(seen.layout) if track and track.brought_to else ():
            old = seen.tracks.get(hypothesis.track(die))
            own = _owner(hypothesis, place) == hypothesis.position.game.seat and not place.pictured
            if (
                track
                and old
                and own
                and die.face == twin.face
                and old.zone != place.name == track.zone
            ):
                hypothesis = hypothesis.linking(twin, old.number).linking(die, track.number)
                break
    return hypothesis
