"""Hand-to-Hand Wombat: everybody builds towers blind, and one of them is a saboteur."""

from pi_app.games.wombat.game import Wombat

GAME = Wombat()
