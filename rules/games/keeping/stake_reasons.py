"""Why each throw added what it did to a stake, and the scorecard for paper."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rules.dice import UNKNOWN, Faces, spell
from rules.games.keeping import scoring
from rules.games.keeping.stake import StakeGame, StakeTurn
from rules.games.keeping.words import needs
from rules.interface import Reason, Roll, Row, Sheet, Step, faces_in
from rules.interface.scorecard import spell_sum
from rules.phrases import _, joined, ngettext, term

TOTALS = {
    "banked": _("The turn: {sum}, banked."),
    "bust": _("The turn: {sum}, lost to a {bust}."),
    "unopened": _("The turn: {sum}, short of the {least} needed to open."),
    "short": _("The turn: {sum}, short of the {least} needed to bank."),
    "over": _("The turn: {sum}, too many to end on exactly {target}."),
}
NOTES = {
    "banked": "",
    "bust": _("{points} lost to a {bust}"),
    "unopened": _("{points} is short of the {least} needed to open"),
    "short": _("{points} is short of the {least} needed to bank"),
    "over": _("{points} is too many to end on exactly {target}"),
}


def reasons(steps: Sequence[Step[StakeGame]]) -> Iterator[tuple[str, Reason]]:
    """Named `TURN-THROW`, both from 0, where everyone's turns are counted."""
    game, throws = steps[-1].after, defaultdict[int, list[Step[StakeGame]]](list)
    for step in steps:
        if isinstance(step.move, Roll):
            throws[step.before.turn].append(step)
    for turn, before in _turns(steps):
        terms = [points for points in (turn.carried, *turn.throws) if points]
        carried = _("The first {points} were taken over.", points=turn.carried) * bool(turn.carried)
        penalty = _("It takes {points} off the total.", points=-turn.banked) * (turn.banked < 0)
        fate = before.in_words(turn.ending, TOTALS, sum=spell_sum(terms))
        name, total = game.players[turn.seat], joined(" ", [fate, carried, penalty])
        for at, (faces, throw) in enumerate(zip(turn.kept, throws[turn.number], strict=True)):
            title = _("{name}: this throw scores nothing", name=name)
            if points := turn.throws[at]:
                title = _("{name}: this throw scores {points}", name=name, points=points)
            rule = _rule(game, faces) if faces else _loss(game, faces_in(throw.move))
            yield f"{turn.number}-{at}", Reason(title, throw.id, rule, total)


def _turns(steps: Sequence[Step[StakeGame]]) -> Iterator[tuple[StakeTurn, StakeGame]]:
    """Each with the game before it ended."""
    for step in steps:
        own = step.after.latest[step.before.seat]
        if own and own[-1].number == step.before.turn:
            yield own[-1], step.before


def _loss(game: StakeGame, faces: Faces) -> str:
    cause = next((needs(bust) for bust in game.rules.busts if bust.matches(faces)), None)
    return _("With {needs}, the turn's points are lost.", needs=cause or _("nothing that scores"))


def _rule(game: StakeGame, faces: Faces) -> str:
    if UNKNOWN in faces:
        return _("A die that the camera did not see counts 0 until someone says what it showed.")
    if game.rules.keep == "all":
        return _(
            "Thrown: {faces}, for {points}.", faces=spell(sorted(faces)), points=game.worth(faces)
        )
    parts = scoring.parts(game.rules, tuple(sorted(faces)))
    sets = [(part.score.words, part.points) for part in parts if len(set(part.faces)) > 1]
    alike = Counter(face for part in parts if len(set(part.faces)) == 1 for face in part.faces)
    sets += [
        (
            ngettext("one {face}", "{n:words} {face}s", n, face=face)
            if n > 1
            else _("a {face}", face=face),
            game.worth((face,) * n),
        )
        for face, n in alike.items()
    ]
    told = joined(
        ", ", (_("{dice} for {points}", dice=dice, points=points) for dice, points in sets)
    )
    return _("Set aside: {dice}.", dice=told)


def sheet(game: StakeGame, steps: Sequence[Step[StakeGame]], house: str) -> Sheet:
    rules, rows = game.rules, [list[Row]() for _ in game.players]
    for turn, before in _turns(steps):
        stake = turn.carried + sum(turn.throws)
        note = before.in_words(turn.ending, NOTES, points=stake) if stake else term(rules.bust_name)
        rows[turn.seat].append(Row(str(turn.nth), sum(turn.kept, ()), turn.banked, note))
    aim = (
        _("To {target}, opening with {opening}", target=rules.target, opening=rules.opening)
        if rules.opening
        else _("To {target}", target=rules.target)
    )
    return Sheet(_("Turn"), joined(". ", [aim, house]), dict(zip(game.players, rows, strict=True)))
