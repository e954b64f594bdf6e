"""Rollacka's scoring again, written without the package's help."""

DICE = [8, 7, 6, 5, 4, 3, 2, 8]


def pencil_points(faces, numbers, one_is_enough=False):
    shown = [number for number in numbers if number in faces]
    only_numbers = all(face in numbers for face in faces)
    free = len(shown) == 2 or (one_is_enough and only_numbers)
    return [0 if free and face in numbers else face for face in faces]


def settled_total(rows, bonuses):
    highest = sorted((box for row in rows[:6] for box in row), reverse=True)
    return sum(map(sum, rows)) - sum(highest[:bonuses])


def pencil_total(turns, numbers):
    rows = [pencil_points(faces, numbers) for faces in turns]
    return settled_total(rows, sum(not any(row) for row in rows))
