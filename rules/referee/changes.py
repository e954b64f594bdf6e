"""What to add to the log when the best hypothesis grows, or gives way to another."""

from collections.abc import Iterator, Sequence

from rules.interface import Step
from rules.log.entries import Change
from rules.phrases import _, listed, ngettext
from rules.referee.hypothesis import Hypothesis
from rules.referee.position import Position, TrackedMove, parting

REASONS = {  # by the event that a hypothesis assumes
    "unseen throw": _("I had missed a throw"),
    "misread card": _("I had misread a card"),
    "misread die": _("I had misread a die"),
    "missed die": _("I had missed a die"),
    "false die": _("something was not a die"),
    "idle throw": _("some dice were thrown that did not count"),
    "one thrown again": _("a tilted die was thrown again"),
    "left lying": _("a spare die was left lying"),
    "kept away": _("the turn was not over"),
}


def changes(
    logged: Position, steps: Sequence[Step], best: Position
) -> Iterator[tuple[Change, TrackedMove | None]]:
    """`steps` are those of the logged moves. A move keeps its entry while it keeps its id."""
    shared, old, new = parting(logged, best)
    stored = {
        (tracked.id, tracked.move.kind): (tracked.move, step.id)
        for tracked, step in zip(old, steps[shared.length :], strict=True)
    }
    matches = [stored.pop((tracked.id, tracked.move.kind), None) for tracked in new]
    for at, (tracked, match) in enumerate(zip(new, matches, strict=True)):
        if not match:
            following = next((later[1] for later in matches[at:] if later), None)
            yield Change("insert" if following else "move", tracked.move, following), tracked
        elif match[0] != tracked.move:
            yield Change("amend", tracked.move, match[1]), tracked
    yield from ((Change("retract", target=entry), None) for _, entry in stored.values())


def second_thought(before: Hypothesis, now: Hypothesis) -> str:
    """Why scores that were on the scorecard have changed. Empty if they have only grown."""
    old, new = before.position, now.position
    while new.before and new.last and old.last and new.last.id > old.last.id:
        new = new.before
    names = [name for name, total in old.game.totals.items() if new.game.totals[name] != total]
    if not (old.last and names):
        return ""
    assumed = (event for event in REASONS if now.tally.get(event, 0) > before.tally.get(event, 0))
    reason = next(map(REASONS.get, assumed), "")
    return ngettext(
        "I have changed {names}'s score: {reason}.",
        "I have changed the scores of {names}: {reason}.",
        len(names),
        names=listed(names),
        reason=reason or _("the dice since then show what was played"),
    )
