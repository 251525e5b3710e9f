"""What is on the table tonight: the game, the players' names and the box's memory."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from msgspec import DecodeError, Struct
from msgspec.structs import replace

from pi_app.core import script
from pi_app.core.countdown import Countdown
from pi_app.core.cues import Cue
from pi_app.core.events import Millis
from pi_app.core.game import Game, Move
from pi_app.core.host import Host
from pi_app.core.match import Match
from pi_app.core.phrases import Phrasebook
from pi_app.core.ports import Store
from pi_app.core.records import Hall, Memory, Saved, Setup
from pi_app.core.scene import Wording
from pi_app.core.words import Words, draw


class Shelf(Struct, frozen=True):
    """What the box comes with. All of it is in memory, since the controller reads no file."""

    games: Mapping[str, Game[Any]]
    phrasebook: Callable[[str], Phrasebook]
    words: Mapping[str, Words]


class Table:
    def __init__(self, shelf: Shelf, saved: Saved, store: Store, host: Host, seed: int) -> None:
        self.shelf = shelf
        self.host = host
        self.memory = saved.memory
        self.match: Match[Any] | None = None
        self.hall: Hall | None = None
        # When the thing being handled happened.
        self.now: Millis = 0
        self._store = store
        self._last_number = saved.last_number
        self._dice = Random(f"{seed} {saved.last_number} {len(saved.memory.used_words)}")
        self._prepared: object = None
        self.lost_game = False
        if saved.progress:
            try:
                game = shelf.games[saved.progress.setup.game]
                self.match = Match(game, saved.progress, saved.steps, store)
            except (LookupError, DecodeError):
                self.lost_game = True

    @property
    def names(self) -> tuple[str, ...]:
        return self.match.setup.names if self.match else self.memory.seat_names

    @property
    def running_clock(self) -> Countdown | None:
        return self.match.state.clock if self.match and self.match.state.running else None

    def words(self, game: str = "") -> Wording:
        return Wording(self.shelf.phrasebook(self.memory.language), self.names, game)

    def perform(self, *cues: Cue) -> None:
        self.host.perform(cues, self.words(), self.memory.purist, self.now)

    def remember(self, memory: Memory) -> None:
        if memory.volume != self.memory.volume:
            self.host.speaker.set_volume(memory.volume)
        if memory != self.memory:
            self.memory = memory
            self._store.remember(memory)

    def seconds(self, game: Game[Any]) -> int:
        return self.memory.seconds.get(game.id, game.seconds)

    def start_game(self, setup: Setup) -> tuple[Cue, ...]:
        """Returns the opening cues, since at power-on the speaker is not open yet."""
        game = self.shelf.games[setup.game]
        setup = replace(setup, names=self.memory.seat_names[: setup.players])
        opening = game.begin(setup, self._dice.getrandbits(62))
        self._last_number += 1
        self.match = Match.begin(game, self._last_number, setup, opening.state, self._store)
        self.match.save(self.now)
        usual = replace(setup, names=(), away=(), players=setup.players - len(setup.away))
        setups = self.memory.setups | {game.id: usual}
        self.remember(replace(self.memory, welcomed=True, last_game=game.id, setups=setups))
        return opening.cues

    def clear(self) -> None:
        self.match = None
        self._store.clear_table()

    def play(self, verb: str, n: int = 0, m: int = 0, text: str = "") -> None:
        match = self.match
        assert match is not None
        move = Move(verb, self.now, self.seconds(match.game), n, m, text)
        if outcome := match.game.step(match.state, move):
            self.perform(*outcome.cues)
            if outcome.result:
                self.host.expect_stray_press(self.now)
            match.record(outcome, self.now)

    def draw_word(self, deck: str) -> None:
        words = self.shelf.words[self.memory.language].deck(deck)
        word, used = draw(words, self.memory.used_words, self._dice)
        self.remember(replace(self.memory, used_words=used))
        self.play("word", text=word)

    def seat_names(self, names: tuple[str, ...]) -> None:
        unused = ("" if name in names else name for name in self.memory.seat_names[len(names) :])
        self.remember(replace(self.memory, seat_names=(*names, *unused)))
        if self.match:
            self.match.rename(names, self.now)

    def ask_hall(self) -> None:
        self.hall = None
        self._store.ask_hall()

    def prepare_speech(self) -> None:
        """Tell the speaker what it may have to say, whenever that has changed."""
        games, seats = list(self.shelf.games.values()), 0
        if self.match:
            games = [self.match.game]
            seats, _ = self.match.game.seating(self.match.state, self.match.setup)
        wanted = (self.memory.language, self.names, games, seats)
        if wanted != self._prepared:
            self._prepared = wanted
            self.host.speaker.prepare(script.lines(self.words().book, games, seats, self.names))
