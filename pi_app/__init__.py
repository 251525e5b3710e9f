"""Tablemate: a box that keeps time and score at the game table."""
