"""Extends the hypotheses by one scene, with each run of legal moves that leads up to it.

A choice is settled only by the throw or the card that follows it, since until then people may
change their minds. Meanwhile a scoring move stands for as long as the table shows it.
"""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count
from typing import NamedTuple

from rules.errors import RuleError
from rules.interface import ASIDE, THROWN, Due, Move, Put
from rules.phrases import _
from rules.referee import cards, throws
from rules.referee.association import Assignment, assigned, assignments
from rules.referee.doubts import notice
from rules.referee.handling import Handling
from rules.referee.hypothesis import Hypothesis
from rules.referee.position import Dice, Position
from rules.referee.rates import ONE_MORE, log_rate
from rules.referee.testimony import Testimony
from rules.referee.tracks import Observation, Track

HOPELESS = 8.0  # a hypothesis this far behind the best, in log-probability, is dropped
FAR_FETCHED = 3.0  # and one that needs an unseen throw or a misread card is not sought
MOST_MENDED = 3  # hypotheses for which those are sought
MOST_STEPS = 150
THROWN_IN_A_GAP = math.log(0.4)  # when the table changed while the camera could not see it
ENDED_UNSEEN = _("A turn ended while I could not see the table. Please check the score.")


class Path(NamedTuple):
    """A hypothesis that is part of the way through the scene."""

    hypothesis: Hypothesis
    handling: Handling
    thrown: Sequence[Track]
    to_deal: frozenset[str] = frozenset()  # zones in which a new card lies
    put: Dice = ()  # since the last throw
    last_zone: str = ""  # zones are filled in order, once any card has been won
    unseen_throws: int = 0  # that are yet to be assumed
    waits: bool = True  # it has made no choice that only a throw or a card could follow
    debt: float = 0  # log-likelihood that it is known to be about to lose

    @property
    def promise(self) -> float:
        return self.hypothesis.log_prob + self.debt


class Step(NamedTuple):
    promise: float  # about the most log-likelihood that is left to a path which takes it
    log_likelihood: float
    move: Move
    dice: Dice = ()


def extended(
    hypotheses: Sequence[Hypothesis], seen: Observation, said: Sequence[Testimony]
) -> list[Hypothesis]:
    """Their log-probabilities gain the log-likelihood of the scene."""
    search = Search(seen, said)
    search.begin(hypothesis.unshown() for hypothesis in hypotheses)
    search.run()
    search.look_back()
    search.run()
    return search.ends


def retried(hypothesis: Hypothesis, seen: Observation) -> list[Hypothesis]:
    """Dice that fitted nothing may fit, now that a person has spoken."""
    tracks = [seen.in_sight[number] for number in hypothesis.loose if number in seen.in_sight]
    search, start = Search(seen), hypothesis.unshown()._replace(loose=frozenset())
    if tracks:
        search.follow(Path(start, Handling(start, seen), tracks))
        search.run()
    plain = [end for end in search.ends if end.log_prob > hypothesis.log_prob - FAR_FETCHED]
    return [end for end in plain if not end.loose] or [hypothesis]


def shown(hypothesis: Hypothesis, seen: Observation) -> Hypothesis:
    """With the scoring moves that the table shows."""
    hypothesis = hypothesis.unshown()
    start = position = hypothesis.position
    handling = Handling(hypothesis, seen)
    while handling.stirred:
        moves = (move for move in position.game.scoring_moves() if move not in hypothesis.undone)
        if not (move := next((m for m in moves if handling.shows(position, m)), None)):
            break
        dice = handling.dice(position, move)
        position = position.play(move, dice, seen.number).with_automatic_moves()
    if position is start:
        return hypothesis
    last_unseen = position.game.finished and not seen.layout.own_dice and handling.paused
    if seen.scene.after_gap or last_unseen:
        hypothesis = hypothesis.doubting(notice(ENDED_UNSEEN, start))
    return hypothesis._replace(position=position, shown=position.length - start.length)


