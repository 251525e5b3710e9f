"""The word lists and house games that a take brings."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from pi_app.config import house_games, word_lists
from pi_app.config.remarks import MistakeError, Remark
from pi_app.core.records import HouseRules
from pi_app.stick.findings import Findings, first_few
from pi_app.stick.folder import File, too_many_words
from pi_app.stick.list_files import ListFiles
from pi_app.stick.talk import Owned, Talk


class Library:
    """`lists` and `games` are what the box would keep. A game may name any list `among` these."""

    def __init__(
        self, box: Owned, talk: Talk, found: Findings, take: int, among: Sequence[File]
    ) -> None:
        self._box, self._words, self._found, self._among = box, talk.words, found, among
        self._there = {
            it.name.casefold(): it for it in box.files.lists if not it.is_removed(box.memory)
        }
        self.lists = {name: it for name, it in self._there.items() if it.take}
        self.games = dict(box.files.taken.games)
        self.has_news = False
        self._new_games: dict[str, HouseRules] = {}
        self._files = ListFiles(talk, found, take)

    def add_lists(self, file: File) -> None:
        for new in self._files.lists_in(file):
            old = self._there[name].words if (name := new.name.casefold()) in self._there else ()
            if old != new.words:
                self.lists[name], self.has_news = new, True
            key = "same" if old == new.words else "replaces" if old else "lists.words"
            count = self._words(key, n=len(new.words), m=len(old))
            self._found.rows.append((new.name, first_few(new.words), count))
        self._files.report(file)

    def add_game(self, file: File) -> None:
        doubts: list[Remark] = []
        if not (rules := house_games.read_game(file.path, partial(self._words_of, file), doubts)):
            return
        self._found.tell(file, file.path.name, doubts)
        house_games.add_game(self._new_games, file.path, rules)
        name = house_games.short_name(file.path)
        if is_new := self._box.files.games.get(name) != rules:
            self.games.pop(name, None)
            house_games.add_game(self.games, file.path, rules)
            self.has_news = True
        about = self._words("lists.words", n=len(rules.words)) if rules.words else ""
        about = " · ".join(filter(None, (rules.name, about, first_few(rules.words))))
        self._found.rows.append(
            (self._words("game"), about, self._words("new" if is_new else "old"))
        )

    def drop_hidden_games(self) -> None:
        """Those that the table has hidden, and whose files the owner has deleted."""
        files = {house_games.short_name(it.path) for it in self._among if it.kind == "game"}
        for name in self._box.hidden_games & self.games.keys() - files:
            self._found.rows.append(
                (self._words("game"), self.games.pop(name).name, self._words("removed"))
            )
            self.has_news = True

    def tell_of_games_list(self, file: File) -> None:
        self._files.report(file)

    def refuse_too_many_words(self) -> None:
        lists = {it.words for it in self.lists.values()} | {it.words for it in self.games.values()}
        if sum(len(word) + 1 for word in chain(*lists)) > word_lists.TOTAL_BYTES:
            raise too_many_words()

    def _words_of(self, game: File, path: Path) -> tuple[str, ...]:
        """Never from outside the folder, unless the game is a single file on a computer."""
        named = [it for it in self._among if it.path.name.casefold() == path.name.casefold()]
        named.sort(key=lambda it: it.path != path)
        if file := next((it for it in named if it.kind.endswith("list")), None):
            words = tuple(chain.from_iterable(it.words for it in self._files.lists_in(file)))
        elif game.alone and path.exists():
            words = house_games.words_on_disk([])(path)
        elif known := self._there.get(word_lists.list_name(path.stem).casefold()):
            words = known.words
        else:
            raise MistakeError(Remark("as_is", self._words("no_list", text=path.name)))
        if not words:
            raise MistakeError(Remark("empty.words").about(path))
        return words
