"""Who sits where, who comes and goes, and the list of regulars."""

from msgspec.structs import replace

from pi_app.core.game import Seating
from pi_app.core.names import MAX_REGULARS, distinct
from pi_app.core.pages.name_entry import NameEntry
from pi_app.core.pages.page import Page, Pages
from pi_app.core.scene import Scene, split_choice
from pi_app.core.table import Table
from pi_app.core.views import Choice, Screen


def _seating(table: Table, players: int = 0) -> tuple[int, Seating]:
    match = table.match
    return match.game.seating(match.state, match.setup) if match else (players, Seating())


def _sit(table: Table, seat: int, name: str) -> None:
    """Nobody sits in two seats, so a name taken from another seat leaves that one unnamed."""
    names = ["" if other == name else other for other in table.names]
    names += [""] * (seat - len(names))
    names[seat - 1] = name
    table.seat_names(tuple(names))


def _add_regular(table: Table, name: str) -> str:
    regulars = table.memory.regulars
    name = distinct(name, regulars)
    table.remember(replace(table.memory, regulars=(*regulars, name)))
    return name


def _regular_choices(table: Table) -> list[Choice]:
    choices = [Choice(f"name-{n}", name) for n, name in enumerate(table.memory.regulars, 1)]
    choices.sort(key=lambda choice: choice.label.casefold())
    if len(choices) < MAX_REGULARS:
        choices.append(table.words().choice("new-name"))
    return choices


class Seats(Page):
    name = "players"

    def __init__(self, pages: Pages, players: int = 0) -> None:
        super().__init__(pages)
        self._players = players

    def scene(self) -> Scene:
        match = self.table.match
        words = self.table.words(match.game.id if match else "")
        seats, seating = _seating(self.table, self._players)
        choices = [
            words.seat_choice(seat, words("players.away") if seat in seating.away else "")
            for seat in range(1, seats + 1)
        ]
        if seating.free:
            choices.append(words.choice("join"))
        screen = Screen(
            words("title"),
            headline=words("players.headline"),
            detail=words("players.detail"),
            choices=(*choices, words.choice("done")),
        )
        return self.offer(screen)

    def choose(self, choice: str) -> None:
        table = self.table
        if choice == "done":
            leave = self.pages.close if table.match else self.back
            leave()
            return
        seat = split_choice(choice)[1]
        if choice == "join":
            seat = _seating(table)[1].free or 0
            _sit(table, seat, "")
            table.play("join", seat)
        # Naming goes round the table, so the next seat is the obvious next thing.
        last = seat >= _seating(table, self._players)[0]
        self.highlight = "done" if last else f"seat-{seat + 1}"
        self.pages.push(_Seat(self.pages, seat))


class _Seat(Page):
    name = "seat"

    def __init__(self, pages: Pages, seat: int) -> None:
        super().__init__(pages)
        self._seat = seat

    def scene(self) -> Scene:
        words, seat = self.words, self._seat
        seating = _seating(self.table)[1]
        choices = [*_regular_choices(self.table), words.choice("no-name")]
        own = words.seat(seat).name
        free = (c for c in choices if c.label == own or (not own and c.label not in words.names))
        highlight = next(free, choices[0]).id
        if seat in seating.may_leave:
            choices.append(words.choice("leave"))
        if seat in seating.away:
            choices.append(words.choice("return"))
            highlight = "return"
        screen = Screen(
            words("title"), headline=words("players.who", n=seat), choices=tuple(choices)
        )
        return self.offer(screen, highlight)

    def choose(self, choice: str) -> None:
        table, seat = self.table, self._seat
        verb, number = split_choice(choice)
        if verb == "new-name":
            self.pages.swap(NameEntry(self.pages, "", self._named))
            return
        if verb in ("leave", "return"):
            table.play("leave" if verb == "leave" else "join", seat)
        else:
            _sit(table, seat, table.memory.regulars[number - 1] if number else "")
        self.back()

    def _named(self, name: str) -> None:
        """Typing a regular's name means that regular, unless they have a seat already."""
        table = self.table
        known = {regular.casefold(): regular for regular in table.memory.regulars}
        others = table.names[: self._seat - 1] + table.names[self._seat :]
        regular = known.get(name.casefold())
        if regular is None or regular in others:
            regular = _add_regular(table, name)
        _sit(table, self._seat, regular)


class Regulars(Page):
    name = "regulars"

    def scene(self) -> Scene:
        words = self.words
        screen = Screen(
            words("title"),
            headline=words("regulars.headline"),
            detail=words("regulars.detail"),
            choices=(*_regular_choices(self.table), words.choice("done")),
        )
        return self.offer(screen)

    def choose(self, choice: str) -> None:
        verb, number = split_choice(choice)
        if verb == "done":
            self.back()
        elif verb == "new-name":
            self.pages.push(NameEntry(self.pages, "", lambda name: _add_regular(self.table, name)))
        else:
            self.pages.push(_Regular(self.pages, self.table.memory.regulars[number - 1]))


class _Regular(Page):
    name = "regular"

    def __init__(self, pages: Pages, person: str) -> None:
        super().__init__(pages)
        self._person = person

    def scene(self) -> Scene:
        words = self.words
        choices = (words.choice("rename"), words.choice("remove"))
        return self.offer(Screen(words("title"), headline=self._person, choices=choices))

    def choose(self, choice: str) -> None:
        if choice == "rename":
            self.pages.swap(NameEntry(self.pages, self._person, self._become))
        else:
            self._become("")
            self.back()

    def _become(self, name: str) -> None:
        table, old = self.table, self._person
        name = distinct(name, (other for other in table.memory.regulars if other != old))
        regulars = (name if other == old else other for other in table.memory.regulars)
        seated = tuple(name if other == old else other for other in table.memory.seat_names)
        kept = tuple(filter(None, regulars))
        table.remember(replace(table.memory, regulars=kept, seat_names=seated))
