"""The box with no I/O. The way of a press, in order:

events      what reaches the queue, each with the moment that it happened
controller  takes them off the queue, and wakes the box when something falls due
box         hands input to the controls, and lets clocks and the alarm run
controls/   drop chatter, tell taps from holds, and accept or ignore the press
pages/      the page in view acts on it, and the game's page makes it a move
evening/    `moves` plays it: the game's pure `step` gives a new state and cues. `match` keeps
            the state as a step to undo, and hands it to the store
speech/     turns the cues into sounds and sentences
"""
