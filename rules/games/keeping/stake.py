"""A game in which a turn's points are at stake until they are banked or lost."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, NamedTuple, Self, TypeAlias

from rules.dice import FACES, UNKNOWN, Faces, check_count, check_set_aside, handfuls, spell, without
from rules.errors import IllegalMoveError
from rules.games.keeping import scoring
from rules.games.keeping.definition import StakeDefinition
from rules.games.keeping.moves import Bank, Stop
from rules.games.keeping.words import all_dice
from rules.interface import ASIDE, THROWN, Due, Game, Keep, Move, Place, Roll, faces_in
from rules.interface.board import TURNS_ON_SHOW
from rules.interface.game import with_item
from rules.phrases import Phrase, _, ngettext, term
from rules.players import check_names

# short: of the least that may be banked. over: the target, where that must be hit exactly.
Ending: TypeAlias = Literal["banked", "bust", "short", "over"]
TIMID = {3: 0.5, 4: 1.5, 5: 2.3}  # the surprise of a bank, by the dice left to throw
UNTAPPED = 4.5  # and of one that only the next arm shows, since people are asked to tap it
STOPS = {
    "banked": _("{name} banks {points}"),
    "unopened": _("{name} stops on {points}, short of the {least} needed to open"),
    "short": _("{name} stops on {points}, short of the {least} needed to bank"),
    "over": _("{name} stops on {points}, too many to end on exactly {target}"),
}


class Lost(NamedTuple):
    """The turn before, which a throw has lost. Its dice lie there until the next."""

    seat: int
    aside: Faces
    roll: Faces
    points: int


class Offer(NamedTuple):
    """How a turn stood when it was banked, for the next player to go on from."""

    aside: Faces = ()
    points: int = 0


@dataclass(frozen=True, slots=True)
class StakeTurn:
    """The reason for each throw's points is named `NUMBER-THROW`, from 0."""

    number: int  # how many of anyone's had ended before it
    nth: int  # of that player's, from 1
    seat: int
    carried: int  # from the bank before
    kept: tuple[Faces, ...]  # from each throw; none from one that lost the turn
    throws: tuple[int, ...]  # the points of those
    ending: Ending
    banked: int  # negative for a penalty


