"""Wat'n dat!?: two players lay a word in sticks and stones while the others guess."""

from .game import WatnDat

GAME = WatnDat()
