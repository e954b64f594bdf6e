"""How well the dice bear out a move that a player may have chosen."""

from collections.abc import Sequence

from rules.dice import without
from rules.interface import ASIDE, THROWN, Place, Put
from rules.referee import mishaps
from rules.referee.observation import Observation, Track
from rules.referee.position import Dice, Die
from rules.referee.story import Story


class Puts:
    """The dice of a story's throw, ready to weigh each way of keeping or placing them."""

    def __init__(self, story: Story, seen: Observation) -> None:
        self._story, self._seen = story, seen
        thrown = story.position.places.get(THROWN, ())
        self._tracks = {die: seen.tracks.get(story.track(die)) for die in thrown}
        self._last_seen = {d: track.last_seen for d, track in self._tracks.items() if track}
        self._ranked: dict[str, list[Die]] = {}

    def dice(self, move: Put) -> Dice:
        """Of dice with the same face, those that went most plainly where the move puts them."""
        place = move.destination
        if place not in self._ranked:
            away = place in self._seen.layout.out_of_view

            def rank(die: Die) -> tuple[bool, int, bool]:
                track = self._tracks[die]
                stayed = track.last_seen * (1 if away else -1) if track else 0
                in_sight = self._story.track(die) in self._seen.in_sight
                return not (track and track.brought_to == place), stayed, in_sight == away

            self._ranked[place] = sorted(self._tracks, key=rank)
        return self._story.position.pick(self._ranked[place], move.faces)

    def cost(self, move: Put, dice: Dice, scores: bool) -> tuple[float, list[int]]:
        """And the tracks whose absence that pays for. A score clears its dice away."""
        place, layout = move.destination, self._seen.layout
        if scores and place == ASIDE.name:
            return 0, []
        tracks = [self._tracks.get(die) for die in dice]
        cost = self._elsewhere(place, tracks) if place in layout.zones else 0
        if scores:
            return cost + self._left_over(place, dice), []
        cost += tracks.count(None)
        kept = [self._last_seen[die] for die in dice if die in self._last_seen]
        rest = [when for die, when in self._last_seen.items() if die not in dice]
        if place in layout.out_of_view:  # the kept dice go first
            first = min(rest, default=self._seen.number)
            late = sum(when > first or when == self._seen.number for when in kept)
            return cost + mishaps.VANISHED.cost * late + mishaps.ALL_AT_ONCE.cost * (
                first in kept
            ), []
        last = min(max(rest, default=self._seen.number), self._seen.number - 1)
        gone = [t.die.track for t in tracks if t and t.last_seen <= last]
        return cost + mishaps.VANISHED.cost * len(gone), gone

    def _elsewhere(self, place: str, tracks: Sequence[Track | None]) -> float:
        astray = [track for track in tracks if not (track and track.brought_to == place)]
        lying = [track for track in astray if track and track.die.track in self._seen.in_sight]
        outside = sum(track.zone != place for track in lying)
        outside = min(outside, 1) if place == ASIDE.name else outside  # one slip, not several
        return (
            mishaps.UNSEEN_PUT.times(len(astray) - len(lying))
            + mishaps.OUTSIDE_ZONE.cost * outside
            + mishaps.LANDED_THERE.cost * sum(track.zone == place for track in lying)
        )

    def _left_over(self, place: str, dice: Dice) -> float:
        """Nobody takes a card while another of their dice lies at it."""
        until = max((self._last_seen.get(die, 0) for die in dice), default=0)
        there = (track for die, track in self._tracks.items() if track and die not in dice)
        return mishaps.MISPLACED.times(
            sum(t.brought_to == place and t.arrived <= until <= t.last_seen for t in there)
        )

    def shows(self, move: Put) -> bool:
        """Whether the table shows a scoring move: its dice are brought, or all is cleared away."""
        if not self._tracks:
            return False
        story, seen, place = self._story, self._seen, move.destination
        tracks = [self._tracks.get(die) for die in self.dice(move)]
        if place != ASIDE.name:
            card = story.position.places.get(Place(place, pictured=True), ())
            brought = all(track and track.brought_to == place for track in tracks)
            was_seen = any(story.track(die) > 0 for die in card)
            return brought or (was_seen and not any(story.track(d) in seen.present for d in card))
        by_hand = all(die.face and story.track(die) < 0 for die in self._tracks)
        return not by_hand and story.held(seen.layout).isdisjoint(seen.present)

    def misfits(self, place: str) -> list[Die]:
        """The dice that have been brought to a card, and that no legal move puts there."""
        present = {d: t for d, t in self._tracks.items() if t and t.last_seen == self._seen.number}
        brought = sorted(
            (d for d in present if present[d].brought_to == place),
            key=lambda d: -present[d].arrived,
        )
        if not brought or place == ASIDE.name:
            return []
        legal = self._story.position.game.legal_moves()
        puts = [m.faces for m in legal if isinstance(m, Put) and m.destination == place]
        most = max(puts, key=len) if puts else ()
        extra = without([die.face for die in brought], most)
        return list(self._story.position.pick(brought, extra))
