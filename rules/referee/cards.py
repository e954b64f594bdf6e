"""The cards that lie in the zones, as the pictures on them show them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from rules.dice import UNKNOWN, without
from rules.errors import IllegalMoveError, RuleError
from rules.interface import THROWN, Due, Place
from rules.phrases import _
from rules.referee.colours import mismatch
from rules.referee.doubts import notice
from rules.referee.hypothesis import Hypothesis
from rules.referee.position import Dice, Die
from rules.referee.rates import MISHAPS, ONE_MORE, log_rate
from rules.referee.throws import readings
from rules.referee.tracks import Observation, Track

UNREAD_PICTURES = 3
WHOLLY = 3  # to lose track of a card is like a mishap to so many dice


def card_at(hypothesis: Hypothesis, zone: str) -> Dice:
    return hypothesis.position.places.get(Place(zone, pictured=True), ())


def with_new_pictures(
    hypothesis: Hypothesis, zones: Sequence[str], seen: Observation
) -> Iterator[tuple[Hypothesis, frozenset[str]]]:
    """Each with the zones in which a card must have been turned up."""
    if not zones:
        yield hypothesis, frozenset()
        return
    zone, pictures = zones[0], seen.pictures[zones[0]]
    card = card_at(hypothesis, zone)
    own = {hypothesis.track(die) for die in card}
    new = [track for track in pictures if track.number not in own]
    for other, to_deal in with_new_pictures(hypothesis, zones[1:], seen):
        yield other.assuming("misread card", len(pictures) - len(new)), to_deal | {zone}
        yield from ((same, to_deal) for same in _as_that_card(other, card, new, seen))
        doubt = min(1 - track.belief + MISHAPS["misread card"] for track in new)
        yield other.weighed(math.log(doubt) * min(2, len(new))), to_deal


def _as_that_card(
    hypothesis: Hypothesis, card: Dice, new: Sequence[Track], seen: Observation
) -> Iterator[Hypothesis]:
    """It has been moved or uncovered, or else exchanged."""
    stayed = [die for die in card if hypothesis.track(die) in seen.present]
    lost, more = [die for die in card if die not in stayed], []
    for track in new:
        was = dict(track.die.was)  # a picture that was misread may well be misread again
        same = (die for die in lost if die.face and was.get(hypothesis.track(die), 0) > 0.9)
        if twin := next((die for die in lost if die.face == track.face), next(same, None)):
            lost.remove(twin)
            hypothesis = hypothesis.linking(twin, track.number)
        else:
            more.append(Die(track.number, track.face))
    known, missing = [die for die in card if die.face], [die for die in lost if die.face]
    followed = any(sum(p for _, p in t.die.was) > 0.5 or t.die.motion == "found" for t in new)
    if not (stayed or followed) and any(hypothesis.track(die) > 0 for die in card):
        hypothesis = hypothesis.assuming("misread card", 1 + len(missing))
    if not more:
        yield from [hypothesis] * bool(card)
    elif card and len(known) - len(missing) >= min(2, len(known)):
        # The hand that deals a card may hide some of it, but not for long.
        hidden = (
            len(known) < len(card)
            or seen.tracks.get(card[0].id, new[0]).came > hypothesis.thrown_in
        )
        if hidden and not missing:
            hypothesis = hypothesis.weighed(math.log(ONE_MORE))
        else:
            hypothesis = hypothesis.assuming("misread card", len(more) + len(missing))
        yield from _redealt(hypothesis, card, [*known, *more])
    elif card:
        dice = [*(die for die in known if die not in missing), *more]
        zone = seen.tracks[more[0].id].zone
        for other in _redealt(hypothesis.assuming("lost track", WHOLLY), card, dice):
            text = _("Card {slot} has gone, but I did not see it won.", slot=zone)
            yield other.doubting(notice(text, other.position))


def deals(hypothesis: Hypothesis, due: Due, seen: Observation) -> Iterator[Hypothesis]:
    """With the card that lies there: as read, with a picture fewer, or with one more."""
    if not (there := seen.pictures[due.card]):
        return
    as_read = [*readings(hypothesis, due, there, seen)]
    yield from as_read
    # Where all is plain, other readings are sought only once the dice at the card call for them.
    if (odd := min(there, key=lambda track: track.belief)).belief < 1 or not as_read:
        fewer = hypothesis.weighed(math.log(1 - odd.belief + MISHAPS["false die"]))
        yield from readings(fewer, due, [track for track in there if track is not odd], seen)
    zone = seen.layout.zones[due.card]
    faint = any(zone.holds(*die.centre_xy) for die in seen.scene.doubtful)
    if faint or not as_read:
        more = (
            hypothesis.weighed(math.log(ONE_MORE)) if faint else hypothesis.assuming("misread card")
        )
        yield from readings(more, due._replace(dice=len(there) + 1), there, seen)


def unread(hypothesis: Hypothesis, due: Due, seen: Observation) -> Iterator[Hypothesis]:
    """Play goes on without the card, until it is seen or entered."""
    blank = due._replace(dice=UNREAD_PICTURES)
    for dealt in readings(hypothesis.assuming("misread card"), blank, (), seen):
        text = _("I cannot read card {slot}. Please enter it.", slot=due.card)
        yield dealt.doubting(notice(text, dealt.position, wait=2))


def _misfits(hypothesis: Hypothesis, zone: str, seen: Observation) -> tuple[Dice, Dice]:
    """The player's dice at a card that match no picture, and the pictures that no die matches."""
    position, card = hypothesis.position, card_at(hypothesis, zone)
    thrown = {die: hypothesis.trail(die, seen) for die in position.places.get(THROWN, ())}
    placed = position.places.get(Place(zone, position.game.seat), ())
    brought = [die for die, trail in thrown.items() if trail and trail[-1].brought_to == zone]
    faces, pictured = [die.face for die in (*placed, *brought)], [die.face for die in card]
    extra = position.pick(brought[::-1], without(faces, pictured))
    return extra, position.pick(card, without(pictured, faces))


