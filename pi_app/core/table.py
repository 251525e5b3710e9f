"""What is on the table tonight: the game, the players' names and the box's memory."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import zip_longest
from random import Random
from typing import Any

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from pi_app.core import learning, script, stored
from pi_app.core.countdown import Countdown
from pi_app.core.cues import Cue, Say, say
from pi_app.core.evening import Evenings
from pi_app.core.events import HallReady, HistoryReady, Millis, Trouble
from pi_app.core.game import OVER, Game, Move, Option, Outcome, by_default
from pi_app.core.host import Host
from pi_app.core.match import Match
from pi_app.core.phrases import ENGLISH, Line, Phrase, Phrasebook
from pi_app.core.ports import Archive, Store, Tune
from pi_app.core.put_away import PutAwayGames
from pi_app.core.records import Finished, Hall, Memory, Progress, PutAway, Saved, Setup, Turn
from pi_app.core.scene import Wording
from pi_app.core.words import Words, draw


class Shelf(Struct, frozen=True):
    """What the box comes with. All of it is in memory, since the controller reads no file."""

    games: Mapping[str, Game[Any]]
    phrasebook: Callable[[str], Phrasebook]
    words: Mapping[str, Words]
    # By code, each language's name for itself.
    languages: Mapping[str, str] = {}
    # By language, commonest first.
    first_names: Mapping[str, tuple[str, ...]] = {}


class Table:
    def __init__(self, shelf: Shelf, saved: Saved, store: Store, host: Host, seed: int) -> None:
        self.shelf = shelf
        self.host = host
        self.memory = stored.usable(saved.memory)
        self.match: Match[Any] | None = None
        self.evenings = Evenings(self.memory.evenings)
        # This evening began with a greeting.
        self.greeted = False
        # The game on the table, while it is the result that the history has.
        self._ended: int | None = None
        self.hall: Hall | None = None
        self.named_hall = Hall()
        # The fastest guess of any finished game, as of the store's last answer.
        self.house_record: Millis | None = None
        self.history: HistoryReady | None = None
        self.awaited_answers = 0
        # When the thing being handled happened.
        self.now: Millis = 0
        # For the screen to mention.
        self.troubles: list[Trouble] = []
        self._store = store
        self._archive = store if isinstance(store, Archive) else None
        self.put_away = PutAwayGames(saved.put_away, self._archive)
        self._last_number = saved.last_number
        self._dice = Random(f"{seed} {saved.last_number} {len(saved.memory.used_words)}")
        self._prepared: object = None
        self._script: list[Line] = []
        self._coming: list[Line] = []
        # The latest result's moment: its name, its turn and when it began.
        self.moment: tuple[str, Turn | None, Millis] | None = None
        self._late_seats: set[int] = set()
        self.lost_game = False
        if stored.unknown_values(saved, self.words().book):
            self.troubles.append(Trouble("other_version"))
        if saved.progress:
            self._take_up(PutAway(saved.progress, tuple(saved.steps)))

    def _take_up(self, game: PutAway) -> None:
        if self.can_play(game):
            self._lay_out(game)
            if game.progress.result:
                self._saved(game.progress)
            return
        self.lost_game = True
        self.troubles.append(Trouble("set_aside"))
        self.put_away.add(replace(game, progress=replace(game.progress, ran=None)))
        self._store.clear_table()

    def _lay_out(self, game: PutAway) -> Match[Any]:
        rules = self.shelf.games[game.progress.setup.game]
        self.match = Match(rules, game.progress, list(game.steps), self._store)
        self._watch(self.match)
        return self.match

    def _watch(self, match: Match[Any]) -> None:
        match.overwritten, match.saved = self.put_away.add, self._saved
        self._ended = None

    def _saved(self, progress: Progress) -> None:
        """The evening follows the history."""
        with self.changing_evenings() as evenings:
            if progress.result or self._ended == progress.number:
                evenings.count(progress.number, progress.result)
            if not progress.result:
                evenings.take_up(progress.number)
        self._ended = progress.number if progress.result else None

    @contextmanager
    def changing_evenings(self) -> Iterator[Evenings]:
        yield self.evenings
        if self.evenings.stored != self.memory.evenings:
            self.remember(replace(self.memory, evenings=self.evenings.stored))

    def begin_evening(self) -> None:
        with self.changing_evenings() as evenings:
            evenings.begin(self._last_number)
        self.greeted = self.memory.welcomed

    def end_evening(self) -> None:
        # Otherwise the next start greets anyway, and there is nothing to keep apart.
        if self.evenings.stored or (self.match and not self.match.over):
            with self.changing_evenings() as evenings:
                evenings.set_ended(True)

    def _set_history(self, number: int, game: Finished | None) -> None:
        if self._archive:
            self._archive.set_history(number, game)
        with self.changing_evenings() as evenings:
            evenings.count(number, game.result if game else None)

    def can_play(self, game: PutAway) -> bool:
        return stored.can_play(self.shelf.games, game, self.words())

    @property
    def language(self) -> str:
        """The remembered one stays stored even if this version does not have it."""
        return self.memory.language if self.memory.language in self.shelf.words else ENGLISH

    @property
    def names(self) -> tuple[str, ...]:
        return self.match.setup.names if self.match else self.memory.seat_names

    @property
    def seated(self) -> tuple[str, ...]:
        """Who sits where now, which after the end need not be who played."""
        return self.memory.seat_names if self.match and self.match.over else self.names

    @property
    def here(self) -> tuple[str, ...]:
        """Everybody at the table between games, by seat, with "" for those who gave no name."""
        memory = self.memory
        last = memory.setups.get(memory.last_game or "")
        count = memory.here or (last.players if last else len(memory.seat_names))
        return (memory.seat_names + ("",) * count)[:count]

    def gather(self, here: tuple[str, ...]) -> None:
        """Other names keep a place behind these, for a table that grows again."""
        others = (name for name in self.memory.seat_names if name and name not in here)
        self.remember(replace(self.memory, seat_names=(*here, *others), here=len(here)))

    @property
    def running_clock(self) -> Countdown | None:
        return self.match.state.clock if self.match and self.match.state.running else None

    def words(self, game: str = "") -> Wording:
        return Wording(self.shelf.phrasebook(self.language), self.names, game)

    def perform(self, *cues: Cue) -> None:
        self.host.brief = self.memory.talk == "brief"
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
        self._put_game_away()
        game = self.shelf.games[setup.game]
        setup = replace(setup, names=self.memory.seat_names[: setup.players])
        setup = replace(setup, knows=learning.known(self.memory, setup))
        opening = game.begin(setup, self._dice.getrandbits(62))
        self.ask_house_record()
        self._last_number += 1
        self.match = Match.begin(game, self._last_number, setup, opening.state, self._store)
        self._watch(self.match)
        self.match.save(self.now)
        usual = replace(setup, names=(), away=(), knows=(), players=setup.players - len(setup.away))
        setups = self.memory.setups | {game.id: usual}
        self.remember(replace(self.memory, welcomed=True, last_game=game.id, setups=setups))
        return opening.cues

    def clear(self) -> None:
        if match := self.match:
            # Those who went home give up their seats to those who stayed.
            again = match.game.rematch(match.setup, match.state, "rematch")
            names = (self.seated + ("",) * again.players)[: again.players]
            stayed = tuple(name for seat, name in enumerate(names, 1) if seat not in again.away)
            most = match.game.players[-1]
            sat_out = self.here[most:] if match.setup.players == most else ()
            if len(stayed) < match.game.seating(match.state, match.setup)[0]:
                self.gather(stayed + sat_out)
            else:
                self._remember_seats(self.seated)
                self.remember(replace(self.memory, here=len(stayed + sat_out)))
        self._put_game_away()
        self._store.clear_table()

    def _put_game_away(self) -> None:
        match, self.match = self.match, None
        if match is None:
            return
        self.put_away.add(match.packed(self.now))
        self._late_seats.clear()
        if usual := self.memory.setups.get(match.game.id):
            usual = replace(usual, options=match.game.next_time(match.setup.options, match.state))
            self.remember(replace(self.memory, setups=self.memory.setups | {usual.game: usual}))

    def restore(self, key: int) -> None:
        games = self.put_away
        wanted = games.games[key]
        seen = games.last_seen(wanted.progress.number)
        if self.match and self.match.number == wanted.progress.number:
            seen = self.match.packed(self.now).seen
        # Its place is free for the game that it replaces, but it stays stored until it is safe.
        del games.games[key]
        if self.can_play(wanted):
            self.clear()
            match = self._lay_out(wanted)
            before = match.state
            with suppress(DecodeError):
                later = json.decode(seen, type=match.game.state_type)
                match.state = match.game.reopened(before, later)
            if self._archive:
                self._archive.bring_back(wanted.progress)
            match.save(self.now, dict(enumerate(wanted.steps)))
            self._remember_seats(match.setup.names)
            self.perform(say("restored"), *match.game.returned(before, match.state))
        else:
            self.perform(say("back_in_history"))
        if wanted.forgotten:
            self._set_history(wanted.forgotten.number, wanted.forgotten)
        games.change(key, None)
        self.ask_hall()

    def forget(self, game: Finished) -> None:
        self.put_away.add_forgotten(game)
        self._set_history(game.number, None)
        self.ask_hall()

    def decision(self, decision: Phrase) -> Phrase:
        """Another version may have had other words for it."""
        book = self.words().book
        known = decision.key in book.say and decision.key in book.show
        return decision if known else Phrase("undo_step")

    def retrace(self, steps: int) -> bool:
        """Undo (-1) or redo (1), unless that leads to a step which this version cannot play."""
        match = self.match
        assert match is not None
        try:
            possible = stored.can_show(match.game, match.state_after(steps), self.words())
        except DecodeError:
            possible = False
        if not possible:
            self.troubles.append(Trouble("other_version"))
            return False
        before, undone = match.state, match.to_undo
        self.perform(Say(self.decision(undone)) if steps < 0 and undone else say("redone"))
        (match.undo if steps < 0 else match.redo)(self.now)
        self.perform(*match.game.returned(before, match.state))
        result = self.put_away.ending(match.number)
        if result and before.phase == OVER and not match.over:
            self._set_history(match.number, Finished(match.number, 0, result))
        return True

    def play(self, verb: str, n: int = 0, m: int = 0, text: str = "") -> None:
        match = self.match
        assert match is not None
        move = Move(verb, self.now, self.seconds(match.game), n, m, text, self.house_record)
        self._carry_out(match, match.game.step(match.state, move) or by_default(match.state, move))
        clock = self.running_clock
        if verb == "beat" and clock and (clock.next_beat or 0) <= self.now:
            # The game has left its clock where it was, and would be asked again for ever.
            self._carry_out(match, by_default(match.state, move))

    def _carry_out(self, match: Match[Any], outcome: Outcome[Any] | None) -> None:
        if outcome:
            self.perform(*outcome.cues)
            if outcome.result:
                self.host.expect_stray_press(self.now)
            if outcome.state.phase == OVER and not match.over:
                with self.changing_evenings() as evenings:
                    evenings.enter(match.number)
            was_over, had_awards = match.over, match.awards()
            match.record(outcome, self.now)
            if not had_awards:
                self.perform(*(cue for award in match.awards() for cue in award.cues()))
            result = match.game.result(match.state) if match.over and not was_over else None
            if name := "win" if result and (result.winners or result.team) else outcome.moment:
                self.moment = name, outcome.turn, self.now
            if outcome.learnt:
                self.remember(learning.learn(self.memory, match.setup, outcome.learnt))
            if outcome.draw:
                self.draw_word(outcome.draw)

    def values(self, option: Option) -> tuple[str, ...]:
        return self.shelf.words[self.language].offered(option.values)

    def test_alarm(self, tune: Tune, key: str) -> None:
        self.host.alarm.burst(tune, self.words().book.line(Phrase(key)))

    def draw_word(self, deck: str) -> None:
        words = self.shelf.words[self.language].deck(deck)
        word, used = draw(words, self.memory.used_words, self._dice)
        self.remember(replace(self.memory, used_words=used))
        self.play("word", text=word)

    def seat_names(self, names: tuple[str, ...]) -> None:
        before = self.seated
        self._remember_seats(names)
        if self.match and self.match.over:
            names = self._named_late(self.match.setup.names, before, names)
        if self.match:
            self.match.rename(names, self.now)

    def _named_late(self, *lists: tuple[str, ...]) -> tuple[str, ...]:
        """Whoever only takes a chair has not played, but a winner may still give their name."""
        names = []
        for seat, (played, before, new) in enumerate(zip_longest(*lists, fillvalue="")):
            if new != before and new not in lists[0] and (not played or seat in self._late_seats):
                self._late_seats.add(seat)
                played = new
            names.append(played)
        return tuple(names)

    def _remember_seats(self, names: tuple[str, ...]) -> None:
        unused = ("" if name in names else name for name in self.memory.seat_names[len(names) :])
        self.remember(replace(self.memory, seat_names=(*names, *unused)))

    def ask_house_record(self) -> None:
        """Before the very first game there can be none."""
        if self._last_number:
            self.ask_hall()

    def ask_hall(self) -> None:
        self.hall = None
        self.awaited_answers += 1
        self._store.ask_hall()

    def ask_history(self) -> None:
        self.history = None
        if self._archive:
            self.awaited_answers += 1
            self._archive.ask_history()

    def hear(self, answer: HallReady | HistoryReady) -> None:
        self.awaited_answers = max(0, self.awaited_answers - 1)
        if isinstance(answer, HallReady):
            self.hall, self.named_hall = answer.hall, answer.named or answer.hall
            self.house_record = min((best.millis for best in self.hall.fastest), default=None)
        else:
            self.history = answer

    def prepare_speech(self, first: Sequence[Say] = ()) -> None:
        """Tell the speaker what it may have to say, whenever that has changed."""
        games, seats, words = list(self.shelf.games.values()), 0, self.words()
        if self.match:
            games = [self.match.game]
            seats, _ = self.match.game.seating(self.match.state, self.match.setup)
            first = (*first, *self.match.game.upcoming(self.match.state))
        coming = [self.host.next_line(cue, words) for cue in first]
        wanted = (self.language, self.names, games, seats)
        if wanted != self._prepared:
            self._script = script.lines(words.book, games, seats, self.names)
        if (wanted, coming) != (self._prepared, self._coming):
            self._prepared, self._coming = wanted, coming
            self.host.speaker.prepare(coming + self._script)
