"""Keeps the memory, the game on the table and the finished games, twice over."""
