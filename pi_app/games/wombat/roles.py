"""Which cards are dealt, and whose side each is on."""

from random import Random

ADVANCED_FROM = 4
CONFUSED_FROM = 5
GOOD_DECK = ("basic", "basic", "confident", "needy", "generous")


def fixed_cards(players: int, advanced: bool) -> tuple[str, ...]:
    """The cards that are certain to be in play besides the Good ones."""
    return ("wicked", "confused") if advanced and players >= CONFUSED_FROM else ("wicked",)


def deal(players: int, advanced: bool, seed: int) -> tuple[str, ...]:
    dice = Random(seed)
    fixed = fixed_cards(players, advanced)
    good = players - len(fixed)
    cards = [*fixed, *(dice.sample(GOOD_DECK, good) if advanced else ["basic"] * good)]
    dice.shuffle(cards)
    return tuple(cards)


def team_of(role: str, confused_switched: bool) -> str:
    return "bad" if role == "wicked" or (role == "confused" and confused_switched) else "good"
