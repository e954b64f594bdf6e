"""Dice at the cards: which are placed, which provisionally, and which wrongly."""

from contextlib import suppress
from dataclasses import replace

from rules.dice import without
from rules.errors import IllegalMoveError
from rules.roll_for_it.memory import At, Dice, Layout, memory, noting
from rules.roll_for_it.moves import Deal, End, Lying, Place, Roll, TakeBack
from rules.ruling import Held, Made, held, split
from rules.scene import SeenDie, tracks_of


def rolled(at: At) -> list[Held]:
    """What is left of this turn's throw."""
    used: set[int] = set()
    for made in reversed(at.made if at.game.thrown else ()):
        if isinstance(made.move, Roll):
            return [die for die in made.dice if die[0] not in used]
        used |= set(made.tracks)
    return []


def placed(at: At, slot: str, seat: int) -> list[Held]:
    """A player's dice at a card: of those that they ever put there, the latest."""
    wanted, owners, dice = len(at.game.at(slot, seat)), memory(at).owners, list[Held]()
    for made in reversed(at.made):
        if len(dice) >= wanted:
            break
        if isinstance(made.move, Place | Lying) and made.move.slot == slot:
            dice += [die for die in made.dice if owners.get(die[0]) == seat]
    return dice


def on_cards(at: At) -> dict[int, tuple[str, int]]:
    """The slot and seat of each placed die, by track."""
    return {track: key for key in at.game.placed for track, _ in placed(at, *key)}


def last_deal(at: At, slot: str) -> Made:
    return next(m for m in reversed(at.made) if isinstance(m.move, Deal) and m.move.slot == slot)


def place(at: At, slot: str, dice: list[Held]) -> At:
    faces, tracks = split(dice)
    return at.push(Place(slot, faces), tracks)


def completed(at: At, slot: str) -> At | None:
    """With the card won by the player in turn, if their throw allows it."""
    needs = at.game.needs(slot)
    if not needs or without(needs, at.game.roll):
        return None
    return place(at, slot, at.pick(rolled(at), needs))


def swapped(at: At, slot: str, picture: list[Held]) -> At | None:
    """As if that card had been there all along."""
    old, (faces, tracks) = last_deal(at, slot), split(sorted(picture, key=lambda die: die[1]))
    with suppress(IllegalMoveError):
        return at.rewritten([Made(Deal(slot, faces), tracks) if m is old else m for m in at.made])
    return None


def relinked(at: At, dice: Dice, layout: Layout) -> At:
    """Takes dice that were put down at a card for the lost dice that belong there."""
    in_view, accounted = set(tracks_of(dice)), at.loose | set(on_cards(at))
    for die in dice:
        slot = layout.slot_of(die)
        if slot and die.motion in ("carried", "placed", "found") and die.track not in accounted:
            for (track, face), seat in _may_be(at, die, slot):
                if face == die.face and track not in in_view:
                    at = at.retracked({track: die.track, die.track: track})
                    owners = {**memory(at).owners, die.track: seat}
                    at = noting(at, owners=owners)
                    break
    return at


def _may_be(at: At, die: SeenDie, slot: str) -> list[tuple[Held, int]]:
    seats = memory(at).seats_like([die], len(at.game.players))
    there = [(placed_die, seat) for seat in seats for placed_die in placed(at, slot, seat)]
    if die.track in (track for track, _ in rolled(at)):
        return [(twin, seat) for twin, seat in there if twin[0] < 0 and seat == at.game.seat]
    return there + [(thrown, at.game.seat) for thrown in rolled(at) if at.game.seat in seats]


def tapped(at: At, move: Place, dice: Dice, layout: Layout) -> At:
    """A placement by tap. Its dice count as unseen until they are brought to the card."""
    there = {die.track for die in dice if layout.slot_of(die) == move.slot}
    picked = at.pick(sorted(rolled(at), key=lambda die: die[0] not in there), move.faces)
    elsewhere = [track for track, _ in picked if track not in there]
    stand_ins = [track for track, _ in at.unseen(move.faces[: len(elsewhere)])]
    at = noting(at, owners={**memory(at).owners, **dict.fromkeys(stand_ins, at.game.seat)})
    return place(at, move.slot, picked).retracked(dict(zip(elsewhere, stand_ins, strict=True)))


def follow_placements(at: At, dice: Dice, layout: Layout) -> At:
    """Wins any card that is matched, and notes the other placements and mistakes."""
    pending, marks = sort_out(at, dice, layout)
    for slot, mine in pending.items():
        if len(mine) == len(at.game.needs(slot)):
            at = place(at, slot, held(mine))
            return (
                noting(at, pending={}) if at.game.finished else follow_placements(at, dice, layout)
            )
    faces = {slot: tuple(die.face for die in mine) for slot, mine in pending.items()}
    return noting(at, pending=faces, marks=marks, ever_marked=memory(at).ever_marked | set(marks))


def ended(at: At, dice: Dice, layout: Layout) -> At:
    """With the provisional placements made and the turn passed on."""
    for slot, mine in sort_out(at, dice, layout)[0].items():
        at = place(at, slot, held(mine))
    return noting(at.push(End()), pending={})


def sort_out(at: At, dice: Dice, layout: Layout) -> tuple[dict[str, list[SeenDie]], dict[int, str]]:
    """This turn's good placements by slot, and what is wrong with other dice by track."""
    game, known, home = at.game, memory(at), on_cards(at)
    free = {track for track, _ in rolled(at)}
    pending: dict[str, list[SeenDie]] = {}
    marks = {}
    for die in dice:
        slot = layout.slot_of(die)
        if die.track in home and slot and slot != home[die.track][0]:
            marks[die.track] = (
                f"A placed die stays where it is: this belongs at card {home[die.track][0]}"
            )
        elif slot and (card := game.cards[slot]) and die.track in free - known.landed:
            mine = pending.setdefault(slot, [])
            if die.face in without(game.needs(slot), (d.face for d in mine)):
                mine.append(die)
            elif die.face in card.faces:
                marks[die.track] = f"One {die.face} too many at card {slot}"
            else:
                marks[die.track] = f"Card {slot} has no {die.face}"
        elif (
            slot
            and die.track in known.marks
            and die.motion == "untouched"
            and die.track not in home
        ):
            marks[die.track] = known.marks[die.track]
    return {slot: mine for slot, mine in pending.items() if mine}, marks


def left_behind(at: At, seat: int, dice: Dice, layout: Layout) -> list[int]:
    """Which of a player's placed dice still lie at a card."""
    lying = set(tracks_of(die for die in dice if layout.slot_of(die)))
    return [track for track, (_, owner) in on_cards(at).items() if owner == seat and track in lying]


def taken_back(at: At) -> At:
    return replace(at.push(TakeBack()), loose=at.loose)
