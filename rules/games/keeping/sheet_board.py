"""A sheet of boxes on the display, and aloud."""

from collections.abc import Iterator
from functools import lru_cache

from rules.dice import UNKNOWN, spell
from rules.games.keeping import views
from rules.games.keeping.card import Card, box_name, matched, row_id
from rules.games.keeping.definition import SheetDefinition
from rules.games.keeping.sheet import Hand, SheetGame
from rules.games.keeping.views import KeepingBoard
from rules.games.keeping.words import hint
from rules.interface import ASIDE, THROWN, Roll, Step, Tabletop, WholeTurn
from rules.interface.board import Cheer
from rules.phrases import Phrase, _

CHOOSE = (
    _("Choose a box"),
    _("Choose a box, or keep {faces} and throw again ({left} left)"),
    _("Choose a box, or throw again ({left} left)"),
)
SCORE = (  # on a card of one box
    _("Score these dice"),
    _("Score these dice, or keep {faces} and throw again ({left} left)"),
    _("Score these dice, or throw again ({left} left)"),
)


def board(game: SheetGame, table: Tabletop) -> KeepingBoard:
    rules, (headline, instruction) = game.rules, _prompt(game)
    whole = game.dice_to_throw and not game.dice and not rules.counts_throws
    rows, bonuses = _lines(rules)
    return KeepingBoard(
        stage=_("Game over")
        if game.finished
        else _("Round {round} of {rounds}", round=game.round, rounds=game.rounds),
        headline=headline,
        instruction=instruction,
        throw="roll" if game.dice_to_throw else None,
        whole_turn="turn" if whole else None,
        dice_to_throw=game.dice_to_throw,
        roll=[] if game.typed_whole else table.at(THROWN),
        dice=rules.dice,
        aside=table.at(ASIDE),
        sheet=views.SheetView(
            rows=rows,
            bonuses=bonuses,
            cards=[_column(*own) for own in zip(game.cards, game.saved, strict=True)],
            hands=[_hand(game, hand) for hand in game.hands],
            on_show=_on_show(game),
            throws_left=game.throws_left,
            keeps=None if rules.keep == "any" and not rules.in_order else game.keeps(),
            typed_whole=game.typed_whole,
            last_score=_last_score(game),
        ),
    )


def joker_bonus(game: SheetGame) -> str:
    joker = game.rules.joker
    return (
        _("{joker} bonus", joker=game.rules.named[joker.box].label) if joker and joker.bonus else ""
    )


def calls(step: Step[SheetGame]) -> Iterator[str]:
    before, after, rules = step.before, step.after, step.before.rules
    if isinstance(step.move, Roll | WholeTurn):
        dice = after.dice or step.move.faces
        yield _("{name} has {faces}.", name=before.player, faces=spell(sorted(dice)))
        for box in rules.boxes:
            if box.sets == (rules.dice,) and rules.dice > 2 and matched(rules, box.name, dice):
                # The cheer of a game's end is the winner's.
                yield box.label + "." if after.finished else Cheer("{cheer}!", cheer=box.label)
    for old, new in zip(before.cards, after.cards, strict=False):
        if len(new.entries) > len(old.entries):
            yield from [before.describe(step.move) + "."] * (not isinstance(step.move, Roll))
            for bonus in rules.bonuses:
                if new.earned(bonus) > old.earned(bonus):
                    yield _(
                        "That earns the {bonus} of {points}.",
                        bonus=bonus.words,
                        points=bonus.points,
                    )
    if after.turn > before.turn and not after.all_thrown:
        yield _("{name}'s turn.", name=after.player)


def _prompt(game: SheetGame) -> tuple[str, str]:
    if game.finished:
        return game.verdict, game.grounds
    if game.all_thrown:
        return _("{name} to choose", name=game.players[game.waiting[0].seat]), _(
            "Fill the last boxes"
        )
    headline = _("{name}'s turn", name=game.player)
    if game.dice_to_throw:
        return headline, game.to_throw(game.dice_to_throw)
    keeps, (stop, or_keep, or_throw) = game.keeps(), CHOOSE if game.rules.boxes[1:] else SCORE
    if len(keeps) == 1 and keeps[0]:
        faces = spell(sorted(keeps[0], reverse=True))
        return headline, Phrase(or_keep, faces=faces, left=game.throws_left)
    return headline, Phrase(or_throw, left=game.throws_left) if keeps else stop


@lru_cache(maxsize=200)
def _lines(rules: SheetDefinition) -> tuple[list[views.RowView], list[views.BonusView]]:
    rows = [
        views.RowView(
            id=row_id(box.name, line),
            box=box.name,
            title=box.label + f" {line + 1}" * (box.repeat > 1),
            picture=box.example(rules.dice) or (),
            hint=hint(box, rules.dice),
        )
        for box in rules.boxes
        for line in range(box.repeat)
    ]
    return rows, [
        views.BonusView(
            title=bonus.words.capitalize(),
            after=[row.id for row in rows if row.box in rules.boxes_of(bonus)][-1],
            target=bonus.target,
            points=bonus.points,
        )
        for bonus in rules.bonuses
    ]


def _on_show(game: SheetGame) -> list[int]:
    """Whoever has waited longest and whoever is up. Turns alternate sides, so no box moves."""
    if len(game.present) <= 2:
        return game.present
    first = game.waiting[0] if game.waiting else Hand(game.seat, (), game.turn)
    scored = sorted((e.turn, seat) for seat in game.present for e in game.cards[seat].entries)
    others = [game.seat, *(hand.seat for hand in game.waiting), *(s for _, s in reversed(scored))]
    second = next((s for s in others if s != first.seat), game.seat_after(first.seat))
    return [second, first.seat] if first.turn % 2 else [first.seat, second]


def _last_score(game: SheetGame) -> views.LastScore | None:
    entries = [(e, game.players[seat]) for seat, c in enumerate(game.cards) for e in c.entries]
    if not entries:
        return None
    entry, name = max(entries, key=lambda scored: scored[0].turn)
    return views.LastScore(
        player=name, points=entry.points + entry.bonus, box=box_name(game.rules, entry.box)
    )


def _column(card: Card, saved: int) -> views.ColumnView:
    return views.ColumnView(
        filled=card.rows,
        towards=[card.towards(bonus) for bonus in card.rules.bonuses],
        bonuses=[card.earned(bonus) for bonus in card.rules.bonuses],
        saved_throws=saved,
    )


def _hand(game: SheetGame, hand: Hand) -> views.HandView:
    card = game.cards[hand.seat]
    ready = hand == game.hand_of(game.players[hand.seat]) and UNKNOWN not in hand.faces
    boxes = card.open_to(hand.faces) if ready else []
    entries = (card.entry(box, hand.faces, hand.turn, hand.first) for box in boxes)
    return views.HandView(
        seat=hand.seat,
        faces=tuple(sorted(hand.faces)),
        turn=hand.turn,
        ended=hand in game.waiting,
        offers={card.row(entry.box): entry for entry in entries},
    )
