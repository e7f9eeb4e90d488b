"""Copies a shared library, so that it asks for neither libstdc++ nor a glibc after 2.28.

Its code stays as it is. The program that loads it must define what the system then does not, and
the linker checks that it does.

Usage: loosen.py LIBRARY COPY
"""

import sys
from pathlib import Path

from elf import Elf
from promise import is_promised


def loosen(library: Path, copy: Path) -> None:
    elf = Elf(library.read_bytes())
    elf.drop_library("libstdc++.so.6")
    # Versions such as GLIBC_ABI_DT_RELR ask for a feature of the loader, so they have to stay.
    elf.drop_needs(lambda need: need.version.startswith("GLIBC_2.") and not is_promised(need))
    # A new date would have everything linked again.
    if copy.exists() and copy.read_bytes() == elf.data:
        return
    copy.parent.mkdir(parents=True, exist_ok=True)
    partial = copy.with_name(copy.name + ".partial")
    partial.write_bytes(elf.data)
    partial.replace(copy)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    loosen(Path(sys.argv[1]), Path(sys.argv[2]))
