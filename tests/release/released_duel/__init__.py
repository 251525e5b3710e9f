from .game import DiceDuel

GAME = DiceDuel()
