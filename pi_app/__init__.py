"""Tablemate: a box that keeps time and score at the game table."""

from pi_app import _moved

_moved.install()
