"""Going back on what was read, when the dice at the cards no longer make sense."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.dice import UNKNOWN, Faces
from rules.errors import IllegalMoveError, RuleError
from rules.interface import THROWN, Place
from rules.referee import mishaps
from rules.referee.colours import mismatch
from rules.referee.doubts import notice
from rules.referee.observation import Observation
from rules.referee.position import Dice, Die
from rules.referee.puts import Puts
from rules.referee.relinking import LATE
from rules.referee.story import Story


def with_cards_seen_anew(story: Story, seen: Observation) -> Iterator[Story]:
    """Pictures have come where the story has a card already."""
    for zone, pictures in seen.pictures.items():
        card = story.position.places.get(Place(zone, pictured=True), ())
        own = {story.track(die): die for die in card}
        if not (card and any(t.die.new and t.die.track not in own for t in pictures)):
            continue
        stayed = sum(track.die.track in own for track in pictures)
        dice = [own.get(t.die.track, Die(t.die.track, t.face)) for t in pictures]
        revealed = stayed >= min(2, sum(bool(die.face) for die in card))
        mishap = mishaps.REVEALED if revealed else mishaps.SWAPPED_CARD
        refund = mishaps.CARD_GONE.cost * (own.keys() <= story.paid_for and not revealed)
        for unknown in ((), story.position.unseen((UNKNOWN,))):
            with suppress(RuleError):
                mended = redealt(story.paying(-refund), card, [*dice, *unknown])
                if not revealed:
                    doubt = notice(
                        f"Card {zone} has gone, but I did not see it won.", mended.position
                    )
                    mended = mended._replace(doubts=(*mended.doubts, doubt))
                yield mended.assuming(mishap, seen.number)
                break


def with_readings_mended(story: Story, seen: Observation) -> Iterator[Story]:
    """Each way for a card or a die to have been misread that bears on this scene."""
    puts, refund = Puts(story, seen), mishaps.PASSED_UP.cost * bool(story.passed_up)
    matched = [move for move in story.position.game.scoring_moves() if puts.shows(move)]
    story = story.paying(-refund)._replace(passed_up=frozenset())
    thrown = story.position.places.get(THROWN, ())
    for zone in seen.layout.zones:
        card = story.position.places.get(Place(zone, pictured=True), ())
        read = bool(card) and seen.layout.reads_cards
        taken = read and not any(story.track(die) in seen.present for die in card)
        # Dice that went with the card may have won it.
        gone = [die for die in thrown if taken and story.track(die) not in seen.present]
        misfits = puts.misfits(zone)
        for die in {die.face: die for die in misfits[:2] + gone}.values():
            yield from _made_to_match(story, die, card, seen)
        if read:
            unfinished = bool(seen.thrown) and any(m.destination == zone for m in matched)
            lacking = tuple(die.face for die in misfits) or (UNKNOWN,) * unfinished
            yield from _with_other_pictures(story, card, lacking, taken, seen)


def _made_to_match(story: Story, die: Die, card: Dice, seen: Observation) -> Iterator[Story]:
    for picture in {picture.face: picture for picture in card if picture.face != die.face}.values():
        if picture.face:
            yield from _reread(story, die, picture.face, seen)
        if die.face and seen.layout.reads_cards:
            yield from _reread(story, picture, die.face, seen)


def _with_other_pictures(
    story: Story, card: Dice, lacking: Faces, taken: bool, seen: Observation
) -> Iterator[Story]:
    """With more, of those faces, or, if it was taken too soon, with one fewer."""
    one_of_each = {die.face: die for die in card}.values()
    cards = [[d for d in card if d != die] for die in one_of_each] if taken else []
    if lacking:
        more = story.position.unseen((*lacking, UNKNOWN))
        cards += [[*card, *more[:-1]], [*card, *more]]
    for dice in cards:
        with suppress(RuleError):
            wrong = abs(len(dice) - len(card))
            yield redealt(story, card, dice).assuming(mishaps.MISREAD_CARD, seen.number, wrong)


def _reread(story: Story, die: Die, face: int, seen: Observation) -> Iterator[Story]:
    mishap = mishaps.MISREAD if die.face else mishaps.MISREAD._replace(cost=LATE)
    if die.face and (track := seen.tracks.get(story.track(die))):
        cost = max(0, track.face_costs[face] - track.face_costs[die.face])
        most = mishaps.MISREAD_PICTURE.cost if track.printed else math.inf
        mishap = (mishaps.MISREAD_PICTURE if track.printed else mishap)._replace(
            cost=cost, most=most
        )
    with suppress(RuleError):
        yield story.at(story.position.rereading(die.id, face)).assuming(mishap, seen.number)


def redealt(story: Story, card: Dice, dice: Sequence[Die]) -> Story:
    """As if that card had pictured those dice all along."""
    before, deal = story.position.origin(card[0].id)
    if deal.final:
        raise IllegalMoveError("a person entered that card")
    mended = deal.with_dice(sorted(dice, key=lambda die: die.face or 7))
    position = story.position.replacing(before.length, before.length + 1, [mended])
    doubts = tuple(doubt for doubt in story.doubts if doubt.start != before.length)
    return story._replace(position=position, doubts=doubts)


def as_the_zones_lie(story: Story, seen: Observation, final: bool = False) -> Story | None:
    """With everyone's dice at the cards as they lie there, if that changes anything."""
    position, seats = story.position, range(len(story.position.game.players))
    thrown = {story.track(die) for die in position.places.get(THROWN, ())}
    owners = {story.track(die): place.seat for place, die in story.on_show(seen.layout)}
    lying: dict[Place, list[Die]] = {}
    for number, track in seen.present.items():
        if track.brought_to and not track.printed and number not in thrown:
            seat = owners.get(number)
            if seat is None:
                seat = min(seats, key=lambda seat: mismatch(story.colours, seat, track.die.tint))
            lying.setdefault(Place(track.zone, seat), []).append(Die(number, track.face))
    faces = {place: tuple(die.face for die in dice) for place, dice in lying.items()}
    moves = position.game.moves_to(faces)
    for move in moves:
        position = position.play(move, scene=seen.number, final=final)
    return story.at(position) if moves else None
