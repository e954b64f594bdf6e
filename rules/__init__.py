"""The games, their records and their referees. Pure Python: no I/O, clock, pictures or web."""
