"""The stake coach's figures, in words."""

from functools import partial
from math import inf

import numpy as np

from rules.dice import Faces, count_dice, spell
from rules.games.keeping import scoring
from rules.games.keeping.coach.plays import PLACES, Play, check_advisable, costs
from rules.games.keeping.coach.stakes import Terms, throws_of
from rules.games.keeping.moves import Stop
from rules.games.keeping.stake import StakeGame
from rules.interface import Advice
from rules.phrases import Phrase, _, joined, ngettext, term

# With no die to keep, with one, and with more: “keep 5” would read as five dice.
BANKS = (
    _("Bank {stake}"),
    _("Keep one {faces}, and bank {stake}"),
    _("Keep {faces}, and bank {stake}"),
)
STOPS = (
    _("Stop for nothing"),
    _("Keep one {faces}, and stop for nothing"),
    _("Keep {faces}, and stop for nothing"),
)


class StakePlay(Play):
    """`expected` is the turn's points. `keep` is of the throw that lies there, if one does."""

    stake: int  # with those dice
    bank: bool
    dice: int  # to throw; 0 with a bank


class StakeAdvice(Advice, StakePlay):
    choices: list[StakePlay]  # every one, best first


def stake_advice(game: StakeGame) -> Advice:
    check_advisable(game, [game.roll])
    terms, named = _terms(game), partial(_named, game)
    if (throws := _throws(game, terms)) is None:
        return _risks(game)
    stops = _stops(game, terms)
    wins = [play for play in stops if play.expected and play.expected >= terms.winning]
    # Of equals, a bank comes before a throw, and a throw before stopping for nothing.
    plays = sorted(wins or stops + throws, key=lambda p: (-p.expected, p.bank != (p.expected > 0)))
    best = plays[0]
    lines = [named(best) + "."]
    if wins:
        lines.append(_("That wins the game."))
    elif terms.useful > best.stake:
        lines.append(_("It takes {points} to catch the leader.", points=terms.useful))
    elif not best.bank:
        lines.append(
            _(
                "{name}'s turn should bring {expected:.2f} on average.",
                name=game.player,
                expected=best.expected,
            )
        )
    details = costs(plays, named)
    return StakeAdvice(text=joined(" ", lines), details=details, choices=plays, **dict(best))


def _terms(game: StakeGame) -> Terms:
    rules, total = game.rules, game.totals[game.player]
    behind = max(game.totals[game.players[seat]] for seat in game.present) - total
    if game.last_turns is not None:
        winning = behind + 1 if game.last_turns - game.left == {game.seat} else inf
    else:
        last = rules.last_turns == "round" and game.seat == game.present[-1]
        winning = rules.target - total if last or rules.last_turns == "none" else inf
    return Terms(
        least=game.least_bank,
        useful=0 if game.last_turns is None else behind,
        winning=winning,
        most=rules.target - total if rules.exact else inf,
        penalty=rules.penalty * (game.busts[game.seat] + 1 == rules.penalty_after),
        banked=max(0, total),
    )


def _throws(game: StakeGame, terms: Terms) -> list[StakePlay] | None:
    throws, all_dice = throws_of(game.rules), game.rules.dice
    ways: dict[int, dict[Faces, tuple[int, int]]]  # by the stake that they start from
    if game.roll:
        ways = {game.at_stake: throws.keeps(tuple(sorted(game.roll)))}
    else:
        ways = {game.at_stake: {(): (0, game.dice_to_throw)}}
    if offer := game.offer:  # which all the dice take up, if none was left aside
        ways = ways if offer.aside else {}
        ways[offer.points] = {(): (0, all_dice - len(offer.aside))}
    plays = []
    for stake, keeps in ways.items():
        if (averages := throws.throwing(terms, stake)) is None:
            return None
        for keep, (points, dice) in keeps.items():
            mean = round(float(averages[points // throws.unit, dice]), PLACES)
            play = StakePlay(keep=keep, stake=stake + points, bank=False, dice=dice, expected=mean)
            plays.append(play)
    return plays


def _stops(game: StakeGame, terms: Terms) -> list[StakePlay]:
    stops = [move.faces for move in game.legal_moves() if isinstance(move, Stop)]
    plays = []
    for keep in map(game.scoring_dice, stops if game.roll else [()] * bool(game.ending_move())):
        stake = game.at_stake + game.worth(keep)
        worth = float(terms.worth(np.array(stake)))
        plays.append(StakePlay(keep=keep, stake=stake, bank=True, dice=0, expected=worth))
    return plays


def _named(game: StakeGame, play: StakePlay) -> str:
    values = {"stake": play.stake, "faces": spell(play.keep)}
    if play.bank:
        wordings = BANKS if game.may_bank(play.keep) else STOPS
        return Phrase(wordings[min(len(play.keep), 2)], **values)
    if game.offer and play.stake:
        return ngettext(
            "Go on from {stake}, and throw {n} die",
            "Go on from {stake}, and throw {n} dice",
            play.dice,
            **values,
        )
    if game.offer:
        return ngettext(
            "Start afresh, and throw {n} die", "Start afresh, and throw {n} dice", play.dice
        )
    return (
        ngettext("Throw {n} die", "Throw {n} dice", play.dice),
        ngettext(
            "Keep one {faces}, and throw {n} die",
            "Keep one {faces}, and throw {n} dice",
            play.dice,
            **values,
        ),
        ngettext(
            "Keep {faces}, and throw {n} die",
            "Keep {faces}, and throw {n} dice",
            play.dice,
            **values,
        ),
    )[min(len(play.keep), 2)]


def _risks(game: StakeGame) -> Advice:
    rules = game.rules
    counts = range(rules.dice, 0, -1) if rules.keep == "scoring" else [rules.dice]
    return Advice(
        text=_(
            "{title} is too large to solve, so here is each throw's risk.", title=term(rules.title)
        ),
        details=[
            count_dice(dice) + ": " + _("{chance:.1%}", chance=scoring.risk(rules, dice))
            for dice in counts
        ],
    )
