"""The numbers, tables and formulas of Wat'n dat!?, under the printed rules' headings.

"Our ruling" marks what those rules leave open. How pieces are laid is for the players to mind.
"""

from collections.abc import Sequence

# To Begin With

# Players are numbered from 1, and there is a table of pairs for three to eight of them.
FEWEST, MOST = 3, 8

# The Action Team Gets Going

# Two players build, each with five long sticks, three short ones and two stones. The rest guess.
# Our rulings: the settings can change the time, and the menu can skip a turn.
SECONDS = 60

# The Hourglass Is Turned
#
# The time starts with the first piece, which is when the table presses the big button.
# Our ruling: a word called as the time ran out can still be awarded.

# Teamwork Has to Be Learned
#
# Builders who talk or signal lose the word: nobody scores, and the next pair is up.

# Dog, Cat, Mouse...?
#
# Guesses are free, and the first right one counts.
# Our ruling: a clock stopped for a wrong one runs on.

# Scoring

# A word that nobody finds in time earns nothing.
CHIPS_FOR_BUILDER = 1


def chips_for_guesser(players: int) -> int:
    """A lone guesser gets double. Our ruling: `players` are those at the table in that turn."""
    return 2 if players == 3 else 1


# End of the Game

SMALL_TABLE, SMALL_TABLE_PASSES = 4, 3


def may_end_after(rounds: int, players: int) -> bool:
    """The table decides after each round; three or four first go through their list three times.

    Our rulings: the menu can end a game sooner, and a table that shrinks to four in mid-game
    still counts as the larger one.
    """
    return players > SMALL_TABLE or rounds >= SMALL_TABLE_PASSES


def winners(chips: Sequence[int]) -> tuple[int, ...]:
    """The most chips win.

    Our rulings: equals share the win, somebody who has left keeps their chips and can win, and a
    game without a single chip has no winner.
    """
    return tuple(seat for seat, own in enumerate(chips, 1) if own == max(chips) > 0)


# Who Plays with Whom?

# By the number of players: a string for each round, in which "12" is players 1 and 2.
# Our rulings: the printed "2 + 2" for three players is read as 2 + 3; up to five players, the one
# list is a round; after its last round a table begins again; and when somebody comes or goes,
# the pairs that are still owed get their turns (pairings.py).
PAIRS = {
    3: ("12 23 31",),
    4: ("12 34 23 14 24 13",),
    5: ("12 34 15 23 45 13 24 35 14 25",),
    6: ("12 34 56 24 35 46 15 26 13", "25 36 14 23 45 16"),
    7: ("12 34 56 17 23 45 67", "14 36 57 24 16 35 27", "13 47 25 46 37 15 26"),
    8: (
        "12 34 56 78",
        "23 45 67 18",
        "25 47 16 38",
        "14 36 58 27",
        "15 24 68 37",
        "28 57 46 13",
        "48 35 26 17",
    ),
}
