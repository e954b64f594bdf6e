"""Telling the dice pictured on cards from real ones, and noticing that a card has changed."""

import math
from collections.abc import Mapping
from dataclasses import replace

from rules.dice import spell, without
from rules.roll_for_it import placing
from rules.roll_for_it.cards import POINTS_BY_DICE
from rules.roll_for_it.game import Game
from rules.roll_for_it.memory import ALIKE, At, Dice, Layout, distance, memory, noting, tint_of
from rules.roll_for_it.moves import Deal
from rules.ruling import Option, Ruling, held, split
from rules.scene import SeenDie, faces_of, tracks_of


def pictured(at: At, dice: Dice, layout: Layout) -> dict[str, list[SeenDie]]:
    """By slot. A card shows as two or more new dice, in no player's colour, where none was."""
    known = memory(at)
    printed = {die.track for picture in known.pictures.values() for die in picture}
    found = {}
    for slot, zone in layout.cards.items():
        inside = [die for die in dice if zone.holds(die) and die.track not in known.owners]
        hidden = [d for d in known.pictures.get(slot, ()) if d.track not in tracks_of(inside)]
        old = [d for d in inside if d.track in printed or _uncovered(d, hidden)]
        new = [die for die in inside if die not in old and _like_paper(at, die)]
        stayed = sum(die.motion == "untouched" for die in old)
        intact = stayed >= (2 if at.game.cards[slot] else len(known.pictures.get(slot, ())) or 1)
        # Nobody places a die where no card lies, so one put down there is a card read in part.
        vacant = not at.game.cards[slot] or (bool(known.pictures.get(slot)) and not old)
        part = vacant and any(die.motion == "placed" for die in new)
        whole_card = (len(old + new) >= 2 or part) and not intact
        only_paper = [
            d for d in new if d.sure and d.motion != "tumbled" and not _like_a_player(at, d)
        ]
        found[slot] = old + (_same_ink(new) if whole_card else only_paper)
    return found


def real(at: At, dice: Dice, shown: Mapping[str, Dice], layout: Layout) -> list[SeenDie]:
    """Without the pictured dice, or other print that came with a card and passed for a die."""
    printed = {die.track for picture in shown.values() for die in picture}
    dealt = {slot for slot, picture in shown.items() if any(die.new for die in picture)}
    return [
        die
        for die in dice
        if die.track not in printed
        and not (die.new and layout.slot_of(die) in dealt and not _like_a_player(at, die))
    ]


def follow_card(at: At, slot: str, picture: Dice, lying: Dice) -> Ruling[Game]:
    card, before = at.game.cards[slot], memory(at).pictures.get(slot, ())
    faces = tuple(sorted(faces_of(picture)))
    if not picture:
        return Ruling.plain(at if card else _remember(at, slot, ()))
    another = bool(before) and _replaced(before, picture)
    if card and not without(faces, card.faces) and not (another and placing.completed(at, slot)):
        if before:  # perhaps moved, which its dice's tracks may not have survived
            return Ruling.plain(
                _remember(at, slot, picture) if len(faces) == len(card.faces) else at
            )
        lost = [die for die in placing.last_deal(at, slot).dice if die[0] < 0]
        return Ruling.plain(_remember(at.adopting(picture, lost)[0], slot, picture))
    same = set(tracks_of(picture)) <= set(tracks_of(before)) and not without(
        faces, faces_of(before)
    )
    if same and any(die.motion != "carried" for die in picture):
        return Ruling.plain(at)  # the card just won has yet to be taken away
    ruling = _new_card(_remember(at, slot, picture), slot, picture, lying)
    return (
        ruling
        if ruling.question
        else replace(ruling, takes_up=frozenset(tracks_of((*before, *picture))))
    )


