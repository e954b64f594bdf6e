"""How likely it is that the dice which have landed are the throw that is due."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from rules.dice import UNKNOWN
from rules.errors import RuleError
from rules.interface import THROWN, Due, Roll, Throw
from rules.phrases import _
from rules.referee.colours import learning, mismatch
from rules.referee.doubts import notice
from rules.referee.hypothesis import Hypothesis
from rules.referee.origins import RIVAL_FACE
from rules.referee.position import Dice, Die
from rules.referee.rates import log_rate, rate
from rules.referee.tracks import Observation, Track

ANYONES = 0.01  # the least likelihood of an arm, beside 1 for a stranger's
SO_MANY = math.log(1 / 4)  # that an idle throw is of just so many dice
MOST_IDLE = 4  # in a row, after which a further idle throw is no less likely
ASTRAY = _("I may have lost track of whose turn it is. If so, tap the name of whoever is throwing.")


def missing(hypothesis: Hypothesis, dice: int, tracks: Sequence[Track]) -> float:
    """The log-likelihood of seeing only those, of so many."""
    likelihood = log_rate("missed die", hypothesis.tally, dice - len(tracks))
    put_down = all(track.die.thrown < 0.5 for track in tracks)  # what is left of an unseen throw
    return max(likelihood, log_rate("unseen throw", {})) if put_down else likelihood


def fitting(
    hypothesis: Hypothesis, due: Due, tracks: Sequence[Track], seen: Observation
) -> Hypothesis:
    """With the likelihood of so many dice, of that colour, arriving so, from that arm."""
    sight = "missed die" if due.dice > len(tracks) else "all seen"
    hypothesis = hypothesis.noting(sight, missing(hypothesis, due.dice, tracks))
    if all(track.die.motion == "found" for track in tracks):
        hypothesis = hypothesis.assuming("unseen throw", not seen.scene.after_gap)
    elif any(track.die.motion != "carried" for track in tracks) or len(tracks) == 1:
        # Several that pass for carried, as they show their old faces, may have rolled for all that.
        way = "rolled" if any(track.die.motion == "tumbled" for track in tracks) else "from a cup"
        hypothesis = hypothesis.as_is_usual(way)
    if seen.layout.own_dice:
        seat, colours = hypothesis.position.game.seat, hypothesis.colours
        gaps = sorted(mismatch(colours, seat, track.die.tint) for track in tracks)
        colours = learning(colours, seat, [track.die for track in tracks])
        hypothesis = hypothesis._replace(colours=colours).weighed(-sum(gaps[-2:]))
    return _by_that_arm(hypothesis, seen) if isinstance(due.move, Roll) else hypothesis


def _by_that_arm(hypothesis: Hypothesis, seen: Observation) -> Hypothesis:
    """Against its being anyone's. Whoever begins a turn throws the rest of it."""
    game, arm = hypothesis.position.game, seen.scene.arm
    if not arm or len(seats := game.present) < 2:
        return hypothesis
    likelihoods = [ANYONES + each for each in hypothesis.seats.likelihoods(arm, seats)]
    goes_on = hypothesis.thrower.turn == game.turn and hypothesis.thrower.seat in seats
    expected = hypothesis.thrower.seat if goes_on else game.seat
    slip = rate("mistaken arm", hypothesis.tally) + (
        0 if goes_on else rate("for another", hypothesis.tally)
    )
    shares = {
        seat: likelihood * (1 - slip if seat == expected else slip / (len(seats) - 1))
        for seat, likelihood in zip(seats, likelihoods, strict=True)
    }
    seat = max(shares, key=shares.__getitem__)
    likelihood = math.log(sum(shares.values()) * len(seats) / sum(likelihoods))
    if goes_on and seat != expected and expected == game.seat:
        return hypothesis.noting("mistaken arm", likelihood)
    way = "same arm" if goes_on else "own throw" if seat == expected else "for another"
    hypothesis = hypothesis.noting(way, likelihood)
    if not goes_on:
        at = seats.index(game.seat)
        hypothesis = _perhaps_astray(hypothesis, likelihoods[at:] + likelihoods[:at], slip)
    thrower = hypothesis.thrower._replace(turn=game.turn, seat=seat)
    return hypothesis._replace(seats=hypothesis.seats.learning(seat, arm), thrower=thrower)


