"""The box's behaviour, with no pygame, pins, clock or disk."""
