"""How the players have done in recent turns. The host's remarks are based on this."""

from pi_app.api import Struct, Turn


class Form(Struct, frozen=True, omit_defaults=True):
    # By seat: how many of their latest turns as a guesser they won.
    streaks: dict[int, int] = {}
    # By seat: the most chips that they have trailed by since they last led.
    trailed: dict[int, int] = {}
    # Words guessed in a row; missed ones count below zero.
    run: int = 0
    fastest: int | None = None

    def after(self, turn: Turn, guessers: tuple[int, ...], chips: tuple[int, ...]) -> "Form":
        streaks = {seat: n for seat, n in self.streaks.items() if seat not in guessers}
        if turn.seat:
            streaks[turn.seat] = self.streaks.get(turn.seat, 0) + 1
        gaps = ((seat, max(chips) - own) for seat, own in enumerate(chips, 1))
        trailed = {seat: max(gap, self.trailed.get(seat, 0)) for seat, gap in gaps if gap}
        run = max(self.run, 0) + 1 if turn.seat else min(self.run, 0) - 1
        times = (time for time in (self.fastest, turn.millis) if time is not None)
        return Form(streaks, trailed, run, min(times, default=None))
