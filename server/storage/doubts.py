"""A game's open doubts, as they are kept beside its log."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from pydantic import BaseModel, TypeAdapter, ValidationError

from rules.games import AnyMove
from rules.interface import Setup, Step
from rules.phrases import _, joined
from rules.records.doubts import about_unseen_dice
from rules.referee import Doubt, SeenDie


class StoredDoubt(BaseModel):
    doubt: Doubt[AnyMove]
    entries: tuple[int, ...]  # of the moves in doubt, which finds them again after an amendment
    picture: str | None = None
    dice: tuple[SeenDie, ...] = ()  # to outline in it

    @classmethod
    def among(cls, steps: Sequence[Step], doubt: Doubt) -> "StoredDoubt":
        return cls(doubt=doubt, entries=tuple(step.id for step in steps[doubt.start : doubt.end]))

    @property
    def subject(self) -> object:
        """The same wherever its moves come to stand."""
        return self.entries, self.doubt.die, bool(self.doubt.accounts)


class DoubtChange(BaseModel):
    """What one revision did to the doubts, so that Undo can reverse it after a restart too."""

    opened: list[StoredDoubt] = []
    closed: list[StoredDoubt] = []

    @classmethod
    def between(cls, old: Sequence[StoredDoubt], new: Sequence[StoredDoubt]) -> "DoubtChange":
        return cls(opened=_without(new, old), closed=_without(old, new))

    def reversed_in(self, doubts: Sequence[StoredDoubt]) -> list[StoredDoubt]:
        return [*_without(doubts, self.opened + self.closed), *self.closed]


def _without(doubts: Sequence[StoredDoubt], others: Sequence[StoredDoubt]) -> list[StoredDoubt]:
    subjects = {other.subject for other in others}
    return [doubt for doubt in doubts if doubt.subject not in subjects]


_STORED = TypeAdapter(list[StoredDoubt | str])
UNREADABLE = _("The close calls of this game cannot be read. Please check the scores.")


def write_doubts(doubts: Sequence[StoredDoubt]) -> str:
    return _STORED.dump_json(list(doubts)).decode()


def read_doubts(stored: str | None) -> list[StoredDoubt]:
    """Earlier formats kept only a sentence."""
    try:
        doubts = _STORED.validate_json(stored or "[]")
    except ValidationError:
        doubts = [UNREADABLE]
    if sentences := [text for text in doubts if isinstance(text, str)]:
        return [StoredDoubt.among((), Doubt(joined(" ", sentences), 0, 0, turn=0, ask_from=0))]
    return [doubt for doubt in doubts if isinstance(doubt, StoredDoubt)]


def still_open(
    doubts: Iterable[StoredDoubt], setup: Setup, steps: Sequence[Step]
) -> list[StoredDoubt]:
    """Those whose moves are among the steps, and one for each unseen die that counts."""
    kept = {stored.doubt.id: stored for stored in _in_force(doubts, [step.id for step in steps])}
    found = [stored for stored in kept.values() if not stored.doubt.unseen]
    for doubt in about_unseen_dice(setup, [step.move for step in steps]):
        found.append(kept.get(doubt.id) or StoredDoubt.among(steps, doubt))
    return sorted(found, key=lambda stored: stored.doubt.start)


def _in_force(doubts: Iterable[StoredDoubt], entries: Sequence[int]) -> Iterator[StoredDoubt]:
    for stored in doubts:
        with suppress(ValueError):
            start = entries.index(stored.entries[0]) if stored.entries else 0
            end = start + len(stored.entries)
            if tuple(entries[start:end]) == stored.entries:
                yield stored.model_copy(
                    update={"doubt": replace(stored.doubt, start=start, end=end)}
                )
