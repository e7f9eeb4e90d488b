"""Makes a wheel of an installation of cutidy, and prints its path.

The wheel holds no Python. pip puts its `scripts` in the environment's bin and its `data` at the
environment's root, so the environment gets the tarball's layout.
"""

import argparse
import base64
import csv
import hashlib
import io
import stat
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Member(NamedTuple):
    name: str
    content: bytes
    executable: bool = False


def installed_files(prefix: Path, data: str) -> Iterator[Member]:
    for path in sorted(path for path in prefix.rglob("*") if not path.is_dir()):
        name = path.relative_to(prefix)
        if name.parts[0] == "bin":
            yield Member(f"{data}/scripts/{name.relative_to('bin')}", path.read_bytes(), True)
        else:
            yield Member(f"{data}/data/{name}", path.read_bytes())


def metadata(prefix: Path, info: str, version: str, summary: str, tag: str) -> Iterator[Member]:
    documents = prefix / "share/doc/cutidy"
    fields = ("Metadata-Version: 2.1\nName: cutidy\n"
              f"Version: {version}\nSummary: {summary}\n"
              "Description-Content-Type: text/markdown\n\n")
    yield Member(f"{info}/METADATA", fields.encode() + (documents / "README.md").read_bytes())
    yield Member(f"{info}/NOTICES", (documents / "NOTICES").read_bytes())
    fields = f"Wheel-Version: 1.0\nGenerator: cutidy\nRoot-Is-Purelib: false\nTag: {tag}\n"
    yield Member(f"{info}/WHEEL", fields.encode())


def record(info: str, members: list[Member]) -> Member:
    name, text = f"{info}/RECORD", io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for member in members:
        digest = base64.urlsafe_b64encode(hashlib.sha256(member.content).digest()).rstrip(b"=")
        rows.writerow([member.name, f"sha256={digest.decode()}", len(member.content)])
    rows.writerow([name, "", ""])
    return Member(name, text.getvalue().encode())


def write(wheel: Path, members: list[Member]) -> None:
    partial = wheel.with_suffix(".partial")
    with zipfile.ZipFile(partial, "w") as archive:
        for member in members:
            # It has a fixed date, so the same files give the same wheel.
            entry = zipfile.ZipInfo(member.name)
            entry.external_attr = (stat.S_IFREG | (0o755 if member.executable else 0o644)) << 16
            archive.writestr(entry, member.content, zipfile.ZIP_DEFLATED)
    partial.replace(wheel)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--version", required=True)
    parser.add_argument("--platform", required=True, help="such as manylinux_2_28_x86_64")
    parser.add_argument("--summary", required=True)
    parser.add_argument("prefix", type=Path, help="the folder that holds bin and lib")
    parser.add_argument("folder", type=Path, help="where to write the wheel")
    options = parser.parse_args()

    stem, tag = f"cutidy-{options.version}", f"py3-none-{options.platform}"
    info = f"{stem}.dist-info"
    members = [*installed_files(options.prefix, f"{stem}.data"),
               *metadata(options.prefix, info, options.version, options.summary, tag)]
    wheel = options.folder / f"{stem}-{tag}.whl"
    write(wheel, [*members, record(info, members)])
    print(wheel)


if __name__ == "__main__":
    main()
