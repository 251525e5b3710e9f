"""The awards of a game of Wombat, given once the table has seen every role."""

from pi_app.api import Award, spread

from .rulebook import POINTS, team_of
from .state import State


def awards(state: State) -> tuple[Award, ...]:
    if not state.cards or not state.towers or state.roles_are_out:
        return ()
    roles = dict(enumerate(state.cards, 1))
    wicked = tuple(seat for seat, role in roles.items() if role == "wicked")
    good = [seat for seat, role in roles.items() if team_of(role, state.switched) == "good"]
    trusted = tuple(seat for seat in good if seat in state.still_in)
    turncoat = tuple(seat for seat in roles if seat not in (*good, *wicked))
    built, spoilt = sum(state.towers), sum(max(POINTS) - n for n in state.towers)
    votes, caught = state.round - 1, not set(wicked) & set(state.still_in)
    earned = (
        ("saboteur", wicked if state.bad and spoilt else (), spoilt),
        ("disguise", wicked if votes and not caught else (), 0),
        ("detectives", trusted if caught else (), 0),
        ("innocent", state.innocents_out, 0),
        ("builders", trusted if built else (), built),
        ("turncoat", turncoat, 0),
    )
    found = [Award(f"wombat.award.{name}", seats, n) for name, seats, n in earned if seats]
    return spread([found[:1]], found[1:])
