"""Before any move: which die in the picture is which die of a story, and what it showed."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.dice import UNKNOWN
from rules.errors import RuleError
from rules.interface import THROWN, Place, Throw
from rules.referee import mishaps
from rules.referee.chance import cost_of_counting, false_die_cost
from rules.referee.colours import mismatch
from rules.referee.observation import FORMER, Observation, Track
from rules.referee.position import Die
from rules.referee.story import Story

LATE = 0.3  # the cost of taking a die for one that was known to be missing
COVERED = 0.2  # and for one that may still lie under a hand
HARDLY_THROWN = 0.2
MOST_TRIED_SINGLY = 3


class Link(NamedTuple):
    cost: float
    die: Die
    track: Track
    face: int  # that the die then has


def with_fresh_looks(story: Story, before: Observation, seen: Observation) -> Iterator[Story]:
    """Weighs each face again. If a die now looks otherwise, both readings go on."""
    changed = []
    for _, die in story.on_show(seen.layout):
        now, then = seen.in_sight.get(story.track(die)), before.tracks.get(story.track(die))
        if now and then and now.die.new and now.arrived > before.number:
            story = story.linking(die, story.track(die) + FORMER)
        elif now and then and now.face_costs is not then.face_costs:
            story = story.paying(now.face_costs[die.face] - then.face_costs[die.face])
            changed += [(die, now)] * (now.face not in (die.face, then.face))
    yield story
    for die, now in changed:
        with suppress(RuleError):
            story = story.at(story.position.rereading(die.id, now.face))
            story = story.paying(-now.face_costs[die.face])
            yield story._replace(mishap=(seen.number, mishaps.MISREAD.reason))


def relinkings(story: Story, seen: Observation) -> Iterator[Story]:
    """The story as it is, and with dice that it had lost taken for ones that have turned up."""
    story = _with_twins_swapped(_without_false_links(story, seen), seen)
    if len(story.loose - seen.present.keys()) > 1:  # they were not waiting for one more die
        waiting = (n for n in story.loose if n in seen.present and seen.present[n].brought_to)
        story = story._replace(loose=frozenset(waiting))
    held = story.held(seen.layout)
    strangers = [track for number, track in seen.in_sight.items() if number not in held]
    lost = [
        (p, die) for p, die in story.on_show(seen.layout) if story.track(die) not in seen.in_sight
    ]
    if not (strangers and lost):
        yield story
        return
    possible = _possible_links(story, lost, strangers, seen)
    links = _one_to_one(possible)
    # Dice that were entered by hand are taken for any that lie there unexplained.
    known = [link for link in links if not link.cost and not link.track.die.new]
    story, links = _linked(story, known) or story, [link for link in links if link not in known]
    yield story
    groups = [links, [link for link in links if link.cost <= LATE + COVERED]]
    groups += [[link] for link in links] if len(links) <= MOST_TRIED_SINGLY else []
    groups += _for_other_dice(links, possible)
    for at, group in enumerate(groups):
        if group and group not in groups[:at] and (linked := _linked(story, group)):
            yield linked
    new = [track for track in strangers if track.die.new and not track.printed]
    put_down = [track for track in new if track.die.thrown < 0.5]
    if len(lone := put_down or new) == 1:
        gone = [(p, d) for p, d in lost if story.track(d) not in seen.present and not p.pictured]
        yield from _on_another_face(story, gone, lone[0], seen)


def _without_false_links(story: Story, seen: Observation) -> Story:
    """A die that was taken to have moved may come back into sight where it was."""
    back = {id_: n for id_, n in story.new_tracks.items() if id_ in seen.in_sight and n < FORMER}
    for id_ in back.keys() - story.held(seen.layout) - story.paid_for if back else ():
        if other := seen.in_sight.get(back[id_]):
            story = story.paying(false_die_cost(other))
        links = {die: track for die, track in story.new_tracks.items() if die != id_}
        story = story._replace(new_tracks=links, paid_for=story.paid_for | {back[id_]})
    return story


def _with_twins_swapped(story: Story, seen: Observation) -> Story:
    """A die placed by a tap is whichever die with that face is then brought there."""
    brought = [
        (die, track)
        for die in story.position.places.get(THROWN, ())
        if (track := seen.in_sight.get(story.track(die))) and track.brought_to
    ]
    for twin, track in brought:
        for place, die in story.on_show(seen.layout):
            own = place.name == track.zone and place.seat in (None, story.position.game.seat)
            old = seen.tracks.get(story.track(die))
            if (
                own
                and die.face == twin.face
                and not place.pictured
                and old
                and old.zone != place.name
            ):
                story = story.linking(twin, story.track(die)).linking(die, track.die.track)
                break
    return story


def _possible_links(
    story: Story, lost: Sequence[tuple[Place, Die]], strangers: Sequence[Track], seen: Observation
) -> list[Link]:
    """The cheapest first."""
    late = _only_late_dice(story, lost, strangers, seen)
    possible = [
        Link(cost + doubt, die, track, face)
        for place, die in lost
        for track in strangers
        if place.pictured == track.printed
        for doubt, face in _faces_for_both(story, die, track, seen)
        if (cost := _link_cost(story, place, die, track, seen, late)) < mishaps.CLOSE
    ]
    return sorted(possible, key=lambda link: (link.cost, not link.die.face))


def _for_other_dice(links: Sequence[Link], possible: Sequence[Link]) -> Iterator[list[Link]]:
    """A die that is put down with an unsure face may be another than the one that it looks like."""
    for link in (link for link in links if not link.track.die.sure and not link.track.printed):
        rest = [other for other in links if other is not link]
        taken = {other.die for other in rest}
        rivals = (p for p in possible[::-1] if p.track is link.track and p.die not in taken)
        by_face = {rival.face: rival for rival in rivals if rival.face != link.face}
        yield from ([*rest, rival] for rival in by_face.values())


def _one_to_one(possible: Sequence[Link]) -> list[Link]:
    links: list[Link] = []
    for link in possible:
        if all(link.die != other.die and link.track is not other.track for other in links):
            links.append(link)
    return links


def _faces_for_both(
    story: Story, die: Die, track: Track, seen: Observation
) -> Iterator[tuple[float, int]]:
    """The face that a lost die and a stranger may share, and its cost, unless both are sure."""
    if die.face in (UNKNOWN, track.face):
        yield 0, track.face
    elif not track.die.sure:
        yield track.face_costs[die.face], die.face
    elif (old := seen.tracks.get(story.track(die))) and not old.die.sure:
        yield max(0, old.face_costs[track.face] - old.face_costs[die.face]), track.face


def _only_late_dice(
    story: Story, lost: Sequence[tuple[Place, Die]], strangers: Sequence[Track], seen: Observation
) -> bool:
    """Whether all that has landed could be what was missing from a throw that still lies there."""
    thrown = [die for place, die in lost if place == THROWN]
    unseen = [die for die in thrown if story.track(die) < 0]
    landed = [track for track in strangers if track.die.new]
    if len(unseen) == len(story.position.places.get(THROWN, ())):  # entered before it was seen
        return len(landed) == len(unseen)
    return len(landed) <= len(unseen) and len(thrown) - len(unseen) <= len(unseen) - len(landed)


def _link_cost(
    story: Story, place: Place, die: Die, track: Track, seen: Observation, late: bool
) -> float:
    never_seen = story.track(die) < 0
    if place.name in seen.layout.zones and place.name != track.zone:
        return math.inf
    come = track.arrived == seen.number or track.die.track in story.loose
    if not (come or (never_seen and die.face)):
        return math.inf
    seat = story.position.game.seat if place == THROWN else place.seat
    cost = 0.0 if seat is None else mismatch(story.colours, seat, track.die.tint)
    if track.die.thrown > 0.5 and not track.printed and not (never_seen and late):
        cost += 1 + min(3, math.log(track.die.thrown / (1.001 - track.die.thrown)))
    cost += COVERED * (story.track(die) in seen.present)
    if never_seen or track.die.motion == "found":
        return cost + mishaps.MOVE / 2 * (not die.face)
    return cost + (LATE if track.brought_to else mishaps.PUT_BACK.cost)


def _linked(story: Story, links: Sequence[Link]) -> Story | None:
    try:
        for cost, die, track, face in links:
            story = story.paying(cost).linking(die, track.die.track)
            if die.face != face:
                story = story.at(story.position.rereading(die.id, face))
    except RuleError:
        return None
    return story


def _on_another_face(
    story: Story, gone: Sequence[tuple[Place, Die]], new: Track, seen: Observation
) -> Iterator[Story]:
    """A lone die may be one that was tilted, turned over or misread."""
    seat, last = story.position.game.seat, story.position.last
    story = story.paying(mismatch(story.colours, seat, new.die.tint))
    was = {die: track for _, die in gone if (track := seen.tracks.get(story.track(die)))}
    thrown = [die for place, die in gone if place == THROWN and die in was]
    if not was:
        return

    def reread(die: Die, mishap: mishaps.Mishap, relief: float = 0) -> Iterator[Story]:
        with suppress(RuleError):
            mended = story.at(story.position.rereading(die.id, new.face)).paying(-relief)
            yield mended.linking(die, new.die.track).assuming(mishap, seen.number)

    if len(was) == len(thrown) == 1 and last and isinstance(last.move, Throw):
        hard_to_read = 2 * (not was[thrown[0]].die.sure)
        yield from reread(
            thrown[0], mishaps.TILTED, hard_to_read - cost_of_counting(story, new, seen)
        )
    if new.die.thrown > 0.5 or any(die.face == new.face for die in thrown):
        return
    if thrown:
        likeliest = min(thrown, key=lambda die: was[die].face_costs[new.face])
        doubted = mishaps.MISREAD.cost - was[likeliest].face_costs[new.face]
        yield from reread(likeliest, mishaps.REREAD, min(4, doubted))
        for die in {die.face: die for die in thrown}.values():
            yield story.linking(die, new.die.track).assuming(mishaps.MISREAD_AGAIN, seen.number)
    if len(was) == 1 and new.die.thrown < HARDLY_THROWN:
        yield story.linking(next(iter(was)), new.die.track).assuming(mishaps.TURNED, seen.number)
