"""A game's open doubts, as they are kept beside its log."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from pydantic import BaseModel, TypeAdapter, ValidationError

from rules.games import AnyMove
from rules.referee import Doubt, SeenDie


class StoredDoubt(BaseModel):
    doubt: Doubt[AnyMove]
    entries: tuple[int, ...]  # of the moves in doubt, which finds them again after an amendment
    picture: str | None = None
    dice: tuple[SeenDie, ...] = ()  # to outline in it


_STORED = TypeAdapter(list[StoredDoubt | str])


def write_doubts(doubts: Sequence[StoredDoubt]) -> str:
    return _STORED.dump_json(list(doubts)).decode()


def read_doubts(stored: str | None, entries: Sequence[int]) -> list[StoredDoubt]:
    """Those whose moves are still among `entries`. Earlier formats kept only a sentence."""
    with suppress(ValidationError):  # no score depends on them
        doubts = _STORED.validate_json(stored or "[]")
        if sentences := [text for text in doubts if isinstance(text, str)]:
            last = Doubt(" ".join(sentences), 0, 0, turn=0, ask_from=0)
            return [StoredDoubt(doubt=last, entries=())]
        return list(in_force([d for d in doubts if isinstance(d, StoredDoubt)], entries))
    return []


def in_force(doubts: Sequence[StoredDoubt], entries: Sequence[int]) -> Iterator[StoredDoubt]:
    for stored in doubts:
        with suppress(ValueError):
            start = entries.index(stored.entries[0]) if stored.entries else 0
            end = start + len(stored.entries)
            if tuple(entries[start:end]) == stored.entries:
                yield stored.model_copy(
                    update={"doubt": replace(stored.doubt, start=start, end=end)}
                )
