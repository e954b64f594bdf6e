"""Boxes, and the arithmetic on them that every later step shares."""
