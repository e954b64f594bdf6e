"""The ways in which dice in the picture can be the throw or the card that is due."""

import math
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from itertools import product

from rules.dice import FACES, UNKNOWN
from rules.errors import RuleError
from rules.interface import Due
from rules.referee import mishaps
from rules.referee.colours import learning, mismatch, tint_of
from rules.referee.doubts import notice
from rules.referee.observation import Observation, Track
from rules.referee.position import Dice, Die
from rules.referee.story import Story

NEVER_THROWN = 4.5  # the cost of counting a die that gave no sign of it; twice that for a spare
PUT_DOWN_EARLIER = 1.5  # than the rest of the throw
FITS_AFTER_ALL = -1.0  # for counting dice that had fitted nothing
OUTSIDE_THROWING_ZONE = 2.5  # for one that came from under a hand
MOST_UNSURE = 3  # dice of one throw whose other readings are followed
UNREAD_PICTURES = 3


def throws(story: Story, due: Due, seen: Observation, budget: float) -> Iterator[Story]:
    """With the dice that have landed. What it leaves unexplained is not yet paid for."""
    if not (fresh := {track.die.track for track in seen.thrown} or story.loose):
        return
    # Dice that all share are free for a new turn, even if those of the last still lie there.
    in_use = story.position.game.mid_turn or seen.layout.own_dice
    held = story.held(seen.layout) if in_use else set()
    costs = {
        number: cost_of_counting(story, track, seen)
        for number, track in seen.in_sight.items()
        if number not in held and not track.printed
    }
    colour = {number: _wrong_colour(story, seen.tracks[number], seen) for number in costs}
    left_out = {number: false_die_cost(seen.tracks[number]) for number in fresh & costs.keys()}
    losses = {number: costs[number] + colour[number] - left_out.get(number, 0) for number in costs}
    for group in _groups(losses, fresh, due, seen):
        cost = sum(costs[n] for n in group) + min(mishaps.HOPELESS, sum(colour[n] for n in group))
        odd = left_out.keys() - group
        if seen.thrown:
            cost += mishaps.IN_TWO_PARTS.cost * (not story.loose.isdisjoint(group))
            to_come = sum(left_out[number] for number in odd if seen.is_new(number))
        else:
            cost, to_come = cost + FITS_AFTER_ALL + sum(left_out[number] for number in odd), 0
        missed = mishaps.FAINT if seen.scene.doubtful else mishaps.MISSED
        if cost + to_come + missed.cost * (len(group) < due.dice) < budget:
            tracks = [seen.tracks[number] for number in costs if number in group]
            yield from _thrown(story.paying(cost), due, tracks, seen)


def _wrong_colour(story: Story, track: Track, seen: Observation) -> float:
    if not seen.layout.own_dice:
        return 0
    return mismatch(story.colours, story.position.game.seat, track.die.tint)


def _groups(
    losses: Mapping[int, float], fresh: Set[int], due: Due, seen: Observation
) -> list[list[int]]:
    """The tracks that may make up the throw, given what is lost by counting each."""
    worth = mishaps.MISSED.cost if due.dice else 0
    ranked = sorted((n for n in losses if losses[n] < worth), key=losses.__getitem__)
    groups = [ranked[: due.dice or None]]
    if len(extra := [n for n in ranked if n in fresh]) == due.dice + 1 > 1:  # any may be false
        one_of_each = {(seen.tracks[n].face, losses[n]): n for n in extra}.values()
        groups = [[n for n in extra if n != odd] for odd in one_of_each]
    return [group for group in groups if not fresh.isdisjoint(group)]


def _thrown(story: Story, due: Due, tracks: Sequence[Track], seen: Observation) -> Iterator[Story]:
    missed = max(0, due.dice - len(tracks))
    if all(track.die.motion == "found" for track in tracks):
        unseen = mishaps.THROWN_IN_GAP if seen.scene.after_gap else mishaps.THROWN_BEFORE
        story = story.assuming(unseen, seen.number)
    if seen.layout.own_dice:
        dice = [track.die for track in tracks]
        story = story._replace(colours=learning(story.colours, story.position.game.seat, dice))
    # Dice that were only seen put down may be all that is left of a throw that went unseen.
    put_down = all(track.die.thrown < 0.5 for track in tracks)
    mishap = mishaps.MISSED._replace(most=mishaps.UNSEEN_THROW.most) if put_down else mishaps.MISSED
    unknown = story.position.unseen((UNKNOWN,) * missed)
    yield from _readings(story.assuming(mishap, seen.number, missed), due, tracks, unknown, seen)
    if missed == 1 and len(faint := seen.scene.doubtful) == 1:
        guess = story.position.unseen((faint[0].face,))
        yield from _readings(story.assuming(mishaps.FAINT, seen.number), due, tracks, guess, seen)


