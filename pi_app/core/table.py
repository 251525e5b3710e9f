"""What is on the table tonight: the game, and the box's memory."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from random import Random
from typing import Any

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from pi_app.core import learning, script, stored
from pi_app.core.chairs import Chairs
from pi_app.core.countdown import Countdown
from pi_app.core.cues import Cue, Say, say
from pi_app.core.events import Millis, Trouble
from pi_app.core.fame import Fame
from pi_app.core.game import OVER, Family, Game, Move, Option, Outcome, by_default, seats_people
from pi_app.core.host import Host
from pi_app.core.match import Match
from pi_app.core.people import People
from pi_app.core.phrases import ENGLISH, Line, Phrase, Phrasebook
from pi_app.core.ports import Store, Tune
from pi_app.core.put_away import PutAwayGames
from pi_app.core.records import Finished, HouseRules, Memory, PutAway, Saved, Setup, Turn
from pi_app.core.scene import Wording
from pi_app.core.words import OwnGame, Words, draw

# So many of a house game's words are stored with it, in case its file goes.
_SPARE_WORDS = 100


class Shelf(Struct, frozen=True):
    """What the box comes with. All of it is in memory, since the controller reads no file."""

    games: Mapping[str, Game[Any]]
    phrasebook: Callable[[str], Phrasebook]
    words: Mapping[str, Words]
    # By code, each language's name for itself.
    languages: Mapping[str, str] = {}
    # By language, commonest first.
    first_names: Mapping[str, tuple[str, ...]] = {}
    # The ready-made house games and the owner's, and what makes one from its rules.
    more: Mapping[str, Game[Any]] = {}
    family: Family | None = None
    # The owner's, by their IDs in `more`.
    own_games: Mapping[str, OwnGame] = {}

    def find(self, game: str) -> Game[Any] | None:
        return self.games.get(game) or self.more.get(game)

    def game_for(self, setup: Setup) -> Game[Any]:
        """By the rules that it began with. Raises KeyError if this version has no such game."""
        if setup.house_rules and self.family:
            return self.family.game(setup.game, setup.house_rules)
        return self.games.get(setup.game) or self.more[setup.game]

    def can_play(self, game: PutAway, words: Wording) -> bool:
        setup = game.progress.setup
        with suppress(KeyError):
            return stored.can_play({setup.game: self.game_for(setup)}, game, words)
        return False


def _figures(rules: HouseRules | None) -> HouseRules | None:
    return rules and replace(rules, words=(), lesson="")


class Table:
    def __init__(
        self, shelf: Shelf, saved: Saved, store: Store, host: Host, seed: int, power_on: str
    ) -> None:
        self.shelf = shelf
        self.host = host
        self.memory = stored.usable(saved.memory)
        self.match: Match[Any] | None = None
        # When the thing being handled happened.
        self.now: Millis = 0
        # For the screen to mention.
        self.troubles: list[Trouble] = []
        self._store = store
        self.put_away = PutAwayGames(saved.put_away, store)
        self.last_number = saved.last_number
        self._dice = Random(f"{seed} {saved.last_number} {len(saved.memory.used_words)}")
        self._prepared: object = None
        self._script: Callable[[], list[Line]] = list
        self._coming: list[Line] = []
        # The latest result's moment: its name, its turn and when it began.
        self.moment: tuple[str, Turn | None, Millis] | None = None
        self.chairs, self.fame = Chairs(self, self._dice), Fame(self, store, power_on)
        if stored.unknown_values(saved, self.words().book):
            self.troubles.append(Trouble("other_version"))
        self._left_on_table = saved.progress and PutAway(saved.progress, tuple(saved.steps))

    def open(self, now: Millis) -> None:
        """Take up the game that was on the table when the box stopped."""
        self.now = now
        if self._left_on_table:
            self._take_up(self._left_on_table)
        self.chairs.follow_file()

    def _take_up(self, game: PutAway) -> None:
        if self.can_play(game):
            self._lay_out(game)
            if game.progress.result:
                self.fame.follow(game.progress)
            return
        self.troubles.append(Trouble("set_aside"))
        self.put_away.add(replace(game, progress=replace(game.progress, ran=None)))
        self._store.clear_table()

    def _lay_out(self, game: PutAway) -> Match[Any]:
        rules = self.shelf.game_for(game.progress.setup)
        self.match = Match(rules, game.progress, list(game.steps), self._store, self.now)
        self._watch(self.match)
        return self.match

    def _watch(self, match: Match[Any]) -> None:
        match.saved = self.fame.follow
        if match.game.keeps_score:
            match.overwritten = self.put_away.add
        self.chairs.new_game()
        self.fame.new_game()

    def can_play(self, game: PutAway) -> bool:
        return self.shelf.can_play(game, self.words())

    @property
    def language(self) -> str:
        """The remembered one stays stored even if this version does not have it."""
        return self.memory.language if self.memory.language in self.shelf.words else ENGLISH

    @property
    def people(self) -> People:
        return People(self.memory, self.remember)

    @property
    def names(self) -> tuple[str, ...]:
        people = self.people
        return people.names(self.match.setup.ids if self.match else people.seats)

    @property
    def running_clock(self) -> Countdown | None:
        return self.match.state.clock if self.match and self.match.state.running else None

    def words(self, game: str = "") -> Wording:
        match = self.match
        words = Wording(self.shelf.phrasebook(self.language), self.names, game)
        words = replace(words, name_of=self.people.name)
        rules = match.game if match and match.game.id == game else self.shelf.find(game)
        return rules.own_wording(words) if rules else words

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

    def last_options(self, game: Game[Any]) -> dict[str, str] | None:
        """None before the first game. A changed file overrules what was chosen before."""
        if (last := self.memory.setups.get(game.id)) is None:
            return None
        return last.options if last.house_rules == _figures(game.house_rules) else {}

    def start_game(self, setup: Setup) -> tuple[Cue, ...]:
        """Returns the opening cues, since at power-on the speaker is not open yet."""
        self._put_game_away()
        game = self.shelf.game_for(setup)
        if rules := game.house_rules:
            spare = self._dice.sample(rules.words, min(len(rules.words), _SPARE_WORDS))
            setup = replace(setup, house_rules=replace(rules, words=tuple(spare)))
        setup = self.chairs.filled(setup, setup.players if seats_people(game) else 0)
        setup = replace(setup, knows=learning.known(self.memory, setup))
        opening = game.begin(setup, self._dice.getrandbits(62))
        self.fame.ask_house_record()
        self.last_number += 1
        self.match = Match.begin(
            game, self.last_number, setup, opening.state, self._store, self.now
        )
        self._watch(self.match)
        self.match.save(self.now)
        usual = replace(setup, names=(), away=(), knows=(), players=setup.players - len(setup.away))
        usual = replace(usual, ids=(), teams=(), house_rules=_figures(rules))
        setups = self.memory.setups | {game.id: usual}
        # Home keeps its highlight on its own games.
        last = self.memory.last_game if game.family_id else game.id
        self.remember(replace(self.memory, welcomed=True, last_game=last, setups=setups))
        return opening.cues

    def clear(self, for_number: int = 0) -> None:
        """`for_number` is the game that comes back, which may be a version of this one."""
        self.chairs.after_game()
        self._put_game_away(for_number)
        self._store.clear_table()
        self.chairs.follow_file()

    def _put_game_away(self, for_number: int = 0) -> None:
        match, self.match = self.match, None
        if match is None:
            return
        stays = match.number == for_number
        if match.over and not stays and (left := match.game.left(match.state)) != match.state:
            match.record(Outcome(left), self.now)
        if match.game.keeps_score:
            self.put_away.add(match.packed(self.now))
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
            self.clear(wanted.progress.number)
            match = self._lay_out(wanted)
            before = match.state
            with suppress(DecodeError):
                later = json.decode(seen, type=match.game.state_type)
                match.state = match.game.reopened(before, later)
            self._store.bring_back(wanted.progress)
            match.save(self.now, dict(enumerate(wanted.steps)))
            self.chairs.remember(self.chairs.playing)
            self.perform(say("restored"), *match.game.returned(before, match.state))
        else:
            self.perform(say("back_in_history"))
        if wanted.forgotten:
            self.fame.set_history(wanted.forgotten.number, wanted.forgotten)
        games.change(key, None)
        self.fame.ask_hall()

    def forget(self, game: Finished) -> None:
        self.put_away.add_forgotten(game)
        self.fame.set_history(game.number, None)
        self.fame.ask_hall()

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
            self.fame.add_to_history(match.number, result)
        return True

    def play(self, verb: str, n: int = 0, m: int = 0, text: str = "") -> None:
        match = self.match
        assert match is not None
        move = Move(verb, self.now, self.seconds(match.game), n, m, text, self.fame.house_record)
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
                with self.fame.changing_evenings() as evenings:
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
        return self.shelf.words[self.language].picked(self.memory).offered(option.values)

    def test_alarm(self, tune: Tune, key: str) -> None:
        self.host.alarm.burst(tune, self.words().book.line(Phrase(key)))

    def draw_word(self, deck: str) -> None:
        games = (self.shelf.find(self.match.game.id), self.match.game) if self.match else ()
        own = (game.house_rules.words for game in games if game and game.house_rules)
        words = next(filter(None, own), ())
        words = words or self.shelf.words[self.language].picked(self.memory).deck(deck)
        word, used = draw(words, self.memory.used_words, self._dice)
        self.remember(replace(self.memory, used_words=used))
        self.play("word", text=word)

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
            self._script = cache(partial(script.lines, words.book, games, seats, self.names))
        if (wanted, coming) != (self._prepared, self._coming):
            self._prepared, self._coming = wanted, coming
            self.host.speaker.prepare(script.Script(coming, self._script))
