"""Reads a commit from a clone, and lints it. Nothing of a project is built or run."""

import argparse
import csv
import io
import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
# Sources, the build files from which cutidy guesses macros, and Python that may select a device.
WANTED = re.compile(r"(\.(cuh?|h?cu|c|cc|cpp|cxx|h|hh|hpp|hxx|inl|inc|ipp|tpp|txx|in|cmake|mk)"
                    r"|CMakeLists\.txt|[Mm]akefile|make\.[\w.]+|\.py)$")

Row = dict[str, str]


@dataclass(frozen=True, order=True)
class Finding:
    project: str
    file: str
    line: int
    check: str

    def __str__(self) -> str:
        return f"{self.project}: {self.file}:{self.line} [{self.check}]"


def read_table(name: str) -> list[Row]:
    with (HERE / name).open(encoding="utf-8", newline="") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("clones", metavar="CLONES",
                        help="where each clone is, such as 'clones/{owner}/{name}'")
    parser.add_argument("--tool", type=Path, default=HERE.parents[1] / "build/bin/cutidy")
    parser.add_argument("--work", type=Path, metavar="FOLDER",
                        help="keeps each project's sources and JSON report")


def export(clone: Path, commit: str, folder: Path) -> None:
    """Unlike `git archive`, this works in a clone that lacks its large files."""
    def git(*words: str, given: bytes = b"") -> bytes:
        return subprocess.run(["git", "-C", str(clone), *words], input=given,
                              stdout=subprocess.PIPE, check=True).stdout

    listed = re.findall(rb"100\d+ blob (\w+)\t([^\0]+)", git("ls-tree", "-rz", commit))
    files = [(blob, os.fsdecode(name)) for blob, name in listed if WANTED.search(os.fsdecode(name))]
    answers = io.BytesIO(git("cat-file", "--batch", given=b"".join(b + b"\n" for b, _ in files)))
    for _, name in files:
        size = answers.readline().split()[-1]
        if size != b"missing":
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(answers.read(int(size) + 1)[:-1])
    (folder / ".git").mkdir()  # Marks the project's top.


def lint(project: str, commit: str, folder: Path, arguments: list[str],
         options: argparse.Namespace) -> dict[Finding, str]:
    """The findings of a commit, each with its message. Its sources are written to `folder`."""
    owner, name = project.split("/")
    if not folder.exists():
        clone = Path(options.clones.format(owner=owner, name=name))
        if not clone.is_dir():
            sys.exit(f"there is no clone of {project} in {clone}")
        export(clone, commit, folder)
    run = subprocess.run([options.tool.resolve(), "--format=json", *arguments], cwd=folder,
                         capture_output=True, errors="replace", check=False)
    if not run.stdout:
        sys.exit(f"cutidy gave status {run.returncode} in {folder}:\n{run.stderr}")
    Path(f"{folder}.json").write_text(run.stdout, encoding="utf-8")
    return {Finding(project, each["file"], each["line"], each["check"]): each["message"]
            for each in json.loads(run.stdout)["findings"]}
