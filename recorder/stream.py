"""Finds the original's pass through a statement, though the two runs may take another order."""

from collections import deque
from typing import IO, Any

from .events import End, Event, receive

_MOST_BYTES = 256 * 2**20
_MOST_EVENTS = 2000


class Stream:
    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe = pipe
        self._waiting: deque[tuple[int, Event]] = deque()
        self._bytes = self._count = 0
        self.end: End | None = None
        self.has_ended = False  # with no `end`, the original's process has died
        self.passed_over: list[Any] = []  # the keys of the first few that the port never came to

    def take(self, key: Any) -> Event | None:
        for index, (number, event) in enumerate(self._waiting):
            if event.key == key:
                del self._waiting[index]
                return self._taken(number, event)
        while self._bytes < _MOST_BYTES and len(self._waiting) < _MOST_EVENTS and self._read():
            if self._waiting[-1][1].key == key:
                return self._taken(*self._waiting.pop())
        return None

    def _read(self) -> bool:
        message = None if self.has_ended else receive(self._pipe)
        if not isinstance(message, Event):
            self.end, self.has_ended = self.end or message, True
            return False
        self._count += 1
        self._bytes += message.size
        self._waiting.append((self._count, message))
        return True

    def _taken(self, number: int, event: Event) -> Event:
        self._bytes -= event.size
        # Plumbing may run more often in the port, and so be far ahead of where the port really is.
        while self._waiting and self._waiting[0][0] < number - _MOST_EVENTS // 2:
            if not event.has_numbers and self._waiting[0][1].has_numbers:
                break
            self._pass_over()
        return event

    def _pass_over(self) -> None:
        _, event = self._waiting.popleft()
        self._bytes -= event.size
        if event.values and event.key not in self.passed_over:
            self.passed_over.append(event.key)

    def skip(self, most: float) -> None:
        """Passes over what is waiting, and up to so many more events."""
        while self._waiting or (most := most - 1) >= 0 and self._read():
            self._pass_over()
