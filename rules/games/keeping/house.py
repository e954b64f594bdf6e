"""House rules: what New game asks, their lines in a record, and the definition that they make."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError, create_model

from rules.errors import MalformedError
from rules.games.keeping.definition import AnyDefinition, Definition, Faults, HouseRule, Value
from rules.phrases import _, term

# These mean something else in a setup, in a request for a new game or in a record's line.
TAKEN = {"game", "players", "demo", "film", "zones", "aside", "definition", "options"}
TAKEN |= {"player", "faces", "slot", "box", "game_name", *dir(BaseModel)}


@lru_cache(maxsize=200)
def defaults(definition: Definition) -> dict[str, Value]:
    """By key: what leaves the definition as it is written."""
    data = definition.model_dump()

    def default(rule: HouseRule) -> Any:
        if rule.sets:
            return _at(data, rule.sets[0])
        held = (
            word
            for word, choice in rule.choices.items()
            if all(_at(data, place) == value for place, value in choice.values.items())
        )
        return next(held, next(iter(rule.choices), False))

    return {rule.key: default(rule) for rule in definition.rules}


@lru_cache(maxsize=200, typed=True)
def applied(definition: AnyDefinition, /, **chosen: Value) -> AnyDefinition:
    if not chosen:
        return definition
    data = definition.model_dump()
    for rule in (rule for rule in definition.rules if rule.key in chosen):
        _check_choice(definition, rule, chosen[rule.key])
        for place, value in rule.changes(chosen[rule.key]).items():
            holder, key = _find(data, place)
            holder[key] = value
    try:
        return type(definition).model_validate(data)
    except ValidationError as error:
        cause = error.errors()[0]["msg"].removeprefix("Value error, ").lower()
        raise MalformedError(
            _("that house rule makes the game unplayable: {cause}", cause=cause)
        ) from None


@lru_cache(maxsize=200)
def options(definition: Definition, base: type[BaseModel]) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for rule in (rule for rule in definition.rules if rule.asked):
        default = defaults(definition)[rule.key]
        if rule.sets:
            least, most = _range(definition, rule)
            fields[rule.key] = int, Field(default, title=rule.label, ge=least, le=most)
        elif rule.choices:
            labels: Any = {"labels": [choice.label for choice in rule.choices.values()]}
            words: Any = Literal[tuple(rule.choices)]
            fields[rule.key] = words, Field(default, title=rule.label, json_schema_extra=labels)
        else:
            fields[rule.key] = bool, Field(default, title=rule.label)
    return create_model("Options", __base__=base, **fields)


@lru_cache(maxsize=200)
def lines(definition: Definition) -> dict[str, tuple[str, ...]]:
    return {
        rule.key: tuple(
            f"rule {words}" + ("" if rule.values else f" {{{rule.key}}}")
            for words in rule.lines or [rule.name]
        )
        for rule in definition.rules
    }


def in_words(definition: Definition, chosen: Mapping[str, Any]) -> Iterator[str]:
    for rule in (rule for rule in definition.rules if rule.key in chosen):
        label, value = term(rule.label), chosen[rule.key]
        value = term(rule.choices[value].label) if rule.choices else str(value)
        yield label if rule.values else label + ": " + value


def faults(definition: AnyDefinition) -> Faults:
    data = definition.model_dump()
    for at, rule in enumerate(definition.rules):
        if rule.key in TAKEN or rule.key.startswith("model_") or rule.key[0].isdigit():
            yield ("rules", at, "name"), _("a rule cannot be called {name}", name=rule.name)
        chosen = (place for choice in rule.choices.values() for place in choice.values)
        for place in (*rule.sets, *rule.values, *chosen):
            try:
                if type(_at(data, place)) is not int and rule.sets:
                    yield ("rules", at), _("{place} is not a number", place=repr(place))
            except (LookupError, TypeError):
                yield ("rules", at), _("there is no {place} to set", place=repr(place))
    for at, rule in enumerate(definition.rules):
        try:
            for value in _allowed(rule):
                applied(definition, **{rule.key: value})
        except MalformedError as error:
            yield ("rules", at), str(error)


def _check_choice(definition: Definition, rule: HouseRule, value: Value) -> None:
    name = (rule.lines or [rule.name])[0].replace("-", " ")
    if rule.sets:
        least, most = _range(definition, rule)
        if type(value) is not int or not least <= value <= most:
            raise MalformedError(
                _(
                    "the {name} is {least} to {most}, not {value}",
                    name=name,
                    least=least,
                    most=most,
                    value=value,
                )
            )
    elif value not in (allowed := _allowed(rule)):
        raise MalformedError(
            _("{name} must be one of: {list}", name=name, list=", ".join(map(str, allowed)))
        )


def _allowed(rule: HouseRule) -> list[Value]:
    """Of a flag or a choice."""
    return [True, False] if rule.values else [*rule.choices]


def _range(definition: Definition, rule: HouseRule) -> tuple[int, int]:
    """Which always holds the definition's own number."""
    own = int(defaults(definition)[rule.key])
    return min(rule.least, own), max(rule.most, own)


def _find(data: Any, place: str) -> tuple[Any, str]:
    """Boxes, scores and bonuses are found by name."""
    *path, last = place.split(".")
    for key in path:
        data = {part["name"]: part for part in data}[key] if isinstance(data, tuple) else data[key]
    if last == "name" or place.split(".")[0] in ("rules", "title"):
        raise KeyError(place)
    return data, last


def _at(data: Any, place: str) -> Any:
    holder, key = _find(data, place)
    return holder[key]
