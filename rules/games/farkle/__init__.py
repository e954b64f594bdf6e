"""Farkle: set aside what scores, and bank before a throw in which nothing does."""
