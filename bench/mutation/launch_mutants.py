"""The faults that make a launch overrun a buffer or miss elements. README.md states the rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from cuda_calls import variable_in
from launches import Launch, Programs, launchers, launches_in
from mutants import Edit, Mutant
from source_text import Function, Source, Span

LAUNCH_KINDS = ("drop-guard", "loosen-guard", "round-grid-down", "swap-axes", "halve-allocation")

_NAME = r"(?<![\w.])(?<!->)[A-Za-z_]\w*"
_COMPARISON = r"(?<![<>-])[<>]=?(?![<>])"
_EXIT = re.compile(r"\s*(?:(?:return|continue|break)\s*;|\{\s*(?:return|continue|break)\s*;\s*\})")
_DIVIDES_UP = r"(?i)\b\w*(?:ceil_?div|div(?:ide)?_?(?:r(?:ou)?nd_?)?up|div_?ceil|up_?div)\w*\s*\("
_TO_FLOAT = (r"\(\s*(?:float|double)\s*\)\s*|\b(?:float|double|static_cast<(?:float|double)>)(?=\()"
             r"|(?<=\d)\.0*f?(?!\w)")

Edits = tuple[Edit, ...]


@dataclass(frozen=True)
class LaunchMutant(Mutant):
    column: int  # Of its first edit, which tells it from others on the line.
    reach: tuple[tuple[str, range], ...]  # The files and lines that a finding may point at.
    claims: frozenset[str]  # Programs and files that no other mutant of its run may claim.


def _names(text: str) -> set[str]:
    """Those whose values an expression works with, so not a subscript's."""
    while (shorter := re.sub(r"\[[^\[\]]*\]", "", text)) != text:
        text = shorter
    return set(re.findall(_NAME + "|(?:thread|meta_group)_rank", text))


def _assignments(source: Source, function: Function) -> Iterator[tuple[str, Span]]:
    """Each name that is given a value, in whole or in a member, with that value."""
    for found in source.find(rf"({_NAME})(?:\.\w+)?\s*[-+*]?=(?!=)", function.body):
        yield found[1], _value_at(source, found.end())
    for declaration in source.find(r"\bdim3\s+(?=\w)([^;]*)", function.body):
        for declarator in source.split(Span(*declaration.span(1)), ","):
            if constructed := re.match(r"(\w+)\s*(?=[({])", source[declarator]):
                yield constructed[1], Span(declarator.start + constructed.end(), declarator.end)


def _value_at(source: Source, start: int) -> Span:
    end = start
    while end < len(source.code) and source.code[end] not in ";,)}":
        end = (source.partner(end) if source.code[end] in "([{" else end) + 1
    return source.trim(Span(start, end))


def _derived_from(names: set[str], source: Source, kernel: Function) -> set[str]:
    values = [(name, _names(source[value])) for name, value in _assignments(source, kernel)]
    while more := {name for name, used in values if used & names} - names:
        names = names | more
    return names


