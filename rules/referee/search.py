"""Extends the stories by one scene: the cheapest first, until the rest are hopeless."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import NamedTuple

from rules.errors import RuleError
from rules.interface import Due, Move, Put
from rules.referee import audit, chance, hindsight, mishaps
from rules.referee.doubts import between, joined, notice, only_people_know
from rules.referee.observation import Observation
from rules.referee.puts import Evidence, Puts
from rules.referee.relinking import relinkings, with_fresh_looks
from rules.referee.story import Story

MOST_STORIES = 10
MOST_MENDED = 3  # stories for which unlikely explanations are sought
MOST_STEPS = 120
MOST_UNSEEN_THROWS = 2  # between two scenes
LIKELY = 3.7  # the most that a step may cost in a plain explanation
ENDED_UNSEEN = "A turn ended while I could not see the table. Please check the score."


class Node(NamedTuple):
    """A story that is part of the way through the scene."""

    story: Story
    may_end: bool = False  # with no throw in this scene
    may_deal: bool = True  # a card is turned up before anything else is done
    last_place: str = ""  # places are filled in order, once any score has been taken
    unseen_throws: int = 0


def extended(stories: Sequence[Story], before: Observation, seen: Observation) -> list[Story]:
    """The best first. Unlikely explanations are sought only if the best has no plain one."""
    looked = [new for story in stories for new in with_fresh_looks(story, before, seen)]
    looked.sort(key=lambda story: story.cost)
    starts = [_starts(story, seen) for story in looked]
    search = _Search(seen)
    ends = search.run([start for group in starts for start in group], plainly=True)
    if seen.scene.after_gap or min(end.cost for end in ends) - looked[0].cost >= mishaps.PLAIN:
        likeliest = [start for group in starts[:MOST_MENDED] for start in group]
        likeliest.sort(key=lambda story: story.cost)
        mended = [new for story in likeliest[:MOST_MENDED] for new in _with_hindsight(story, seen)]
        ends = search.run(likeliest + mended, plainly=False)
    return merged(ends)


def merged(stories: Iterable[Story]) -> list[Story]:
    """Of those that the table can no longer tell apart, the best goes on, with its doubt."""
    ranked = sorted(stories, key=lambda story: story.cost)
    # Noted now, since such a rival may be merged into another that an answer then rules out.
    lasting = [r for r in ranked[1:] if only_people_know(ranked[0].position, r.position)]
    ranked[0] = with_doubts_about(ranked[0], lasting, wait=0)
    alike: dict[object, list[Story]] = {}
    for story in ranked:
        if story.cost - ranked[0].cost < mishaps.HOPELESS and len(alike) < MOST_STORIES:
            alike.setdefault(story.outlook, []).append(story)
    return [with_doubts_about(best, rivals, wait=0) for best, *rivals in alike.values()]


def with_doubts_about(story: Story, rivals: Sequence[Story], wait: int) -> Story:
    close = [rival.position for rival in rivals if rival.cost - story.cost < mishaps.CLOSE]
    close = [rival for rival in close if rival is not story.position]
    standing = close and story.position.game.standing
    if not (close := [r for r in close if r.game.standing != standing]):
        return story
    doubts = {doubt.id: doubt for doubt in story.doubts}
    for new in between(story.position, close, wait):
        doubts[new.id] = joined(doubts[new.id], new, story.position) if new.id in doubts else new
    return story._replace(doubts=tuple(doubts.values()))


def _starts(story: Story, seen: Observation) -> list[Story]:
    return [*relinkings(story, seen), *hindsight.with_cards_seen_anew(story, seen)]


def _with_hindsight(story: Story, seen: Observation) -> Iterator[Story]:
    if seen.layout.zones:
        yield from hindsight.with_readings_mended(story, seen)
        with suppress(RuleError):
            if seen.thrown and (mended := hindsight.as_the_zones_lie(story, seen)):
                yield from relinkings(mended.assuming(mishaps.LOST_TRACK, seen.number), seen)


class _Search:
    def __init__(self, seen: Observation) -> None:
        self._seen, self._plainly = seen, True
        self._steps: list[tuple[float, int, Callable[[], None]]] = []  # a heap, by cost
        self._order = count()
        self._ends: list[Story] = []
        self._bound = math.inf
        self._pictures_came = any(t.die.new for zone in seen.pictures.values() for t in zone)

    def run(self, starts: Iterable[Story], plainly: bool) -> list[Story]:
        """Every story that explains the scene, from this run and any before."""
        self._plainly, self._steps = plainly, []
        for story in starts:
            self._add(Node(story, may_end=True), story)
        for _ in range(MOST_STEPS):
            if not self._steps or self._steps[0][0] > self._bound:
                break
            heapq.heappop(self._steps)[2]()
        return self._ends

    def _budget(self, story: Story) -> float:
        return min(LIKELY if self._plainly else math.inf, self._bound - story.cost)

    def _add(self, node: Node, parent: Story) -> None:
        if node.story.cost - parent.cost < self._budget(parent):
            self._later(node.story.cost, partial(self._expand, node))

    def _later(self, cost: float, step: Callable[[], None]) -> None:
        heapq.heappush(self._steps, (cost, next(self._order), step))

    def _end(self, story: Story) -> None:
        self._ends.append(story)
        self._bound = min(self._bound, story.cost + mishaps.HOPELESS)

    def _expand(self, node: Node) -> None:
        story, seen, game = node.story, self._seen, node.story.position.game
        puts, scoring = Puts(story, seen), game.scoring_moves()
        shown = [move for move in scoring if puts.shows(move)]
        unanswered = [move for move in shown if move not in story.passed_up]
        if node.may_end:
            self._end(self._waiting(node, puts, unanswered))
            stirred = seen.thrown or self._pictures_came or story.loose or seen.scene.after_gap
            if not (unanswered or stirred):
                return
        for due in game.due():
            (self._follow_card if due.card else self._follow_throw)(node, due)
        for move in () if node.last_place else scoring:
            self._follow_choice(node, puts, move, scores=True, shown=move in shown)
        # With no throw to lead up to, another move could only lead to one that went unseen.
        if seen.thrown or not self._plainly:
            for other in game.legal_moves():
                if self._may_follow(node, puts, other) and other not in scoring:
                    self._follow_choice(node, puts, other, scores=False, shown=False)

    def _may_follow(self, node: Node, puts: Puts, move: Move) -> bool:
        if not isinstance(move, Put):
            return True
        return move.destination > node.last_place and (not self._plainly or puts.is_plain(move))

    def _waiting(self, node: Node, puts: Puts, shown: Sequence[Put]) -> Story:
        """The story in which nothing more has happened yet."""
        story = node.story
        if shown:
            least = min(_weighed(story, puts, move, scores=True).cost for move in shown)
            story = story.assuming(mishaps.PASSED_UP, self._seen.number).paying(least)
            story = story._replace(passed_up=story.passed_up.union(shown))
        return audit.without_throw(story, self._seen, node.unseen_throws > 0)

    def _follow_card(self, node: Node, due: Due) -> None:
        story, seen = node.story, self._seen
        if node.may_deal:
            fresh = any(chance.is_fresh(story, track) for track in seen.pictures[due.card])
            for dealt in chance.cards(story, due, seen):
                self._add(node._replace(story=dealt, may_end=fresh), story)
            for dealt in chance.unread_cards(story, due, seen) if seen.thrown else ():
                self._add(node._replace(story=dealt, may_end=False), story)

    def _follow_throw(self, node: Node, due: Due) -> None:
        story, seen = node.story, self._seen
        for thrown in chance.throws(story, due, seen, self._budget(story)):
            self._end(self._after_throw(audit.after_throw(thrown, due, seen)))
        if node.unseen_throws < MOST_UNSEEN_THROWS and not self._plainly:
            for thrown in chance.unseen_throws(story, due, seen, self._budget(story)):
                turned_up = thrown.held(seen.layout) - story.held(seen.layout)
                may_end = seen.scene.after_gap or not turned_up.isdisjoint(seen.in_sight)
                self._add(Node(thrown, may_end, unseen_throws=node.unseen_throws + 1), story)

    def _after_throw(self, story: Story) -> Story:
        """A lone die may be thrown and placed before the table is ever still."""
        seen = self._seen
        if any(track.brought_to for track in seen.thrown):
            puts = Puts(story, seen)
            for move in filter(puts.shows, story.position.game.scoring_moves()):
                self._follow_choice(Node(story), puts, move, scores=True, shown=True)
                story = story.paying(mishaps.PASSED_UP.cost)._replace(passed_up=frozenset([move]))
        return story

    def _follow_choice(self, node: Node, puts: Puts, move: Move, scores: bool, shown: bool) -> None:
        story = node.story
        cost, tracks = _weighed(story, puts, move, scores)
        if shown or cost < self._budget(story):
            paid = story._replace(cost=story.cost + cost, paid_for=story.paid_for.union(tracks))
            step = partial(self._choose, node._replace(story=paid), puts, move, scores, shown)
            self._later(paid.cost, step)

    def _choose(self, node: Node, puts: Puts, move: Move, scores: bool, shown: bool) -> None:
        story, seen = node.story, self._seen
        dice, place = (puts.dice(move), move.destination) if isinstance(move, Put) else ((), "")
        position, doubts = story.position.play(move, dice, seen.number), story.doubts
        guessed = scores and node.unseen_throws and any(die.id < 0 and die.face for die in dice)
        if guessed or (shown and seen.scene.after_gap):
            doubts += (notice(ENDED_UNSEEN, position),)
        story = story._replace(
            position=position.with_automatic_moves(),
            doubts=doubts,
            passed_up=frozenset() if scores else story.passed_up,
            paid_for=story.paid_for.union(
                filter(seen.is_new, map(story.track, dice if scores else ()))
            ),
        )
        self._expand(Node(story, shown, scores, "" if scores else place, node.unseen_throws))


def _weighed(story: Story, puts: Puts, move: Move, scores: bool) -> Evidence:
    cost, tracks = puts.against(move, scores)
    return Evidence(cost + mishaps.MOVE + story.position.game.surprise(move), tracks)