def _perhaps_astray(hypothesis: Hypothesis, arm: Sequence[float], slip: float) -> Hypothesis:
    """A whole turn may have been missed or imagined. `arm` is by seat, from the player in turn."""
    position, thrower, prior = hypothesis.position, hypothesis.thrower, rate("lost track", {})
    own, *others = [(1 - slip) * each + slip * (sum(arm) - each) / (len(arm) - 1) for each in arm]
    before = thrower.astray if len(thrower.astray) == len(others) else (0.0,) * len(others)
    odds = tuple(
        min(1 / prior, (old + prior / len(others)) * other / own)
        for old, other in zip(before, others, strict=True)
    )
    in_step = position.game.turn if sum(odds) < prior else thrower.in_step
    if sum(before) <= 1 < sum(odds):
        doubt = notice(ASTRAY, position.end_of_turn(in_step), kind="astray")
        seats, now = tuple(position.game.present), position.game.turn
        hypothesis = hypothesis.doubting(replace(doubt, seats=seats, odds=sum(odds), ask_from=now))
    return hypothesis._replace(thrower=thrower._replace(astray=odds, in_step=in_step))


def readings(
    hypothesis: Hypothesis, due: Due, tracks: Sequence[Track], seen: Observation
) -> Iterator[Hypothesis]:
    """With the move made: of the dice as read, and with each likely other face."""
    position, missed = hypothesis.position, max(0, due.dice - len(tracks))
    read = tuple(Die(track.number, track.face) for track in tracks)
    unknown = position.unseen((UNKNOWN,) * missed)
    hypothesis = hypothesis.weighed(sum(track.readings[track.face] for track in tracks))
    options: list[tuple[float, Dice]] = [
        (
            p - track.readings[track.face],
            (*read[:at], Die(track.number, face), *read[at + 1 :], *unknown),
        )
        for at, track in enumerate(tracks)
        for face, p in enumerate(track.readings)
        if face not in (UNKNOWN, track.face) and p > RIVAL_FACE
    ]
    options.append((0, read + unknown))
    if missed == 1 and len(faint := seen.scene.doubtful) == 1:  # its face is right as often as not
        options.append((math.log(2), read + position.unseen((faint[0].face,))))
    for likelihood, dice in options:
        with suppress(RuleError):
            move = due.move.showing(tuple(die.face for die in dice))
            yield hypothesis.at(position.play(move, dice, seen.number)).weighed(likelihood)


def after_throw(hypothesis: Hypothesis, seen: Observation) -> Hypothesis:
    """What was known of dice that are out of play is forgotten."""
    ids = {die.id for _, die in hypothesis.in_play(seen.layout)}
    moved = {id_: tracks for id_, tracks in hypothesis.moved.items() if id_ in ids}
    new = frozenset(track.number for track in seen.arrivals if track.number in hypothesis.loose)
    return hypothesis._replace(
        moved=moved, loose=new - ids, thrown_in=seen.number, idle_throws=0, undone=frozenset()
    )


def idling(hypothesis: Hypothesis, tracks: Sequence[Track]) -> float:
    """The log-likelihood of just so many dice that count for nothing."""
    if hypothesis.position.game.finished or all(track.die.motion == "found" for track in tracks):
        return SO_MANY
    return SO_MANY + log_rate("idle throw", {}, min(hypothesis.idle_throws + 1, MOST_IDLE))


def idle(hypothesis: Hypothesis, tracks: Sequence[Track], seen: Observation) -> Hypothesis:
    likelihood, in_a_row = idling(hypothesis, tracks), hypothesis.idle_throws + 1
    hypothesis = after_throw(hypothesis, seen).weighed(likelihood)
    hypothesis = hypothesis._replace(loose=hypothesis.loose | {track.number for track in tracks})
    if likelihood == SO_MANY:
        return hypothesis
    return hypothesis.noting("idle throw")._replace(idle_throws=in_a_row)


def thrown_again(hypothesis: Hypothesis, track: Track, seen: Observation) -> Iterator[Hypothesis]:
    """A lone die stands for one of the throw that was tilted."""
    position = hypothesis.position
    gone = [
        die for die in position.places.get(THROWN, ()) if hypothesis.track(die) not in seen.present
    ]
    if (
        len(gone) == 1
        and position.before
        and position.last
        and isinstance(position.last.move, Throw)
    ):
        (die,), colours = gone, hypothesis.colours
        tilted = any(not old.die.sure for old in hypothesis.trail(die, seen))
        likelihood = math.log(0.5) if tilted else log_rate("one thrown again", {})
        likelihood -= mismatch(colours, position.game.seat, track.die.tint) if colours else 0
        with suppress(RuleError):
            if die.id in position.last.dice:
                dice = [
                    Die(track.number, track.face) if d == die else d for d in position.last.shown
                ]
                span = position.length - 1, position.length
                again = position.last.with_dice(dice)._replace(scene=seen.number)
                if not position.last.final:
                    mended = _by_that_arm(hypothesis.at(position.before), seen)
                    mended = mended.at(position.replacing(*span, [again]))
                    yield mended.noting("one thrown again", likelihood)
