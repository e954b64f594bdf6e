"""A stake on the display, and aloud."""

from collections.abc import Iterator

from rules.dice import UNKNOWN, Faces, handfuls
from rules.games.keeping import scoring
from rules.games.keeping.stake import StakeGame
from rules.games.keeping.views import KeepingBoard, Loss, Stake, StakeView
from rules.games.keeping.words import all_dice
from rules.interface import ASIDE, THROWN, Roll, Step, Tabletop, Where
from rules.interface.board import Cheer
from rules.phrases import Phrase, _, joined, ngettext, term

SETTING_ASIDE = {
    "in-view": _("Set aside what scores and throw the rest"),
    "zone": _("Put what scores in the marked area and throw the rest"),
    "out-of-view": _("Take what scores out of view and throw the rest"),
}
OR_BANKING = {
    "in-view": _("Set aside what scores and throw the rest, or bank {points}"),
    "zone": _("Put what scores in the zone and throw the rest, or bank {points}"),
    "out-of-view": _("Take what scores out of view and throw the rest, or bank {points}"),
}


def board(game: StakeGame, table: Tabletop, aside: Where) -> KeepingBoard:
    rules, lost, thrown = game.rules, game.lost, table.at(THROWN)
    last = game.last_turns is not None
    stage = (
        _("Last turns")
        if last
        else _("Round {round} · to {target}", round=game.round, target=rules.target)
    )
    stakes, ends = _stakes(game), game.ending_move() is not None
    # Once dice are set aside, no move banks too little, so the turn is given to the next player.
    short = not game.roll and game.at_stake < game.least_bank
    gives_up = short and game.last_turns is None and len(game.present) > 1
    may_pass = game.mid_turn and not stakes[0].may_bank and (ends or gives_up)
    return KeepingBoard(
        stage=_("Game over") if game.finished else stage,
        headline=game.verdict if game.finished else _("{name}'s turn", name=game.player),
        instruction=_instruction(game, aside),
        throw="roll" if game.dice_to_throw else None,
        dice_to_throw=game.dice_to_throw or len(game.roll),
        roll=[] if lost else thrown,
        dice=rules.dice,
        aside=[] if lost else table.at(ASIDE),
        stake=StakeView(
            bust_name=term(rules.bust_name),
            chooses=rules.keep == "scoring",
            stakes=stakes,
            least_bank=game.least_bank,
            may_pass=may_pass,
            passes_to=game.players[game.seat_after(game.seat)] * (may_pass and not ends),
            piggyback=_piggyback(game),
            loss=lost and Loss(player=game.players[lost.seat], points=lost.points, dice=thrown),
            turns=game.latest,
        ),
    )


def calls(step: Step[StakeGame]) -> Iterator[str]:
    before, after, rules = step.before, step.after, step.before.rules
    ended = after.turn > before.turn
    if isinstance(step.move, Roll) or ended:
        yield before.describe(step.move) + "."
    if isinstance(step.move, Roll) and not ended and UNKNOWN not in step.move.faces:
        best = _stakes(after)[0]
        yield from [Cheer("Hot dice!")] * (bool(after.roll) and best.dice == rules.dice)
        yield _("That makes {total}.", total=best.points)
    if ended and after.lost:  # the cheer of a game's end is the winner's
        bust = term(rules.bust_name)
        yield _("A {bust}.", bust=bust) if after.finished else Cheer("{cheer}!", cheer=bust)
        loss = after.lost.points + before.banked[before.seat] - after.banked[before.seat]
        yield from [_("{name} loses {points}.", name=before.player, points=loss)] * bool(loss)
    if after.last_turns and before.last_turns is None and not after.finished:
        total = max(after.totals.values())
        if rules.last_turns == "others":
            yield _("Everyone else has one turn to beat {total}.", total=total)
        else:
            yield _("The rest of the round have one turn to beat {total}.", total=total)
    if ended and not after.finished:
        yield _("{name}'s turn.", name=after.player)


def _stakes(game: StakeGame) -> list[Stake]:
    def stake(faces: Faces) -> Stake:
        dice = game.rules.dice - len(game.aside) - len(faces) or game.rules.dice
        points, risk = game.at_stake + game.kept_worth(faces), scoring.risk(game.rules, dice)
        return Stake(
            faces=faces, points=points, dice=dice, risk=risk, may_bank=game.may_bank(faces)
        )

    keeps = [faces for faces in handfuls(game.roll) if scoring.points(game.rules, faces)]
    return sorted(map(stake, keeps or [()]), key=lambda stake: -stake.points)


def _piggyback(game: StakeGame) -> Stake | None:
    if not game.offer or game.finished:
        return None
    dice = game.rules.dice - len(game.offer.aside)
    risk = scoring.risk(game.rules, dice)
    return Stake(faces=(), points=game.offer.points, dice=dice, risk=risk, may_bank=False)


def _instruction(game: StakeGame, aside: Where) -> str:
    if game.finished:
        return game.grounds
    best = _stakes(game)[0]
    return joined(". ", [_choice(game, best, aside), _need(game, not best.may_bank)])


def _choice(game: StakeGame, best: Stake, aside: Where) -> str:
    dice, bank = best.dice, {"points": best.points, "all_dice": all_dice(best.dice)}
    if (offer := _piggyback(game)) and offer.dice < dice:
        taken = {"dice": dice, "fewer": offer.dice, "points": offer.points}
        return _("Throw {dice} dice, or {fewer} to go on with {points}", **taken)
    if offer:
        return ngettext(
            "Throw {n} die to go on with {points}",
            "Throw {n} dice to go on with {points}",
            dice,
            points=offer.points,
        )
    if game.roll and dice < game.rules.dice:
        return Phrase((OR_BANKING if best.may_bank else SETTING_ASIDE)[aside], **bank)
    if game.roll and best.may_bank:
        return _("Hot dice: throw {all_dice} again, or bank {points}", **bank)
    if game.roll:
        return _("Hot dice: throw {all_dice} again", **bank)
    if best.may_bank:
        return ngettext(
            "Throw {n} die, or bank {points}", "Throw {n} dice, or bank {points}", dice, **bank
        )
    return ngettext("Throw {n} die", "Throw {n} dice", dice)


def _need(game: StakeGame, short: bool) -> str:
    rules, own = game.rules, game.totals[game.player]
    if rules.exact and (game.last_turns or own > rules.target * 0.8):
        return _("It takes exactly {points} to finish", points=rules.target - own)
    lead = max(game.totals[game.players[seat]] for seat in game.present)
    if game.last_turns and lead > own:
        return _("It takes more than {points} to lead", points=lead - own)
    if short and game.least_bank > rules.least_bank:
        return _("A first bank needs {least}", least=game.least_bank)
    return _("A bank needs {least}", least=game.least_bank) if short and game.least_bank else ""
