"""Spelling a name with the buttons, or typing it."""

from collections.abc import Callable
from string import ascii_lowercase

from msgspec.structs import replace

from pi_app.core.names import MAX_NAME, tidy
from pi_app.core.pages.page import Page, Pages
from pi_app.core.scene import Scene
from pi_app.core.views import Choice, Entry, Screen

# The accent key steps the last letter through its family, which keeps the row of keys short.
_FAMILIES = "aäáàâãåæą cçćč dďđ eéèêëęě gğ iíìîïı lł nñńň oöóòôõøő rř sßśšş tťț uüúùûůű yý zźżž"
_SIGNS = {"space": " ", "hyphen": "-"}


class NameEntry(Page):
    name = "name"

    def __init__(self, pages: Pages, text: str, keep: Callable[[str], object]) -> None:
        super().__init__(pages)
        self._text = text
        self._keep = keep

    def scene(self) -> Scene:
        words = self.words
        letters = (Choice(f"key-{letter}", letter.upper()) for letter in ascii_lowercase)
        screen = Screen(
            words("title"),
            words("page_of", n=len(self._text), m=MAX_NAME),
            words("name.full" if len(self._text) == MAX_NAME else "name.headline"),
            stage=Entry(self._text),
            choices=(*letters, *(words.choice(id_) for id_ in ("accent", *_SIGNS, "done"))),
            arrange="keys",
            typing=True,
        )
        scene = replace(self.offer(screen), repeats=True)
        return replace(scene, back=words("hint.delete")) if self._text else scene

    def choose(self, choice: str) -> None:
        text = self._text
        if choice == "done":
            self.pages.pop()
            if tidy(text):
                self._keep(tidy(text))
        elif choice == "accent":
            self._text = text[:-1] + _next_accent(text[-1:])
        else:
            letter = _SIGNS.get(choice, choice[-1])
            self._add(letter.upper() if text[-1:] in ("", " ", "-") else letter)

    def type(self, text: str) -> None:
        self._add(text)
        self.highlight = "done"

    def back(self) -> None:
        if self._text:
            self._text = self._text[:-1]
        else:
            self.pages.pop()

    def _add(self, text: str) -> None:
        # The mark protects a trailing space, which the next letter still needs.
        self._text = tidy(f"{self._text}{text}|")[:-1][:MAX_NAME]


def _next_accent(letter: str) -> str:
    for family in _FAMILIES.split():
        if letter.isupper():
            family = "".join(c.upper() for c in family if c not in "ßı")
        if letter and letter in family:
            return family[(family.index(letter) + 1) % len(family)]
    return letter
