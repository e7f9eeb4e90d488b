#!/usr/bin/env python3
"""Lints the projects of the first-look rounds, and shows how the findings differ from the labels.

README.md has the method.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from clones import Finding, Row, add_options, lint, read_table


def compare(number: str, found: dict[Finding, str], labels: list[Row]) -> None:
    labelled = {Finding(row["project"], row["file"], int(row["line"]), row["check"]): row
                for row in labels}
    for finding in sorted(labelled.keys() - found.keys()):
        if labelled[finding]["label"] == "true":
            print(f"lost a true finding: {finding}")
    for finding, message in sorted(found.items()):
        if finding not in labelled:
            print(f"not labelled: {finding}: {message}")
        elif labelled[finding]["label"] == "false":
            print(f"still false: {finding}: {labelled[finding]['reason']}")

    first = Counter(row["label"] for row in labels if row["seen"] == "first")
    now = Counter(labelled[each]["label"] if each in labelled else "new" for each in found)
    print(f"round {number}: at first look {first['false']} of {first['false'] + first['true']} "
          f"were false, and {first['unused']} more were in unused code; now {now['false']} of "
          f"{now['false'] + now['true']} are false, and {now['new']} more have no label",
          flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    parser.add_argument("rounds", metavar="ROUND", nargs="*", help="default: all")
    options = parser.parse_args()
    projects = read_table("projects.tsv")
    labels = read_table("labels.tsv")
    known = sorted({row["round"] for row in projects}, key=int)
    if not set(options.rounds) <= set(known):
        parser.error(f"the rounds are {', '.join(known)}")

    with tempfile.TemporaryDirectory() as scratch:
        work = (options.work or Path(scratch)).resolve()
        for number in options.rounds or known:
            commits = {row["project"]: row["commit"] for row in projects if row["round"] == number}
            found: dict[Finding, str] = {}
            for project, commit in commits.items():
                found |= lint(project, commit, work / project, [], options)
            compare(number, found, [row for row in labels if row["project"] in commits])


if __name__ == "__main__":
    main()
