"""The rows in a SQLite file, read from its pages without SQLite.

SQLite reaches a row through the header, the schema and a tree, and gives up at the first of these
that is broken. Each leaf page can be read by itself: https://www.sqlite.org/fileformat2.html
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

StoredValue = int | str | None

USUAL_PAGE_SIZE = 4096
_TABLE_LEAF = 0x0D
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}  # by serial type
_CONSTANTS = {0: None, 8: 0, 9: 1}


class Pages:
    def __init__(self, stream: BinaryIO, path: Path) -> None:
        self._stream, length = stream, path.stat().st_size
        self._header = stream.read(100)
        stated = self._number(self._header, 16, 2)
        fits = stated in (2**power for power in range(9, 16))
        self.size = stated if fits else 65536 if stated == 1 else USUAL_PAGE_SIZE
        self.count = -(-length // self.size)
        self._page = lru_cache(maxsize=8)(self._read)

    def rows_of(self, number: int) -> Iterator[tuple[StoredValue, ...]]:
        """A page's rows, each beginning with its rowid. One that makes no sense is passed over."""
        page = self._page(number)
        if page[0] == _TABLE_LEAF:
            for cell in range(min(self._number(page, 3, 2), self.size // 6)):
                with suppress(IndexError, KeyError, ValueError):
                    yield self._row(page, self._number(page, 8 + 2 * cell, 2))

    def free(self) -> set[int]:
        """Pages that are not in use. They may still hold rows that were never committed."""
        free: set[int] = set()
        trunk = self._number(self._header, 32)
        while 1 < trunk <= self.count and trunk not in free:
            page = self._page(trunk)
            leaves = range(min(self._number(page, 4), self.size // 4))
            free.update([trunk, *(self._number(page, 8 + 4 * leaf) for leaf in leaves)])
            trunk = self._number(page, 0)
        return free if len(free) == self._number(self._header, 36) else set()

    def _read(self, number: int) -> bytes:
        if not 1 <= number <= self.count:
            raise IndexError(number)
        self._stream.seek((number - 1) * self.size)
        return self._stream.read(self.size).ljust(self.size, b"\0")

    def _row(self, page: bytes, at: int) -> tuple[StoredValue, ...]:
        length, at = _varint(page, at)
        rowid, at = _varint(page, at)
        return (rowid, *_record(self._payload(page, at, length))[1:])

    def _payload(self, page: bytes, at: int, length: int) -> bytes:
        """What does not fit on the leaf goes on in a chain of other pages."""
        most, least = self.size - 35, (self.size - 12) * 32 // 255 - 23
        if length <= most:
            return page[at : at + length]
        local = least + (length - least) % (self.size - 4)
        local = local if local <= most else least
        payload, following = bytearray(page[at : at + local]), self._number(page, at + local)
        while len(payload) < min(length, self.count * self.size):
            page = self._page(following)
            payload += page[4:]
            following = self._number(page, 0)
        return bytes(payload[:length])

    @staticmethod
    def _number(data: bytes, at: int, width: int = 4) -> int:
        return int.from_bytes(data[at : at + width])


def _record(payload: bytes) -> list[StoredValue]:
    """The log holds only integers, text and NULL."""
    body, at = _varint(payload, 0)
    values: list[StoredValue] = []
    end_of_header = body
    while at < end_of_header:
        kind, at = _varint(payload, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
            continue
        is_text = kind >= 13 and kind % 2 == 1
        width = (kind - 13) // 2 if is_text else _INTEGER_BYTES[kind]
        data, body = payload[body : body + width], body + width
        value = data.decode(errors="replace") if is_text else int.from_bytes(data, signed=True)
        values.append(value)
    if body != len(payload):
        raise ValueError("the record does not fill its cell")
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends. None of ours needs the format's ninth byte."""
    value = 0
    for end, byte in enumerate(data[at : at + 8], at + 1):
        value = value << 7 | byte & 0x7F
        if byte < 0x80:
            return value, end
    raise ValueError("the number has no end")
