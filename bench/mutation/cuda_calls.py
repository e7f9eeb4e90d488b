"""Finds a tree's calls that copy, set, allocate or free memory, by their names."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from source_text import Call, Declaration, Source, Span


@dataclass(frozen=True)
class Api:
    """The positions of a function's arguments."""

    pointers: tuple[int, ...] = ()  # Those that take any pointer, the destination first.
    ends: tuple[int, int] | None = None  # A copy's destination and source, if they can be swapped.
    kind: int | None = None
    device: int | None = None  # The end on the device, where the function itself decides that.
    size: int | None = None
    pitches: tuple[int, ...] = ()
    rows: int | None = None
    allocates: bool = False
    wrong_frees: tuple[str, ...] = ()


_APIS = {
    "cudaMemcpy(Async)?": Api((0, 1), (0, 1), kind=3, size=2),
    "cudaMemcpyPeer(Async)?": Api((0, 2), size=4),
    "cudaMemcpy2D(Async)?": Api((0, 2), (0, 2), kind=6, size=4, pitches=(1, 3), rows=5),
    "cudaMemcpyToSymbol(Async)?": Api((0, 1), (0, 1), size=2),
    "cudaMemcpyFromSymbol(Async)?": Api((0, 1), (0, 1), size=2),
    "cudaMemcpyToArray(Async)?": Api((3,), size=4),
    "cudaMemcpy2DToArray(Async)?": Api((3,), size=5, pitches=(4,), rows=6),
    "cudaMemcpy2DFromArray(Async)?": Api((0,), size=5, pitches=(1,), rows=6),
    "make_cudaPitchedPtr": Api((0,), pitches=(1,), rows=3),
    "cuMemcpyHtoD(Async)?": Api((1,), size=2),
    "cuMemcpyDtoH(Async)?": Api((0,), size=2),
    "cudaMemset(Async)?": Api((0,), size=2),
    "cudaMemset2D(Async)?": Api((0,), size=3, pitches=(1,), rows=4),
    "cudaMalloc(Host|Managed|Async)?|cudaHostAlloc|cuMemAlloc": Api(size=1, allocates=True),
    "cudaMallocPitch": Api(size=2, allocates=True),
    "cudaFree": Api(wrong_frees=("free", "cudaFreeHost")),
    "cudaFreeHost": Api(wrong_frees=("free", "cudaFree")),
    "npp[is]Free": Api(wrong_frees=("free",)),
    "free": Api(wrong_frees=("cudaFree", "cudaFreeHost")),
}
_ANY_API = "|".join(f"(?:{names})" for names in _APIS)
_CALLS_RUNTIME = re.compile(r"\bcuda(Malloc|Memcpy|Free)\w*\s*\(")
_CAST = re.compile(r"\([\w:<>\s]+\*[\s*]*\)\s*")
_VARIABLE = re.compile(r"\w+(?:\[[^\[\]]*\]|(?:\.|->)\w+)*")


@dataclass(frozen=True)
class Variable:
    """An argument that is a name, with any members and subscripts."""

    span: Span
    text: str
    name: str  # The last one.
    subscripts: int  # After that name.


def variable_in(source: Source, argument: Span) -> Variable | None:
    cast = _CAST.match(source[argument])
    span = Span(argument.start + (cast.end() if cast else 0), argument.end)
    text = source[span]
    if not _VARIABLE.fullmatch(text) or re.fullmatch(r"\d\w*|NULL|nullptr", text):
        return None
    last = re.split(r"\.|->", re.sub(r"\[[^\]]*\]", "[", text))[-1]
    return Variable(span, text, last.rstrip("["), last.count("["))


def device_end(source: Source, call: Call, api: Api) -> int | None:
    """Which argument of a copy between host and device is the device's."""
    if api.kind is None or api.ends is None:
        return api.device
    kind = source[call.arguments[api.kind]]
    return {"cudaMemcpyHostToDevice": api.ends[0], "cudaMemcpyDeviceToHost": api.ends[1]}.get(kind)


def _fits(call: Call, api: Api) -> bool:
    used: list[int | None]
    used = [*api.pointers, *(api.ends or ()), *api.pitches, api.kind, api.size, api.rows, 0]
    return len(call.arguments) > max(position for position in used if position is not None)


def _direct_calls(source: Source) -> Iterator[tuple[Call, Api]]:
    if not re.search(r"\b(cu(da)?Mem|cuda(Malloc|Free|Host)|make_cuda|npp)", source.text):
        return
    for call in source.calls(_ANY_API):
        api = next(api for names, api in _APIS.items() if re.fullmatch(names, call.name))
        # Elsewhere, CUDA's own ways to free may not be declared.
        if _fits(call, api) and (call.name != "free" or _CALLS_RUNTIME.search(source.code)):
            yield call, api


def _as_wrapper(source: Source, call: Call, api: Api) -> Api | None:
    """What the function around a call does, if it passes its own parameters on."""
    parameters = call.function.parameters

    def passed(position: int) -> int | None:
        pattern = rf"[^*]+\*\s*{re.escape(source[call.arguments[position]])}"
        return next((at for at, text in enumerate(parameters) if re.fullmatch(pattern, text)), None)

    if call.name == "cudaFree" and len(parameters) == 1 and passed(0) == 0:
        return Api(wrong_frees=("free",))
    device = device_end(source, call, api)
    if api.ends is None or device is None:
        return None
    to, origin = passed(api.ends[0]), passed(api.ends[1])
    if to is None or origin is None:
        return None
    return Api(tuple(at for at in (to, origin) if "void" in parameters[at]), (to, origin),
               device=passed(device))


class Tree:
    """The sources, with the project's own wrappers around copies and `cudaFree`."""

    def __init__(self, sources: list[Source]) -> None:
        self.sources = sources
        self._headers = [source for source in sources if "h" in source.path.rpartition(".")[2]]
        found = {(source.path, call.function): wrapper for source in sources
                 for call, api in _direct_calls(source)
                 if (wrapper := _as_wrapper(source, call, api))}
        names = {function.name for _, function in found}
        definitions = Counter(function.name for source in sources
                              if any(name in source.text for name in names)
                              for function in source.functions)
        self._wrappers = {function.name: wrapper for (_, function), wrapper in found.items()
                          if function.name and definitions[function.name] == 1}

    def calls(self, source: Source) -> Iterator[tuple[Call, Api]]:
        yield from _direct_calls(source)
        for name, api in self._wrappers.items():
            # C takes any pointer for any other.
            if source.path.endswith(".c") and api.ends:
                api = replace(api, pointers=api.ends)
            if name in source.text:
                yield from ((call, api) for call in source.calls(name) if _fits(call, api))

    def declarations(self, source: Source, variable: Variable) -> list[Declaration]:
        """The nearest one before the use or, for a member or without one, all that may be meant."""
        own = list(source.declarations(variable.name))
        earlier = [found for found in own if found.position < variable.span.start]
        if earlier and not re.search(r"\.|->", variable.text):
            return earlier[-1:]
        return own + [found for header in self._headers if header is not source
                      for found in header.declarations(variable.name)]
