"""The numbers, tables and formulas of Hand-to-Hand Wombat, under the printed rules' headings.

"Our ruling" marks what those rules leave open. What hands may do is for the players to mind.
"""

# Contents

FEWEST, MOST = 3, 6

# Setup
#
# Before a first game there is a practice build, with no clock.

# Each player gets one card, and all the others are Basic.
WICKED_CARDS = 1

# Let's Play: Building

SECONDS = 90
# Our rulings: the settings can change that, the box calls out the time, the menu can skip a build,
# and there are this many seconds to cover the eyes between the press and the start.
LEAD_IN = 5


def ends_easy_mode(winner: str | None) -> bool:
    """Beginners start each spindle with its biggest brick, until Good has won a game."""
    return winner == "good"


# Scoring

# A tower is complete with all six sizes, biggest at the bottom, which the players judge.
# By the number of complete towers: the one team that scores, and its points.
POINTS = {3: ("good", 2), 2: ("good", 1), 1: ("bad", 1), 0: ("bad", 2)}

# Winning

# The game ends as soon as a team has this many, and only then may roles be shown.
GOAL = 3


def winner(good: int, bad: int) -> str | None:
    """Our ruling: if the table ends a game early, the team ahead wins, and level is a draw."""
    return None if good == bad else "good" if good > bad else "bad"


# Voting

# Both votes are counted down from here. The first only starts the talk, and the second decides.
# Our rulings: the table may skip the first, and with one player left there is no vote.
COUNT = 3


def votes_needed(still_in: int) -> int:
    """More than half of those still in put a player out; with fewer, everybody stays.

    Whoever is out neither builds nor votes, and play goes on even without a Bad player.
    """
    return still_in // 2 + 1


# Wombat Roles

CONFUSED_SWITCHES_AT = 2


def confused_has_switched(had_switched: bool, good: int) -> bool:
    """Permanently, once Good stands on exactly two points; a jump from one to three does not do it.

    Our ruling: if the score is corrected to less than two, the switch never happened.
    """
    return good == CONFUSED_SWITCHES_AT or (had_switched and good > CONFUSED_SWITCHES_AT)


def team_of(role: str, confused_switched: bool) -> str:
    """Everybody wins with the team that they are on at the end, voted out or not."""
    return "bad" if role == "wicked" or (role == "confused" and confused_switched) else "good"


# Advanced Play

# The Good cards are drawn unseen from these five.
GOOD_DECK = ("basic", "basic", "confident", "needy", "generous")
# By the number of players: Wicked, Confused and Good cards.
ADVANCED_CARDS = {4: (1, 0, 3), 5: (1, 1, 3), 6: (1, 1, 4)}
ADVANCED_FROM = min(ADVANCED_CARDS)
