"""One button's contacts, turned from bouncing levels into clean edges."""

from msgspec import Struct

from pi_app.core.events import STEADY, Edge
from pi_app.model.countdown import Millis


class Switch(Struct):
    """A press counts at once, and a release only when the contacts have stayed open.

    So a press is never late, the shortest tap is not lost, and neither a worn contact nor a
    trembling hand makes two of one. With no `bounce` the contacts are taken to be perfect.
    """

    button: str
    down: bool
    # No press is shorter than this.
    bounce: Millis
    # Edges made before this are bounce, however late they are reported.
    settles: Millis = 0
    # The level must be read once it has settled.
    unsure: bool = False
    # While it is down: when the latest bouncing began, and whether that left the contacts open.
    bounce_began: Millis = 0
    left_open: bool = False

    def moved(self, down: bool, at: Millis) -> Edge | None:
        if not self.bounce:
            return self._become(down, at)
        self.unsure = True
        if self.down:
            if at >= self.settles:
                self.bounce_began = at
            self.settles, self.left_open = max(self.settles, at + STEADY), not down
        elif down and at >= self.settles:
            self.settles = self.bounce_began = at + self.bounce
            return self._become(True, at)
        return None

    def overdue_release(self, at: Millis) -> Edge | None:
        """The release that was missed, if the contacts have stayed open since the last edge.

        Call it before `moved`.
        """
        return (
            self._become(False, self.bounce_began)
            if self.left_open and at >= self.settles
            else None
        )

    def settled(self, down: bool, now: Millis) -> Edge | None:
        """Takes the level as read after the bouncing has ended.

        That is more reliable than the level given with an edge, which RPi.GPIO reads in mid-bounce.
        """
        self.unsure = False
        if down == self.down:
            return None
        # If the contacts read as open but no edge has said so yet, that may be a bounce too.
        return self.overdue_release(now) or self.moved(down, now)

    def _become(self, down: bool, at: Millis) -> Edge | None:
        if down == self.down:
            return None
        self.down, self.left_open = down, False
        return Edge(self.button, down, at)
