"""What a story pays for the dice in a scene that it leaves unexplained, or fails to find."""

from rules.interface import ASIDE, THROWN, Due
from rules.referee import mishaps
from rules.referee.chance import false_die_cost
from rules.referee.colours import mismatch
from rules.referee.doubts import notice
from rules.referee.observation import Observation, Track
from rules.referee.puts import Puts
from rules.referee.story import Story

LOST_AFTER = 3  # throws in a row that fit nothing
LOST = "I lost track of the game for some throws after this. Please check the score."


def after_throw(story: Story, due: Due, seen: Observation) -> Story:
    """Hands are clear of the table, so all should lie where the game says."""
    held, last = story.held(seen.layout), story.position.last
    accounted = held | story.paid_for | set(last.dice if last else ())
    strays = [track for number, track in seen.in_sight.items() if number not in accounted]
    new = [track for track in strays if track.die.new]
    spare = _spares(story, strays, seen) if due.dice else []
    missing = {number for number in held - story.paid_for if number > 0} - seen.present.keys()
    story = story.paying(sum(map(false_die_cost, new)) + mishaps.VANISHED.cost * len(missing))
    return _with_spares(story, spare, seen)._replace(
        loose=frozenset(track.die.track for track in new),
        paid_for=(story.paid_for & (held | seen.present.keys()))
        | missing
        | {track.die.track for track in spare + new},
        hidden=frozenset(seen.present.keys() - seen.in_sight.keys() - accounted),
        new_tracks={id_: track for id_, track in story.new_tracks.items() if track in held},
        passed_up=frozenset(),
        uncounted=0,
    )


def without_throw(story: Story, seen: Observation, thrown_unseen: bool) -> Story:
    """Dice may be in people's hands, so only those in sight count."""
    accounted = story.held(seen.layout) | story.paid_for
    strays = [track for number, track in seen.in_sight.items() if number not in accounted]
    new = [track for track in strays if track.die.new]
    if any(track.die.motion == "tumbled" for track in new) and story.position.places.get(THROWN):
        spare = _spares(story, strays, seen)  # or taking the throw for fun would put that off
        aside = {story.track(die) for die in story.position.places.get(ASIDE, ())}
        gone = {n for n in aside & accounted - story.paid_for if n > 0} - seen.present.keys()
        story = story.assuming(mishaps.ASIDE_THROWN, seen.number, len(gone))
    elif thrown_unseen:
        spare = _spares(story, strays, seen)
    else:
        uncovered = (track for track in strays if track.die.track in story.hidden)
        spare = [track for track in uncovered if _out_of_place(story, track, seen)]
    story = _with_spares(_with_misfits(_with_loose_dice_played(story, seen), seen), spare, seen)
    story = _with_cards_gone(story, seen) if seen.layout.reads_cards else story
    if new:
        story = _with_uncounted(story, new, seen)
    if new or spare or story.loose:
        numbers = {track.die.track for track in new}
        paid_for = story.paid_for | numbers | {track.die.track for track in spare}
        loose = frozenset((story.loose | numbers) & seen.present.keys())
        story = story._replace(loose=loose, paid_for=paid_for)
    return story


def _with_cards_gone(story: Story, seen: Observation) -> Story:
    """A card leaves the table only when it is won."""
    for place, card in story.position.places.items():
        tracks = (
            {number for die in card if (number := story.track(die)) > 0}
            if place.pictured
            else set()
        )
        if len(tracks) > 1 and tracks.isdisjoint(seen.present) and not tracks <= story.paid_for:
            story = story.assuming(mishaps.CARD_GONE, seen.number)
            story = story._replace(paid_for=story.paid_for | tracks)
    return story


def _with_loose_dice_played(story: Story, seen: Observation) -> Story:
    """Nobody keeps or places dice that did not count."""
    idle = story.paid_for - story.held(seen.layout) if seen.layout.zones else story.loose
    tracks = filter(None, map(seen.in_sight.get, idle))
    moved = [track for track in tracks if track.die.motion == "carried" and not track.printed]
    played = [track for track in moved if track.brought_to or not seen.layout.zones]
    return story.assuming(mishaps.PLAYED_WITH, seen.number, len(played))


def _with_uncounted(story: Story, new: list[Track], seen: Observation) -> Story:
    found = sum(track.die.motion == "found" for track in new)
    pictures = [track for track in new if track.printed and track.die.motion != "found"]
    dice = [track for track in new if not track.printed and track.die.motion != "found"]
    on_cards = sum(false_die_cost(track) for track in pictures if track.zone)
    story = story.paying(min(mishaps.HOPELESS, on_cards) + mishaps.FOUND_LYING.times(found))
    if not (sure := sum(track.die.sure for track in dice)):
        return story.paying(min(mishaps.FOR_FUN.most, sum(map(false_die_cost, dice))))
    if story.position.game.finished:
        return story.assuming(mishaps.AFTER_THE_END, seen.number, sure)
    story = story.assuming(mishaps.FOR_FUN, seen.number, sure)
    placed = sum(bool(track.brought_to) for track in dice if track.die.sure)
    story = story.assuming(mishaps.PLAYED_WITH, seen.number, placed if placed == sure else 0)
    if sure == 1 and dice[0].die.motion != "tumbled":
        return story
    story = story.paying(mishaps.AGAIN_FOR_FUN.cost * min(story.uncounted, LOST_AFTER))
    story = story._replace(uncounted=story.uncounted + 1)
    if story.uncounted == LOST_AFTER and story.position.last:
        return story._replace(doubts=(*story.doubts, notice(LOST, story.position)))
    return story


def _with_misfits(story: Story, seen: Observation) -> Story:
    """For dice of the throw that have just been put at a card which has no use for them."""
    thrown = (seen.in_sight.get(story.track(die)) for die in story.position.places.get(THROWN, ()))
    just_put = {t.brought_to for t in thrown if t and t.die.motion in ("carried", "placed")}
    for zone in just_put - {"", ASIDE.name}:
        misfits = (seen.present[story.track(die)] for die in Puts(story, seen).misfits(zone))
        count = sum(track.arrived == seen.number for track in misfits)
        won = any(due.card == zone for due in story.position.game.due())
        story = story.assuming(mishaps.MISPLACED, seen.number, count * (2 if won else 1))
    return story


def _spares(story: Story, strays: list[Track], seen: Observation) -> list[Track]:
    """Of a throw that did not count, all the dice are picked up again."""
    loose = (seen.in_sight.get(number) for number in story.loose - story.held(seen.layout))
    stayed = [t for t in loose if t and t.die.sure and not t.printed and len(story.loose) > 1]
    return [t for t in strays + stayed if not t.die.new and _out_of_place(story, t, seen)]


def _out_of_place(story: Story, track: Track, seen: Observation) -> bool:
    """Other players may leave their dice lying about, though not at the cards."""
    if not seen.layout.own_dice or track.brought_to:
        return bool(track.zone) or not track.printed
    return mismatch(story.colours, story.position.game.seat, track.die.tint) < 1


def _with_spares(story: Story, spare: list[Track], seen: Observation) -> Story:
    if not spare:
        return story
    if seen.layout.own_dice:
        mishap = mishaps.LEFT_IN_ZONE if any(t.brought_to for t in spare) else mishaps.LEFT_LYING
    else:
        mishap = mishaps.LEFT_AGAIN if story.leaves_spares else mishaps.LEFT_LYING
    return story.assuming(mishap, seen.number, len(spare))._replace(leaves_spares=True)