class Guards:
    """A kernel's tests of a thread's index against a bound that all threads share."""

    def __init__(self, source: Source, kernel: Function) -> None:
        self._source, self._kernel = source, kernel
        self._of_block = _derived_from({"blockIdx"}, source, kernel)
        self._of_thread = _derived_from(
            {"blockIdx", "threadIdx", "thread_rank", "meta_group_rank"}, source, kernel)
        parameters = {name for text in kernel.parameters for name in re.findall(r"\w+$", text)}
        self._of_parameter = _derived_from(parameters, source, kernel)

    def _operator(self, term: Span, leaves: bool) -> Span | None:
        """That of a term which holds for an index in bounds or, before an exit, beyond them."""
        source = self._source
        sides = source.split(source.bare(term), _COMPARISON)
        if len(sides) != 2 or len(source.split(source.bare(term), r"&&|\|\||\?")) > 1:
            return None
        operator = source.trim(Span(sides[0].end, sides[1].start))
        index, bound = sides if source[operator].startswith("<") != leaves else sides[::-1]
        if "[" in source[index] or source[bound] == "0":
            return None
        indices, bounds = _names(source[index]), _names(source[bound])
        # A test of `threadIdx` against a constant shares out the work within a block.
        is_guard = indices & self._of_block or (indices & self._of_thread
                                                and bounds & self._of_parameter)
        return operator if is_guard and not bounds & self._of_thread else None

    def _loosen(self, operator: Span, leaves: bool) -> Iterator[tuple[str, Edits]]:
        looser = {">=": ">", "<=": "<"} if leaves else {"<": "<=", ">": ">="}
        if text := looser.get(self._source[operator]):
            yield "loosen-guard", (Edit(operator, text),)

    def _in_ifs(self) -> Iterator[tuple[str, Edits]]:
        source = self._source
        for found in source.find(r"\bif\s*\(", self._kernel.body):
            closing = source.partner(found.end() - 1)
            leaving = _EXIT.match(source.code, closing + 1)
            leaves = leaving is not None
            condition = source.bare(Span(found.end() - 1, closing + 1))
            terms = source.split(condition, r"\|\|" if leaves else "&&")
            for at, term in enumerate(terms):
                if not (operator := self._operator(term, leaves)):
                    continue
                yield from self._loosen(operator, leaves)
                if len(terms) > 1:
                    edit = Edit(Span(terms[at - 1].end, term.end) if at
                                else Span(term.start, terms[1].start), "")
                elif self._stands_alone(found.start(), closing + 1):
                    edit = Edit(Span(found.start(), leaving.end() if leaving else closing + 1), "")
                else:
                    edit = Edit(term, "false" if leaves else "true")
                yield "drop-guard", (edit,)

    def _stands_alone(self, start: int, body: int) -> bool:
        """Whether an `if` is sure to have no `else`, and to be no other statement's body."""
        code = self._source.code
        first = self._source.trim(Span(body, self._kernel.body.end)).start
        if re.match(r"(if|for|while|do|switch)\b", code[first:first + 7]):
            return False
        last = self._source.partner(first) if code[first] == "{" else code.find(";", first)
        return (code[self._kernel.body.start:start].rstrip()[-1] in ";{}"
                and not re.match(r"\s*else\b", code[last + 1:self._kernel.body.end]))

    def _in_loops(self) -> Iterator[tuple[str, Edits]]:
        source = self._source
        of_grid = _derived_from({"gridDim"}, source, self._kernel)
        for found in source.find(r"\b(for|while)\s*\(", self._kernel.body):
            closing = source.partner(found.end() - 1)
            clauses = source.split(Span(found.end(), closing), ";")
            if len(clauses) == 3:
                condition, step = clauses[1], source[clauses[2]]
            else:
                body = source.trim(Span(closing + 1, self._kernel.body.end)).start
                condition, step = clauses[0], source.code[body:source.partner(body)]
            strides = {name for name, stride in re.findall(r"(\w+)\s*\+?=([^;,]*)", step)
                       if _names(stride) & of_grid}
            for term in source.split(condition, "&&"):
                if _names(source[term]) & strides and (operator := self._operator(term, False)):
                    yield from self._loosen(operator, False)

    def changes(self) -> Iterator[tuple[str, Edits]]:
        yield from self._in_ifs()
        yield from self._in_loops()


def _grid_values(source: Source, function: Function, launches: list[Launch]) -> dict[Span, str]:
    """The launches' grids, and the function's values that go into them, with any name."""
    values = {launch.grid: "" for launch in launches}
    assignments = list(_assignments(source, function))
    while more := {value: name for name, value in assignments if value not in values and any(
            name in _names(source[known]) for known in values)}:
        values |= more
    return values


def _operand(text: str) -> str:
    return text if re.fullmatch(r"[\w.]+", text) else f"({text})"


def _round_down(source: Source, value: Span) -> Iterator[Edit]:
    for found in source.find(_DIVIDES_UP, value):
        if len(arguments := source.items(found.end() - 1)) == 2:
            yield Edit(Span(found.start(), source.partner(found.end() - 1) + 1),
                       f"({_operand(source[arguments[0]])} / {_operand(source[arguments[1]])})")
    for found in source.find(r"\b(?:std::)?ceilf?\s*\(", value):
        quotient = Span(found.end() - 1, source.partner(found.end() - 1) + 1)
        if "/" in source[quotient]:
            yield Edit(Span(found.start(), quotient.end), re.sub(_TO_FLOAT, "", source[quotient]))
    for found in source.find(r"\)\s*/\s*", value):
        opening = source.partner(found.start())
        dividend = source.trim(Span(opening + 1, found.start()))
        rest = source.split(Span(found.end(), value.end), r"[+*/,;)}]|-(?!>)")[0]
        divisor = re.sub(r"[\s()]", "", source[rest])
        wanted = {f"+{divisor}-1", f"-1+{divisor}"}
        wanted |= {f"+{int(divisor) - 1}"} if divisor.isdigit() else set()
        for term in source.split(dividend, r"\+|-(?!>)")[:-1]:
            if re.sub(r"[\s()]", "", source.code[term.end:dividend.end]) in wanted:
                yield Edit(Span(term.end, dividend.end), "")
        # As in `(n - 1) / b + 1`.
        less = re.search(r"\s*-\s*1$", source[dividend])
        more = re.match(r"\s*\+\s*1\b", source.code[rest.end:value.end])
        if less and more:
            yield Edit(Span(dividend.start + less.start(), rest.end + more.end()),
                       source.code[dividend.end:rest.end])
    # As in `n / b + (n % b != 0)` and `n / b + 1`.
    for found in source.find(r"/[\w\s.()]+?(\s*\+\s*(?:\(|1(?=\s*(?:[,)]|$))))", value):
        end = source.partner(found.end() - 1) + 1
        if "%" in source.code[found.end():end] or (found[1].endswith("1") and not re.search(
                r"-\s*1\s*\)\s*$", source.code[value.start:found.start()])):
            yield Edit(Span(found.start(1), end), "")


