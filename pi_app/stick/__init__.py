"""Giving files to a USB stick and taking them from one.

`give` and `take` are plain dialogues, held through a `Talk`. The box runs them in a process of
their own (`copier`, `worker`), so that no stick can hold up the alarm. `command` runs them in a
terminal, and `card` with nobody to ask.
"""
