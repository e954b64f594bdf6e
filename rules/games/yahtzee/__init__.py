"""Yahtzee: five dice, three throws a turn, thirteen boxes."""