def round_grid_down(source: Source, function: Function, values: dict[Span, str]) -> Iterator[Edits]:
    for value in values:
        yield from ((edit,) for edit in _round_down(source, value))
    # As in `if (n % b) blocks++;`.
    for found in source.find(r"\bif\s*\([^;{}]*%[^;{}]*\)[\s{]*"
                             r"(((\w+)(?:\.\w)?)\s*(?:\+\+|\+=\s*1|=\s*\2\s*\+\s*1))\s*;",
                             function.body):
        if found[3] in values.values():
            yield (Edit(Span(*found.span(1)), ""),)


def swap_axes(source: Source, values: dict[Span, str]) -> Iterator[Edits]:
    grids = {"", *(source[value] for value, name in values.items() if not name)}
    pairs: list[tuple[Span, ...]] = []
    widths: dict[str, Span] = {}
    for value in sorted(values, key=lambda value: value.start):
        if (name := values[value]) not in grids:
            continue
        member = re.search(r"\.([xy])\s*=\s*$", source.code[max(value.start - 40, 0):value.start])
        if member and member[1] == "x":
            widths[name] = value
        elif member and name in widths:
            pairs.append((widths.pop(name), value))
        elif found := re.match(r"(?:dim3|make_uint3)?\s*[({]", source[value]):
            pairs.append(source.items(value.start + found.end() - 1)[:2])
    for x, y in (pair for pair in pairs if len(pair) == 2):
        if source[y] not in ("1", source[x]):
            yield Edit(x, source[y]), Edit(y, source[x])


def halve_allocation(source: Source, launching: set[str]) -> Iterator[tuple[Function, Edits]]:
    for call in source.calls("cudaMalloc(?:Managed|Async|Pitch)?"):
        position = 3 if call.name == "cudaMallocPitch" else 1
        address = re.search(r"&[\s(]*(.*?)[\s)]*$", source[call.arguments[0]], re.S)
        if not address or len(call.arguments) <= position:
            continue
        start = call.arguments[0].start
        variable = variable_in(source, Span(start + address.start(1), start + address.end(1)))
        if not variable:
            continue
        body = call.function.body
        is_local = any(body.start < found.position < call.span.start
                       for found in source.declarations(re.split(r"\W", variable.text)[0]))
        users = [call.function] if is_local else source.functions
        given = [launch.arguments for user in users for launch in launches_in(source, user)]
        given += [Span(found.end(), source.partner(found.end() - 1)) for user in users
                  for found in source.find(r"\b(\w+)\s*(?:<[\w\s,:]*>\s*)?\(", user.body)
                  if found[1] in launching]
        if any(re.search(rf"\b{variable.name}\b", source[arguments]) for arguments in given):
            size = call.arguments[position]
            yield call.function, (Edit(size, f"{_operand(source[size])} / 2"),)


def _changes(source: Source, launching: set[str]) -> Iterator[tuple[str, Function, Edits]]:
    for function in source.functions:
        if function.is_kernel:
            yield from ((kind, function, edits)
                        for kind, edits in Guards(source, function).changes())
        elif launches := list(launches_in(source, function)):
            values = _grid_values(source, function, launches)
            yield from (("round-grid-down", function, edits)
                        for edits in round_grid_down(source, function, values))
            yield from (("swap-axes", function, edits) for edits in swap_axes(source, values))
    yield from (("halve-allocation", *change) for change in halve_allocation(source, launching))


def find_launch_mutants(sources: list[Source]) -> list[LaunchMutant]:
    programs = Programs(sources)
    sources = [source for source in sources
               if re.search(r"__global__|<<\s*<|cudaM|\.cuh?$", source.text + source.path)]
    launching = launchers(sources)
    launches = [(source, launch) for source in sources for function in source.functions
                for launch in launches_in(source, function)]
    copying = [source for source in sources if re.search("cudaMem(cpy|set)", source.code)]
    users = {source.path: programs.of(source.path)
             for source in [*copying, *(source for source, _ in launches)]}
    mutants: dict[tuple[str, str, int], LaunchMutant] = {}
    for source in sources:
        for kind, function, edits in _changes(source, launching):
            own = programs.of(source.path)
            reach = [(source.path, source.lines_of(function.body))]
            reach += [(other.path, other.lines_of(launch.span)) for other, launch in launches
                      if function.is_kernel and launch.kernel == function.name
                      and own & programs.of(other.path)]
            claims = own.union(*(programs.of(path) for path, _ in reach))
            # Two programs' findings at one copy in a header that they share could become one.
            if kind == "halve-allocation":
                claims |= {path for path, theirs in users.items() if own & theirs}
            span = source.trim(Span(edits[0].span.start, edits[-1].span.end))
            mutants.setdefault((source.path, kind, span.start), LaunchMutant(
                kind, source.path, source.lines_of(span), function, "", frozenset(), edits,
                span.start - source.text.rfind("\n", 0, span.start), tuple(reach), claims))
    return [mutants[key] for key in sorted(mutants)]
