"""Brings a game to the table, and puts away the one that was there."""

from contextlib import suppress
from random import Random
from typing import Any

from msgspec import DecodeError, json
from msgspec.structs import replace

from pi_app.core.evening import learning
from pi_app.core.evening.current_game import CurrentGame
from pi_app.core.evening.earlier_games import EarlierGames
from pi_app.core.evening.history import History
from pi_app.core.evening.match import Match
from pi_app.core.evening.remembered import Remembered
from pi_app.core.evening.roster import Roster
from pi_app.core.evening.voice import Voice
from pi_app.core.events import Trouble
from pi_app.core.ports import Store
from pi_app.model.countdown import Millis
from pi_app.model.cues import Cue, say
from pi_app.model.game import Outcome, seats_people
from pi_app.model.records import EarlierGame, Finished, Saved, Setup

# So many of a house game's words are stored with it, in case its file goes.
_SPARE_WORDS = 100


class Changeover:
    def __init__(
        self,
        saved: Saved,
        store: Store,
        current: CurrentGame,
        remembered: Remembered,
        voice: Voice,
        roster: Roster,
        history: History,
        earlier: EarlierGames,
        dice: Random,
    ) -> None:
        self._left_on_table = saved.progress and EarlierGame(saved.progress, tuple(saved.steps))
        self._store, self._current, self._remembered = store, current, remembered
        self._voice, self._roster, self._history = voice, roster, history
        self._earlier, self._dice = earlier, dice

    def open(self, now: Millis) -> None:
        """Resume the game that was on the table when the box stopped."""
        self._current.now = now
        if self._left_on_table:
            self._resume(self._left_on_table)
        self._roster.follow_file()

    def start(self, setup: Setup) -> tuple[Cue, ...]:
        """Returns the opening cues, since at power-on the speaker is not open yet."""
        self._roster.note_seats()
        return self._start(setup)

    def rematch(self, match: Match[Any], choice: str) -> tuple[Cue, ...]:
        self._roster.note_seats()
        again = match.game.rematch(match.setup, match.state, choice)
        return self._start(self._roster.for_rematch(again))

    def _start(self, setup: Setup) -> tuple[Cue, ...]:
        before = self._current.match.setup if self._current.match else None
        self._put_game_away()
        game = self._current.content.game_for(setup)
        if rules := game.house_rules:
            spare = self._dice.sample(rules.words, min(len(rules.words), _SPARE_WORDS))
            setup = replace(setup, house_rules=replace(rules, words=tuple(spare)))
        setup = self._roster.filled(setup, setup.players if seats_people(game) else 0)
        if seats_people(game):
            setup = self._roster.coloured(setup, before)
        setup = replace(setup, knows=learning.known(self._remembered.memory, setup))
        opening = game.begin(setup, self._dice.getrandbits(62))
        self._history.ask_fastest_guess()
        self._history.last_number += 1
        match = Match.begin(
            game, self._history.last_number, setup, opening.state, self._store, self._current.now
        )
        self._put_on_table(match)
        match.save(self._current.now)
        self._remembered.note_start(game, setup)
        return *self._roster.seat_news(), *opening.cues

    def clear(self, for_number: int = 0) -> None:
        """Empty the table. `for_number` names the game that is being restored, if one is."""
        self._roster.note_seats()
        self._roster.after_game()
        self._put_game_away(for_number)
        self._store.clear_table()
        self._roster.follow_file()

    def restore(self, key: int) -> None:
        games = self._earlier
        wanted = games.games[key]
        seen = games.last_seen(wanted.progress.number)
        if self._current.match and self._current.match.number == wanted.progress.number:
            seen = self._current.match.packed(self._current.now).seen
        # Taken off the list now, to make room for the game on the table. It stays in the store
        # until it has been saved as the new game on the table.
        del games.games[key]
        if self._current.can_play(wanted):
            self.clear(wanted.progress.number)
            match = self._load(wanted)
            before = match.state
            with suppress(DecodeError):
                later = json.decode(seen, type=match.game.state_type)
                match.state = match.game.reopened(before, later)
            self._store.bring_back(wanted.progress)
            match.save(self._current.now, dict(enumerate(wanted.steps)))
            self._roster.store_seats(self._roster.playing)
            self._voice.perform(say("restored"), *match.game.returned(before, match.state))
        else:
            self._voice.perform(say("back_in_history"))
        if wanted.forgotten:
            self._history.set_history(wanted.forgotten.number, wanted.forgotten)
        games.change(key, None)
        self._history.ask_hall()

    def forget(self, game: Finished) -> None:
        self._earlier.add_forgotten(game)
        self._history.set_history(game.number, None)
        self._history.ask_hall()

    def _resume(self, game: EarlierGame) -> None:
        if self._current.can_play(game):
            self._load(game)
            if game.progress.result:
                self._history.follow(game.progress)
            return
        self._current.troubles.append(Trouble("set_aside"))
        self._earlier.add(replace(game, progress=replace(game.progress, ran=None)))
        self._store.clear_table()

    def _load(self, game: EarlierGame) -> Match[Any]:
        rules = self._current.content.game_for(game.progress.setup)
        match = Match(rules, game.progress, list(game.steps), self._store, self._current.now)
        self._put_on_table(match)
        return match

    def _put_on_table(self, match: Match[Any]) -> None:
        self._current.match = match
        match.saved = self._history.follow
        if match.game.keeps_score:
            match.overwritten = self._earlier.add
        self._roster.new_game()
        self._history.new_game()

    def _put_game_away(self, for_number: int = 0) -> None:
        match, self._current.match = self._current.match, None
        if match is None:
            return
        stays = match.number == for_number
        if match.over and not stays and (left := match.game.left(match.state)) != match.state:
            match.record(Outcome(left), self._current.now)
        if match.game.keeps_score:
            self._earlier.add(match.packed(self._current.now))
        options = match.game.next_time(match.setup.options, match.state)
        self._remembered.set_next_options(match.game, options)
