"""Which cards are dealt."""

from random import Random

from .rulebook import ADVANCED_CARDS, GOOD_DECK, WICKED_CARDS


def fixed_cards(players: int, advanced: bool) -> tuple[str, ...]:
    """The cards that are certain to be in play besides the Good ones."""
    plain = WICKED_CARDS, 0, 0
    wicked, confused, _ = ADVANCED_CARDS.get(players, plain) if advanced else plain
    return ("wicked",) * wicked + ("confused",) * confused


def deal(players: int, advanced: bool, seed: int) -> tuple[str, ...]:
    dice = Random(seed)
    fixed = fixed_cards(players, advanced)
    good = players - len(fixed)
    cards = [*fixed, *(dice.sample(GOOD_DECK, good) if advanced else ["basic"] * good)]
    dice.shuffle(cards)
    return tuple(cards)
