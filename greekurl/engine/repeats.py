"""Logs repeat whole URLs. A URL's result depends on it alone, so a recent one is given again."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")

MOST_RECENT, MOST_CHARACTERS = 8192, 1_000_000
TRIAL, REST, FEWEST_REPEATS = 1024, 32_768, 50  # URLs


class Repeats(Generic[Item]):
    """Stands for a function that gives an item for each URL. Safe across threads.

    Keeping items costs more than it saves on a list with few repeats, so after a trial that finds few it rests.
    """

    def __init__(self, function: Callable[[Sequence[Any]], Sequence[Item]]) -> None:
        self._function, self._recent = function, dict[str, Item]()
        self._resting = self._tried = self._found = self._characters = 0

    def __call__(self, urls: Sequence[Any]) -> Sequence[Item]:
        if self._resting > 0 or set(map(type, urls)) != {str}:
            self._resting -= len(urls)
            return self._function(urls)
        recent = self._recent  # another thread may replace it, but never removes from it
        new = [url for url in dict.fromkeys(urls) if url not in recent]
        recent.update(zip(new, self._function(new) if new else (), strict=True))
        items = list(map(recent.__getitem__, urls))
        self._tried, self._found = self._tried + len(urls), self._found + len(urls) - len(new)
        if self._tried >= TRIAL:
            self._resting, self._tried, self._found = REST * (self._found < FEWEST_REPEATS), 0, 0
        self._characters += sum(map(len, new))
        if self._resting or len(recent) > MOST_RECENT or self._characters > MOST_CHARACTERS:
            self._recent, self._characters = {} if self._resting else dict(zip(urls, items, strict=True)), 0
        return items
