"""After Piper has been too slow, it renders the script into the cache for the next evening."""

import threading
from collections.abc import Callable, Iterable

from pi_app.audio.clips import Cache, Sentence, shipped_path
from pi_app.audio.renderer import Renderer, goes_with_clips

LOOK_AGAIN_SECONDS = 30.0


class Rehearsal:
    """Has a worker of its own, so that no line that is needed now waits behind this work."""

    def __init__(
        self, renderer: Renderer, cache: Cache, script: Callable[[], Iterable[Sentence]]
    ) -> None:
        self._renderer, self._cache, self._script = renderer, cache, script
        self._languages: frozenset[str] = frozenset()
        self._done: set[Sentence] = set()
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    def add(self, language: str) -> None:
        self._languages |= {language}
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._run, name="rehearsal", daemon=True)
            self._thread.start()

    def end(self) -> None:
        """Stops the work.

        Piper is about to speak again, and a small Pi has no memory for two workers.
        """
        self._languages = frozenset()

    def close(self) -> None:
        self._closed.set()
        self._renderer.close()

    def _run(self) -> None:
        # A voice that cannot speak at all is not tried again.
        while all(map(self._render, self._script())):
            self._renderer.rest()
            if self._closed.wait(LOOK_AGAIN_SECONDS):
                return
        self._renderer.rest()

    def _render(self, words: Sentence) -> bool:
        """Whether to go on."""
        if words.language not in self._languages or words in self._done:
            return True
        self._done.add(words)
        voice = self._renderer.voice(words.language)
        shipped = goes_with_clips(voice, words.language) and shipped_path(words).exists()
        if shipped or self._cache.has(voice, words):
            return True
        clip = self._renderer.render(words)
        if self._closed.is_set() or self._renderer.voice(words.language) != voice:
            return False
        if clip:
            self._cache.write(voice, words, clip)
        return self._renderer.can_speak(words.language)
