"""What a story pays for the dice in a scene that it leaves unexplained, or fails to find."""

from rules.interface import ASIDE, THROWN
from rules.referee import mishaps
from rules.referee.chance import false_die_cost
from rules.referee.colours import mismatch
from rules.referee.observation import Observation, Track
from rules.referee.puts import Puts
from rules.referee.story import Story


def after_throw(story: Story, seen: Observation) -> Story:
    """Hands are clear of the table, so all should lie where the game says."""
    held, last = story.held(seen.layout), story.position.last
    accounted = held | story.paid_for | set(last.dice if last else ())
    strays = [track for number, track in seen.in_sight.items() if number not in accounted]
    spare = [track for track in strays if not track.die.new and _out_of_place(story, track, seen)]
    loose = (seen.in_sight.get(number) for number in story.loose - held)
    spare += [track for track in loose if track and track.brought_to and not track.printed]
    missing = {number for number in held - story.paid_for if number > 0} - seen.present.keys()
    new = [track for track in strays if track.die.new]
    story = story.paying(sum(map(false_die_cost, new)) + mishaps.VANISHED.cost * len(missing))
    return _with_spares(story, spare, seen)._replace(
        loose=frozenset(track.die.track for track in new),
        paid_for=(story.paid_for & (held | seen.present.keys()))
        | missing
        | {track.die.track for track in spare + new},
        hidden=frozenset(seen.present.keys() - seen.in_sight.keys() - accounted),
        new_tracks={id_: track for id_, track in story.new_tracks.items() if track in held},
        passed_up=frozenset(),
    )


def without_throw(story: Story, seen: Observation) -> Story:
    """Dice may be in people's hands, so only those in sight count."""
    accounted = story.held(seen.layout) | story.paid_for
    strays = [track for number, track in seen.in_sight.items() if number not in accounted]
    new = [track for track in strays if track.die.new]
    uncovered = [t for t in strays if t.die.track in story.hidden and _out_of_place(story, t, seen)]
    story = _with_spares(_with_misfits(story, seen), uncovered, seen)
    if new:
        story = _with_uncounted(story, new, seen)
    if new or uncovered or story.loose:
        numbers = {track.die.track for track in new}
        paid_for = story.paid_for | numbers | {track.die.track for track in uncovered}
        loose = frozenset((story.loose | numbers) & seen.present.keys())
        story = story._replace(loose=loose, paid_for=paid_for)
    return story


def _with_uncounted(story: Story, new: list[Track], seen: Observation) -> Story:
    found = sum(track.die.motion == "found" for track in new)
    pictures = [track for track in new if track.printed and track.die.motion != "found"]
    dice = [track for track in new if not track.printed and track.die.motion != "found"]
    sure = sum(not track.die.perhaps_no_die for track in dice)
    thrown = mishaps.AFTER_THE_END if story.position.game.finished else mishaps.FOR_FUN
    on_cards = sum(false_die_cost(track) for track in pictures if track.zone)
    story = story.paying(min(mishaps.HOPELESS, on_cards) + mishaps.FOUND_LYING.times(found))
    story = story.paying(sum(false_die_cost(track) for track in dice if track.die.perhaps_no_die))
    return story.assuming(thrown, seen.number, sure)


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
