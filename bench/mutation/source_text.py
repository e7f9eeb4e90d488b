"""What can be told about C, C++ and CUDA source from its text, without parsing it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

SUFFIXES = {".c", ".cc", ".cpp", ".cxx", ".cu", ".cuh", ".h", ".hh", ".hpp"}

_NOT_CODE = re.compile(
    r"""//(?:\\\r?\n|[^\n])*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""",
    re.S)
_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w*)((?:\\\r?\n|[^\n])*)", re.M)
_OPENS_BODY = re.compile(r"\)\s*(?:(?:const|noexcept|override|final)\s*)*$")
_NOT_TYPES = re.compile(r"\b(?:return|else|delete|case|goto|new|throw)\b")


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def code_of(text: str) -> str:
    """The text with comments, literals, directives and `#if 0` blocks blanked, at equal length."""
    code = _NOT_CODE.sub(lambda found: _blank(found[0]), text)
    parts: list[str] = []
    position = depth = 0  # `depth` counts the conditionals that are open inside an `#if 0`.
    for directive in _DIRECTIVE.finditer(code):
        between = code[position:directive.start()]
        parts += [_blank(between) if depth else between, _blank(directive[0])]
        position = directive.end()
        word = directive[1]
        if word.startswith("if") and (depth or (word == "if" and directive[2].strip() == "0")):
            depth += 1
        elif depth and (word == "endif" or (depth == 1 and word in ("else", "elif"))):
            depth -= 1
    return "".join(parts) + code[position:]


@dataclass(frozen=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True)
class Function:
    name: str
    parameters: tuple[str, ...]
    body: Span
    on_device: bool
    is_kernel: bool


@dataclass(frozen=True)
class Call:
    name: str
    span: Span
    arguments: tuple[Span, ...]
    function: Function


@dataclass(frozen=True)
class Declaration:
    type: str
    dimensions: int
    position: int


