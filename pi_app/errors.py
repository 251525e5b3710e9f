"""Failures that end the program with a sentence instead of a traceback."""


class UserError(Exception):
    """The message names the cause and what to do about it."""

    exit_code = 1


class BadInputError(UserError):
    """A bad option, setting, script or word list, found before anything runs."""

    exit_code = 2
