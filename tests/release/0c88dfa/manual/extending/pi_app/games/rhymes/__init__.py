from .game import Rhymes

GAME = Rhymes()
