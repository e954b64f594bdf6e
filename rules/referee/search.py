"""Extends the stories by one scene: the cheapest first, until the rest are hopeless."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from rules.errors import RuleError
from rules.interface import Due, Move, Put
from rules.referee import audit, chance, hindsight, mishaps
from rules.referee.doubts import between, notice
from rules.referee.observation import Observation
from rules.referee.puts import Puts
from rules.referee.relinking import relinkings, with_fresh_looks
from rules.referee.story import Story

MOST_STORIES = 12
MOST_MENDED = 3  # stories that hindsight is tried on
MOST_NODES = 300
MOST_UNSEEN_THROWS = 2  # between two scenes
LIKELY = 3.7  # the most that a step may cost while the best story has a plain explanation
ENDED_UNSEEN = "A turn ended while I could not see the table. Please check the score."


class Node(NamedTuple):
    story: Story
    may_end: bool = False  # with no throw in this scene
    may_deal: bool = True  # a card is turned up before anything else is done
    unseen_throws: int = 0


def extended(stories: Sequence[Story], before: Observation, seen: Observation) -> list[Story]:
    """The best first."""
    looked = [new for story in stories for new in with_fresh_looks(story, before, seen)]
    starts = [new for story in looked for new in relinkings(story, seen)]
    starts += [new for story in looked for new in hindsight.with_cards_seen_anew(story, seen)]
    ends = _Search(seen, LIKELY).run(starts)
    if min(end.cost for end in ends) - min(story.cost for story in looked) >= mishaps.PLAIN:
        for story in sorted(starts, key=lambda story: story.cost)[:MOST_MENDED]:
            starts += _with_hindsight(story, seen)
        ends += _Search(seen, math.inf).run(starts)
    return merged(ends)


def merged(stories: Iterable[Story]) -> list[Story]:
    """Of those that the table can no longer tell apart, the best goes on, with its doubt."""
    ranked = sorted(stories, key=lambda story: story.cost)
    alike: dict[object, list[Story]] = {}
    for story in ranked:
        if story.cost - ranked[0].cost < mishaps.HOPELESS and len(alike) < MOST_STORIES:
            alike.setdefault(story.outlook, []).append(story)
    return [with_doubts_about(best, rivals, wait=0) for best, *rivals in alike.values()]


def with_doubts_about(story: Story, rivals: Sequence[Story], wait: int) -> Story:
    close = [rival.position for rival in rivals if rival.cost - story.cost < mishaps.CLOSE]
    close = [rival for rival in close if rival is not story.position]
    if not close or not (close := [r for r in close if r.standing != story.position.standing]):
        return story
    known = {doubt.id for doubt in story.doubts}
    new = (doubt for doubt in between(story.position, close, wait) if doubt.id not in known)
    return story._replace(doubts=(*story.doubts, *new))


def _with_hindsight(story: Story, seen: Observation) -> Iterator[Story]:
    if seen.layout.zones:
        yield from hindsight.with_readings_mended(story, seen)
        with suppress(RuleError):
            if seen.thrown and (mended := hindsight.as_the_zones_lie(story, seen)):
                yield from relinkings(mended.assuming(mishaps.LOST_TRACK, seen.number), seen)


class _Search:
    def __init__(self, seen: Observation, dearest_step: float) -> None:
        self._seen, self._dearest_step = seen, dearest_step
        self._open: list[tuple[float, int, Node]] = []
        self._order = count()
        self._ends: list[Story] = []
        self._bound = math.inf
        self._pictures_came = any(t.die.new for zone in seen.pictures.values() for t in zone)

    def run(self, starts: Iterable[Story]) -> list[Story]:
        for story in starts:
            self._add(Node(story, may_end=True), story)
        for _ in range(MOST_NODES):
            if not self._open or self._open[0][0] > self._bound:
                break
            self._expand(heapq.heappop(self._open)[2])
        return self._ends

    def _add(self, node: Node, parent: Story) -> None:
        if self._affordable(node.story.cost - parent.cost, parent):
            heapq.heappush(self._open, (node.story.cost, next(self._order), node))

    def _affordable(self, cost: float, parent: Story) -> bool:
        return cost < self._dearest_step and parent.cost + cost < self._bound

    def _end(self, story: Story) -> None:
        self._ends.append(story)
        self._bound = min(self._bound, story.cost + mishaps.HOPELESS)

    def _expand(self, node: Node) -> None:
        story, seen, game = node.story, self._seen, node.story.position.game
        puts, scoring = Puts(story, seen), game.scoring_moves()
        shown = [move for move in scoring if puts.shows(move)]
        unanswered = [move for move in shown if move not in story.passed_up]
        if node.may_end:
            self._end(self._waiting(story, puts, unanswered))
            if not (unanswered or seen.thrown or self._pictures_came or story.loose):
                return
        for due in game.due():
            (self._follow_card if due.card else self._follow_throw)(node, due)
        for move in scoring:
            self._follow_choice(node, puts, move, shown=move in shown)
        # With no throw to lead up to, another move could only lead to one that went unseen.
        if seen.thrown or (shown and not seen.layout.own_dice) or self._dearest_step > LIKELY:
            for other in game.legal_moves():
                if other not in scoring:
                    self._follow_choice(node, puts, other, shown=None)

    def _waiting(self, story: Story, puts: Puts, shown: Sequence[Put]) -> Story:
        """The story in which nothing more has happened yet."""
        if shown:
            least = min(self._weigh(story, puts, move, scores=True)[0] for move in shown)
            story = story.assuming(mishaps.PASSED_UP, self._seen.number).paying(least)
            story = story._replace(passed_up=story.passed_up.union(shown))
        return audit.without_throw(story, self._seen)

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
        budget = min(self._dearest_step, self._bound - story.cost)
        for thrown in chance.throws(story, due, seen, budget):
            self._end(self._after_throw(thrown))
        if node.unseen_throws < MOST_UNSEEN_THROWS:
            for thrown in chance.unseen_throws(story, due, seen, budget):
                self._add(Node(thrown, unseen_throws=node.unseen_throws + 1), story)

    def _after_throw(self, story: Story) -> Story:
        """A lone die may be thrown and placed before the table is ever still."""
        story, seen = audit.after_throw(story, self._seen), self._seen
        if any(track.brought_to for track in seen.thrown):
            puts = Puts(story, seen)
            for move in filter(puts.shows, story.position.game.scoring_moves()):
                self._follow_choice(Node(story), puts, move, shown=True)
                story = story.paying(mishaps.PASSED_UP.cost)._replace(passed_up=frozenset([move]))
        return story

    def _weigh(self, story: Story, puts: Puts, move: Move, scores: bool) -> tuple[float, list[int]]:
        cost = mishaps.MOVE + story.position.game.surprise(move)
        if not isinstance(move, Put):
            return cost, []
        evidence, gone = puts.cost(move, puts.dice(move), scores)
        return cost + evidence, gone

    def _follow_choice(self, node: Node, puts: Puts, move: Move, shown: bool | None) -> None:
        """`shown` says whether the table shows a scoring move, and is None for any other."""
        story, seen, scores = node.story, self._seen, shown is not None
        cost, gone = self._weigh(story, puts, move, scores)
        if not (shown or self._affordable(cost, story)):
            return
        dice = puts.dice(move) if isinstance(move, Put) else ()
        position, doubts = story.position.play(move, dice, seen.number), story.doubts
        guessed = scores and node.unseen_throws and any(die.id < 0 and die.face for die in dice)
        if guessed or (shown and seen.scene.after_gap):
            doubts += (notice(ENDED_UNSEEN, position),)
        after = story._replace(
            position=position.with_automatic_moves(),
            cost=story.cost + cost,
            paid_for=story.paid_for.union(gone) if gone else story.paid_for,
            doubts=doubts,
            passed_up=frozenset() if scores else story.passed_up,
        )
        self._add(Node(after, bool(shown), scores, node.unseen_throws), after)
