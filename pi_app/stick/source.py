"""Where a take's files come from, and what they held when the box last saw them."""

from msgspec.structs import replace

from pi_app.files.taken import CARD, UNMARKED, Seen, SeenItem
from pi_app.stick.box_data import BoxData
from pi_app.stick.folder import File
from pi_app.stick.origin import Origin, box_id


class Source:
    """`restored` says that the owner has just chosen a whole backup from this folder."""

    def __init__(self, box: BoxData, origin: Origin, *, restored: bool = False) -> None:
        self._origin = origin
        self._box_id, self._restored = box_id(box.state_dir), restored
        self._all_seen = box.files.taken.seen
        self.stick = self._origin.note.stick
        # A take changes this to what the files hold now.
        self.seen = self._all_seen.get(self.stick, Seen())

    @property
    def is_card(self) -> bool:
        return self.stick == CARD

    @property
    def is_marked(self) -> bool:
        """Whether a box has given to it. Then its files may be any box's."""
        return self.stick not in (CARD, UNMARKED)

    def was_given(self, file: File) -> bool:
        """Whether a box once wrote the file, even if it has been edited since."""
        return file.name.casefold() in self._origin.note.files

    def given_as(self, file: File) -> int | None:
        """The file's checksum when a box wrote it: 0 if none did, and None if that Give broke off.

        In an unmarked folder it is the present checksum.
        """
        if self.stick == UNMARKED:
            return file.checksum()
        if written := self._origin.note.files.get(file.name.casefold()):
            return written.checksums[0] if len(written.checksums) == 1 else None
        return 0

    def is_edit_of(self, file: File, seen: SeenItem) -> bool:
        """Whether this is certainly the file that the box saw, and not another of that name."""
        return self.stick != UNMARKED and self.given_as(file) == seen.given

    def before(self, file: File) -> Seen:
        """The settings and names that the box last saw here.

        A file that no box wrote may have been taken while the stick was still unmarked.
        """
        if not self.is_marked or self.was_given(file):
            return self.seen
        seen, earlier = self.seen, self._all_seen.get(UNMARKED, Seen())
        settings = earlier.settings if seen.settings is None else seen.settings
        return replace(seen, settings=settings, names=seen.names or earlier.names)

    def swap_names(self, file: File, names: tuple[str, ...]) -> tuple[str, ...]:
        """Notes what a file of names holds now, and returns what it held before."""
        key, seen, before = file.name.casefold(), self.seen, self.before(file).names or ()
        if key == "names.txt":
            self.seen = replace(seen, names=names)
            return before
        self.seen = replace(seen, other_names=seen.other_names | {key: names})
        # Version 1 kept one list of names, whichever file it came from.
        return seen.other_names.get(key, () if self.is_marked else before)

    def writer(self, file: File) -> str | None:
        """The ID of the box that wrote it, unless it has been changed since."""
        return self._origin.writer(file.name, file.path)

    def is_own(self, file: File) -> bool:
        return bool(self._box_id) and self.writer(file) == self._box_id

    def is_outdated(self, file: File) -> bool:
        """Whether a box wrote it, nobody changed it, and this box or its backup is as recent."""
        # A box that has lost what it took needs its own files again.
        is_as_recent = self._restored or (self.is_own(file) and bool(self._all_seen))
        return is_as_recent and self.writer(file) is not None
