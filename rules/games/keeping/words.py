"""A definition's patterns and points, in words."""

import re
from functools import lru_cache, reduce

from rules.dice import spell
from rules.games.keeping.definition import SheetDefinition
from rules.games.keeping.patterns import Pattern, Scoring
from rules.phrases import NUMBERS, _, listed, ngettext

ENDINGS = ("", "s", "'s", "\u2019s")


def all_dice(dice: int) -> str:
    return _("both") if dice == 2 else ngettext("the die", "all {n:words}", dice)


def needs(pattern: Pattern) -> str:
    asked = [
        listed(
            [spell(hand) if hand[1:] else _("a {face}", face=hand[0]) for hand in pattern.faces],
            either=True,
        ),
        _sets(pattern.sets),
        _("{count:words} faces in a row", count=pattern.run) if pattern.run else "",
        _("the dice that show {face}", face=pattern.face) if pattern.face else "",
        _("a total of {total}", total=pattern.total) if pattern.total else "",
        _("a total of {total} or more", total=pattern.least_total) if pattern.least_total else "",
        _("a total of {total} or less", total=pattern.most_total) if pattern.most_total else "",
    ]
    parts = [*filter(None, asked)] or [_("any dice")]
    return reduce(lambda first, more: _("{needs}, with {more}", needs=first, more=more), parts)


def _sets(sets: tuple[int, ...]) -> str:
    if len(sets) < 2:
        return ngettext("any die", "{n:words} dice alike", sets[0]) if sets else ""
    if set(sets) == {1}:
        return _("{count:words} different faces", count=len(sets))
    if set(sets) == {2}:
        return _("{count:words} different pairs", count=len(sets))
    others = (_("{count:words} of another", count=count) for count in sets[1:])
    return listed([_("{count:words} of one face", count=sets[0]), *others])


def gives(score: Scoring, dice: int) -> str:
    if isinstance(score.points, int):
        return str(score.points * score.times + score.plus)
    words = {
        "sets": _("its face") if score.sets == (1,) else _("their sum"),
        "sum": _("the sum of {all_dice}", all_dice=all_dice(dice)),
        "rest": _("the sum of the other dice"),
        "face": _("their face"),
        "triple": _("what three of them score"),
    }[score.points]
    words = (
        words if score.times == 1 else _("{times} times {points}", times=score.times, points=words)
    )
    return _("{points} plus {plus}", points=words, plus=score.plus) if score.plus else words


def hint(score: Scoring, dice: int) -> str:
    return needs(score).capitalize() + ": " + gives(score, dice)


@lru_cache(maxsize=200)
def box_spellings(rules: SheetDefinition) -> dict[str, str]:
    """As printed on cards, or commonly typed. A hyphen stands for any joint, or none."""
    spellings = {name: name for name in rules.named}
    for box in rules.boxes:
        words = box.name.split("-")
        in_digits = "-".join(str(NUMBERS.index(w)) if w in NUMBERS[1:] else w for w in words)
        by_face = [f"{box.face}{end}" for end in ENDINGS if box.face]
        for other in filter(str.strip, (box.title, *box.also, *by_face, in_digits)):
            spellings.setdefault(re.sub(r"\s+", "-", other.strip().casefold()), box.name)
    return spellings
