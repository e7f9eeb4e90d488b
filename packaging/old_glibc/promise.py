"""Fails if a program or library in a folder needs more than glibc 2.28 and its libgcc_s.

Usage: promise.py FOLDER
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from elf import MAGIC, Elf, Need

# All of these are within manylinux_2_28, and on every Rocky Linux 8.
SYSTEM_LIBRARIES = {"ld-linux-x86-64.so.2", "libc.so.6", "libdl.so.2", "libgcc_s.so.1",
                    "libm.so.6", "libpthread.so.0", "librt.so.1"}
NEWEST = {"GLIBC": (2, 28), "GCC": (7, 0, 0)}


def is_promised(need: Need) -> bool:
    """A version without a number, such as GLIBC_PRIVATE, is not."""
    match = re.fullmatch(r"([A-Z]+)_([0-9.]+)", need.version)
    return match is not None and tuple(map(int, match[2].split("."))) <= NEWEST.get(match[1], ())


def is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC


def breaches(folder: Path) -> Iterator[str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file() and is_elf(path))
    if not files:
        yield f"{folder} holds no program"
    shipped = {path.name for path in files}
    for path in files:
        name, elf = path.relative_to(folder), Elf(path.read_bytes())
        for library in elf.libraries():
            if library not in SYSTEM_LIBRARIES | shipped:
                yield f"{name} needs {library}, which is neither promised nor shipped"
        for need in elf.needs():
            if need.library in SYSTEM_LIBRARIES and not is_promised(need):
                yield f"{name} needs {need.version} of {need.library}, which is newer than promised"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit("\n".join(breaches(Path(sys.argv[1]))) or None)
