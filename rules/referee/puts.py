"""How well the dice bear out a move that a player may have chosen."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from rules.dice import UNKNOWN, Faces, handfuls, without
from rules.interface import ASIDE, THROWN, Move, Place, Put, Throw
from rules.referee import leaving, mishaps
from rules.referee.observation import Observation, Track
from rules.referee.position import Dice, Die
from rules.referee.story import Story

NEVER_SEEN = 0.5  # the cost of keeping a die that the camera missed; twice that if in view


class Evidence(NamedTuple):
    cost: float = 0
    tracks: Sequence[int] = ()  # that are astray or missing, and are now paid for


class Puts:
    """The dice of a story's throw, ready to weigh each way of keeping or placing them."""

    def __init__(self, story: Story, seen: Observation) -> None:
        self._story, self._seen = story, seen
        self._dice = story.position.places.get(THROWN, ())
        self._tracks = {d: track for d in self._dice if (track := seen.tracks.get(story.track(d)))}
        self._present = {d: t for d, t in self._tracks.items() if t.last_seen == seen.number}
        self._ranked: dict[str, list[Die]] = {}
        self._plain: dict[str, set[Faces]] = {}

    def dice(self, move: Put) -> Dice:
        """Of dice with the same face, those that went most plainly where the move puts them."""
        place = move.destination
        if place not in self._ranked:
            order = 1 if place in self._seen.layout.out_of_view else -1

            def rank(die: Die) -> tuple[bool, bool, int, int]:
                if not (track := self._tracks.get(die)):
                    return True, False, 0, 0
                elsewhere = self._zoned(place) and track.last_clear == self._seen.number
                brought = track.brought_to == place
                when = order * track.last_seen, order * track.last_clear
                return not brought, elsewhere and not brought, *when

            self._ranked[place] = sorted(self._dice, key=rank)
        return self._story.position.pick(self._ranked[place], move.faces)

    def _leaves_none(self, move: Put) -> bool:
        """Whether none of the throw need stay on the table after it."""
        return move.clears or (
            move.destination == ASIDE.name and len(move.faces) == len(self._dice)
        )

    def is_plain(self, move: Put) -> bool:
        """A quick test that no die speaks against it."""
        if self._leaves_none(move):
            return True
        place = move.destination
        if place not in self._plain:
            sure, unsure = self._sorted_for(place)
            extras = [(), *handfuls(tuple(sorted(die.face for die in unsure)))]
            faces = [die.face for die in sure]
            self._plain[place] = {tuple(sorted([*faces, *extra])) for extra in extras}
        return move.faces in self._plain[place]

    def _sorted_for(self, place: str) -> tuple[list[Die], list[Die]]:
        """The dice that went there, and those that may have."""
        unseen = [die for die in self._dice if die not in self._tracks]
        if place not in self._seen.layout.out_of_view:
            there = self._lying_at(place)
            sure = [die for die in there if self._surely_at(place, self._tracks[die])]
            return sure, [die for die in there if die not in sure] + unseen
        sure = leaving.first_to_leave(self._tracks)
        may = leaving.left_early(self._tracks) if sure else self._tracks
        return sure, [die for die in may if die not in sure] + unseen

    def against(self, move: Move, scores: bool) -> Evidence:
        if not isinstance(move, Put):
            return self._abandoned([die for die, t in self._present.items() if t.brought_to])
        place, dice = move.destination, self.dice(move)
        unknown = NEVER_SEEN * move.faces.count(UNKNOWN)
        if move.clears:
            return Evidence(self._against_stopping(dice) + unknown)
        if scores:  # which clears its dice away
            return Evidence(self._against_score(place, dice) + unknown)
        if self._leaves_none(move):  # to throw them all again, however they were handled
            return Evidence(unknown)
        now, looked_over = self._seen.number, bool(self._story.passed_up)
        if place in self._seen.layout.out_of_view:
            return Evidence(leaving.out_of_order(self._tracks, dice, now, looked_over) + unknown)
        kept = [track for die, track in self._tracks.items() if die in dice]
        rest = (track.last_clear for die, track in self._tracks.items() if die not in dice)
        rest_gone = min(max(rest, default=now), now - 1)
        gone = [track.die.track for track in kept if track.last_seen <= rest_gone]
        left = self._abandoned([die for die in self._passed_over(place) if die not in dice])
        cost = self._elsewhere(place, dice) + mishaps.VANISHED.cost * len(gone)
        if place == ASIDE.name:  # one may have been jostled
            moved = sum(self._moved(t) for die, t in self._tracks.items() if die not in dice)
            cost += mishaps.NOT_KEPT_AFTER_ALL.times(moved - 1)
        cost += unknown + NEVER_SEEN * (len(dice) - len(kept))
        return Evidence(cost + left.cost, [*gone, *left.tracks])

    def _moved(self, track: Track) -> bool:
        """Since the latest throw, and not while it was held for that."""
        throws = (t for _, t in self._story.position.history() if isinstance(t.move, Throw))
        return track.handled and all(track.arrived > t.scene for t in islice(throws, 1))

    def _zoned(self, place: str) -> bool:
        return place in self._seen.layout.zones

    def _surely_at(self, place: str, track: Track) -> bool:
        lies_there = track.last_clear == self._seen.number and not self._perhaps_thrown(track)
        return lies_there and (track.brought or not self._zoned(place))

    def _perhaps_thrown(self, track: Track) -> bool:
        """Again, to the same face: just where it lay, or by itself."""
        alone = self._seen.thrown == [track] and not (track.die.new or track.brought_to)
        return track.die.perhaps_twin or alone

    def _lying_at(self, place: str) -> list[Die]:
        return [d for d, t in self._present.items() if t.zone == place or not self._zoned(place)]

    def _passed_over(self, place: str) -> list[Die]:
        """Those that no later move of this throw can take, since places are filled in order."""
        if place == ASIDE.name:
            return list(self._present)
        return [die for die, track in self._present.items() if "" < track.brought_to <= place]

    def _abandoned(self, dice: Sequence[Die]) -> Evidence:
        """One that is only under a hand may have been taken."""
        stayed = (t.die for t in map(self._tracks.__getitem__, dice) if not self._perhaps_thrown(t))
        tracks = [die.track for die in stayed if die.track not in self._story.paid_for]
        in_sight = [number for number in tracks if number in self._seen.in_sight]
        mishap = mishaps.LEFT_IN_ZONE if self._seen.layout.own_dice else mishaps.LEFT_LYING
        covered = mishaps.TAKEN_UNSEEN.times(len(tracks) - len(in_sight))
        return Evidence(mishap.times(len(in_sight)) + covered, in_sight)

    def _elsewhere(self, place: str, dice: Dice) -> float:
        if not self._zoned(place):
            return 0
        tracks = [self._tracks.get(die) for die in dice]
        astray = [track for track in tracks if not (track and track.brought_to == place)]
        lying = [track for track in astray if track and track.die.track in self._seen.in_sight]
        outside = sum(track.zone != place for track in lying)
        outside = min(outside, 1) if place == ASIDE.name else outside  # one slip, not several
        return (
            mishaps.UNSEEN_PUT.times(len(astray) - len(lying))
            + mishaps.OUTSIDE_ZONE.cost * outside
            + mishaps.LANDED_THERE.cost * sum(track.zone == place for track in lying)
        )

    def _against_stopping(self, dice: Dice) -> float:
        """Where stopping short is a choice, only dice that were plainly set apart say anything."""
        if len(dice) == len(self._dice):
            return 0
        apart = leaving.set_apart(self._tracks, self._seen)
        return 0 if set(apart) == set(dice) else mishaps.POINTS_FORGONE.cost

    def _against_score(self, place: str, dice: Dice) -> float:
        if place == ASIDE.name:
            if place in self._seen.layout.out_of_view:
                return mishaps.BY_HANDFULS.cost * bool(leaving.first_to_leave(self._tracks))
            return mishaps.STOPPED_SHORT.cost * leaving.went_on(self._tracks, self._seen)
        # Nobody takes a card while another of their dice lies at it.
        until = max((self._tracks[d].last_seen for d in dice if d in self._tracks), default=0)
        others = (track for die, track in self._tracks.items() if die not in dice)
        there = sum(t.brought_to == place and t.arrived <= until <= t.last_seen for t in others)
        return self._elsewhere(place, dice) + mishaps.MISPLACED.times(there)

    def shows(self, move: Put) -> bool:
        """Whether the table shows a scoring move: its dice are brought, or all is cleared away."""
        if not self._dice:
            return False
        story, seen, place = self._story, self._seen, move.destination
        if place != ASIDE.name:
            tracks = [self._tracks.get(die) for die in self.dice(move)]
            card = story.position.places.get(Place(place, pictured=True), ())
            brought = all(track and track.brought_to == place for track in tracks)
            was_seen = any(story.track(die) > 0 for die in card)
            return brought or (was_seen and not any(story.track(d) in seen.present for d in card))
        if place in seen.layout.out_of_view and leaving.first_to_leave(self._tracks):
            return False  # the last to go may be in the player's hand, to be thrown
        held = story.held(seen.layout)
        by_hand = all(die.face and story.track(die) < 0 for die in self._dice)
        return not by_hand and max(held) > 0 and held.isdisjoint(seen.present)

    def misfits(self, place: str) -> list[Die]:
        """The dice that have been brought to a card, and that no legal move puts there."""
        brought = [die for die, track in self._present.items() if track.brought_to == place]
        if not brought or place == ASIDE.name:
            return []
        brought.sort(key=lambda die: -self._tracks[die].arrived)
        legal = self._story.position.game.legal_moves()
        puts = [m.faces for m in legal if isinstance(m, Put) and m.destination == place]
        most = max(puts, key=len) if puts else ()
        extra = without([die.face for die in brought], most)
        return list(self._story.position.pick(brought, extra))
