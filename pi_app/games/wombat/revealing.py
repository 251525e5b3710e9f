"""The end: the box turns its cards over one by one, or asks who had the real ones."""

from pi_app.api import replace, Move, Outcome, Phrase

from . import announce
from .state import State


def reveal(state: State, move: Move) -> Outcome[State]:
    state = replace(state, hidden=False)
    if state.roles:
        return next_card(state, move)
    return Outcome(replace(state, asking="wicked"), announce.SHOW_CARDS)


def next_card(state: State, _move: Move) -> Outcome[State]:
    """`turned` counts the cards that lie open."""
    if state.turned == state.players:
        return Outcome(replace(state, turned=0), announce.all_known(state))
    state = replace(state, turned=state.turned + 1)
    return Outcome(state, announce.card(state))


def answer(state: State, move: Move) -> Outcome[State] | None:
    """The table names the seat that had the role in `asking`. With no seat, it has skipped that."""
    if not state.asking or move.seat in state.told.values() or move.seat > state.players:
        return None
    confused_is_next = move.seat and state.asking == "wicked" and state.has_confused
    seat_by_role = state.told | ({state.asking: move.seat} if move.seat else {})
    after = replace(state, asking="confused" if confused_is_next else "", told=seat_by_role)
    return Outcome(
        after, announce.answered(state.asking, move.seat, after), Phrase("wombat.undo.told")
    )
