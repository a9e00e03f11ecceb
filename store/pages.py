"""Reading the rows of a damaged SQLite file straight from its pages, without SQLite.

SQLite reaches a row through the header, the schema and a tree, and gives up at the first of these
that is broken. But rows lie in the tree's leaves, and each leaf page can be read by itself.

The layout, its words and its formulas are those of https://www.sqlite.org/fileformat2.html
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

StoredValue = int | str | None

USUAL_PAGE_SIZE = 4096
_LARGEST_PAGE_SIZE = 65536  # which the header writes as 1
_OTHER_PAGE_SIZES = (512, 1024, 2048, 4096, 8192, 16384, 32768)

# Where things are in the file's header.
_HEADER_SIZE = 100
_PAGE_SIZE_AT = 16
_FIRST_TRUNK_AT = 32
_FREE_COUNT_AT = 36

# A table's leaf page has a type, a count of cells, and the position of each. A cell is one row.
_TABLE_LEAF = 0x0D
_CELL_COUNT_AT = 3
_CELL_POSITIONS_AT = 8
_SMALLEST_CELL = 6  # bytes, with its position

# Each value of a row has a "serial type", which says what it is and how long.
_CONSTANTS = {0: None, 8: 0, 9: 1}  # these take no bytes
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_EMPTY_TEXT = 13  # a text of n bytes has the type 13 + 2n


class Pages:
    """The pages of one file, numbered from 1. No count that they give is trusted blindly."""

    def __init__(self, stream: BinaryIO, path: Path) -> None:
        self._stream = stream
        self._header = stream.read(_HEADER_SIZE)
        self.size = _page_size(self._header)
        self.count = (path.stat().st_size + self.size - 1) // self.size  # the last may be cut short
        self._page = lru_cache(maxsize=8)(self._read)

    def rows_of(self, number: int) -> Iterator[tuple[StoredValue, ...]]:
        """A page's rows, each beginning with its rowid. One that makes no sense is passed over."""
        page = self._page(number)
        if page[0] != _TABLE_LEAF:
            return
        cell_count = min(_number(page, _CELL_COUNT_AT, width=2), self.size // _SMALLEST_CELL)
        for cell in range(cell_count):
            position = _number(page, _CELL_POSITIONS_AT + 2 * cell, width=2)
            with suppress(IndexError, KeyError, ValueError):
                yield self._row(page, position)

    def free(self) -> set[int]:
        """The pages that are not in use. They may still hold rows that were never committed.

        A chain of "trunk" pages lists them. Each trunk holds the number of the next, a count, and
        that many page numbers. If the total is not the header's, the list is damaged, and ignored.
        """
        free: set[int] = set()
        trunk = _number(self._header, _FIRST_TRUNK_AT)
        while 1 < trunk <= self.count and trunk not in free:
            page = self._page(trunk)
            free.add(trunk)
            # Each number takes 4 bytes: the next trunk is at 0, the count at 4, the list from 8.
            listed = min(_number(page, 4), self.size // 4)
            free.update(_number(page, 8 + 4 * index) for index in range(listed))
            trunk = _number(page, 0)
        if len(free) != _number(self._header, _FREE_COUNT_AT):
            return set()
        return free

    def _read(self, number: int) -> bytes:
        """One page. If the file ends within it, zeros stand for the rest."""
        if not 1 <= number <= self.count:
            raise IndexError(number)
        self._stream.seek((number - 1) * self.size)
        return self._stream.read(self.size).ljust(self.size, b"\0")

    def _row(self, page: bytes, at: int) -> tuple[StoredValue, ...]:
        """The row in the cell at that position, which holds a length, a rowid and a payload."""
        length, at = _varint(page, at)
        rowid, at = _varint(page, at)
        values = _record(self._payload(page, at, length))
        return (rowid, *values[1:])  # the `id` column is stored as NULL, since it is the rowid

    def _payload(self, page: bytes, at: int, length: int) -> bytes:
        """A cell's payload. What does not fit on the leaf goes on in a chain of other pages."""
        on_the_leaf = self._bytes_on_the_leaf(length)
        if on_the_leaf == length:
            return page[at : at + length]
        payload = bytearray(page[at : at + on_the_leaf])
        next_page = _number(page, at + on_the_leaf)
        # A damaged chain may loop, so no payload may grow longer than the whole file.
        while len(payload) < min(length, self.count * self.size):
            page = self._page(next_page)
            next_page = _number(page, 0)
            payload += page[4:]  # all that follows the next page's number
        return bytes(payload[:length])

    def _bytes_on_the_leaf(self, length: int) -> int:
        """How much of a payload of that length the leaf holds, by SQLite's own formulas."""
        most = self.size - 35
        if length <= most:
            return length
        least = (self.size - 12) * 32 // 255 - 23
        leaving_full_pages = least + (length - least) % (self.size - 4)
        return leaving_full_pages if leaving_full_pages <= most else least


def _page_size(header: bytes) -> int:
    """The size that the header gives, or the usual one if that is no possible size."""
    stated = _number(header, _PAGE_SIZE_AT, width=2)
    if stated == 1:
        return _LARGEST_PAGE_SIZE
    return stated if stated in _OTHER_PAGE_SIZES else USUAL_PAGE_SIZE


def _record(payload: bytes) -> list[StoredValue]:
    """The values in a payload. The log holds only integers, text and NULL.

    A payload has a header, with its own length and each value's serial type, and then the values.
    """
    end_of_header, type_at = _varint(payload, 0)
    value_at = end_of_header
    values: list[StoredValue] = []
    while type_at < end_of_header:
        serial_type, type_at = _varint(payload, type_at)
        if serial_type in _CONSTANTS:
            values.append(_CONSTANTS[serial_type])
            continue
        is_text = serial_type >= _EMPTY_TEXT and serial_type % 2 == 1
        width = (serial_type - _EMPTY_TEXT) // 2 if is_text else _INTEGER_BYTES[serial_type]
        data = payload[value_at : value_at + width]
        value_at += width
        if is_text:
            values.append(data.decode(errors="replace"))
        else:
            values.append(int.from_bytes(data, signed=True))
    if value_at != len(payload):
        raise ValueError("the record does not fill its cell")
    return values


def _number(data: bytes, at: int, width: int = 4) -> int:
    """The big-endian number of that many bytes at that position."""
    return int.from_bytes(data[at : at + width])


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number of variable length at that position, and the position after it.

    Each byte gives seven bits, and its top bit says that more follow. None of our numbers needs
    the format's ninth byte.
    """
    value = 0
    for end, byte in enumerate(data[at : at + 8], at + 1):
        value = (value << 7) | (byte & 0x7F)
        if byte < 0x80:
            return value, end
    raise ValueError("the number has no end")
