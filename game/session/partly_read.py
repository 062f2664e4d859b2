"""A list whose beginning is fetched only when asked for, so that a long campaign opens as fast as its last map."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeVar, overload

T = TypeVar("T")


class PartlyRead(Sequence[T]):
    """`read` gives the item at each place of `unread`, the same every time. It may raise `HexfireError`."""

    def __init__(self, unread: range, read: Callable[[int], T], rest: Iterable[T]) -> None:
        self._unread, self._read, self._rest = unread, read, list(rest)

    def __len__(self) -> int:
        return len(self._unread) + len(self._rest)

    def __iter__(self) -> Iterator[T]:
        return chain(map(self._read, self._unread), self._rest)

    @overload
    def __getitem__(self, place: int) -> T: ...

    @overload
    def __getitem__(self, place: slice) -> Sequence[T]: ...

    def __getitem__(self, place: int | slice) -> T | Sequence[T]:
        count = len(self._unread)
        if isinstance(place, int):
            place = range(len(self))[place]
            return self._read(self._unread[place]) if place < count else self._rest[place - count]
        places = range(len(self))[place]
        if places.step != 1 or places.start >= count:
            return [self[each] for each in places]
        return PartlyRead(
            self._unread[places.start : places.stop], self._read, self._rest[: max(0, places.stop - count)]
        )

    def __eq__(self, other: object) -> bool:
        if isinstance(other, PartlyRead) and (self._unread, self._read) == (other._unread, other._read):
            return self._rest == other._rest
        return isinstance(other, Sequence) and len(self) == len(other) and list(self) == list(other)

    def append(self, item: T) -> None:
        self._rest.append(item)

    def cut(self, length: int) -> None:
        del self._rest[max(0, length - len(self._unread)) :]
        self._unread = self._unread[:length]


def copy_of(items: Sequence[T]) -> list[T] | PartlyRead[T]:
    """Without reading any."""
    return PartlyRead(items._unread, items._read, items._rest) if isinstance(items, PartlyRead) else list(items)


def cut(items: list[T] | PartlyRead[T], length: int) -> None:
    if isinstance(items, PartlyRead):
        items.cut(length)
    else:
        del items[length:]