class Search:
    def __init__(self, seen: Observation, said: Sequence[Testimony] = ()) -> None:
        self.ends: list[Hypothesis] = []
        self._said = said
        self._seen, self._best, self._margin = seen, -math.inf, HOPELESS
        self._agenda: list[tuple[float, int, Callable[[], None]]] = []  # a heap
        self._order, self._starts = count(), list[Path]()
        fresh = {track.number for track in seen.arrivals}
        self._new_cards = [
            z for z, on in seen.pictures.items() if any(t.number in fresh for t in on)
        ]

    def begin(self, hypotheses: Iterable[Hypothesis]) -> None:
        for hypothesis, assignment in assignments(hypotheses, self._seen):
            promise = hypothesis.log_prob + assignment.log_prob
            self._later(promise, partial(self._start, hypothesis, assignment))

    def _start(self, hypothesis: Hypothesis, assignment: Assignment) -> None:
        seen = self._seen
        linked = cards.with_blanks_filled(assigned(hypothesis, assignment, seen), seen)
        for dealt, to_deal in cards.with_new_pictures(linked, self._new_cards, seen):
            path = Path(dealt, Handling(dealt, seen), assignment.thrown_tracks, to_deal)
            self.follow(path)
            self._starts += [path] * bool(path.thrown or to_deal)

    def look_back(self) -> None:
        """For throws that went unseen, and for cards and dice that were misread."""
        seen = self._seen
        for path in sorted(self._starts, key=lambda start: -start.promise)[:MOST_MENDED]:
            # The best end has gained by the right player's arm, which these have yet to do.
            seats = len(path.hypothesis.position.game.present) if seen.scene.arm else 1
            self._margin = FAR_FETCHED + math.log(seats or 1)
            each = self._unseen(path.hypothesis)
            for unseen in range(1, 2 + self._gap_since(path.hypothesis)):
                self.follow(path._replace(unseen_throws=unseen, debt=each * unseen))
            if seen.layout.own_dice and self._may_lead(path.promise - FAR_FETCHED):
                for mended in cards.misreadings(path.hypothesis, seen):
                    self.follow(path._replace(hypothesis=mended, handling=Handling(mended, seen)))

    def _unseen(self, hypothesis: Hypothesis) -> float:
        """The log-probability of a throw since its last, that the camera did not see."""
        return THROWN_IN_A_GAP if self._gap_since(hypothesis) else log_rate("unseen throw", {})

    def _gap_since(self, hypothesis: Hypothesis) -> bool:
        return self._seen.last_gap > hypothesis.thrown_in

    def run(self) -> None:
        """The most promising step first, until the rest are hopeless."""
        for steps in count():
            if not (self._agenda and self._may_lead(-self._agenda[0][0])):
                break
            if steps > MOST_STEPS and self.ends:
                break
            with suppress(RuleError):
                heapq.heappop(self._agenda)[2]()
        self._agenda = []

    def follow(self, path: Path) -> None:
        if (
            path.waits
            and not path.to_deal
            and not path.unseen_throws
            and self._may_lead(path.promise)
        ):
            self._wait(path)
        if path.thrown or path.to_deal:
            self._later(path.promise, partial(self._expand, path))

    def _expand(self, path: Path) -> None:
        dues = path.hypothesis.position.game.due()
        if waiting := [due for due in dues if due.card]:
            self._deal(path, next((d for d in waiting if d.card in path.to_deal), waiting[0]))
        for due in (due for due in dues if path.thrown and not due.card):
            (self._throw_unseen if path.unseen_throws else self._throw)(path, due)
        for step in self._steps_from(path):
            self._later(path.promise + step.promise, partial(self._choose, path, step))

    def _later(self, promise: float, step: Callable[[], None]) -> None:
        if self._may_lead(promise):
            heapq.heappush(self._agenda, (-promise, next(self._order), step))

    def _may_lead(self, log_prob: float) -> bool:
        return log_prob > self._best - self._margin

    def _end(self, hypothesis: Hypothesis) -> None:
        with suppress(RuleError):
            for testimony in self._said:
                hypothesis = hypothesis.at(testimony.heeded(hypothesis.position))
            self.ends.append(hypothesis)
            self._best = max(self._best, hypothesis.log_prob)

    def _wait(self, path: Path) -> None:
        """No move is made, whatever has landed."""
        hypothesis, seen = path.hypothesis, self._seen
        if not path.thrown:
            self._end(hypothesis)
            return
        if not any(not due.card for due in hypothesis.position.game.due()):
            self._end(throws.idle(path.handling.undisturbed(hypothesis), path.thrown, seen))
        if len(path.thrown) == 1 and all(due.dice for due in hypothesis.position.game.due()):
            for again in throws.thrown_again(path.hypothesis, path.thrown[0], seen):
                self._end(again)

    def _deal(self, path: Path, due: Due) -> None:
        hypothesis, seen = path.hypothesis, self._seen
        if due.card in path.to_deal:
            dealt = [*cards.deals(hypothesis, due, seen)]
        elif path.thrown:  # what lies there may be the card that was taken to be won
            dealt = [*cards.deals(hypothesis.assuming("lost track", cards.WHOLLY), due, seen)]
            dealt += () if dealt else cards.unread(hypothesis, due, seen)
        else:
            return
        for other in dealt:
            to_deal = path.to_deal - {due.card}
            self.follow(path._replace(hypothesis=other, to_deal=to_deal, waits=not path.thrown))

    def _throw(self, path: Path, due: Due) -> None:
        hypothesis, seen, tracks = path.hypothesis, self._seen, path.thrown
        earlier = [seen.in_sight[n] for n in hypothesis.loose if n in seen.in_sight]
        options = [(hypothesis, tracks)] * (len(tracks) <= due.dice or not due.dice)
        earlier = [track for track in earlier if track.die.motion != "found"]
        if earlier and len(earlier) + len(tracks) == due.dice:  # it landed in two parts
            in_two = hypothesis._replace(loose=frozenset()).weighed(
                math.log(ONE_MORE) * len(tracks)
            )
            options.append((in_two, [*earlier, *tracks]))
        if path.to_deal:
            return
        for other, dice in options:
            if self._may_lead(other.log_prob + throws.missing(other, due.dice, dice)):
                other = path.handling.before_a_throw(other, path.put, dice) if due.dice else other
                other = throws.fitting(other, due, dice, seen)
                for read in (
                    throws.readings(other, due, dice, seen)
                    if self._may_lead(other.log_prob)
                    else ()
                ):
                    self._end(throws.after_throw(read, seen))
        if self._may_lead(hypothesis.log_prob + throws.idling(hypothesis, tracks)):
            ready = (
                path.handling.before_a_throw(hypothesis, path.put, tracks)
                if due.dice
                else hypothesis
            )
            self._end(throws.idle(ready, tracks, seen))

    def _throw_unseen(self, path: Path, due: Due) -> None:
        """Dice that lie there in no move may be what is left of it."""
        hypothesis, seen = path.hypothesis, self._seen
        lying = [seen.present[number] for number in hypothesis.loose if number in seen.present]
        if not 0 < due.dice >= len(lying):
            return
        so_many_kept = -math.log(due.dice) / 2
        hypothesis = hypothesis._replace(loose=frozenset())
        each, left = self._unseen(hypothesis), path.unseen_throws - 1
        hypothesis = hypothesis.noting("unseen throw", each + so_many_kept)
        hypothesis = path.handling.before_a_throw(hypothesis, path.put, ())
        for read in throws.readings(hypothesis, due, lying, seen):
            handling = Handling(read._replace(thrown_in=seen.number), seen)
            after = Path(read, handling, path.thrown, path.to_deal, waits=False)
            self.follow(after._replace(unseen_throws=left, debt=each * left))

    def _steps_from(self, path: Path) -> Iterator[Step]:
        log_prob = path.promise
        position, handling = path.hypothesis.position, path.handling
        surprise, choices = position.game.surprise, _choices(position)
        for move in choices.others if path.thrown else choices.scoring:
            if not isinstance(move, Put):
                yield Step(handling.passing_over(position) - surprise(move), -surprise(move), move)
                continue
            scores, zone = move in choices.scoring, move.destination
            if zone != ASIDE.name and not (path.last_zone and (scores or zone <= path.last_zone)):
                dice = handling.dice(position, move)
                likelihood = handling.placing(dice, zone, scores) - surprise(move)
                yield Step(likelihood, likelihood, move, dice)
        waiting = len(path.hypothesis.loose & self._seen.in_sight.keys())
        for counts, keeps in choices.keeps if path.thrown else ():
            fits = (
                throws.missing(path.hypothesis, n - waiting, path.thrown)
                for n in counts
                if n >= len(path.thrown)
            )
            fit = (
                0
                if path.unseen_throws
                else max([throws.idling(path.hypothesis, path.thrown), *fits])
            )
            for keep in keeps if self._may_lead(log_prob + fit) else ():
                if self._may_lead(
                    log_prob
                    + (promise := fit + handling.at_best(position, keep, bool(path.unseen_throws)))
                ):
                    likelihood = -surprise(keep)
                    yield Step(promise + likelihood, likelihood, keep)

    def _choose(self, path: Path, step: Step) -> None:
        hypothesis, zone = path.hypothesis.weighed(step.log_likelihood), ""
        position, move, dice = hypothesis.position, step.move, step.dice
        if isinstance(move, Put) and move.destination == ASIDE.name:
            dice = path.handling.dice(position, move)
            if move.faces in _choices(position).hot_dice:
                hypothesis = hypothesis.assuming("banked" if move.clears else "thrown again")
        elif isinstance(move, Put) and move not in _choices(position).scoring:
            zone = move.destination
        chosen = hypothesis.at(position.play(move, dice, self._seen.number).with_automatic_moves())
        debt = path.debt + (step.promise - step.log_likelihood) * (not isinstance(move, Put))
        self.follow(
            path._replace(
                hypothesis=chosen, put=path.put + dice, last_zone=zone, waits=False, debt=debt
            )
        )


class Choices(NamedTuple):
    keeps: list[tuple[list[int], list[Put]]]  # by how many dice may then be thrown
    others: list[Move]
    scoring: Sequence[Put]
    hot_dice: list[tuple[int, ...]]  # the whole throw, if the turn may go on or end with all kept


@lru_cache(maxsize=100)
def _choices(position: Position) -> Choices:
    game, whole = position.game, len(position.places.get(THROWN, ()))
    keeps: dict[tuple[int, bool], list[Put]] = {}
    others = []
    for move in game.legal_moves():
        if isinstance(move, Put) and move.destination == ASIDE.name:
            keeps.setdefault((len(move.faces), move.clears), []).append(move)
        else:
            others.append(move)
    counted = [([due.dice for due in game.push(alike[0]).due()], alike) for alike in keeps.values()]
    hot = [move.faces for move in keeps.get((whole, False), ()) if (whole, True) in keeps]
    return Choices(counted, others, game.scoring_moves(), hot)
