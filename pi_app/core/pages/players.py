"""Who sits where, who comes and goes, and the list of regulars."""

from collections.abc import Callable, Collection
from functools import partial

from msgspec.structs import replace

from pi_app.core.cues import say
from pi_app.core.game import Seating
from pi_app.core.names import MAX_REGULARS, distinct
from pi_app.core.pages.name_entry import NameEntry
from pi_app.core.pages.page import Page, Pages, Question
from pi_app.core.scene import Scene, split_choice
from pi_app.core.table import Table
from pi_app.core.views import Choice, Screen


def _seating(table: Table, players: int = 0) -> tuple[int, Seating]:
    match = table.match
    return match.game.seating(match.state, match.setup) if match else (players, Seating())


def _add_regular(table: Table, name: str) -> str:
    regulars = table.memory.regulars
    name = distinct(name, regulars)
    table.remember(replace(table.memory, regulars=(*regulars, name)))
    return name


def regular_called(table: Table, name: str, taken: Collection[str]) -> str:
    """Typing a regular's name means that regular, unless they have a place already."""
    known = {regular.casefold(): regular for regular in table.memory.regulars}
    regular = known.get(name.casefold())
    return _add_regular(table, name) if regular is None or regular in taken else regular


def regular_choices(table: Table) -> list[Choice]:
    choices = [Choice(f"name-{n}", name) for n, name in enumerate(table.memory.regulars, 1)]
    choices.sort(key=lambda choice: choice.label.casefold())
    return [*choices, table.words().choice("new-name")]


def name_entry(pages: Pages, keep: Callable[[str], object], taken: Collection[str]) -> Page:
    full = len(pages.table.memory.regulars) >= MAX_REGULARS
    return _NoRoom(pages) if full else NameEntry(pages, "", keep, taken)


class _NoRoom(Page):
    name = "no-room"

    def opened(self) -> None:
        self.table.perform(say("no_room"))

    def scene(self) -> Scene:
        words = self.words
        screen = Screen(
            words("title"),
            headline=words("regulars.full", n=MAX_REGULARS),
            detail=words("regulars.full.detail"),
            choices=(words.choice("done"),),
        )
        return self.offer(screen)

    def choose(self, choice: str) -> None:
        self.back()


class Seats(Page):
    name = "players"

    def __init__(self, pages: Pages, players: int = 0) -> None:
        super().__init__(pages)
        self._players = players

    def scene(self) -> Scene:
        match = self.table.match
        words = replace(
            self.table.words(match.game.id if match else ""), names=self.table.chairs.seated
        )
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
        seats, seating = _seating(table, self._players)
        seat = split_choice(choice)[1] or seating.free or 0
        # Naming goes round the table, so the next seat is the obvious next thing.
        self.highlight = "done" if seat >= seats else f"seat-{seat + 1}"
        self.pages.push(_Seat(self.pages, seat, seats))


class _Seat(Page):
    """Who sits here. A newcomer joins the game by getting a name, or by declining one."""

    name = "seat"

    def __init__(self, pages: Pages, seat: int, seats: int) -> None:
        super().__init__(pages)
        self._seats = seats
        self._seat = seat
        self._seating = _seating(self.table)[1]

    def scene(self) -> Scene:
        words = replace(self.words, names=self.table.chairs.seated)
        seat, seating = self._seat, self._seating
        own, regulars = words.seat(seat).name, regular_choices(self.table)
        choices = [*regulars, words.choice("no-name")]
        likely = (c for c in regulars if (c.label == own if own else c.label not in words.names))
        highlight = next(likely, choices[-1]).id
        if seat in seating.may_leave:
            choices.append(replace(words.choice("leave"), apart=True))
        if seat in seating.away:
            choices.insert(0, words.choice("return"))
            highlight = "return"
        screen = Screen(
            words("title"), headline=words("players.who", n=seat), choices=tuple(choices)
        )
        return self.offer(screen, highlight)

    def choose(self, choice: str) -> None:
        verb, number = split_choice(choice)
        if verb == "new-name":
            self.pages.swap(
                name_entry(self.pages, self._named, self.table.chairs.seated[: self._seats])
            )
        elif verb in ("leave", "return"):
            self._move("leave" if verb == "leave" else "join")
        else:
            self.back()
            self._sit(self.table.memory.regulars[number - 1] if number else "")

    def _sit(self, name: str) -> None:
        """Nobody sits in two seats, so a name taken from another seat leaves that one unnamed."""
        own = (
            self.table.chairs.seated.index(name) + 1
            if name and name in self.table.chairs.seated
            else 0
        )
        if self._seat == self._seating.free and 0 < own < self._seat:
            # A newcomer never takes a name away from its chips: they are back, or a namesake.
            if own in self._seating.away:
                self._seat = own
                self._move("join")
                return
            name = _add_regular(self.table, name)
        names = ["" if other == name else other for other in self.table.chairs.seated]
        names += [""] * (self._seat - len(names))
        here, replaced = self.table.chairs.here, names[self._seat - 1]
        names[self._seat - 1] = name
        self.table.seat_names(tuple(names))
        if (
            name
            and name in here[self._seats :]
            and self._seat <= self._seats
            and self.table.memory.here
        ):
            self._sit_out(replaced, here.index(name))
        if self._seat == self._seating.free:
            self._move("join")

    def _sit_out(self, name: str, place: int) -> None:
        """Whoever gives their seat to somebody who sat out is still here."""
        names = list(self.table.memory.seat_names)
        names[place] = name
        self.table.remember(replace(self.table.memory, seat_names=tuple(names)))

    def _move(self, verb: str) -> None:
        self.table.play(verb, self._seat)
        self.pages.close()

    def _named(self, name: str) -> None:
        seated = self.table.chairs.seated[: self._seats]
        others = seated[: self._seat - 1] + seated[self._seat :]
        self._sit(regular_called(self.table, name, others))


class Regulars(Page):
    name = "regulars"

    def scene(self) -> Scene:
        words = self.words
        screen = Screen(
            words("title"),
            headline=words("regulars.headline"),
            detail=words("regulars.detail"),
            choices=(*regular_choices(self.table), words.choice("done")),
        )
        return self.offer(screen)

    def choose(self, choice: str) -> None:
        verb, number = split_choice(choice)
        if verb == "done":
            self.back()
        elif verb == "new-name":
            keep = partial(_add_regular, self.table)
            self.pages.push(name_entry(self.pages, keep, self.table.memory.regulars))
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
            taken = self.table.memory.regulars
            self.pages.swap(NameEntry(self.pages, self._person, self._become, taken))
        else:
            self.pages.swap(Question(self.pages, "remove", partial(self._become, ""), self._person))

    def _become(self, name: str) -> None:
        table, old = self.table, self._person
        name = distinct(name, (other for other in table.memory.regulars if other != old))
        regulars = (name if other == old else other for other in table.memory.regulars)
        seated = tuple(name if other == old else other for other in table.memory.seat_names)
        kept = tuple(filter(None, regulars))
        table.remember(replace(table.memory, regulars=kept, seat_names=seated))
