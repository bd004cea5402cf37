"""The library's tables as frames."""

from __future__ import annotations

import re
import threading
from typing import Any, SupportsIndex, Unpack

import numpy as np
import pandas as pd

from bynine import _core
from bynine.declared import takes
from bynine.keywords import DrawOptions
from bynine.pictures import Picture
from bynine.points import Points, read_texts
from bynine.question import Question, call, given


def with_r5py_names(columns: dict[str, Any]) -> dict[str, Any]:
    """r5py writes p5 for p05, and calls a median that is alone travel_time."""
    names = [re.sub(r"_p0(\d)$", r"_p\1", name) for name in columns]
    if [name for name in names if name.startswith("travel_time_p")] == ["travel_time_p50"]:
        names[names.index("travel_time_p50")] = "travel_time"
    return dict(zip(names, columns.values(), strict=True))


def read_cells(column: _core.Column, zone: str | None = None, points: Points | None = None) -> Any:
    name, kind, cells, texts = column
    if name == "id" and points is not None:
        return points.ids.array.take(points.places(column))
    if kind == _core.TEXTS:
        return read_texts(texts).array.take(np.frombuffer(cells, np.uint32))
    numbers = np.frombuffer(cells)
    if kind == _core.INSTANTS:
        return pd.DatetimeIndex(numbers.astype("datetime64[s]"), tz="UTC").tz_convert(zone).array
    return numbers.astype(np.int64) if kind == _core.INTEGERS and not np.isnan(numbers).any() else numbers


def read_columns(
    columns: list[_core.Column], zone: str | None, points: Points | None = None
) -> dict[str, Any]:
    return with_r5py_names({column[0]: read_cells(column, zone, points) for column in columns})


def as_frame(table: _core.Table) -> pd.DataFrame:
    columns, _, zone = _core.table_read(table)
    return pd.DataFrame(read_columns(columns, zone), copy=False)


class Answer:
    """A table of results for points, with what it takes to draw it."""

    def __init__(
        self, table: _core.Table, points: Points, question: Question, networks: list[_core.Network]
    ) -> None:
        self.table, self.points, self.question = table, points, question
        self._networks = networks  # until their routes are in the table
        self._lock = threading.Lock()

    def draw(self, question: Question) -> Picture:
        with self._lock:
            while self._networks:
                _core.table_add_routes(self.table, self._networks.pop(0), self.question.options)
        inputs = self.table, self.points.for_drawing(), question.options
        return Picture(
            lambda code: [(None, call(question.progress, _core.table_write, *inputs, code))], "png"
        )

    def as_frame(self) -> Table:
        columns, _, zone = _core.table_read(self.table)
        frame = Table(read_columns(columns, zone, self.points), copy=False)
        object.__setattr__(frame, "_answer", self)  # pandas would take it for a column
        return frame


class Table(pd.DataFrame):
    """A frame of results for points, with a summary and a map. Frames made from it are plain ones."""

    _answer: Answer

    @property
    def summary(self) -> pd.DataFrame | None:
        """The results over all points, by `weight` and `group_by`; None if the question has no summary."""
        _, columns, zone = _core.table_read(self._answer.table)
        return pd.DataFrame(read_columns(columns, zone)) if columns else None

    @takes(DrawOptions)
    def draw(self, **options: Unpack[DrawOptions]) -> Picture:
        """A map of the results as they were returned: later changes to the frame are not in it."""
        asked = self._answer.question
        given(asked.group, options)
        return self._answer.draw(Question(asked.group, asked.keywords() | given(DrawOptions, options)))

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """The library's table cannot be pickled, so this comes back as a plain frame."""
        return pd.DataFrame, (pd.DataFrame(self),)
