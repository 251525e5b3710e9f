"""One button's contacts, turned from bouncing levels into clean edges."""

from msgspec import Struct

from pi_app.core.events import Edge, Millis


class Switch(Struct):
    """The first edge counts at once; the level is looked at again when the bouncing is over.

    So a press is never late, and neither a very short tap nor its release is lost.
    """

    button: str
    down: bool
    bounce: Millis
    # Edges made before this are bounce, however late they are reported.
    settles: Millis = 0
    # The level must be read once it has settled.
    unsure: bool = False

    def moved(self, down: bool, at: Millis) -> Edge | None:
        self.unsure = self.bounce > 0
        if self.unsure and at < self.settles:
            return None
        # Also after an edge that changed nothing: RPi.GPIO reads the level in mid-bounce.
        self.settles = at + self.bounce
        if down == self.down:
            return None
        self.down = down
        return Edge(self.button, down, at)