class Source:
    """One file. Latin-1 maps each byte to one character, so any encoding survives an edit."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text

    @cached_property
    def code(self) -> str:
        return code_of(self.text)

    def __getitem__(self, span: Span) -> str:
        return self.code[span.start:span.end]

    def line_of(self, position: int) -> int:
        return self.text.count("\n", 0, position) + 1

    def lines_of(self, span: Span) -> range:
        return range(self.line_of(span.start), self.line_of(span.end) + 1)

    def find(self, pattern: str, span: Span) -> Iterator[re.Match[str]]:
        return re.compile(pattern).finditer(self.code, span.start, span.end)

    def condition_at(self, position: int) -> str:
        """The innermost `#if` around a position, with any `#else`. Include guards do not count."""
        conditions = [""]
        for found in _DIRECTIVE.finditer(self.text, 0, position):
            line = " ".join(f"#{found[1]} {re.split('/[/*]', found[2])[0]}".split())
            if found[1].startswith("if"):
                conditions.append(line)
            elif found[1] in ("else", "elif"):
                conditions[-1] += " " + line
            elif found[1] == "endif" and len(conditions) > 1:
                conditions.pop()
            elif found[1] == "define" and conditions[-1].split() == ["#ifndef", *line.split()[1:]]:
                conditions[-1] = ""
        return conditions[-1]

    @cached_property
    def _partners(self) -> dict[int, int]:
        partners: dict[int, int] = {}
        for pair in ("()", "[]", "{}"):
            stack: list[int] = []
            for bracket in re.finditer(f"[{re.escape(pair)}]", self.code):
                if bracket[0] == pair[0]:
                    stack.append(bracket.start())
                elif stack:
                    partners[bracket.start()] = stack[-1]
                    partners[stack.pop()] = bracket.start()
        return partners

    def partner(self, bracket: int) -> int:
        """Where the matching bracket is. One without a match stands for itself."""
        return self._partners.get(bracket, bracket)

    def block_end(self, position: int) -> int:
        """The end of the innermost braces around a position, or of the file."""
        ends = (end for start, end in self._partners.items()
                if start < position < end and self.code[start] == "{")
        return min(ends, default=len(self.code))

    def items(self, opening: int) -> tuple[Span, ...]:
        """What commas separate in the parentheses that open here, without outer spaces."""
        items: list[Span] = []
        start = position = opening + 1
        while position <= self.partner(opening):
            if self.code[position] in "([{":
                position = self.partner(position)
            elif self.code[position] == "," or position == self.partner(opening):
                item = self.code[start:position]
                items.append(Span(position - len(item.lstrip()), start + len(item.rstrip())))
                start = position + 1
            position += 1
        return tuple(items)

    def split(self, span: Span, separator: str) -> list[Span]:
        """What a pattern separates outside brackets, without outer spaces."""
        pattern = re.compile(separator)
        parts: list[Span] = []
        start = position = span.start
        while position < span.end:
            if self.code[position] in "([{":
                position = self.partner(position) + 1
            elif found := pattern.match(self.code, position, span.end):
                parts.append(self.trim(Span(start, position)))
                start = position = found.end()
            else:
                position += 1
        return [*parts, self.trim(Span(start, span.end))]

    def trim(self, span: Span) -> Span:
        start = span.end - len(self[span].lstrip())
        return Span(start, start + len(self[span].strip()))

    def bare(self, span: Span) -> Span:
        """An expression without the parentheses around it."""
        while self[span].startswith("(") and self.partner(span.start) == span.end - 1:
            span = self.trim(Span(span.start + 1, span.end - 1))
        return span

    @cached_property
    def functions(self) -> list[Function]:
        functions: list[Function] = []
        for brace in re.finditer("{", self.code):
            start = brace.start()
            if functions and start < functions[-1].body.end:
                continue
            head = max(self.code.rfind(mark, 0, start) for mark in ";{}") + 1
            if closing := _OPENS_BODY.search(self.code, head, start):
                opening = self.partner(closing.start())
                name = re.search(r"(\w*)\s*$", self.code[head:opening])
                functions.append(Function(
                    name[1] if name else "", tuple(self[item] for item in self.items(opening)),
                    Span(start, self.partner(start)),
                    bool(re.search("__global__|__device__", self.code[head:start])),
                    "__global__" in self.code[head:start]))
        return functions

    def calls(self, names: str) -> Iterator[Call]:
        """The calls in host functions of the free functions that a pattern matches."""
        pattern = re.compile(rf"(?<![\w.>])({names})\s*\(")
        for function in self.functions:
            if function.on_device:
                continue
            for found in pattern.finditer(self.code, function.body.start, function.body.end):
                opening = found.end() - 1
                yield Call(found[1], Span(found.start(), self.partner(opening) + 1),
                           self.items(opening), function)

    def declarations(self, name: str) -> Iterator[Declaration]:
        if name not in self.text:
            return
        declarator = rf"\b{name}\s*((?:\[[^\];]*\]\s*)*)(?=[=;,)({{])"
        for found in re.finditer(declarator, self.code):
            if declared := self._type_before(found.start()):
                yield Declaration(declared, found[1].count("["), found.start())

    def _type_before(self, position: int) -> str | None:
        pieces: list[str] = []
        end = position
        position -= 1
        while position >= 0 and self.code[position] not in ";{}(":
            if self.code[position] in ")]":
                position = self.partner(position)
            elif self.code[position] == ",":
                pieces.append(self.code[position + 1:end])
                end = position
            position -= 1
        pieces.append(self.code[position + 1:end])
        own, first = " ".join(pieces[0].split()), " ".join(pieces[-1].split())
        if re.fullmatch(r"[\w:<>*& ]*\w[\w:<>*& ]*", own) and not own.endswith("->"):
            return None if _NOT_TYPES.search(own) else own
        # A later declarator, as in `float *a, *b`, shares the type of the first.
        shared = re.match(r"([\w:<> ]*[\w>])[*& ]+\w+ ?(?:$|[=\[])", first)
        is_later = len(pieces) > 1 and self.code[position] != "(" and not own.strip("* ")
        return f"{shared[1]} {own}" if shared and is_later else None


def read_sources(root: Path) -> list[Source]:
    """In the order of their paths. Hidden folders and links are left out."""
    paths = sorted(path.relative_to(root) for path in root.rglob("*")
                   if path.suffix in SUFFIXES and path.is_file() and not path.is_symlink())
    return [Source(path.as_posix(), (root / path).read_bytes().decode("latin-1"))
            for path in paths if not any(part.startswith(".") for part in path.parts)]
