"""Hand-to-Hand Wombat: everybody builds towers blind, and one of them is a saboteur."""

from .game import Wombat

GAME = Wombat()
