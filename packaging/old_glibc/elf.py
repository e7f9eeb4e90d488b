"""Reads and edits what a 64-bit, little-endian ELF file asks of the dynamic loader."""

import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple

MAGIC = b"\x7fELF"

_DYNAMIC, _VERSION_NEEDS, _SYMBOL_VERSIONS = 6, 0x6FFFFFFE, 0x6FFFFFFF
_NEEDED, _NEEDS_COUNT = 1, 0x6FFFFFFF
_UNVERSIONED = 1

_SECTION = struct.Struct("<IIQQQQIIQQ")
_ENTRY = struct.Struct("<qQ")
_LIBRARY = struct.Struct("<HHIII")
_VERSION = struct.Struct("<IHHII")


class Need(NamedTuple):
    """A version, such as GLIBC_2.34, that a library must define."""

    library: str
    version: str


class _Section(NamedTuple):
    header: int
    offset: int
    size: int


class _Version(NamedTuple):
    need: Need
    library_name: int
    digest: int
    flags: int
    number: int
    name: int


class Elf:
    """A program or a shared library. Edits keep everything in `data` at its offset."""

    def __init__(self, data: bytes) -> None:
        if not data.startswith(MAGIC + b"\x02\x01"):
            raise ValueError("not a 64-bit, little-endian ELF file")
        self.data = bytearray(data)
        table, = struct.unpack_from("<Q", data, 0x28)
        count, = struct.unpack_from("<H", data, 0x3C)
        headers = [table + index * _SECTION.size for index in range(count)]
        self._sections: dict[int, _Section] = {}
        for header in headers:
            _, kind, _, _, offset, size, link, *_ = _SECTION.unpack_from(data, header)
            self._sections[kind] = _Section(header, offset, size)
            if kind == _DYNAMIC:
                self._strings: int = _SECTION.unpack_from(data, headers[link])[4]
        if _DYNAMIC not in self._sections:
            raise ValueError("it has no dynamic section")

    def libraries(self) -> list[str]:
        return [self._string(value) for tag, value in self._entries() if tag == _NEEDED]

    def needs(self) -> list[Need]:
        return [version.need for version in self._versions()]

    def drop_needs(self, unwanted: Callable[[Need], bool]) -> None:
        """The symbols that asked for these versions then take any definition of their name."""
        versions = list(self._versions())
        dropped = {version.number for version in versions if unwanted(version.need)}
        symbols = self._sections[_SYMBOL_VERSIONS]
        for at in range(symbols.offset, symbols.offset + symbols.size, 2):
            if struct.unpack_from("<H", self.data, at)[0] in dropped:
                struct.pack_into("<H", self.data, at, _UNVERSIONED)
        self._write_versions([version for version in versions if version.number not in dropped])

    def drop_library(self, name: str) -> None:
        self.drop_needs(lambda need: need.library == name)
        self._write_entries([(tag, value) for tag, value in self._entries()
                             if tag != _NEEDED or self._string(value) != name])

    def _string(self, index: int) -> str:
        start = self._strings + index
        return self.data[start:self.data.index(0, start)].decode()

    def _entries(self) -> list[tuple[int, int]]:
        _, offset, size = self._sections[_DYNAMIC]
        return [(tag, value) for tag, value in _ENTRY.iter_unpack(self.data[offset:offset + size])]

    def _versions(self) -> Iterator[_Version]:
        if _VERSION_NEEDS not in self._sections:
            return
        at = self._sections[_VERSION_NEEDS].offset
        for _ in range(dict(self._entries())[_NEEDS_COUNT]):
            _, count, library, first, to_library = _LIBRARY.unpack_from(self.data, at)
            version_at = at + first
            for _ in range(count):
                digest, flags, number, name, to_next = _VERSION.unpack_from(self.data, version_at)
                yield _Version(Need(self._string(library), self._string(name)),
                               library, digest, flags, number, name)
                version_at += to_next
            at += to_library

    def _overwrite(self, kind: int, content: bytes) -> None:
        _, offset, size = self._sections[kind]
        self.data[offset:offset + size] = content.ljust(size, b"\0")

    def _write_entries(self, entries: list[tuple[int, int]]) -> None:
        self._overwrite(_DYNAMIC, b"".join(_ENTRY.pack(*entry) for entry in entries))

    def _write_versions(self, versions: list[_Version]) -> None:
        libraries = list(dict.fromkeys(version.library_name for version in versions))
        content = b""
        for library in libraries:
            own = [version for version in versions if version.library_name == library]
            # Each record gives the distance to the next, and the last gives 0.
            size = _LIBRARY.size + len(own) * _VERSION.size
            content += _LIBRARY.pack(1, len(own), library, _LIBRARY.size,
                                     0 if library == libraries[-1] else size)
            for version in own:
                content += _VERSION.pack(version.digest, version.flags, version.number,
                                         version.name, 0 if version is own[-1] else _VERSION.size)
        self._overwrite(_VERSION_NEEDS, content)
        # The count is kept twice: for the loader, and in the section's header for `strip`.
        self._write_entries([(tag, len(libraries) if tag == _NEEDS_COUNT else value)
                             for tag, value in self._entries()])
        struct.pack_into("<I", self.data, self._sections[_VERSION_NEEDS].header + 44,
                         len(libraries))
