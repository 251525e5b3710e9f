"""A USB stick, as a file."""

from image.host import remove, run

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


class Stick:
    def __init__(self, folder, kind="fat32", partitioned=True):
        self.path, self.kind = folder / f"stick-{kind}.img", kind
        self._start = START if partitioned else 0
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
        """Other kinds than FAT count as empty."""
        remove(folder)
        folder.mkdir()
        if self.kind == "fat32":
            self.tool("mcopy", "-s", "::tablemate", folder, check=False)

    def is_clean(self):
        """Whether a computer would take it without offering a repair."""
        alone = self.path.with_suffix(".partition")
        alone.write_bytes(self.path.read_bytes()[self._start :])
        check = {"fat32": "fsck.vfat", "exfat": "fsck.exfat", "ntfs": "ntfsfix"}[self.kind]
        return not run(check, "-n", alone, check=False).returncode
