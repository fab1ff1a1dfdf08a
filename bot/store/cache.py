"""A bounded cache in front of one query."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Cache(Generic[K, V]):
    def __init__(self, load: Callable[[K], Awaitable[V]], size: int, weight: Callable[[V], int] = lambda _: 1) -> None:
        """`size` bounds the values' total weight. A value's weight must not change while it is cached."""
        self._load, self._size, self._weight, self._held = load, size, weight, 0
        self._values: OrderedDict[K, V] = OrderedDict()
        self._loading: dict[K, asyncio.Future[V]] = {}

    async def get(self, key: K) -> V:
        if key in self._values:
            self._values.move_to_end(key)
            return self._values[key]
        if key not in self._loading:
            self._loading[key] = asyncio.ensure_future(self._load(key))
        loading = self._loading[key]
        try:
            value = await asyncio.shield(loading)
        except Exception:
            self._loading.pop(key, None)
            raise
        # A commit during the load has made it out of date, and has taken it off this list.
        if self._loading.get(key) is loading:
            self.put(key, value)
        return value

    def put(self, key: K, value: V) -> None:
        self.drop(key)
        self._values[key] = value
        self._held += self._weight(value)
        while self._held > self._size and len(self._values) > 1:
            self._held -= self._weight(self._values.popitem(last=False)[1])

    def drop(self, key: K) -> None:
        if key in self._values:
            self._held -= self._weight(self._values.pop(key))
        self._loading.pop(key, None)

    def clear(self) -> None:
        self._held = 0
        self._values.clear()
        self._loading.clear()
