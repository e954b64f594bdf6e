"""Reading and writing records of Roll For It!."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.dice import spell
from rules.errors import MalformedError
from rules.lines import Line, Record, quote_name, read_players, split_names, write_heading
from rules.roll_for_it import moves
from rules.roll_for_it.game import Game

_LYING = re.compile(r"(\w)[\s,]+((?:[1-6][\s,]+)*)for\s+(.*)", re.IGNORECASE)
_BARE: dict[str, moves.Move] = {
    "takeback": moves.TakeBack(),
    "take back": moves.TakeBack(),
    "end": moves.End(),
    "deck empty": moves.DeckEmpty(),
}


def read_record(lines: Sequence[Line]) -> Record[Game]:
    """Plays a record's lines, of which the first names the game."""
    game, played = read_players(lines, Game.start), []
    for line in lines[2:]:
        with line.blamed():
            if deck := re.fullmatch("deck on-screen ([0-9]{1,10})", _spelt(line)):
                game = replace(game, deck_seed=int(deck[1]))
            else:
                played.append(_move(line))
                game = game.push(played[-1])
    return Record({"game": "roll-for-it", "deck_seed": game.deck_seed}, game, played)


def write_record(game: Game, played: Iterable[moves.Move]) -> str:
    lines = write_heading("roll-for-it", game.players)
    if game.deck_seed is not None:
        lines.append(f"deck on-screen {game.deck_seed}")
    return "\n".join([*lines, *map(_line, played)]) + "\n"


def _spelt(line: Line) -> str:
    return " ".join([line.keyword, *line.words])


def _line(move: moves.Move) -> str:
    match move:
        case moves.Deal(slot, faces, points) if points is not None:
            return f"card {slot} {spell(faces)} points {points}"
        case moves.Deal(slot, faces) | moves.Place(slot, faces):
            return f"{move.kind} {slot} {spell(faces)}"
        case moves.Opening(faces) | moves.Roll(faces):
            return f"{move.kind} {spell(faces)}"
        case moves.Points(slot, points):
            return f"points {slot} {points}"
        case moves.Lying(slot, player, faces):
            return f"lying {slot} {spell(faces)} for {quote_name(player)}"
    return move.kind.replace("-", " ")


def _move(line: Line) -> moves.Move:
    if bare := _BARE.get(_spelt(line)):
        return bare
    slot, words = "".join(line.words[:1]).upper().rstrip(":"), line.words[1:]

    def faces(words: Sequence[str]) -> tuple[int, ...]:
        return replace(line, rest=" ".join(words)).faces

    match [line.keyword, *words]:
        case ["roll" | "opening", *_]:
            return moves.Roll(line.faces) if line.keyword == "roll" else moves.Opening(line.faces)
        case ["card", *pictured, "points", points]:
            return moves.Deal(slot, faces(pictured), _points(points))
        case ["card", _, *_]:
            return moves.Deal(slot, faces(words))
        case ["place", _, *_]:
            return moves.Place(slot, faces(words))
        case ["points", points]:
            return moves.Points(slot, _points(points))
        case ["lying", *_] if (parts := _LYING.fullmatch(line.rest)) and split_names(parts[3]):
            return moves.Lying(slot, split_names(parts[3])[0], faces([parts[2]]))
    raise MalformedError(
        "expected a line such as “card A 1 1”, “roll 1 2 3”, “place A 1”, “takeback” or “end”"
    )


def _points(word: str) -> int:
    if not re.fullmatch("[0-9]{1,3}", word):
        raise MalformedError(f"“{word}” is not a number of points")
    return int(word)
