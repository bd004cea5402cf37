"""The library's tables as frames."""

from __future__ import annotations

import re
from typing import Any, SupportsIndex, Unpack

import numpy as np
import pandas as pd

from bynine import _core
from bynine.declared import takes
from bynine.keywords import DrawOptions
from bynine.pictures import Frames, Picture
from bynine.points import Points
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
        return pd.Index(texts).array.take(np.frombuffer(cells, np.uint32))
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


class Table(pd.DataFrame):
    """A frame of results for points, with a summary and a map. Frames made from it are plain ones."""

    _answer: tuple[_core.Table, Points, Question]

    @classmethod
    def _read(cls, table: _core.Table, points: Points, question: Question) -> Table:
        columns, _, zone = _core.table_read(table)
        frame = cls(read_columns(columns, zone, points), copy=False)
        object.__setattr__(frame, "_answer", (table, points, question))
        return frame

    @property
    def summary(self) -> pd.DataFrame | None:
        """The results over all points, by `weight` and `group_by`; None if the question has no summary."""
        _, columns, zone = _core.table_read(self._answer[0])
        return pd.DataFrame(read_columns(columns, zone)) if columns else None

    @takes(DrawOptions)
    def draw(self, **options: Unpack[DrawOptions]) -> Picture:
        """A map of the results as they were returned: later changes to the frame are not in it."""
        table, points, asked = self._answer
        given(asked.group, options)
        question = Question(asked.group, asked.keywords() | given(DrawOptions, options))
        handle = points.for_drawing()

        def write(format_code: int) -> Frames:
            return [
                (
                    None,
                    call(question.progress, _core.table_write, table, handle, question.options, format_code),
                )
            ]

        return Picture(write, "png")

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """The library's table cannot be pickled, so this comes back as a plain frame."""
        return pd.DataFrame, (pd.DataFrame(self),)