def with_blanks_filled(hypothesis: Hypothesis, seen: Observation) -> Hypothesis:
    """A picture that nobody has seen shows the face of a die that is put on it."""
    for zone in seen.layout.zones if seen.layout.reads_cards else ():
        if blanks := [picture for picture in card_at(hypothesis, zone) if not picture.face]:
            for blank, die in zip(blanks, _misfits(hypothesis, zone, seen)[0], strict=False):
                hypothesis = next(_reread(hypothesis, blank, die.face, seen), hypothesis)
    return hypothesis


def misreadings(hypothesis: Hypothesis, seen: Observation) -> Iterator[Hypothesis]:
    """Each way for a card or a die to have been misread that the dice at the cards suggest."""
    position = hypothesis.position
    with suppress(RuleError):
        if (as_they_lie := as_the_zones_lie(hypothesis, seen)).position is not position:
            yield as_they_lie.assuming("lost track", WHOLLY)
    for zone in seen.layout.zones:
        if card := card_at(hypothesis, zone):
            extra, lacking = _misfits(hypothesis, zone, seen)
            for die, face in product(extra[:2], {picture.face for picture in lacking}):
                yield from _reread(hypothesis, die, face, seen)
            if seen.layout.reads_cards:
                yield from _other_cards(hypothesis, card, extra, lacking, seen)


def _other_cards(
    hypothesis: Hypothesis, card: Dice, extra: Dice, lacking: Dice, seen: Observation
) -> Iterator[Hypothesis]:
    """With one picture read otherwise, with more pictures, or with one fewer."""
    for die, picture in product(extra[:2], {picture.face: picture for picture in lacking}.values()):
        yield from _reread(hypothesis, picture, die.face, seen)
    blank = () if lacking else (UNKNOWN,)  # it is matched, and yet it stays
    if more := hypothesis.position.unseen(tuple(die.face for die in extra) or blank):
        yield from _redealt(hypothesis.assuming("misread card", len(more)), card, card + more)
    gone = tuple(die for die in card if any(t.left for t in hypothesis.trail(die, seen)[-1:]))
    for odd in {lacking, gone}:
        if len(odd) == 1:
            fewer = [die for die in card if die not in odd]
            yield from _redealt(hypothesis.assuming("misread card"), card, fewer)


def _reread(hypothesis: Hypothesis, die: Die, face: int, seen: Observation) -> Iterator[Hypothesis]:
    trail = hypothesis.trail(die, seen)
    likelihood = sum(track.readings[face] - track.readings[die.face] for track in trail)
    if trail and trail[0].printed:
        likelihood = max(likelihood, log_rate("misread card", {}, 2))
    with suppress(RuleError):
        if face and (trail or not die.face):
            mended = hypothesis.at(hypothesis.position.rereading(die.id, face))
            yield mended.noting("misread die", likelihood) if die.face else mended


def _redealt(hypothesis: Hypothesis, card: Dice, dice: Sequence[Die]) -> Iterator[Hypothesis]:
    """As if that card had pictured those dice all along, or one more if no card has so many."""
    position = hypothesis.position
    more = Die(min(position.lowest_id, *(die.id for die in dice), 0) - 1, UNKNOWN)
    for pictures, likelihood in ((dice, 0), ([*dice, more], 2 * math.log(ONE_MORE))):
        with suppress(RuleError):
            before, deal = position.origin(card[0].id)
            if deal.final:
                raise IllegalMoveError(_("a person entered that card"))
            mended = deal.with_dice(sorted(pictures, key=lambda die: die.face or 7))
            position = position.replacing(before.length, before.length + 1, [mended])
            doubts = tuple(doubt for doubt in hypothesis.doubts if doubt.start != before.length)
            yield hypothesis._replace(position=position, doubts=doubts).weighed(likelihood)
            return


def as_the_zones_lie(hypothesis: Hypothesis, seen: Observation, final: bool = False) -> Hypothesis:
    """With everyone's dice at the cards as they lie there."""
    position, colours = hypothesis.position, hypothesis.colours
    thrown = {hypothesis.track(die) for die in position.places.get(THROWN, ())}
    owners = {hypothesis.track(die): place.seat for place, die in hypothesis.in_play(seen.layout)}
    lying: dict[Place, list[Die]] = {}
    for number, track in seen.present.items():
        if track.brought_to and not track.printed and number not in thrown:
            if (seat := owners.get(number)) is None:
                seat = min(
                    position.game.present, key=lambda s: mismatch(colours, s, track.die.tint)
                )
            lying.setdefault(Place(track.zone, seat), []).append(Die(number, track.face))
    faces = {place: tuple(die.face for die in dice) for place, dice in lying.items()}
    for move in position.game.moves_to(faces):
        position = position.play(move, scene=seen.number, final=final)
    return with_dice_found(hypothesis.at(position), seen)


def with_dice_found(hypothesis: Hypothesis, seen: Observation) -> Hypothesis:
    """Dice that the camera has never seen are taken for any that lie there with no part to play."""
    held = hypothesis.held(seen.layout)
    free = [track for number, track in reversed(seen.present.items()) if number not in held]
    for place, die in [*hypothesis.in_play(seen.layout)]:
        if hypothesis.track(die) < 0:
            zone = place.name if place.name in seen.layout.zones else None
            alike = (t for t in free if t.face == die.face and t.printed == place.pictured)
            if track := next((t for t in alike if zone in (None, t.zone)), None):
                free.remove(track)
                hypothesis = hypothesis.linking(die, track.number)
    return hypothesis
