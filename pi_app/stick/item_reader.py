"""The word lists and house games that a take brings. It adds and updates, and never removes."""

import os
from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from pi_app.files import house_games, word_lists
from pi_app.files.remarks import MistakeError, Remark
from pi_app.files.taken import SeenItem
from pi_app.files.text import mistakes_in
from pi_app.model.decks import ListOrGame, OwnGame, WordList, each_once
from pi_app.stick.collection import Collection
from pi_app.stick.findings import Findings, first_few
from pi_app.stick.fingerprints import of_item
from pi_app.stick.folder import File
from pi_app.stick.list_files import ListFiles
from pi_app.stick.source import Source
from pi_app.stick.talk import BoxData, Talk


def _only_adds(old: ListOrGame, new: ListOrGame) -> bool:
    if isinstance(old, WordList) and isinstance(new, WordList):
        return set(old.words) <= set(new.words)
    assert isinstance(old, OwnGame) and isinstance(new, OwnGame)
    return old.rules == new.rules and set(chain(*old.lists)) <= set(chain(*new.lists))


class Library:
    """A game may name any list `among` these files."""

    def __init__(
        self,
        box: BoxData,
        talk: Talk,
        found: Findings,
        source: Source,
        take: int,
        among: Sequence[File],
    ) -> None:
        self._box, self._talk, self._words, self._found = box, talk, talk.words, found
        self._source, self._among = source, among
        self._all = Collection(box.files.items, box.memory.removed, take)
        self._files = ListFiles(talk, found, take)
        self._game_files: dict[str, OwnGame] = {}
        self._first_copies: dict[bytes, File] = {}
        self._later_copies: set[File] = set()
        self.has_news = False
        # The keys of those that have given up their names, and stay as removed ones.
        self.displaced: list[str] = []

    def taken(self) -> list[ListOrGame]:
        """Without those that the box's own settings file names."""
        before = {it.id for it in self._box.files.taken.items}
        return [it for it in self._all.items.values() if it.take or it.id in before]

    def add_lists(self, file: File) -> None:
        for new in self._files.lists_in(file):
            old, now = self._add(new, [file])
            count = self._words("lists.words", n=len(new.words))
            if old is now:
                count = self._words("same", n=len(new.words))
            elif isinstance(old, WordList):
                count = self._words("replaces", n=len(new.words), m=len(old.words))
            if now:
                self._found.rows.append((now.name, first_few(new.words), count))
        self._files.report(file)

    def add_game(self, file: File) -> None:
        files = [file]
        doubts: list[Remark] = []
        if not (new := house_games.read_game(file.path, partial(self._words_of, files), doubts)):
            return
        self._found.tell(file, file.path.name, doubts)
        house_games.add_game(self._game_files, file.path, new)
        offered = [it for it in self._all.games() if not self._all.is_removed(it)]
        if new.id not in self._all.items:
            house_games.add_game({it.name: it for it in offered}, file.path, new)
        old, now = self._add(replace(new, take=self._all.take), files)
        if now:
            state = self._words("old" if old is now else "new")
            self._found.rows.append((self._words("game"), self._about(new), state))

    def tell_of_games_list(self, file: File) -> None:
        # A box may have written it for a game that names another list by now.
        if not (self._source.writer(file) or file in self._later_copies):
            self._files.report(file)

    def make_room(self) -> bool:
        """Whether removed ones had to go. The caller then keeps them in a backup."""
        taken = Collection(self.taken(), self._all.removed, self._all.take)
        if not self.has_news or taken.fits():
            return False
        gone = [it for it in taken.items.values() if taken.is_removed(it)]
        for item in gone:
            del taken.items[item.id], self._all.items[item.id]
        if not taken.fits():
            raise MistakeError(Remark("no_room", n=word_lists.TOTAL_BYTES // 10**6))
        self._found.hints.append((first_few(it.name for it in gone), self._words("dropped"), ""))
        return True

    def _add(
        self, new: ListOrGame, files: list[File]
    ) -> tuple[ListOrGame | None, ListOrGame | None]:
        """What the box had for this file, and what it has now."""
        source, items, fingerprint = self._source, self._all.items, of_item(new)
        seen = source.seen.items.get(new.id)
        old = now = items.get(seen.id if seen else new.id) or items.get(new.id)
        if all(map(source.is_outdated, files)) and ((seen and old) or not source.is_own(files[0])):
            return old, old
        is_given = all(map(source.writer, files))
        if not old and is_given and (twin := self._all.twin(new)) and twin.take != new.take:
            # Another box took it from this one, and has given it back under another name.
            old = now = twin
        elif not old:
            now = items[new.id] = new
        elif of_item(old) == fingerprint:
            if files[0].alone and self._all.is_removed(old):
                now = items[old.id] = replace(new, name=old.name)
        elif seen and seen.fingerprint == fingerprint and not files[0].alone:
            pass
        elif (
            seen
            and seen.fingerprint == of_item(old)
            and not is_given
            and (source.is_edit_of(files[0], seen) or _only_adds(old, new))
        ):
            # The owner has changed the very file that the box's came from, or nothing can be lost.
            now = items[old.id] = replace(new, name=old.name)
        elif (is_given or source.is_marked) and (twin := self._all.twin(new)):
            old = now = twin
        elif (is_given or source.is_marked) and self._ask(old, new) != "replace":
            old, now = None, self._all.add_beside(new)
        else:
            aside = self._all.add_beside(old)
            self._all.removed[aside.key] = aside.take
            self.displaced.append(aside.key)
            now = items[old.id] = replace(new, name=old.name)
        assert now is not None
        self.has_news |= old is not now
        seen = SeenItem(fingerprint, now.id, source.given_as(files[0]) or 0)
        source.seen = replace(source.seen, items=source.seen.items | {new.id: seen})
        return old, now

    def _ask(self, old: ListOrGame, new: ListOrGame) -> str:
        words = self._words
        rows = [(words("box"), self._about(old), ""), (words("stick"), self._about(new), "")]
        headline = words("clash", text=old.name)
        step = self._talk.step("stick-clash", headline, "", rows, ("keep-both", "replace"))
        return self._talk.ask(step)

    def _about(self, item: ListOrGame) -> str:
        title, lists = (item.rules.name, item.lists) if type(item) is OwnGame else ("", ())
        words = item.words if isinstance(item, WordList) else list(dict.fromkeys(chain(*lists)))
        count = self._words("lists.words", n=len(words)) if words else ""
        return " · ".join(filter(None, (title, count, first_few(words))))

    def _words_of(self, files: list[File], path: Path) -> tuple[str, ...]:
        """Never from outside the folder, unless the game is a single file on a computer.

        `files` starts with the game's, and gets the list's.
        """
        named = [it for it in self._among if it.path.name.casefold() == path.name.casefold()]
        named.sort(key=lambda it: os.path.abspath(it.path) != os.path.abspath(path))  # noqa: PTH100 (follows no link)
        known = self._all.items.get(word_lists.list_name(path.stem).casefold())
        if file := next((it for it in named if it.kind.endswith("list")), None):
            files.append(file)
            if file.kind == "game-list":
                # Version 1 gave each game a copy of a list that they shared.
                first = self._first_copies.setdefault(file.path.read_bytes(), file)
                if first != file:
                    self._later_copies.add(file)
                file = first
            with mistakes_in(file.path):
                sheets = [it.words for it in self._files.lists_in(file)]
            words = sheets[0] if len(sheets) == 1 else each_once(chain(*sheets))
        elif files[0].alone and path.exists():
            words = house_games.words_on_disk([])(path)
        elif isinstance(known, WordList) and not self._all.is_removed(known):
            words = known.words
        else:
            raise MistakeError(Remark("no_list", path.name))
        if not words:
            raise MistakeError(Remark("empty.words").about(path))
        return words
