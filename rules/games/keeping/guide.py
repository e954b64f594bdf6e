"""How to play, for the Rules page. It is worded from the definition, so it follows any change."""

from functools import lru_cache

from rules.dice import FACES, spell
from rules.games.keeping import scoring
from rules.games.keeping.card import box_name
from rules.games.keeping.definition import AnyDefinition, Box, SheetDefinition, StakeDefinition
from rules.games.keeping.words import all_dice, hint, needs
from rules.phrases import Phrase, _, joined, listed, ngettext, term

JOKERS = {
    "forced": _(
        "They are a joker, and must go in the upper box of their face. If that is filled, they go "
        "in any empty lower box, and count in full. If those are filled too, they score 0 in an "
        "upper box."
    ),
    "free": _(
        "They may go in any empty box. Once the upper box of their face is filled they are a "
        "joker, and count in full in a lower box."
    ),
    "anywhere": _(
        "They are a joker: they may go in any empty box, and count in full in a lower one."
    ),
    "highest": _("They are a joker: any empty box may be filled with the most that it can hold."),
    "off": _("They are no joker, and score in another box like any dice."),
}
KEEPING = {
    "any": _("A die that you kept before may be thrown again."),
    "stay": _("A die that is kept stays aside."),
    "one-more": _("Keep at least one from each throw. A die that is kept stays aside."),
}
HOT_DICE = {
    "may": _("With {all_dice} set aside you have hot dice, and may throw them all again."),
    "must": _("With {all_dice} set aside you have hot dice, and must throw them all again."),
}
LAST_TURNS = {
    "others": _(
        "Once someone has banked {target:,}, everyone else has one more turn. The highest total "
        "then wins, and equal totals share the win."
    ),
    "round": _(
        "Once someone has banked {target:,}, the round is played to its end. The highest total "
        "then wins, and equal totals share the win."
    ),
    "none": _("The first to bank {target:,} wins at once."),
}


@lru_cache(maxsize=200)
def guide(rules: AnyDefinition) -> dict[str, str]:
    play, help_ = _sheet(rules) if isinstance(rules, SheetDefinition) else _stake(rules)
    values = zip(FACES, rules.values, strict=True)
    play[_("What the faces count")] = [
        _("In every sum, a {face} counts {value}.", face=face, value=value)
        for face, value in values
        if face != value
    ]
    house = {
        _("House rules"): [_("You can change some of these under New game.")] * bool(rules.rules)
    }
    own = {term(heading): [term(text)] for heading, text in rules.guide.items()}
    parts = play | own | house | help_ | own
    return {heading: text for heading, ps in parts.items() if (text := joined("\n", ps))}


def _sheet(rules: SheetDefinition) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    joker, again = rules.joker, rules.throws - 1
    aim = _("Fill the {count:words} boxes of your card, one a turn.", count=rules.rounds)
    wins = (
        _("The lowest total wins, and equal totals share the win.")
        if rules.lowest_wins
        else _("The highest total wins, and equal totals share the win.")
    )
    times = {
        1: _("Once, keep some and throw the others."),
        2: _("Up to twice, keep some and throw the others."),
    }.get(again, _("Up to {count:words} times, keep some and throw the others.", count=again))
    throw = ngettext("Throw one die.", "Throw {n:words} dice.", rules.dice)
    choice = len(rules.boxes) > 1
    play = {
        _("The aim"): [joined(" ", [aim * (rules.rounds > 1), wins])],
        _("Your turn"): [
            joined(" ", [throw, *[times, KEEPING[rules.keep]] * bool(again)]),
            _("First keep {faces}, in that order, and no others.", faces=spell(rules.in_order))
            * bool(rules.in_order),
            _("The other dice are then all thrown again, or none.") * rules.rest_together,
            _("Throws that you do not use are saved for your later turns.") * rules.save_throws,
            _("Then the dice go in one empty box, for 0 if they do not fit it.") * choice,
        ],
        _("The boxes"): [_box(box, rules) for box in rules.boxes],
        _("Bonuses"): [
            _(
                "If {boxes} come to {target} or more, you earn {points}.",
                boxes=listed(box_name(rules, box) for box in rules.boxes_of(bonus)),
                target=bonus.target,
                points=bonus.points,
            )
            for bonus in rules.bonuses
        ],
    }
    if joker:
        name, dice = box_name(rules, joker.box), needs(rules.named[joker.box])
        more = _("They earn {bonus} more, unless that box holds 0.", bonus=joker.bonus)
        further = _(
            "You may throw {needs} when your {joker} box is filled.", needs=dice, joker=name
        )
        play[_("A further {joker}", joker=name)] = [
            joined(" ", [further, more * bool(joker.bonus), JOKERS[joker.rule]])
        ]
    by_hand = (
        _("Tap or type each throw, and the dice that you keep from it. Then tap a box.")
        if rules.counts_throws
        else _(
            "Play your whole turn, tap or type the dice that you ended with, and tap a box or "
            "type its letter."
        )
    )
    return play, {
        _("With the camera"): [
            _with_camera(
                _(
                    "Push the dice that you keep aside, but leave them in the camera's view, and "
                    "throw the rest."
                )
            ),
            _(
                "Then tap a box: each shows what it would score. The next player need not wait. "
                "Your dice stay on the screen until you have chosen."
            )
            if choice
            else _("Your turn is scored when the next player throws, or when you tap the box."),
        ],
        _("By hand"): [by_hand],
        _("Coming and going"): [
            _(
                "Someone who joins late plays the rounds that they missed when their first turn "
                "comes. Someone who leaves cannot win. If you finish early, a round that not "
                "everyone has played does not count."
            )
        ],
    }


