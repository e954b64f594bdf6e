"""What the handling of the dice since a throw says about the choices that were made."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from operator import attrgetter

from rules.dice import Faces, without
from rules.interface import ASIDE, THROWN, Move, Place, Put
from rules.referee.hypothesis import Hypothesis
from rules.referee.position import Dice, Die, Position
from rules.referee.rates import log_rate
from rules.referee.scene import Departure
from rules.referee.tracks import Observation, Track

TIME = attrgetter("time")
SAME_TIME_S = 0.05
PAUSE_S = 2.5  # long enough for a throw
STILL_UNSEEN = math.log(0.5)  # a die that the camera has missed is missed again
UNSEEN_PLACING = math.log(0.15)  # a die was put at a card, and the camera did not see that


class Handling:
    """What became of each die that a hypothesis has in play."""

    def __init__(self, hypothesis: Hypothesis, seen: Observation) -> None:
        self._hypothesis, self._seen = hypothesis, seen

    @cached_property
    def _places(self) -> dict[int, Place]:
        return {die.id: place for place, die in self._hypothesis.in_play(self._seen.layout)}

    @cached_property
    def _trails(self) -> dict[int, list[Track]]:
        dice = (die for _, die in self._hypothesis.in_play(self._seen.layout))
        return {die.id: trail for die in dice if (trail := self._hypothesis.trail(die, self._seen))}

    @cached_property
    def _tracks(self) -> dict[int, Track]:
        return {id_: trail[-1] for id_, trail in self._trails.items()}

    @cached_property
    def _left(self) -> dict[int, Departure]:
        """Since the throw."""
        since, last_seen = self._hypothesis.thrown_in, self._seen.last_seen
        return {
            i: t.left for i, t in self._tracks.items() if t.left and last_seen[t.number] >= since
        }

    @cached_property
    def _lying(self) -> tuple[Faces, Faces]:
        """Of the throw: the faces that are in sight, and those that may still be there."""
        thrown = self._hypothesis.position.places.get(THROWN, ())
        tracks = [(die.face, self._tracks.get(die.id)) for die in thrown]
        in_sight = (
            f for f, t in tracks if t and t.number in self._seen.in_sight and t.belief > 0.9
        )
        return tuple(in_sight), tuple(die.face for die in thrown if die.id not in self._left)

    @cached_property
    def _in_order_of_leaving(self) -> list[int]:
        thrown = self._hypothesis.position.places.get(THROWN, ())
        times = {die: left.time if (left := self._left.get(die.id)) else math.inf for die in thrown}
        return [die.face for die in sorted(thrown, key=times.__getitem__)]

    @property
    def stirred(self) -> bool:
        """Whether enough has moved for the table to show a score."""
        if self._seen.layout.own_dice:
            return bool(self._left) or any(
                t.brought_to for t in self._tracks.values() if not t.printed
            )
        return self._hypothesis.all_gone(self._seen)

    def at_best(self, position: Position, keep: Put, unseen: bool) -> float:
        """A quick bound on the log-likelihood of what lies there, if that was kept."""
        (in_sight, there), tally = self._lying, self._hypothesis.tally
        if position.places.get(THROWN) != self._hypothesis.position.places.get(THROWN):
            return 0
        if unseen:  # the kept dice went first or last
            faces, size = self._in_order_of_leaving, len(keep.faces)
            ends = sorted(faces[:size]), sorted(faces[len(faces) - size :])
            return 0 if sorted(keep.faces) in ends else log_rate("out of order", tally)
        if keep.clears or len(keep.faces) == len(position.places[THROWN]):
            return log_rate("left lying", tally, len(in_sight))
        spare, gone = len(without(in_sight, keep.faces)), len(without(keep.faces, there))
        away = log_rate("kept away", tally) if gone and spare == len(in_sight) else -math.inf
        return log_rate("left lying", tally, spare) + max(away, log_rate("vanished die", {}, gone))

    def dice(self, position: Position, move: Put) -> Dice:
        """Of dice with the same face, those that went most plainly where the move puts them."""
        place, thrown = move.destination, position.places.get(THROWN, ())
        if len(move.faces) == len(thrown):
            return position.pick(thrown, move.faces)
        away = place == ASIDE.name and not self._any_lie(thrown)
        wins = place != ASIDE.name and move in position.game.scoring_moves()  # and go with the card

        def rank(die: Die) -> tuple[bool, bool, float, float]:
            if not (track := self._tracks.get(die.id)):
                return True, True, 0.5, 0  # it may be anywhere
            lies_there = not (track.left or wins) and track.brought_to == place
            time = track.left.time if track.left else math.inf
            gone = bool(track.left) != (away or place != ASIDE.name)
            return not lies_there, not self._visited(die, place), gone, time if away else -time

        return position.pick(sorted(thrown, key=rank), move.faces)

    def placing(self, dice: Dice, zone: str, wins: bool) -> float:
        """The log-likelihood of those dice having been put at that card."""
        card = self._hypothesis.position.places.get(Place(zone, pictured=True), ())
        taken = wins and self._all_gone(card)
        unseen = astray = 0
        for die in dice:
            track, visited = self._tracks.get(die.id), self._visited(die, zone)
            if wins and visited:
                continue
            if not track or (wins and track.left) or (not track.left and track.zone == zone):
                unseen += not (track and track.brought_to == zone)
            else:  # it has vanished, or else was plainly seen elsewhere
                astray += 2 if track.zone != zone and (visited or not track.left) else 1
        if taken:  # nobody takes a card while another of their dice lies at it
            others = (d for d in self._hypothesis.position.places[THROWN] if d not in dice)
            astray += (
                sum(bool(t and t.left and t.brought_to == zone) for t in self._of(tuple(others)))
                * 2
            )
        return (
            UNSEEN_PLACING * min(unseen, 1 if taken else unseen)
            + log_rate("vanished die", {}) * astray
        )

    def passing_over(self, position: Position) -> float:
        """A quick bound on the log-likelihood of placing no more of its throw."""
        tracks = self._of(position.places.get(THROWN, ()))
        return log_rate("misplaced die", {}, sum(bool(t and t.brought_to) for t in tracks))

    def before_a_throw(
        self, hypothesis: Hypothesis, put: Dice, thrown: Sequence[Track]
    ) -> Hypothesis:
        """That hypothesis has made its choices, so each die is kept, stays as it was, or goes."""
        layout, game = self._seen.layout, hypothesis.position.game
        goes_on = game.mid_turn or layout.own_dice
        now = {die.id: place for place, die in hypothesis.in_play(layout) if goes_on}
        kept = [id_ for id_, place in now.items() if place == ASIDE and id_ in self._places]
        stay = [
            i for i, place in self._places.items() if now.get(i) == place not in (THROWN, ASIDE)
        ]
        rest = [
            id_
            for id_, place in self._places.items()
            if now.get(id_, THROWN) == THROWN and not place.pictured
        ]
        counts = [due.dice for due in game.due()]
        hypothesis = self._keeping(hypothesis, kept, rest, unseen=not thrown)
        too_many = max(0, len(thrown) - max(counts))  # which were thrown and did not stay
        hypothesis = hypothesis.assuming("vanished die", len(self._left.keys() & stay) - too_many)
        hypothesis = self._going(hypothesis, rest, put, unseen=not thrown)
        takes_over = not goes_on and len(thrown) in counts and len(thrown) < max(counts)
        old = [self._tracks[id_].number for id_ in rest if id_ in self._tracks and not takes_over]
        return self._leaving(hypothesis, [*old, *self._strays(hypothesis, thrown)])

    def _going(
        self, hypothesis: Hypothesis, ids: Sequence[int], put: Dice, unseen: bool
    ) -> Hypothesis:
        """How the dice that were not kept or placed were handled."""
        trails = {id_: self._trails[id_] for id_ in ids if id_ in self._trails}
        if not (self._seen.layout.own_dice or unseen):
            since = (t for ts in trails.values() for t in ts[1:] if t.came > hypothesis.thrown_in)
            moved = any(track.die.motion in ("carried", "placed") for track in since)
            hypothesis = hypothesis.as_is_usual("moved about" if moved else "left in place")
            hypothesis = self.clearing(hypothesis, ids)
        unplaced = {id_ for id_ in trails if self._places[id_] == THROWN} - {die.id for die in put}
        tried = sum(any(track.brought_to for track in trails[id_]) for id_ in unplaced)
        hypothesis = hypothesis.assuming("misplaced die", tried)
        return hypothesis.weighed(STILL_UNSEEN * (0 < len(trails) < len(ids)))

    def _strays(self, hypothesis: Hypothesis, thrown: Sequence[Track]) -> frozenset[int]:
        """Tracks that are in no move, but for any whose coming has just been weighed."""
        if not thrown:
            return frozenset()
        new = {track.number for track in self._seen.arrivals}
        last = hypothesis.thrown_in
        # Dice of the last throw are in no move if a tap or the rules have ended their turn.
        since = (t for t in self._seen.in_sight.values() if t.came >= last > 0)
        lying = {
            t.number for t in since if bool(t.brought_to) != (t.came == last)
        } - hypothesis.loose
        known = {track.number for track in (*self._tracks.values(), *thrown)}
        return ((hypothesis.loose ^ new) | lying) - known

    def undisturbed(self, hypothesis: Hypothesis) -> Hypothesis:
        """Nothing has been chosen, so all should lie as it did."""
        return hypothesis.assuming(
            "vanished die", len(self._left) * (not hypothesis.position.game.finished)
        )

    def _leaving(self, hypothesis: Hypothesis, numbers: Sequence[int]) -> Hypothesis:
        """Those tracks are of dice with no part to play."""
        lying = [self._seen.in_sight[n] for n in numbers if n in self._seen.in_sight]
        lying = [track for track in lying if track.belief > 0.9 and not track.printed]
        if in_zones := sum(bool(track.brought_to) for track in lying):
            return hypothesis.assuming("misplaced die").weighed(
                log_rate("misplaced die", {}, in_zones) / 2
            )
        if self._seen.layout.own_dice:  # which may lie about until their owner's next turn
            return hypothesis
        if hypothesis.position.game.mid_turn:  # every die is needed, so another was fetched too
            return hypothesis.assuming("stray die", len(lying) + bool(lying))
        if lying:
            return hypothesis.assuming("left lying", len(lying))
        return hypothesis.assuming("picked up") if numbers else hypothesis

    def _keeping(
        self, hypothesis: Hypothesis, aside: Sequence[int], rest: Sequence[int], unseen: bool
    ) -> Hypothesis:
        known = [id_ for id_ in aside if id_ in self._tracks]
        hypothesis = hypothesis.weighed(STILL_UNSEEN * (len(aside) - len(known)))
        lying = [self._tracks[id_] for id_ in known if not self._tracks[id_].left]
        gone = [id_ for id_ in known if id_ in self._left]
        if not (lying or gone):
            return hypothesis
        in_view = hypothesis.assuming("kept in view")
        if unseen:  # they may have been cleared away since
            in_view = self._in_order(in_view, rest, gone)
        else:
            in_view = in_view.assuming("vanished die", bool(gone))
            in_view = in_view.weighed(log_rate("vanished die", {}) / 2 * max(0, len(gone) - 1))
        if ASIDE.name in self._seen.layout.zones:
            outside = [
                t for t in lying if t.brought_to != ASIDE.name and t.number in self._seen.in_sight
            ]
            in_view = in_view.assuming("misplaced die", len(outside))
        away = hypothesis.assuming("kept away").assuming("stray die", len(lying))
        away = self._in_order(away, gone, rest)
        return max(in_view, away, key=lambda other: other.log_prob)

    def _in_order(
        self, hypothesis: Hypothesis, first: Sequence[int], second: Sequence[int]
    ) -> Hypothesis:
        """The first should all have left before any of the second."""
        ours, theirs = ([self._left[i] for i in ids if i in self._left] for ids in (first, second))
        if not (ours and theirs):
            return hypothesis
        last, next_ = max(ours, key=TIME), min(theirs, key=TIME)
        late = sum(departure.time > next_.time - SAME_TIME_S for departure in ours)
        early = sum(departure.time < last.time + SAME_TIME_S for departure in theirs)
        if swapped := min(late, early):
            ways = 1 + len(ours) * len(theirs)
            return hypothesis.assuming("out of order", swapped).weighed(-math.log(ways))
        return hypothesis.assuming("straight on" if last.trip == next_.trip != 0 else "in order")

    def clearing(self, hypothesis: Hypothesis, ids: Sequence[int]) -> Hypothesis:
        way = self._way_of_clearing(ids)
        return hypothesis.assuming(way) if way else hypothesis

    def _way_of_clearing(self, ids: Sequence[int]) -> str:
        loose = (self._seen.tracks.get(number) for number in self._hypothesis.loose)
        left = [self._left[id_] for id_ in ids if id_ in self._left]
        left += [track.left for track in loose if track and track.left and track.belief > 0.9]
        left.sort(key=TIME)
        if len(left) < 2:
            return ""
        if any(b.time - a.time > PAUSE_S for a, b in pairwise(left)):
            return "with a pause"
        return "in handfuls" if len({d.trip for d in left} - {0}) > 1 else "at once"

    @property
    def paused(self) -> bool:
        """Some dice went so long before the rest that they may have been thrown meanwhile."""
        return self._way_of_clearing([*self._places]) == "with a pause"

    def shows(self, position: Position, move: Put) -> bool:
        """Whether a scoring move has probably been made, with no later throw to say so."""
        zone, thrown = move.destination, position.places.get(THROWN, ())
        if zone != ASIDE.name:
            card = position.places.get(Place(zone, pictured=True), ())
            dice = self.dice(position, move)
            taken_back = any(t and not t.left and t.zone != zone for t in self._of(dice))
            brought = all(self._visited(die, zone) for die in dice)
            return self._all_gone(card) or (brought and not (taken_back and self._any_lie(card)))
        if len(move.faces) < len(thrown) or not self._left:
            return False
        start, ids = self._hypothesis, [*self._places]
        stops = self.clearing(start, ids).log_prob - position.game.surprise(move)
        return all(stops >= log_prob for log_prob in self._pocketing(position))

    def _pocketing(self, position: Position) -> list[float]:
        """For each keep of the dice that left first."""
        thrown = [die for die in position.places[THROWN] if die.id in self._left]
        thrown.sort(key=lambda die: self._left[die.id].time)
        game, ids, found = position.game, [die.id for die in thrown], []
        keeps: dict[object, Move] = {
            move.faces: move
            for move in game.legal_moves()
            if isinstance(move, Put) and not move.clears
        }
        for count in range(1, len(thrown)):
            if move := keeps.get(tuple(sorted(die.face for die in thrown[:count]))):
                kept = self._keeping(self._hypothesis, ids[:count], ids[count:], unseen=False)
                found.append(self.clearing(kept, ids[count:]).log_prob - game.surprise(move))
        return found

    def _of(self, dice: Dice) -> list[Track | None]:
        return [self._tracks.get(die.id) for die in dice]

    def _any_lie(self, dice: Dice) -> bool:
        return any(track and not track.left for track in self._of(dice))

    def _all_gone(self, dice: Dice) -> bool:
        return any(self._of(dice)) and not self._any_lie(dice)

    def _visited(self, die: Die, zone: str) -> bool:
        return any(track.brought_to == zone for track in self._trails.get(die.id, ()))