def unseen_throws(story: Story, due: Due, seen: Observation, budget: float) -> Iterator[Story]:
    """One that no scene showed. Some of its dice may have turned up since."""
    cost = mishaps.UNSEEN_THROW.times(due.dice) / (3 if seen.scene.after_gap else 1)
    if not 0 < cost < budget:
        return
    story = story.assuming(mishaps.UNSEEN_THROW._replace(cost=cost, most=cost), seen.number)
    held = story.held(seen.layout)
    free = [
        track
        for number, track in seen.present.items()
        if number not in held and not track.printed and track.die.thrown < 0.5
        if _wrong_colour(story, track, seen) < 1
    ]
    earlier = [track for track in free if track.die.track in story.loose]
    put_down = [track for track in free if track.die.new and track not in earlier]
    for tracks in [earlier, earlier + put_down][: 1 + bool(put_down)]:
        if len(tracks) <= due.dice:
            unknown = story.position.unseen((UNKNOWN,) * (due.dice - len(tracks)))
            yield from _readings(story, due, tracks, unknown, seen)


def cards(story: Story, due: Due, seen: Observation) -> Iterator[Story]:
    """With the card that lies there: as read, with a picture fewer, or with one more."""
    there = [
        t
        for t in seen.pictures.get(due.card, ())
        if t.die.track in seen.in_sight or is_fresh(story, t)
    ]
    there.sort(key=lambda track: track.face)
    if not there:
        return
    story = story.assuming(
        mishaps.SAME_PICTURE, seen.number, sum(not is_fresh(story, t) for t in there)
    )
    yield from _readings(story, due, there, (), seen)
    odd = min(there, key=lambda track: (false_die_cost(track), -_off_colour(track, there)))
    fewer = story.paying(false_die_cost(odd))._replace(paid_for=story.paid_for | {odd.die.track})
    yield from _readings(fewer, due, [track for track in there if track is not odd], (), seen)
    zone = seen.layout.zones[due.card]
    faint = [die.face for die in seen.scene.doubtful if zone.holds(*die.centre_xy)][:1]
    more = story.assuming(mishaps.FAINT if faint else mishaps.MISSED, seen.number)
    yield from _readings(more, due, there, story.position.unseen(tuple(faint) or (UNKNOWN,)), seen)


def unread_cards(story: Story, due: Due, seen: Observation) -> Iterator[Story]:
    """Play goes on without it, until it is seen or entered."""
    unknown = story.position.unseen((UNKNOWN,) * UNREAD_PICTURES)
    for dealt in _readings(
        story.assuming(mishaps.UNREAD_CARD, seen.number), due, (), unknown, seen
    ):
        doubt = notice(f"I cannot read card {due.card}. Please enter it.", dealt.position, wait=2)
        yield dealt._replace(doubts=(*dealt.doubts, doubt))


def is_fresh(story: Story, track: Track) -> bool:
    return track.die.new or track.die.track in story.loose


def false_die_cost(track: Track) -> float:
    if track.die.motion == "found":
        return mishaps.FOUND_LYING.cost
    belief = sum(track.die.probabilities) if track.die.perhaps_no_die else 1
    return (mishaps.FALSE_DIE if track.die.sure else mishaps.UNSURE_FALSE_DIE).cost * belief**2


def _off_colour(track: Track, others: Sequence[Track]) -> float:
    return math.dist(track.die.tint, tint_of(other.die for other in others))


def cost_of_counting(story: Story, track: Track, seen: Observation) -> float:
    die = track.die
    if die.motion == "placed" and (track.zone or not seen.layout.throwing.holds(*die.centre_xy)):
        amid_a_throw = any(other.die.motion == "tumbled" for other in seen.thrown)
        return OUTSIDE_THROWING_ZONE * (2 if amid_a_throw and track.zone else 1)
    if die.perhaps_no_die and is_fresh(story, track):
        return mishaps.FALSE_DIE.cost * (1 - sum(die.probabilities)) ** 2
    if die.track in story.loose and not die.new:
        return PUT_DOWN_EARLIER * (track.brought and bool(seen.thrown))
    if (die.new and die.thrown > 0.3) or die.motion == "tumbled":
        return mishaps.MOVE * (1 - die.thrown)
    most = NEVER_THROWN * (2 if die.track in story.paid_for or track.brought_to else 1)
    return min(most, max(0, math.log((1.001 - die.thrown) / (die.thrown + 0.001))))


def _readings(
    story: Story, due: Due, tracks: Sequence[Track], unseen: Dice, seen: Observation
) -> Iterator[Story]:
    """The move with each die as read, and with the likely other faces of those that are unsure."""
    options = [[track.face] for track in tracks]
    unsure = [at for at, track in enumerate(tracks) if sorted(track.face_costs)[2] < mishaps.CLOSE]
    for at in unsure[:MOST_UNSURE]:
        options[at] = sorted(FACES, key=tracks[at].face_costs.__getitem__)[:2]
    numbers = {track.die.track for track in tracks}
    moved = {id_: track for id_, track in story.new_tracks.items() if id_ not in numbers}
    story = story._replace(
        loose=story.loose - numbers, new_tracks=moved, paid_for=story.paid_for - numbers
    )
    for faces in product(*options):
        dice = [*(Die(t.die.track, face) for t, face in zip(tracks, faces, strict=True)), *unseen]
        cost = sum(track.face_costs[face] for track, face in zip(tracks, faces, strict=True))
        with suppress(RuleError):
            move = due.move.showing(tuple(die.face for die in dice))
            yield story.at(story.position.play(move, dice, seen.number)).paying(cost)
