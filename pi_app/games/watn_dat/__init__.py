"""Wat'n dat!?: two players lay a word in sticks and stones while the others guess."""

from pi_app.games.watn_dat.game import WatnDat

GAME = WatnDat()
