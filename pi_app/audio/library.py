"""Has the clips in memory before they are needed.

The loader thread reads files and the renderer thread waits for the worker, so a slow sentence never
holds up a shipped one. The controller only swaps lists and looks clips up; it never waits.
"""

import os
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from queue import SimpleQueue

from pi_app.audio.clips import Cache, Clip, Sentence, read_clip, shipped_path
from pi_app.audio.rehearsal import Rehearsal
from pi_app.audio.renderer import Renderer, goes_with_clips, is_piper
from pi_app.core.events import Post, Trouble, Wake
from pi_app.model.phrases import Line

MEMORY_BYTES = 1_000_000
# The worker is then stopped, which gives Piper's memory back.
IDLE_SECONDS = 20.0
RETRY_SECONDS = 60.0
# A press changes the lists and the screen together, and work on the lists would slow that frame.
FRAME_SECONDS = 0.02
# A sentence that a working voice fails on goes to the back of the queue, and is left out after this
# many tries.
MOST_TURNS = 2


def _wordings(lines: Sequence[Line]) -> list[Sentence]:
    """The lines' sentences. The one with seat numbers comes first, since it is the fallback."""
    return [Sentence(line.language, text) for line in lines for text in _texts(line) if text]


def _english(lines: Sequence[Line]) -> list[Sentence]:
    return [Sentence("en", line.english) for line in lines if line.english]


def _texts(line: Line) -> tuple[str | None, ...]:
    """Arabic and Hebrew are written without vowels, so such a name is said as a seat number."""
    if line.numbered and not {"R", "AL"}.isdisjoint(map(unicodedata.bidirectional, line.text)):
        return (line.numbered,)
    return line.numbered, line.text


class _Script:
    """The prepared lines as sentences, worked out again only for the lines that are new."""

    def __init__(self) -> None:
        self._lines: Sequence[Line] = ()
        self._wordings: dict[Line, list[Sentence]] = {}
        self.sentences: dict[Sentence, None] = {}
        self.about_eyes: list[Line] = []

    def follow(self, lines: Sequence[Line]) -> None:
        if lines is not self._lines:
            self._lines = lines
            self._wordings = {it: self._wordings.get(it) or _wordings([it]) for it in lines}
            self.about_eyes = [line for line in lines if line.english]
            self.sentences = dict.fromkeys(
                chain(_english(self.about_eyes), *self._wordings.values())
            )


