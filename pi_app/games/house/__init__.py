"""House games: those that an owner describes in a few lines, four ready-made ones, and a timer."""

from .game import HouseGames

GAME = HouseGames()
