#!/usr/bin/env python3
"""Counts the files that cutidy cannot parse although nvcc compiles them.

With BUILD, each file gets its command from that compile_commands.json; otherwise all get FLAGS.
Only the files with parse errors are given to the compiler.
"""

import argparse
import json
import shlex
import sys
from pathlib import Path

from timing import PROGRAM, measure


def commands(build: Path | None) -> dict[Path, tuple[list[str], Path]]:
    entries = json.loads((build / "compile_commands.json").read_text()) if build else []
    return {(Path(entry["directory"]) / entry["file"]).resolve():
            (entry.get("arguments") or shlex.split(entry["command"]), Path(entry["directory"]))
            for entry in entries}


def compiles(words: list[str], folder: Path) -> bool:
    if "-o" in words:
        del words[words.index("-o"):words.index("-o") + 2]
    return measure([*words, "-o", "/dev/null"], folder).status == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, metavar="TREE")
    parser.add_argument("flags", nargs="*", metavar="-- FLAGS")
    parser.add_argument("-p", type=Path, dest="build", metavar="BUILD")
    parser.add_argument("--tool", type=Path, default=PROGRAM)
    options = parser.parse_args()
    tree: Path = options.tree.resolve()
    known = commands(options.build)

    lint = [str(options.tool.resolve()), "--format=json"]
    lint += [str(options.build.resolve())] if options.build else [".", "--", *options.flags]
    run = measure(lint, tree)
    if not run.out:
        sys.exit(f"cutidy failed:\n{run.err}")
    report = json.loads(run.out)
    # A function that met a limit has a line; a file with errors has none.
    troubled = {entry["file"]: entry["message"] for entry in report["partial"] + report["failed"]
                if entry["file"] and not entry["line"]}
    missed = [file for file in troubled
              if compiles(*known.get(tree / file, (["nvcc", "-c", *options.flags, file], tree)))]
    for file in missed:
        print(f"{file}: {troubled[file]}")
    print(f"{report['totals']['files']} files, {len(troubled)} with parse errors, "
          f"{len(missed)} of which the compiler accepts")
    return 0


if __name__ == "__main__":
    sys.exit(main())
