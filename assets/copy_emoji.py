"""Makes assets/emoji hold exactly the pictures that the lists in assets/words name."""

import argparse
import tarfile
from pathlib import Path

ASSETS = Path(__file__).resolve().parent


def used_codes() -> set[str]:
    lists = (path.read_text("utf-8-sig") for path in ASSETS.glob("words/*-pictures.txt"))
    return {line.split()[0] for text in lists for line in text.splitlines() if line.strip()}


def main() -> None:
    parser = argparse.ArgumentParser(description="Copies the pictures that are used from OpenMoji.")
    parser.add_argument("package", type=Path, help="the file that `npm pack openmoji` writes")
    wanted = {"package/LICENSE.txt", *(f"package/color/svg/{code}.svg" for code in used_codes())}
    found = {}
    with tarfile.open(parser.parse_args().package) as package:
        for member in package:
            if member.name in wanted and (file := package.extractfile(member)):
                found[member.name] = file.read()
    if missing := wanted - found.keys():
        parser.error(f"The package has no {', '.join(sorted(missing))}.")
    for old in ASSETS.glob("emoji/*.svg"):
        old.unlink()
    for name, content in found.items():
        (ASSETS / "emoji" / Path(name).name).write_bytes(content)


if __name__ == "__main__":
    main()
