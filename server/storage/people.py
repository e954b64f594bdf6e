"""The players who are remembered from one game to the next."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Literal, TypeAlias

from pydantic import BaseModel, TypeAdapter, ValidationError

from rules.interface import Setup
from rules.players import name_key
from rules.seating import Birthday
from server.storage.store import Store

Colour: TypeAlias = Literal[
    "red", "blue", "yellow", "green", "purple", "orange",
    "teal", "pink", "lime", "brown", "white", "grey", "black",
]  # fmt: skip


class Person(BaseModel):
    name: str
    birthday: Birthday | None = None
    colour: Colour | None = None


PEOPLE = TypeAdapter(list[Person])
SETTING = "people"


class People:
    """Until any are stored, they are the players of the games so far."""

    def __init__(self, store: Store, setups: Iterable[Setup]) -> None:
        self._store = store
        with suppress(ValidationError):
            self.known = PEOPLE.validate_json(store.setting(SETTING) or "")
            return
        self.known = _each_once(Person(name=n) for s in setups if not s.demo for n in s.players)

    def remember(self, people: Sequence[Person]) -> None:
        """What is not given about someone stays as it was."""
        old = {name_key(person.name): person for person in self.known}

        def updated(person: Person) -> Person:
            given = {field: getattr(person, field) for field in person.model_fields_set}
            given["name"] = person.name.strip()
            return old.get(name_key(person.name), person).model_copy(update=given)

        self._keep(_each_once([*map(updated, people), *self.known]))

    def forget(self, name: str) -> None:
        self._keep([person for person in self.known if name_key(person.name) != name_key(name)])

    def _keep(self, people: list[Person]) -> None:
        self._store.save_setting(SETTING, PEOPLE.dump_json(people).decode())
        self.known = people  # replaced whole, so any thread may read it


def _each_once(people: Iterable[Person]) -> list[Person]:
    firsts: dict[str, Person] = {}
    for person in people:
        firsts.setdefault(name_key(person.name), person)
    return list(firsts.values())
