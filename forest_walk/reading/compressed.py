"""A large table's file and texts, kept in less room."""

import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

import pandas as pd
import pyarrow as pa

from forest_walk.reading.grid import Texts

Value = TypeVar("Value")


class Compressed(Generic[Value]):
    def __init__(self, value: Value) -> None:
        whole = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        self.whole_size = len(whole)
        self._bytes: bytes = pa.compress(whole, "zstd").to_pybytes()

    def open(self) -> Value:
        value: Value = pickle.loads(pa.decompress(self._bytes, self.whole_size, "zstd"))
        return value

    @property
    def size(self) -> int:
        return len(self._bytes)


@dataclass(frozen=True, eq=False)
class TextColumns:
    """Columns of text by key, opened one at a time. Versions share those that they both have."""

    _columns: Mapping[int, Compressed[Texts]]
    height: int

    @classmethod
    def of(cls, frame: pd.DataFrame) -> Self:
        return cls({int(key): _compressed(frame[key]) for key in frame.columns}, len(frame))

    def __getitem__(self, key: int) -> Texts:
        return self._columns[key].open()

    def with_column(self, key: int, texts: Texts) -> "TextColumns":
        return TextColumns({**self._columns, key: _compressed(texts)}, self.height)

    def without_column(self, key: int) -> "TextColumns":
        return TextColumns({k: kept for k, kept in self._columns.items() if k != key}, self.height)

    def with_empty_row(self) -> "TextColumns":
        height = self.height + 1
        return self._each(lambda texts: texts.reindex(range(height), fill_value=""), height)

    def without_row(self, row: int) -> "TextColumns":
        return self._each(lambda texts: texts.drop(row), self.height - 1)

    def _each(self, change: Callable[[Texts], Texts], height: int) -> "TextColumns":
        return TextColumns({key: _compressed(change(self[key])) for key in self._columns}, height)

    @property
    def size(self) -> int:
        return sum(column.size for column in self._columns.values())

    @property
    def whole_size(self) -> int:
        return sum(column.whole_size for column in self._columns.values())


def _compressed(texts: Texts) -> Compressed[Texts]:
    return Compressed(texts.reset_index(drop=True))
