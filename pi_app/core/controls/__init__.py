"""Turns raw input into what a press means, and says in hints what each button does."""