def _new_card(at: At, slot: str, picture: Dice, lying: Dice) -> Ruling[Game]:
    card, faces = at.game.cards[slot], sorted(faces_of(picture))
    if len(faces) not in POINTS_BY_DICE:
        text = (
            f"I read {spell(faces)} on card {slot}, which is no card. Turn it up again or enter it."
        )
        tracks = frozenset(tracks_of(picture))
        return Ruling([Option("Wait", at)], text, max(tracks), "card", awaits=tracks)
    if not card:
        return Ruling.plain(deal(at, slot, picture))
    if taken := placing.completed(at, slot):
        option = Option("Yes", taken if taken.game.finished else deal(taken, slot, picture))
        # One more die went with the card than it needed, so it may have pictured one more.
        gone = [die for die in placing.rolled(taken) if die[0] not in tracks_of(lying)]
        if len(gone) == 1 and gone[0][0] > 0 and len(card.faces) + 1 in POINTS_BY_DICE:
            text = f"{at.game.player} took card {slot}. Was it {spell(card.faces)}?"
            return Ruling([option], text, max(placing.last_deal(at, slot).tracks))
        return Ruling([option])
    options = [Option(f"It is still {spell(card.faces)}", at)]
    if swapped := placing.swapped(at, slot, held(picture)):
        options.insert(0, Option(f"It is {spell(faces)}", swapped))
    return Ruling(options, f"Card {slot} has changed, but I did not see it won. What is it?")


def check_card(at: At, dice: Dice, layout: Layout) -> Ruling[Game] | None:
    """A die that does not fit its card may show that the camera misread the card."""
    known, free = memory(at), {track for track, _ in placing.rolled(at)}
    for track, mistake in placing.sort_out(at, dice, layout)[1].items():
        slot = layout.slot_of(next(die for die in dice if die.track == track))
        if slot and track in free and track not in known.marks and known.pictures.get(slot):
            faces = spell(sorted(faces_of(known.pictures[slot])))
            text = f"{mistake}: I read it as {faces}. Is that right?"
            beside = max(placing.last_deal(at, slot).tracks)
            return Ruling(
                [Option("Yes, the die is misplaced", at)], text, beside, awaits=frozenset([track])
            )
    return None


def deal(at: At, slot: str, picture: Dice) -> At:
    faces, tracks = split(sorted(held(picture), key=lambda die: die[1]))
    return at.push(Deal(slot, faces), tracks)


def _remember(at: At, slot: str, picture: Dice) -> At:
    known = memory(at)
    paper = tint_of(picture) if picture else known.paper
    return noting(at, pictures={**known.pictures, slot: tuple(picture)}, paper=paper)


def _replaced(before: Dice, picture: Dice) -> bool:
    """Not the same card nudged, or partly covered."""
    new = [die for die in picture if die.new and not _uncovered(die, before)]
    moved = all(die.motion != "untouched" for die in picture)
    return moved and (2 * len(new) > len(picture) or (len(picture) != len(before) and bool(new)))


def _uncovered(die: SeenDie, picture: Dice) -> bool:
    """A pictured die that something had been lying on."""
    near = [old for old in picture if math.dist(old.centre_xy, die.centre_xy) < old.size / 3]
    return any(old.face == die.face and distance(old.tint, die.tint) < ALIKE for old in near)


def _same_ink(dice: Dice) -> list[SeenDie]:
    return [die for die in dice if len(dice) < 3 or distance(die.tint, tint_of(dice)) < 1.5 * ALIKE]


def _like_paper(at: At, die: SeenDie) -> bool:
    known = memory(at)
    to_players = min((distance(die.tint, tint) for tint in known.tints.values()), default=math.inf)
    if not known.paper:
        return die.motion != "tumbled" or to_players > ALIKE
    return distance(die.tint, known.paper) < min(1.5 * ALIKE, to_players + ALIKE / 2)


def _like_a_player(at: At, die: SeenDie) -> bool:
    return any(distance(die.tint, tint) < ALIKE for tint in memory(at).tints.values())