@dataclass(frozen=True)
class StakeGame(Game):
    between_turns: ClassVar = {
        "kept": (),
        "roll": (),
        "lost": None,
        "offer": None,
        "carried": Offer(),
    }

    rules: StakeDefinition
    banked: tuple[int, ...]
    busts: tuple[int, ...]  # running, by seat
    latest: tuple[tuple[StakeTurn, ...], ...]  # by seat
    opened: frozenset[int] = frozenset()  # the seats that have banked
    kept: tuple[Faces, ...] = ()  # from each throw of this turn
    roll: Faces = ()  # thrown, with none of it set aside yet
    lost: Lost | None = None
    offer: Offer | None = None
    carried: Offer = Offer()  # noqa: RUF009 (a tuple)
    last_turns: frozenset[int] | None = None  # who has not had theirs, once the target is reached

    @classmethod
    def start(cls, players: Sequence[str], rules: StakeDefinition) -> Self:
        check_names(players, rules.least_players, cls.most_players)
        zeros = (0,) * len(players)
        return cls(tuple(players), rules, zeros, zeros, ((),) * len(players))

    @property
    def scores(self) -> tuple[int, ...]:
        return self.banked

    @property
    def played_out(self) -> bool:
        return self.last_turns is not None and self.last_turns <= self.left

    @property
    def mid_turn(self) -> bool:
        return bool(self.roll or self.kept)

    @property
    def aside(self) -> Faces:
        """Since all the dice were last thrown."""
        return self._aside(self.kept)

    @property
    def at_stake(self) -> int:
        return self.carried.points + sum(map(self.kept_worth, self.kept))

    @property
    def least_bank(self) -> int:
        return max(self.rules.least_bank, self.rules.opening * (self.seat not in self.opened))

    @property
    def dice_to_throw(self) -> int:
        return 0 if self.roll or self.finished else self.rules.dice - len(self.aside)

    def worth(self, faces: Faces) -> int:
        """The most that those dice of one throw score."""
        return scoring.worth(self.rules, tuple(sorted(faces)))

    def kept_worth(self, faces: Faces) -> int:
        """Every die set aside must count, even where a house rule makes fewer worth more."""
        whole = self.rules.keep == "scoring" and scoring.points(self.rules, tuple(sorted(faces)))
        return whole or self.worth(faces)

    def scoring_dice(self, faces: Faces) -> Faces:
        return scoring.best(self.rules, tuple(sorted(faces)))

    def may_bank(self, faces: Faces = ()) -> bool:
        """Whether to stop on those dice of the throw would gain the turn's points."""
        points = self.at_stake + self.worth(faces)
        plain = points and (faces or self.kept) and not self._must_throw(faces)
        return bool(plain) and self._fate(points) == "banked"

    def due(self) -> list[Due]:
        if not (dice := self.dice_to_throw):
            return []
        goes_on = len(self.offer.aside) if self.offer else 0
        return [Due(Roll(()), dice)] + [Due(Roll(()), dice - goes_on)] * bool(goes_on)

    def lying(self) -> dict[Place, Faces]:
        if self.lost:
            return {ASIDE: self.lost.aside, THROWN: self.lost.roll}
        if self.rules.keep == "all":
            return {ASIDE: (), THROWN: self.kept[-1] if self.kept else ()}
        own = sum(map(len, self.kept))  # dice that were taken over may have been cleared away
        return {ASIDE: self.aside[-own:] if own else (), THROWN: self.roll}

    def legal_moves(self) -> list[Move]:
        if self.rules.keep == "all":
            return [bank] if (bank := self.ending_move()) else []
        roll = tuple(sorted(self.roll))
        keeps = [faces for faces in handfuls(roll) if scoring.may_all_count(self.rules, faces)]
        fewer = [faces for faces in keeps if self.worth(faces) < self.worth(roll)]
        stops = [faces for faces in [roll, *fewer] if faces and not self._must_throw(faces)]
        return [*map(Keep, keeps), *map(Stop, stops)]

    def scoring_moves(self) -> list[Stop]:
        """When every die scores, picking them all up does not show a bank."""
        stops = [move for move in self.legal_moves() if isinstance(move, Stop)]
        return [] if scoring.may_all_count(self.rules, tuple(sorted(self.roll))) else stops

    def ending_move(self) -> Move | None:
        if self.roll:
            return None if self._must_throw(self.roll) else Stop(self.roll)
        enough = self.kept and self.at_stake >= self.least_bank
        return Bank() if enough and not self._must_throw(()) else None

    @property
    def standing(self) -> tuple[object, ...]:
        """Where no move shows a bank, the stake is as good as a score."""
        ending = self.ending_move() if self.rules.keep == "all" else None
        return tuple(self.push(ending).totals.values()) if ending else super().standing

    def surprise(self, move: Move) -> float:
        """Leaving points behind, or stopping with too few points or with many dice left."""
        if isinstance(move, Bank):
            return UNTAPPED
        faces = faces_in(move)
        if UNKNOWN in self.roll:  # which may complete a set, but seldom does
            seen = tuple(face for face in faces if face != UNKNOWN)
            if isinstance(move, Stop):
                return 7 * (self.worth(seen) < self.worth(tuple(filter(None, self.roll))))
            return 2 * (isinstance(move, Keep) and self.scoring_dice(seen) != tuple(sorted(seen)))
        much = 3 * max(1, *(self.worth((face,)) for face in FACES))
        if not isinstance(move, Stop):
            return min(2, (self.worth(self.roll) - self.worth(faces)) // much)
        points = self.at_stake + self.worth(faces)
        beaten = self.last_turns and self.totals[self.player] + points < max(self.totals.values())
        left = len(self.roll) - len(self.scoring_dice(self.roll))
        timid = TIMID.get(left, 0) / max(1, points / (2 * much))  # less so with more to lose
        timid = 5 if points < self.least_bank else max(timid, 1.5 * bool(beaten))
        overshoots = self._fate(self.at_stake + self.worth(self.roll)) == "over"
        forgone = len(faces) < len(self.roll) and not (overshoots and self.may_bank(faces))
        return 7 * forgone + 4 * (self._fate(points) == "over") + timid

    def instead_of(self, move: Move, then: Move | None) -> list[Move]:
        """Nobody banks and leaves points on the table."""
        banks = isinstance(move, Stop) or (isinstance(move, Keep) and isinstance(then, Bank))
        best, faces = self.worth(self.roll), faces_in(move)
        if not (banks and best) or (self.worth(faces) == best and not without(faces, self.roll)):
            return []
        if self.rules.exact and self.may_bank(faces) and not without(faces, self.roll):
            return []
        stops = isinstance(move, Stop) or self.at_stake + best < self.least_bank
        return [Stop(self.roll) if stops else Keep(self.scoring_dice(self.roll))]

    def describe(self, move: Move) -> str:
        if isinstance(move, Keep) and len(move.faces) == len(self.roll):
            return _(
                "{name} keeps {faces}, to throw {all_dice} again",
                name=self.player,
                faces=spell(sorted(move.faces, key=lambda face: face or 7)),
                all_dice=all_dice(self.rules.dice),
            )
        if not isinstance(move, Bank | Stop) or not self.mid_turn:
            return super().describe(move)
        points = self.at_stake + self.worth(faces_in(move))
        if isinstance(move, Stop) and not self.worth(move.faces):
            return _("{name} scores nothing", name=self.player)
        return self.in_words(self._fate(points), STOPS, name=self.player, points=points)

    def in_words(self, ending: Ending, wordings: Mapping[str, str], **values: object) -> str:
        """What became of the points of this player's turn."""
        rules, least = self.rules, self.least_bank
        wording = wordings["unopened" if ending == "short" and least > rules.least_bank else ending]
        bust = term(rules.bust_name)
        return Phrase(wording, least=least, target=rules.target, bust=bust, **values)

    def after_joining(self, seat: int) -> Self:
        if seat < len(self.banked):
            return self
        last_turns = self.last_turns and self.last_turns | {seat}
        game = replace(self, banked=(*self.banked, 0), busts=(*self.busts, 0))
        return replace(game, latest=(*self.latest, ()), last_turns=last_turns)

    def passing_on(self) -> Self:
        if not self.last_turns:
            return super().passing_on()
        last_turns, seat = self.last_turns - {self.seat}, self.seat_after(self.seat)
        while last_turns - self.left and seat not in last_turns:
            seat = self.seat_after(seat)
        return replace(self, last_turns=last_turns).turned_to(seat)

    def with_up(self, seat: int) -> Self:
        if self.last_turns is not None and seat not in self.last_turns:
            raise IllegalMoveError(_("{name} has had their last turn", name=self.players[seat]))
        return self.turned_to(seat)

    def after_adjusting(self) -> Self:
        """It starts the last turns as a bank would, or calls them off."""
        totals = enumerate(self.totals.values())
        if not (there := {seat for seat, total in totals if total >= self.rules.target}):
            return replace(self, last_turns=None)
        if self.last_turns is not None or self.stopped:
            return self
        if self.rules.last_turns == "none":
            return replace(self.after_stopping(), last_turns=frozenset())
        if there == {self.seat}:
            return self  # the player in turn starts them when that turn ends
        return replace(self, last_turns=self._still_to_play() - (there - {self.seat}))

    def after_stopping(self) -> Self:
        return replace(self, **self.between_turns)

    def may_follow_the_end(self, move: Move) -> bool:
        return self._needless(move) or super().may_follow_the_end(move)

    def play(self, move: Move) -> Self:
        match move:
            case Roll(faces):
                return self._throw(faces)
            case Keep(faces):
                return self._keep(faces)
            case Stop() if self._needless(move):
                return self
            case Stop(faces):
                self._check_taken(faces)
                return self._stop(faces)
            case Bank():
                self._check_bank()
                return self._stop(())
        raise IllegalMoveError(_("that is not a move of {title}", title=term(self.rules.title)))

    def _needless(self, move: Move) -> bool:
        """A correction may have taken away the one die that scored."""
        lost = self.lost
        return bool(isinstance(move, Stop) and lost and not without(move.faces, lost.roll))

    def _throw(self, faces: Faces) -> Self:
        if self.roll:
            raise IllegalMoveError(
                _("{name} must first set aside dice that score", name=self.player)
            )
        game, due = self, self.dice_to_throw
        if self.offer and len(faces) == due - len(self.offer.aside):
            game = replace(self, carried=self.offer)
        elif self.offer and self.offer.aside and len(faces) != due:
            raise IllegalMoveError(
                ngettext(
                    "{name} must throw {due} dice or {n} die, not {count}",
                    "{name} must throw {due} dice or {n} dice, not {count}",
                    due - len(self.offer.aside),
                    name=self.player,
                    due=due,
                    count=len(faces),
                )
            )
        else:
            check_count(self.player, faces, due)
        if loses := scoring.bust(self.rules, tuple(sorted(faces))):
            lost = Lost(self.seat, () if self.lost else game.lying()[ASIDE], faces, game.at_stake)
            return replace(game._ending((*self.kept, ()), loses == "all"), lost=lost)
        if self.rules.keep == "all":
            return replace(game, kept=(*self.kept, faces), lost=None, offer=None)
        return replace(game, roll=faces, lost=None, offer=None)

    def _keep(self, faces: Faces) -> Self:
        self._check_taken(faces)
        if not scoring.may_all_count(self.rules, tuple(sorted(faces))):
            idle = without(faces, self.scoring_dice(faces))
            raise IllegalMoveError(
                _("every die set aside must score, and {faces} would not", faces=spell(idle))
            )
        return replace(self, kept=(*self.kept, faces), roll=())

    def _check_bank(self) -> None:
        if self.roll:
            raise IllegalMoveError(
                _("{name} must set aside dice that score before banking", name=self.player)
            )
        if not self.kept:
            raise IllegalMoveError(_("{name} must throw before banking", name=self.player))
        if (points := self.at_stake) < (least := self.least_bank):
            raise IllegalMoveError(
                _(
                    "a first bank must be {least} or more, and {name} has {points}",
                    least=least,
                    name=self.player,
                    points=points,
                )
                if least > self.rules.least_bank
                else _(
                    "a bank must be {least} or more, and {name} has {points}",
                    least=least,
                    name=self.player,
                    points=points,
                )
            )

    def _stop(self, faces: Faces) -> Self:
        if self._must_throw(faces):
            raise IllegalMoveError(_("hot dice must be thrown again"))
        return self._ending(self.kept + (self.scoring_dice(faces),) * bool(faces))

    def _check_taken(self, faces: Faces) -> None:
        if self.rules.keep == "all":
            raise IllegalMoveError(
                _("no dice are set aside in {title}", title=term(self.rules.title))
            )
        check_set_aside(self.player, faces, self.roll)

    def _must_throw(self, faces: Faces) -> bool:
        """With those dice of the throw set aside."""
        if self.rules.hot_dice == "may" or self.rules.keep == "all":
            return False
        return len(self.scoring_dice(faces)) == len(self.roll) if faces else not self.aside

    def _aside(self, kept: tuple[Faces, ...]) -> Faces:
        faces = sum(kept, self.carried.aside)
        return faces[len(faces) - len(faces) % self.rules.dice :]

    def _fate(self, points: int) -> Ending:
        over = self.rules.exact and self.totals[self.player] + points > self.rules.target
        return "short" if points < self.least_bank else "over" if over else "banked"

    def _ending(self, kept: tuple[Faces, ...], loses_all: bool = False) -> Self:
        rules, seat, total = self.rules, self.seat, self.totals[self.player]
        points = self.carried.points + sum(throws := tuple(map(self.kept_worth, kept)))
        ending = self._fate(points) if kept[-1] else "bust"
        busts = self.busts[seat] + 1 if ending == "bust" else 0
        gain = points if ending == "banked" else -max(0, total) * loses_all
        gain -= rules.penalty * (busts == rules.penalty_after)
        own = self.latest[seat]
        nth = own[-1].nth + 1 if own else 1
        turn = StakeTurn(self.turn, nth, seat, self.carried.points, kept, throws, ending, gain)
        closes = self.last_turns is None and total + gain >= rules.target
        game = replace(
            self,
            banked=with_item(self.banked, seat, self.banked[seat] + gain),
            busts=with_item(self.busts, seat, busts % rules.penalty_after if rules.penalty else 0),
            latest=with_item(self.latest, seat, (*own, turn)[-TURNS_ON_SHOW:]),
            opened=self.opened | {seat} if gain > 0 else self.opened,
            last_turns=self._still_to_play() if closes else self.last_turns,
        ).passing_on()
        offered = rules.piggyback and gain > 0
        return replace(game, offer=Offer(self._aside(kept), points)) if offered else game

    def _still_to_play(self) -> frozenset[int]:
        """Once the target is reached, and with the player in turn."""
        seats = len(self.players)
        first = {"others": 0, "round": self.seat, "none": seats}[self.rules.last_turns]
        return frozenset(range(first, seats))
