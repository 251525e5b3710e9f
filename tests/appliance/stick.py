"""A USB stick, as a file."""

from image.host import remove, run
from pi_app.stick.origin import NOTE, Origin
from pi_app.storage.backup import write_backup
from pi_app.storage.changes import Change

SIZE = 64 << 20
START = 1 << 20
# The command that makes each file system, and its type in a partition table.
KINDS = {
    "fat32": (("mkfs.vfat", "-F", "32"), "c"),
    "exfat": (("mkfs.exfat",), "7"),
    "ntfs": (("mkntfs", "--force", "--quick"), "7"),
    "ext4": (("mke2fs", "-t", "ext4"), "83"),
}
PACKAGE_OF = {
    "mkfs.vfat": "dosfstools",
    "mkfs.exfat": "exfatprogs",
    "mkntfs": "ntfs-3g",
    "mcopy": "mtools",
    "sfdisk": "fdisk",
}


def leave_the_owners_files(folder):
    """The simulation is another box, and would take the real one's files for a stranger's."""
    origin = Origin.read(folder)
    for name in [str(it.relative_to(folder)) for it in folder.rglob("*")]:
        if name == NOTE or origin.writer(name, folder / name):
            (folder / name).unlink()
    for backup in folder.glob("backups/*.tablemate"):
        write_backup(backup, Change())


class Stick:
    def __init__(self, folder, kind="fat32", partitioned=True):
        self.path, self.kind = folder / f"stick-{kind}.img", kind
        self._start = START if partitioned else 0
        self.was_given_to = False
        make, type_ = KINDS[kind]
        with self.path.open("wb") as file:
            file.truncate(SIZE)
        run(*make, self.path)
        if partitioned:
            self.path.write_bytes(bytes(START) + self.path.read_bytes())
            run("sfdisk", self.path, input=f"{START // 512},,{type_}\n")

    def tool(self, name, *arguments, **options):
        """One of mtools, which know only FAT."""
        return run(name, "-i", f"{self.path}@@{self._start}", *arguments, **options)

    def write(self, name, text):
        self.tool("mcopy", "-o", "-", f"::{name}", input=text)

    def read(self, name):
        return self.tool("mtype", f"::{name}").stdout

    def copy_to(self, folder):
        """Of other kinds than FAT, only whether the folder is there."""
        remove(folder)
        folder.mkdir()
        if self.kind == "fat32":
            self.tool("mcopy", "-s", "::tablemate", folder, check=False)
        elif self.was_given_to:
            (folder / "tablemate").mkdir()

    def is_clean(self):
        """Whether a computer would take it without offering a repair."""
        alone = self.path.with_suffix(".partition")
        alone.write_bytes(self.path.read_bytes()[self._start :])
        check = {"fat32": "fsck.vfat", "exfat": "fsck.exfat", "ntfs": "ntfsfix"}[self.kind]
        return not run(check, "-n", alone, check=False).returncode
