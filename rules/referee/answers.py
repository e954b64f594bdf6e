"""What an answer does to the stories. Those that it rules out are dropped, or made to fit."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from rules.errors import IllegalMoveError, RuleError
from rules.interface import Chance, Game, Move, faces_in
from rules.referee.doubts import Account, Choice, Doubt
from rules.referee.mishaps import CLOSE
from rules.referee.position import Die, Position, parting
from rules.referee.search import with_doubts_about
from rules.referee.story import Story


def answered(
    stories: Sequence[Story], wait: int, doubt: Doubt, choice: Choice
) -> tuple[list[Story], dict[int, int]]:
    """And any face that the answer gives, by track."""
    best = stories[0]
    alike = [story for story in stories if _agree(best.position, story.position, doubt.start)]
    # Rivals that parted earlier become doubts, unless they deny that play ever got so far.
    earlier = [s for s in stories if s not in alike and s.position.length >= doubt.start]
    kept = with_doubts_about(best, earlier, wait).doubts
    alike = [
        s._replace(doubts=(*s.doubts, *(d for d in kept if d not in best.doubts))) for s in alike
    ]
    if doubt.die is not None and choice.face:
        die = best.position.back_to(doubt.start)[1][0].shown[doubt.die]
        told = {best.track(die): choice.face} if best.track(die) > 0 else {}
        return _with_face(alike, doubt, die.id, choice.face), told
    if doubt.accounts:
        account = doubt.accounts[choice.id or 0]
        if not choice.id:  # as it stands now
            account = replace(account, moves=_moves(best.position, doubt.start, doubt.end))
        return _with_account(alike, doubt, account), {}
    return [_settled(story, doubt, story.position, changed=False) for story in alike], {}


def without_doubts_denied(story: Story, tap: Move) -> Story:
    """A person's move may mean what they were shown in none of a doubt's other accounts."""
    game = story.position.game

    def meanings(doubt: Doubt) -> Iterator[str]:
        for account in doubt.accounts[1:]:
            with suppress(RuleError):
                other = _retold(story.position, doubt, account.moves).game
                yield _meaning(other, tap)

    def denied(doubt: Doubt) -> bool:
        others = [*meanings(doubt)] if game.turn - doubt.turn <= 1 else []
        return bool(others) and _meaning(game, tap) not in others

    return story._replace(doubts=tuple(doubt for doubt in story.doubts if not denied(doubt)))


def _meaning(game: Game, move: Move) -> str:
    try:
        return game.describe(move)
    except RuleError:
        return ""


def _with_face(stories: Sequence[Story], doubt: Doubt, id_: int, face: int) -> list[Story]:
    def says_so(story: Story) -> bool:
        return any((id_, face) in t.shown for t in story.position.back_to(doubt.start)[1][:1])

    fitting = []
    for story in _closest_that([story for story in stories if says_so(story)], stories):
        with suppress(RuleError):
            position = story.position.rereading(id_, face, by_a_person=True)
            # A die that was seen is held to its face by its track.
            position = (
                _vouched_for(position, doubt.start, 1)
                if story.track(Die(id_, face)) < 0
                else position
            )
            fitting.append(_settled(story, doubt, position, changed=face != doubt.face))
    return _some(fitting)


def _with_account(stories: Sequence[Story], doubt: Doubt, account: Account) -> list[Story]:
    start, told = doubt.start, account.moves[: account.named]
    ours = _moves(stories[0].position, start, doubt.end)
    agreeing = [s for s in stories if _moves(s.position, start, start + len(told)) == told]
    for other in (ours, *(other.moves for other in doubt.accounts)):
        denied = other[: len(told) + 1]  # the rest of a longer account was not played
        if denied[:-1] == told and denied != account.moves[: len(denied)]:
            end = start + len(denied)
            agreeing = [s for s in agreeing if _moves(s.position, start, end) != denied]
    fitting = []
    for story in _closest_that(agreeing, stories):
        position, changed = story.position, story not in agreeing
        if changed and _moves(position, start, doubt.end) != ours:
            continue
        with suppress(RuleError):
            position = _retold(position, doubt, account.moves) if changed else position
            fitting.append(
                _settled(story, doubt, _vouched_for(position, start, len(told)), changed)
            )
    return _some(fitting)


def _vouched_for(position: Position, start: int, moves: int) -> Position:
    before, since = position.back_to(start)
    return before.replaying(t._replace(final=t.final or at < moves) for at, t in enumerate(since))


def _closest_that(agreeing: Sequence[Story], stories: Sequence[Story]) -> Sequence[Story]:
    """A rival that said so all along is better than a story that is made to."""
    return agreeing if agreeing and agreeing[0].cost - stories[0].cost < CLOSE else stories


def _some(stories: list[Story]) -> list[Story]:
    if not stories:
        raise IllegalMoveError("that does not fit what was played since; mend it on the timeline")
    return stories


def _settled(story: Story, doubt: Doubt, position: Position, changed: bool) -> Story:
    """At that position, without the doubt or any that the change has made meaningless."""
    shift = position.length - story.position.length
    others = (d for d in story.doubts if d.id != doubt.id and not (changed and d.overlaps(doubt)))
    doubts = (
        replace(d, start=d.start + shift, end=d.end + shift) if d.start >= doubt.end else d
        for d in others
    )
    return story._replace(position=position.with_automatic_moves(), doubts=tuple(doubts))


def _retold(position: Position, doubt: Doubt, moves: tuple[Move, ...]) -> Position:
    """Its throws take their dice from those that they replace, as far as the faces agree."""
    trial, since = position.back_to(doubt.start)
    old = since[: doubt.end - doubt.start]
    dice = [die for tracked in old if isinstance(tracked.move, Chance) for die in tracked.shown]
    trial = replace(trial, lowest_id=position.lowest_id)
    for at, move in enumerate(moves):
        seen = [die for die in dice if die.face]
        picked = trial.pick(seen, faces_in(move)) if isinstance(move, Chance) else ()
        dice = [die for die in dice if die not in picked]
        trial = trial.play(move, picked, old[min(at, len(old) - 1)].scene)
    return position.replacing(doubt.start, doubt.end, trial.back_to(doubt.start)[1])


def _moves(position: Position, start: int, end: int) -> tuple[Move, ...]:
    return tuple(tracked.gist for tracked in position.back_to(start)[1][: end - start])


def _agree(first: Position, second: Position, moves: int) -> bool:
    """On that many moves from the start."""
    shared = parting(first, second)[0].length
    return shared >= moves or _moves(first, shared, moves) == _moves(second, shared, moves)
