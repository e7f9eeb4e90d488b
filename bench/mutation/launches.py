"""Finds a tree's kernel launches, and the programs that each of its files may be part of."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from posixpath import normpath

from source_text import Function, Source, Span

_LAUNCH = r"\b(\w+)\s*(?:<[^;{}]*?>\s*)?<<\s*<([^;]*?)>>\s*>\s*\("
_MAIN = re.compile(r"\b(?:main|w?WinMain)\s*\(")
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include\s*["<]([^">\n]+)', re.M)


@dataclass(frozen=True)
class Launch:
    kernel: str
    span: Span
    grid: Span
    arguments: Span


def launches_in(source: Source, function: Function) -> Iterator[Launch]:
    if function.on_device or not re.search(r"<<\s*<", source[function.body]):
        return
    for found in source.find(_LAUNCH, function.body):
        closing = source.partner(found.end() - 1)
        yield Launch(found[1], Span(found.start(), closing + 1),
                     source.split(Span(*found.span(2)), ",")[0], Span(found.end(), closing))


def launchers(sources: list[Source]) -> set[str]:
    """The names of the host functions that launch a kernel, themselves or through others."""
    callers: defaultdict[str, set[str]] = defaultdict(set)
    pending: list[str] = []
    for source in sources:
        for function in source.functions:
            if any(launches_in(source, function)):
                pending.append(function.name)
            for callee in re.findall(r"\b(\w+)\s*(?:<[\w\s,:]*>\s*)?\(", source[function.body]):
                callers[callee].add(function.name)
    names: set[str] = set()
    while pending:
        if (name := pending.pop()) and name not in names:
            names.add(name)
            pending += callers[name]
    return names


class Programs:
    """Names a program by the file with its `main`. In doubt, a file is part of more of them."""

    def __init__(self, sources: list[Source]) -> None:
        self._mains = {source.path for source in sources
                       if _MAIN.search(source.text) and _MAIN.search(source.code)}
        by_name: defaultdict[str, list[str]] = defaultdict(list)
        for source in sources:
            by_name[PurePosixPath(source.path).name].append(source.path)
        self._includers: defaultdict[str, set[str]] = defaultdict(set)
        for source in sources:
            for name in _INCLUDE.findall(source.text):
                namesakes = by_name[PurePosixPath(name).name]
                beside = normpath(PurePosixPath(source.path).parent / name)
                for path in [beside] if beside in namesakes else namesakes:
                    self._includers[path].add(source.path)

    def of(self, path: str) -> frozenset[str]:
        files: set[str] = set()
        pending = [path]
        while pending:
            if (file := pending.pop()) not in files:
                files.add(file)
                pending += self._includers[file]
        return frozenset(main for file in files for main in self._linked_into(file))

    def _linked_into(self, path: str) -> set[str]:
        """A source without a `main` goes with every one under the nearest folder that has any."""
        if path in self._mains:
            return {path}
        if "h" in PurePosixPath(path).suffix:
            return set() if self._includers[path] else {path}
        for folder in PurePosixPath(path).parents:
            if mains := {main for main in self._mains if folder in PurePosixPath(main).parents}:
                return mains
        return {""}  # The tree is one library.
