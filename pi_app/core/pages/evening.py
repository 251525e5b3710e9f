"""Tonight's champion, and the greeting with which an evening begins."""

from msgspec.structs import replace

from pi_app.core.evening.evenings import Evenings
from pi_app.core.evening.standings import Standing
from pi_app.core.pages.page import Page
from pi_app.core.ranking import podium
from pi_app.model.art import trophies
from pi_app.model.cues import Say, say
from pi_app.model.phrases import Phrase
from pi_app.model.scene import Scene, Wording
from pi_app.model.views import Choice, Poster, Screen

# So many letters of names fit a line at home on the smallest screen.
_LETTERS = 40


def greeting(evenings: Evenings) -> list[Say]:
    return [say("greeting")] + [
        Say(Phrase("defends_title_too" if place else "defends_title", text=name))
        for place, name in enumerate(evenings.defenders())
    ]


def welcome(wording: Wording, evenings: Evenings, greeted: bool) -> str:
    """The greeting as home shows it, until a game has ended."""
    if evenings.has_result or not greeted:
        return ""
    names = evenings.defenders()
    title = wording("evening.defends", n=len(names), text=listed(wording, names)) if names else ""
    return f"{wording('evening.greeting')} {title}".strip()


def evening_tiles(wording: Wording, evenings: Evenings) -> list[Choice]:
    """Home's tile for the evening, if there is anything to show or to ask."""
    names = evenings.champions()
    if not (names or evenings.in_doubt or evenings.may_join):
        return []
    detail = wording("evening.in_doubt") if evenings.in_doubt else listed(wording, names)
    label, picture = wording("choice.evening"), trophies.champion()
    return [Choice("evening", label, detail, picture=picture)]


def listed(wording: Wording, names: tuple[str, ...]) -> str:
    last = "".join(names[-1:])
    joiner = wording.book.grammar.and_before(last) or wording("evening.and")
    text = f" {joiner} ".join(filter(None, (", ".join(names[:-1]), last)))
    return text if len(text) <= _LETTERS else wording("evening.many", n=len(names))


def _reason(ranked: list[Standing]) -> str:
    """What puts the leaders ahead of the next player, or "shared" if the first two are level."""
    if len(ranked) < 2:
        return "wins"
    first, second = ranked[0].places, ranked[1].places
    kinds = zip(("wins", "seconds", "thirds"), first, second, strict=True)
    return next((kind for kind, one, other in kinds if one != other), "shared")


def _places(wording: Wording, own: Standing, ranked: list[Standing]) -> str:
    """The wins, and the lower places as far as they part this player from somebody else."""
    texts = [wording("podium.wins", n=own.places[0])]
    for at, key in ((1, "podium.seconds"), (2, "podium.thirds")):
        level = [it.places for it in ranked if it.places[:at] == own.places[:at]]
        if own.places[at] and any(places[at] != own.places[at] for places in level):
            texts.append(wording(key, n=own.places[at]))
    return " · ".join(texts)


class Tonight(Page):
    name = "evening"

    def opened(self) -> None:
        evenings = self.history.evenings
        if evenings.in_doubt:
            return
        names = evenings.champions()
        wins = evenings.standings()[0].places[0] if names else 0
        if len(names) > 1:
            each = (Say(Phrase("champion_too", text=name)) for name in names)
            self.voice.perform(say("title_shared", n=wins), *each)
        elif names:
            self.voice.perform(Say(Phrase("champion", n=wins, text=names[0])))
        else:
            self.voice.perform(say("no_champion"))
        if (reason := _reason(evenings.standings())) in ("seconds", "thirds"):
            self.voice.perform(say(f"ahead_on_{reason}"))

    def scene(self) -> Scene:
        wording, evenings = self.wording, self.history.evenings
        if evenings.in_doubt:
            return self._question()
        ranked = evenings.standings()
        entries = [
            (it.places, self.people.name(it.person), _places(wording, it, ranked)) for it in ranked
        ]
        picture = trophies.champion()
        nobody = Poster(picture, text=wording("evening.nobody"))
        headline = wording("evening.champion", n=len(evenings.champions()) or 1)
        offered = {"same-evening": evenings.may_join, "new-evening": evenings.may_part}
        answers = [self._answer(choice) for choice, on in offered.items() if on]
        return self.offer(
            Screen(
                wording("choice.evening"),
                headline=headline if evenings.has_result else wording("evening.so_far"),
                detail=wording(f"evening.why.{_reason(ranked)}") if ranked else "",
                stage=podium(wording, entries, picture) if entries else nobody,
                choices=(wording.choice("done"), *answers),
                arrange="tiles" if answers else "tabs",
            )
        )

    def _question(self) -> Scene:
        """Neither answer is highlighted, so that a hasty press crowns nobody."""
        wording, winners = self.wording, self.history.evenings.last_winners_in_doubt()
        screen = Screen(
            wording("choice.evening"),
            headline=wording("evening.question"),
            detail=wording("evening.last_won", n=len(winners), text=listed(wording, winners)),
            choices=(self._answer("same-evening"), self._answer("new-evening")),
        )
        return replace(self.offer(screen), highlight=None, ask=Phrase("same_evening_question"))

    def _answer(self, choice: str) -> Choice:
        return self.wording.choice(choice, self.wording(f"choice.{choice}.detail"))

    def choose(self, choice: str) -> None:
        if choice == "done":
            self.back()
            return
        joined = choice == "same-evening"
        with self.history.changing_evenings() as evenings:
            if joined:
                evenings.join()
            else:
                evenings.part()
        self.highlight = None
        self.voice.perform(say("same_evening" if joined else "new_evening"))
        if self.history.evenings.in_doubt:
            self.voice.perform(say("earlier_plug"))
        self.opened()
