"""Keeps two copies of the memory, the game on the table and the finished games."""
