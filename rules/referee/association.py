"""The likeliest ways to give each new track of a scene its origin."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.errors import RuleError
from rules.interface import THROWN
from rules.referee.hypothesis import Hypothesis
from rules.referee.origins import Origin, Origins
from rules.referee.rates import MISHAPS, ONE_MORE
from rules.referee.tracks import Observation, Track

CORRELATION = 0.5  # of the tracker's errors within one scene
MIXED = math.log(0.2)  # that some dice of a scene were thrown, and others not
SPREAD, MOST_ALIKE = 8.0, 4  # of the assignments that are followed; as many thrown and moved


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
        *earlier, latest = hypothesis.tracks(die)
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
    for die, _then, now in changed:
        if now.face != die.face:
            with suppress(RuleError):
                hypothesis = hypothesis.at(hypothesis.position.rereading(die.id, now.face))
                hypothesis = hypothesis.weighed(now.readings[now.face] - now.readings[die.face])
                yield hypothesis


def _assignments(
    hypothesis: Hypothesis, arrivals: Sequence[Track], seen: Observation
) -> list[Assignment]:
    beam, each = [Assignment()], Origins(hypothesis, arrivals, seen)
    for track in arrivals:
        origins = [o for o in each.of(track) if not o.die or o.log_prob > -SPREAD]
        grown = [a.adding(origin) for a in beam for origin in _still_free(origins, a)]
        grown.sort(key=lambda assignment: -assignment.log_prob)
        least, sizes, beam = grown[0].log_prob - SPREAD, Counter[tuple[int, int]](), []
        for assignment in grown:
            sizes[size := (assignment.thrown, assignment.moved)] += 1
            if assignment.log_prob > least and sizes[size] <= MOST_ALIKE:
                beam.append(assignment)
    return beam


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
            own = place.seat in (None, hypothesis.position.game.seat) and not place.pictured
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
