"""A box's lists and house games while a take or a restore changes them."""

from collections.abc import Iterable, Mapping
from itertools import chain, count

from msgspec.structs import replace

from pi_app.files import house_games, word_lists
from pi_app.model.decks import ListOrGame, OwnGame, WordList
from pi_app.stick.fingerprints import of_item

# A game that names several lists mixes them into one deck, which takes 8 bytes a word.
_MOST_MIXED_WORDS = 10_000_000


class Collection:
    """`removed` has the form of `Memory.removed`, and `take` is the number of this take."""

    def __init__(self, items: Iterable[ListOrGame], removed: Mapping[str, int], take: int) -> None:
        self.items = {it.id: it for it in items}
        self.removed, self.take = dict(removed), take

    def is_removed(self, item: ListOrGame) -> bool:
        return self.removed.get(item.key) == item.take

    def with_same_contents(self, item: ListOrGame) -> ListOrGame | None:
        wanted = of_item(item)
        return next((it for it in self.items.values() if of_item(it) == wanted), None)

    def add_beside(self, item: ListOrGame) -> ListOrGame:
        """Adds the item with a free number after its name, and returns it."""
        stem = item.name[: word_lists.LONGEST_NAME - 5] + ("-" if type(item) is OwnGame else " ")
        named = (replace(item, name=f"{stem}{n}", take=self.take) for n in count(2))
        item = next(it for it in named if it.id not in self.items)
        self.items[item.id] = item
        return item

    def carry_over(self, item: ListOrGame, *, removed: bool) -> None:
        """Adds the item. If its name is in use, it is added as removed, to be brought back."""
        if item.id not in self.items:
            self.items[item.id] = item
        elif of_item(self.items[item.id]) == of_item(item) or self.with_same_contents(item):
            return
        else:
            item, removed = self.add_beside(item), True
        self.removed.pop(item.key, None)
        if removed:
            self.removed[item.key] = item.take

    def _text_size(self) -> int:
        """A list that several games share counts once."""
        lists = {it.words for it in self.items.values() if isinstance(it, WordList)}
        lists.update(chain.from_iterable(it.lists for it in self.games()))
        return sum(len(word) + 1 for words in lists for word in words)

    def games(self) -> list[OwnGame]:
        return [it for it in self.items.values() if isinstance(it, OwnGame)]

    def fits(self) -> bool:
        """Whether all is within the limits. Removed items count, since they take memory too."""
        games = self.games()
        mixed = {it.lists for it in games if len(it.lists) > 1}
        return (
            len(games) <= 2 * house_games.MOST_GAMES
            and len(self.items) - len(games) <= word_lists.MOST_FILES
            and self._text_size() <= word_lists.TOTAL_BYTES
            and sum(len(words) for lists in mixed for words in lists) <= _MOST_MIXED_WORDS
        )