def _box(box: Box, rules: SheetDefinition) -> str:
    label = (
        _("{box}, {count:words} times", box=box.label, count=box.repeat)
        if box.repeat > 1
        else box.label
    )
    first = _("From a first throw, {points} more", points=box.first_throw) * bool(box.first_throw)
    wins = _("From a first throw, it wins the game at once") * box.first_throw_wins
    return joined(". ", [label, hint(box, rules.dice), first, wins]) + "."


def _stake(rules: StakeDefinition) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    chooses, bust = rules.keep == "scoring", term(rules.bust_name)
    counts = range(rules.dice, 0, -1) if chooses else [rules.dice]
    risks = listed(
        [
            _("{risk:.0%} with {dice}", risk=scoring.risk(rules, dice), dice=_dice(dice))
            for dice in counts
        ]
    )
    idle = [_("nothing that scores")] * (chooses or not rules.busts)
    busts = listed([*map(needs, rules.busts), *idle], either=True)
    scores = (score for score in rules.scores if (score.points and score.times) or score.plus)
    play = {
        _("The aim"): [
            Phrase(LAST_TURNS[rules.last_turns], target=rules.target),
            _("That total must be hit exactly: a bank that would pass it scores 0.") * rules.exact,
        ],
        _("Your turn"): [
            _(
                "Throw {dice}, and set aside one or more that score. Then choose: bank the turn's "
                "points and pass the dice on, or throw the rest for more.",
                dice=_dice(rules.dice),
            )
            if chooses
            else _(
                "Throw {dice}, and add up what scores. Then choose: bank the turn's points and "
                "pass the dice on, or throw again for more.",
                dice=_dice(rules.dice),
            ),
            _(
                "A throw with {needs} is a {bust}. The turn ends, and its points are lost.",
                needs=busts,
                bust=bust,
            ),
            *(
                _("With {needs}, all that you have banked is lost too.", needs=needs(throw))
                for throw in rules.busts
                if throw.loses == "all"
            ),
            Phrase(HOT_DICE[rules.hot_dice], all_dice=all_dice(rules.dice)) * chooses,
            _("Your first bank must be {opening:,} or more.", opening=rules.opening)
            * bool(rules.opening),
            _("Every bank must be {least_bank:,} or more.", least_bank=rules.least_bank)
            * bool(rules.least_bank),
            _(
                "A {bust} in {count:words} turns running costs {penalty:,}.",
                bust=bust,
                count=rules.penalty_after,
                penalty=rules.penalty,
            )
            * bool(rules.penalty),
            _(
                "After a bank, the next player may throw only the dice that were left, and so "
                "start with those points at stake."
            )
            * rules.piggyback,
        ],
        _("What scores"): [
            *(hint(score, rules.dice) + "." for score in scores),
            _(
                "Dice score only with others of the same throw, and every die set aside must "
                "count. They score the most that they can."
            )
            * chooses,
        ],
        _("The risk"): [_("The chance of a {bust} is {risks}.", bust=bust, risks=risks)],
    }
    if not chooses:
        return play, {
            _("With the camera"): [
                _with_camera(
                    _(
                        "Each throw is added up. Tap Bank before the next player throws: their "
                        "throw looks just like another of yours."
                    )
                )
            ],
            _("By hand"): [_("Tap or type each throw, and press B to bank.")],
        }
    return play, {
        _("With the camera"): [
            _with_camera(
                _(
                    "Push the dice that you keep to one side, and throw the rest. To bank, clear "
                    "the table or let the next player throw: all that scores in your last throw "
                    "counts."
                )
            ),
            _("After hot dice, only the arm shows who is throwing, so Dicekeeper may ask."),
            _("The same goes for a throw of the dice that a bank has left.") * rules.piggyback,
            _("Tap any die that was read wrongly to put it right."),
        ],
        _("By hand"): [
            _(
                "Tap or type each throw. Enter sets aside all that scores; to keep less, tap or "
                "type those dice first. Then enter the next throw, or press B to bank."
            )
        ],
    }


def _with_camera(then: str) -> str:
    return _("Throw where the camera can see, and take your hand away.") + " " + then


def _dice(number: int) -> str:
    return ngettext("one die", "{n:words} dice", number)
