"""A box on a test's table: mock pins, a virtual clock, and a disk that lives in memory."""

from functools import partial

from msgspec import json

from pi_app.commands.simulate.simulator import Simulator
from pi_app.core.events import HallReady
from pi_app.files.settings import Settings
from pi_app.files.settings_table import IN_MENU
from pi_app.files.user_files import UserFiles
from pi_app.model.records import EarlierGame, Hall, Memory, Progress, Saved, Setup, Step
from pi_app.storage.reading import read
from pi_app.storage.store import SqliteStore


class MemoryStore:
    """Keeps only encoded bytes, so that a power cut really forgets everything else."""

    def __init__(self):
        self._memory = json.encode(Memory())
        self._progress = b"null"
        self._steps = {}
        self._number = 0
        self._put_away = {}

    def open(self, post):
        self._post = post
        progress = json.decode(self._progress, type=Progress | None)
        length = progress.length if progress else 0
        steps = [json.decode(self._steps[n], type=Step) for n in range(length)]
        put_away = {key: json.decode(g, type=EarlierGame) for key, g in self._put_away.items() if g}
        memory = json.decode(self._memory, type=Memory)
        self.saved = Saved(memory, progress, steps, self._number, put_away)
        return self

    def remember(self, memory):
        self._memory = json.encode(memory)

    def save(self, progress, steps):
        self._number = max(self._number, progress.number)
        self._progress = json.encode(progress)
        self._steps.update({n: json.encode(step) for n, step in steps.items()})

    def clear_table(self):
        self._progress = b"null"

    def put_away(self, games):
        self._put_away |= {key: game and json.encode(game) for key, game in games.items()}

    def bring_back(self, *game):
        """There is no history here."""

    set_history = add_to_history = ask_history = bring_back

    def ask_hall(self):
        self._post(HallReady(Hall(), Hall()))

    def flush(self, timeout):
        return True

    def drop(self):
        pass

    close = drop


class Table(Simulator):
    def __init__(self, game=None, players=4, *, seed=0, store=None, own=(), options=(), **settings):
        self.heard = []
        setup = Setup(game, players, dict(options)) if game else None
        menu = {it.name: settings.pop(it.name) for it in IN_MENU.values() if it.name in settings}
        files = UserFiles(Settings(menu, **settings), own)
        super().__init__(files, store or MemoryStore().open, self.heard.append, setup, seed)

    def __getitem__(self, key):
        return self.state()[key]

    def expect(self, **wanted):
        state = self.state()
        assert {key: state[key] for key in wanted} == wanted

    def listen(self):
        """Everything heard since the last call."""
        heard = list(self.heard)
        self.heard.clear()
        return heard

    def times(self, name):
        """When a sound was played, or a phrase with this key was said."""
        return [line["t"] for line in self.heard if name in (line.get("sound"), line.get("key"))]

    def said(self):
        return [line["say"] for line in self.heard if "say" in line]

    def big(self):
        """An unhurried press."""
        self.wait(2)
        self.press("big")

    def pick(self, *choices):
        for choice in choices:
            self.wait(2)
            self.choose(choice)

    def menu(self, *choices):
        self.press("menu")
        self.pick(*choices)

    def turn(self, choice, seconds=10):
        """One turn of Wat'n dat, from `ready`."""
        self.big()
        self.wait(seconds)
        self.press("big")
        self.choose(choice)

    def guess(self):
        state = self.state()
        guesser = next(seat for seat in state["present"] if seat not in state["pair"])
        self.turn(f"seat-{guesser}")
        return guesser

    def build(self, towers):
        """One build of Wombat, from `ready`."""
        self.big()
        self.wait(97)
        self.choose(f"towers-{towers}")

    def reveal(self):
        """Every card that the box dealt, or past the questions about real ones."""
        self.pick("reveal")
        while self["choices"][0] == "next-card" or "skip" in self["choices"]:
            self.pick("skip" if "skip" in self["choices"] else "next-card")

    def vote(self, choice="nobody"):
        self.pick("skip", choice)


def at_home(**settings):
    table = Table(**settings)
    table.big()
    table.big()
    return table


def wombat(players=4, *, seed=0, **options):
    """At `ready`, with the cards dealt."""
    table = Table("wombat", players, seed=seed, options=options)
    table.choose("start")
    while table["phase"] != "ready":
        table.wait(1)
    return table


def history(table, folder):
    """The finished games' results, oldest first."""
    table.state()
    return [game.result for game in read(folder, lambda contents: list(contents.games()))[0]]


def on_disk(folder, game=None, players=4, **settings):
    return Table(game, players, store=partial(SqliteStore, folder), **settings)
