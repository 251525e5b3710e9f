"""The game on the table, the earlier games, the people and their evenings."""
