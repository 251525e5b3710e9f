"""The word lists and house games that a take brings."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from pi_app.config import house_games, sheets, word_lists
from pi_app.config.remarks import Skip
from pi_app.config.text import read_text
from pi_app.config.word_table import find_words
from pi_app.core.records import HouseRules
from pi_app.core.words import WordList, each_once
from pi_app.errors import BadInputError
from pi_app.stick.findings import Findings, first_few
from pi_app.stick.folder import File, checksum, too_many_words
from pi_app.stick.talk import Owned, Talk, Three


class Library:
    """`lists` and `games` are what the box would keep. A game may name any list `among` these."""

    def __init__(
        self, box: Owned, talk: Talk, found: Findings, take: int, among: Sequence[File]
    ) -> None:
        self._box, self._talk, self._words, self._found = box, talk, talk.words, found
        self._take, self._among = take, among
        self._there = {
            it.name.casefold(): it for it in box.files.lists if not it.is_removed(box.memory)
        }
        self.lists = {name: it for name, it in self._there.items() if it.take}
        self.games = dict(box.files.taken.games)
        self.has_news = False
        self._new_games: dict[str, HouseRules] = {}
        self._read: dict[File, list[tuple[WordList, list[Skip]]]] = {}

    def add_lists(self, file: File) -> None:
        for new, skips in self._lists_in(file):
            old = self._there[name].words if (name := new.name.casefold()) in self._there else ()
            if new.words:
                if old != new.words:
                    self.lists[name], self.has_news = new, True
                key = "same" if old == new.words else "replaces" if old else "lists.words"
                count = self._words(key, n=len(new.words), m=len(old))
                self._found.rows.append((new.name, first_few(new.words), count))
            self._found.skipped(new.name, skips)
        if not any(new.words for new, _ in self._read[file]):
            self._found.fault(file, self._words("no_words"))

    def add_game(self, file: File) -> None:
        if not (rules := house_games.read_game(file.path, partial(self._words_of, file))):
            return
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
        if file not in self._read:
            self._found.fault(file, self._words("unnamed_list"))
        for words, skips in self._read.get(file, ()):
            self._found.skipped(words.name, skips)

    def refuse_too_many_words(self) -> None:
        lists = {it.words for it in self.lists.values()} | {it.words for it in self.games.values()}
        if sum(len(word) + 1 for word in chain(*lists)) > word_lists.TOTAL_BYTES:
            raise too_many_words()

    def _words_of(self, game: File, path: Path) -> tuple[str, ...]:
        """Never from outside the folder, unless the game is a single file on a computer."""
        named = [it for it in self._among if it.path.name.casefold() == path.name.casefold()]
        named.sort(key=lambda it: it.path != path)
        if file := next((it for it in named if it.kind.endswith("list")), None):
            words = tuple(chain.from_iterable(it.words for it, _ in self._lists_in(file)))
        elif game.alone and path.exists():
            words = house_games.words_on_disk([])(path)
        elif known := self._there.get(word_lists.list_name(path.stem).casefold()):
            words = known.words
        else:
            raise BadInputError(self._words("no_list", text=path.name))
        if not words:
            raise BadInputError(f"{path.name}: {self._words('no_words')}")
        return words

    def _lists_in(self, file: File) -> list[tuple[WordList, list[Skip]]]:
        if file not in self._read:
            self._read[file] = []
            self._read[file].extend(self._each_list_in(file))
        return self._read[file]

    def _each_list_in(self, file: File) -> Iterator[tuple[WordList, list[Skip]]]:
        stem, suffix = word_lists.list_name(file.path.stem), file.path.suffix.lower()
        if suffix in sheets.SUFFIXES:
            texts = sheets.read_sheets(file.path)
        else:
            texts = {"": read_text(file.path, word_lists.LIMIT_BYTES, "word list")}
        several = sum(text is not None for text in texts.values()) > 1
        mark = checksum(file.path.read_bytes())
        for sheet, text in texts.items():
            if text is None:
                hidden = stem, self._words("hidden", text=sheet), self._words("skipped")
                self._found.rows.append(hidden)
                continue
            others = (
                it.name for f, its in self._read.items() if f.kind == file.kind for it, _ in its
            )
            name = word_lists.list_name(f"{stem} - {sheet}" if several else stem, others)
            pick, table = partial(self._ask_for_column, name), suffix not in (".txt", ".text")
            found, skips = find_words(text, file.path.name, spreadsheet=table, pick=pick)
            words = each_once(word for _, word in found)
            yield WordList(name, words, self._take, stem, mark), [*skips, *_repeats(found)]

    def _ask_for_column(self, name: str, columns: dict[int, list[str]]) -> set[int]:
        offered = [(f"column-{n + 1}", it[0][:40], first_few(it[1:])) for n, it in columns.items()]
        choices: list[str | Three] = [*offered[:12], "all-columns", "skip"]
        headline = self._words("column", text=name)
        answer = self._talk.ask(self._talk.step("stick-column", headline, choices=choices))
        if chosen := {n for n in columns if answer in (f"column-{n + 1}", "all-columns")}:
            return chosen
        raise BadInputError(self._words("no_column", text=name))


def _repeats(found: list[tuple[int, str]]) -> Iterator[Skip]:
    seen = set()
    for line, word in found:
        if word.lower() in seen:
            yield line, word, "is there already", False
        seen.add(word.lower())
