"""Builds the SD card image of the last commit."""

import argparse
import os
import sys

from image.build import PACKAGE_OF, build_image
from image.host import LOG, Failure, check_host, checkout


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m image", description=__doc__)
    parser.add_argument("--revision", default="HEAD", help="another commit")
    options = parser.parse_args()
    check_host("make image", PACKAGE_OF)
    os.umask(0o022)
    LOG.unlink(missing_ok=True)
    try:
        image = build_image(checkout(options.revision))
    except Failure as error:
        sys.exit(f"The image could not be built: {error}\nEvery command's output is in {LOG}.")
    print(f"{image} ({image.stat().st_size / 1e6:.0f} MB) is ready for Raspberry Pi Imager.")


if __name__ == "__main__":
    main()