class Library:
    def __init__(self, renderer: Renderer, cache: Cache, post: Post) -> None:
        self._renderer = renderer
        self._cache = cache
        self._post = post
        self._asked: Sequence[Line] = ()
        self._prepared: Sequence[Line] = ()
        self._script = _Script()
        self._rehearsal = Rehearsal(renderer.twin(), cache, lambda: self._script.sentences)
        self._ready: dict[Sentence, Clip] = {}
        # For each language, the voice that made the clips in `_ready`.
        self._voices: dict[str, str] = {}
        # These clips exist on disk, so they need no rendering, and are read only when there is
        # room.
        self._made: set[Sentence] = set()
        self._missing: tuple[Sentence, ...] = ()
        # Carries clips from the renderer to the loader, which alone changes `_ready`. None only
        # wakes the loader.
        self._inbox: SimpleQueue[tuple[str, Sentence, Clip] | None] = SimpleQueue()
        self._taken: SimpleQueue[None] = SimpleQueue()
        self._to_render = threading.Event()
        self._closed = threading.Event()
        self._rendering: threading.Thread | None = None
        self._failures: Counter[Sentence] = Counter()
        self._troubled = False
        self._reporting = threading.Lock()
        threading.Thread(target=self._load, name="speech loader", daemon=True).start()

    def get(self, words: Sentence) -> Clip | None:
        return self._ready.get(words)

    def ask(self, lines: Sequence[Line]) -> None:
        """Takes the lines that are waiting to be said. Wake is posted as each clip arrives."""
        if lines != self._asked:
            self._asked = lines
            self._inbox.put(None)

    def is_fetching(self) -> bool:
        """Whether the next line is neither in memory nor known to need rendering."""
        wanted = _wordings(self._asked[:1])
        return any(words not in self._ready and words not in self._missing for words in wanted)

    def prepare(self, lines: Sequence[Line]) -> None:
        if lines is not self._prepared and lines != self._prepared:
            self._prepared = lines
            self._inbox.put(None)

    def make_room(self) -> None:
        """Has the cache shrink if the disk is nearly full, as `ask` and `prepare` do too."""
        self._inbox.put(None)

    def change_voice_for(self, line: Line) -> bool:
        """Changes to the next voice if Piper has yet to render this line, whose turn has come."""
        missing = all(words in self._missing for words in _wordings([line]))
        if changed := missing and self._renderer.pass_over_piper(line.language):
            self._inbox.put(None)
        return changed

    def begin_evening(self) -> None:
        self._rehearsal.end()
        self._renderer.start_over()
        self._inbox.put(None)

    def report_dropped(self) -> None:
        """A sentence went unsaid. The notice stays until the voice next delivers."""
        if self._to_do():
            self._report(troubled=True)
            self._to_render.set()

    def close(self) -> None:
        self._closed.set()
        self._inbox.put(None)
        self._taken.put(None)
        self._to_render.set()
        self._renderer.close()
        self._rehearsal.close()

    def _load(self) -> None:
        self._cache.give_way()
        while True:
            rendered = self._inbox.get()
            if self._closed.is_set():
                return
            self._follow_voices()
            if rendered:
                voice, words, clip = rendered
                if voice == self._voice(words) and words not in self._ready:
                    self._keep(words, clip)
                self._missing = tuple(it for it in self._missing if it != words)
                self._taken.put(None)
            if self._inbox.empty():
                self._fill_memory()
                self._cache.give_way()

    def _voice(self, words: Sentence) -> str:
        if words.language not in self._voices:
            self._voices[words.language] = self._renderer.voice(words.language)
        return self._voices[words.language]

    def _follow_voices(self) -> None:
        """Drops a voice's clips once another has taken over, so that the two are never mixed."""
        for language, voice in list(self._voices.items()):
            if self._renderer.voice(language) != voice:
                del self._voices[language]
                self._ready = {it: c for it, c in self._ready.items() if it.language != language}
                self._made = {it for it in self._made if it.language != language}
                self._missing = tuple(it for it in self._missing if it.language != language)
                if is_piper(voice):
                    self._rehearsal.add(language)

    def _keep(self, words: Sentence, clip: Clip) -> None:
        self._ready[words] = clip
        self._made.add(words)
        if words in _wordings(self._asked) + _english(self._asked):
            self._post(Wake())

    def _fill_memory(self) -> None:
        asked = _wordings(self._asked) + _english(self._asked)
        self._fetch_first(asked)
        self._closed.wait(FRAME_SECONDS)
        if not self._inbox.empty():
            return
        self._script.follow(self._prepared)
        wanted = dict.fromkeys(asked) | self._script.sentences
        held = {*asked, *self._about_eyes()}
        known_missing = set(self._missing)
        missing = []
        room = MEMORY_BYTES
        for words in wanted:
            if not self._inbox.empty():
                # The lists have changed, and what is asked for now comes first.
                return
            if words in known_missing:
                missing.append(words)
            elif room <= 0 and words not in held:
                self._ready.pop(words, None)
                if not self._is_made(words):
                    missing.append(words)
            elif clip := self._ready.get(words) or self._read(words):
                room -= len(clip.data)
            else:
                missing.append(words)
        self._made.intersection_update(wanted)
        # Whatever room is left keeps the newest of the rest.
        for words in reversed([words for words in self._ready if words not in wanted]):
            room -= len(self._ready[words].data)
            if room < 0:
                del self._ready[words]
        self._queue_for_rendering(tuple(missing))

    def _fetch_first(self, asked: Sequence[Sentence]) -> None:
        """Reads or orders the clips that are asked for now, ahead of all others.

        Those that were asked for earlier and then hushed leave the queue.
        """
        absent = [
            words
            for words in asked
            if words not in self._ready and (words in self._missing or not self._read(words))
        ]
        if absent:
            backlog = (words for words in self._missing if words in self._script.sentences)
            self._queue_for_rendering(tuple(dict.fromkeys(chain(absent, backlog))))
        if any(is_piper(self._voice(words)) for words in absent):
            # This wakes the announcer, so that a line which cannot wait for Piper changes the
            # voice.
            self._post(Wake())

    def _about_eyes(self) -> Iterator[Sentence]:
        """These stay in memory whatever the limit, because such a line does not wait for a file."""
        for line in self._script.about_eyes:
            yield from _english([line])
            wordings = _wordings([line])
            yield from wordings[-1:] if wordings[-1] in self._ready else wordings

    def _read(self, words: Sentence) -> Clip | None:
        voice = self._voice(words)
        clip = read_clip(shipped_path(words)) if goes_with_clips(voice, words.language) else None
        if clip := clip or self._cache.read(voice, words):
            self._keep(words, clip)
        return clip

    def _is_made(self, words: Sentence) -> bool:
        voice = self._voice(words)
        if words not in self._made and (
            (goes_with_clips(voice, words.language) and os.access(shipped_path(words), os.R_OK))
            or self._cache.has(voice, words)
        ):
            self._made.add(words)
        return words in self._made

    def _queue_for_rendering(self, missing: tuple[Sentence, ...]) -> None:
        if missing == self._missing:
            return
        self._missing = missing
        self._to_render.set()
        if not self._rendering:
            self._rendering = threading.Thread(target=self._render, name="speech", daemon=True)
            self._rendering.start()

    def _to_do(self) -> list[Sentence]:
        worth_a_turn = (words for words in self._missing if self._failures[words] < MOST_TURNS)
        return sorted(worth_a_turn, key=lambda words: self._failures[words])

    def _render(self) -> None:
        while True:
            self._to_render.clear()
            if self._closed.is_set():
                return self._renderer.rest()
            if not (missing := self._to_do()):
                self._report(troubled=False)
                if not self._to_render.wait(IDLE_SECONDS):
                    self._renderer.rest()
                    self._to_render.wait()
            elif clip := self._renderer.render(words := missing[0]):
                self._report(troubled=False)
                voice = self._renderer.voice(words.language)
                self._inbox.put((voice, words, clip))
                self._cache.write(voice, words, clip)
                self._taken.get()
            elif self._renderer.can_speak(words.language):
                self._failures[words] += 1
            else:
                self._report(troubled=True)
                self._to_render.wait(RETRY_SECONDS)

    def _report(self, troubled: bool) -> None:
        with self._reporting:
            if troubled != self._troubled and not self._closed.is_set():
                self._troubled = troubled
                self._post(Trouble("no_speech", troubled))
