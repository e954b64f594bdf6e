"""Going back on what was read, when the dice at the cards no longer make sense."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.dice import UNKNOWN, Faces
from rules.errors import IllegalMoveError, RuleError
from rules.interface import THROWN, Place
from rules.referee import mishaps
from rules.referee.chance import is_fresh
from rules.referee.colours import mismatch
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
        for unknown in ((), story.position.unseen((UNKNOWN,))):
            with suppress(RuleError):
                yield redealt(story, card, [*dice, *unknown]).assuming(mishap, seen.number)
                break


def with_readings_mended(story: Story, seen: Observation) -> Iterator[Story]:
    """Each way for a card or a die to have been misread that bears on this scene."""
    puts, refund = Puts(story, seen), mishaps.PASSED_UP.cost * bool(story.passed_up)
    matched = [move for move in story.position.game.scoring_moves() if puts.shows(move)]
    story = story.paying(-refund)._replace(passed_up=frozenset())
    for zone in seen.layout.zones:
        card = story.position.places.get(Place(zone, pictured=True), ())
        misfits = puts.misfits(zone)
        for die in misfits[:2]:
            for face in {picture.face for picture in card} - {die.face, UNKNOWN}:
                yield from _reread(story, die, face, seen)
        if card and seen.layout.reads_cards:
            unfinished = bool(seen.thrown) and any(m.destination == zone for m in matched)
            taken = not any(story.track(die) in seen.present for die in card)
            fresh = any(is_fresh(story, track) for track in seen.pictures[zone])
            faces = tuple(die.face for die in misfits) or (UNKNOWN,) * unfinished
            yield from _other_cards(story, card, faces, taken and fresh, seen)


def _other_cards(
    story: Story, card: Dice, faces: Faces, taken: bool, seen: Observation
) -> Iterator[Story]:
    """With pictures of those faces, or, if it was taken too soon, with one picture fewer."""
    one_of_each = {die.face: die for die in card}.values()
    for die in one_of_each if any(faces) else ():
        yield from _reread(story, die, faces[0], seen)
    cards = [[d for d in card if d != die] for die in one_of_each] if taken else []
    if faces:
        more = story.position.unseen((*faces, UNKNOWN))
        cards += [[*card, *more[:-1]], [*card, *more]]
    for dice in cards:
        with suppress(RuleError):
            mishap = mishaps.MISREAD_CARD._replace(each_more=mishaps.MISSED.each_more)
            yield redealt(story, card, dice).assuming(
                mishap, seen.number, abs(len(dice) - len(card))
            )


def _reread(story: Story, die: Die, face: int, seen: Observation) -> Iterator[Story]:
    track = seen.tracks.get(story.track(die))
    cost = track.face_costs[face] - track.face_costs[die.face] if track else mishaps.MISREAD.cost
    with suppress(RuleError):
        mended = story.at(story.position.rereading(die.id, face))
        yield mended.assuming(
            mishaps.MISREAD._replace(cost=cost if die.face else LATE), seen.number
        )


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
