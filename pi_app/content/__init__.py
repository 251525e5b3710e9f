"""Finds the games, phrases, words and languages that ship with the box."""
