"""The players' own word lists: which are drawn from, and removing one."""

from msgspec.structs import replace

from pi_app.core.pages.page import Page
from pi_app.core.scene import Scene, Wording, split_choice
from pi_app.core.table import Table
from pi_app.core.views import Choice, Screen
from pi_app.core.words import WordList


def own_lists(table: Table, removed: bool | None = None) -> dict[int, WordList]:
    """By a number that stays the same when one is removed."""
    lists = enumerate(table.shelf.words[table.language].lists, 1)
    return {n: it for n, it in lists if removed in (None, it.is_removed(table.memory))}


def lists_choice(table: Table, in_use: bool) -> Choice:
    if not in_use:
        return table.words().choice("lists", table.words()("lists.unused"))
    there = own_lists(table, removed=False).values()
    on = sum(it.name not in table.memory.lists_off for it in there)
    return table.words().choice("lists", table.words()("page_of", n=on, m=len(there)))


def _choice(words: Wording, number: int, it: WordList) -> Choice:
    return Choice(f"list-{number}", it.name, words("lists.words", n=len(it.words)))


class Lists(Page):
    name = "lists"

    def scene(self) -> Scene:
        words, off = self.words, self.table.memory.lists_off
        there, gone = (own_lists(self.table, removed) for removed in (False, True))
        more = [*["remove"] * bool(there), *["bring-back"] * bool(gone), "done"]
        choices = (
            *(replace(_choice(words, n, it), on=it.name not in off) for n, it in there.items()),
            *(replace(words.choice(id_), apart=True) for id_ in more),
        )
        return self.offer(Screen(words("title"), headline=words("lists.headline"), choices=choices))

    def choose(self, choice: str) -> None:
        memory = self.table.memory
        if choice == "done":
            self.pages.pop()
        elif choice in ("remove", "bring-back"):
            page = _Which(self.pages)
            page.name = f"{choice}-list"
            self.pages.push(page)
        else:
            name = own_lists(self.table)[split_choice(choice)[1]].name
            off = sorted(set(memory.lists_off) ^ {name})
            self.table.remember(replace(memory, lists_off=tuple(off)))


class _Which(Page):
    """Removes a list, or brings a removed one back."""

    def scene(self) -> Scene:
        words, lists = self.words, own_lists(self.table, removed=self.name == "bring-back-list")
        choices = tuple(_choice(words, number, it) for number, it in lists.items())
        headline, detail = words(f"{self.name}.headline"), words("lists.kept")
        return self.offer(Screen(words("title"), "", headline, detail, choices=choices))

    def choose(self, choice: str) -> None:
        memory, it = self.table.memory, own_lists(self.table)[split_choice(choice)[1]]
        removed = {name: take for name, take in memory.removed_lists.items() if name != it.name}
        if not it.is_removed(memory):
            removed[it.name] = it.take
        self.table.remember(replace(memory, removed_lists=removed))
        self.pages.pop()
