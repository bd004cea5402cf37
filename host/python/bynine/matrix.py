"""Matrices as arrays and frames, in the memory that _core filled."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bynine import _core
from bynine.declared import OPTIONS
from bynine.errors import UsageError
from bynine.points import Points
from bynine.question import Question, call
from bynine.tables import read_cells, with_r5py_names


class Keys:
    """An integer for each point, which stands for its id in a column: the id itself, or a category's code."""

    def __init__(self, points: Points) -> None:
        self._points = points
        self._are_ids = points.ids.dtype.kind in "iu"
        # Codes of any type but the one that pandas picks would be copied.
        self.integers = np.ascontiguousarray(
            points.ids if self._are_ids else self._categorical(np.arange(len(points.ids))).codes
        )

    def _categorical(self, codes: Any) -> pd.Categorical:
        return pd.Categorical.from_codes(codes, dtype=self._points.categories, validate=False)

    def column(self, cells: bytearray | NDArray[Any]) -> NDArray[Any] | pd.Categorical:
        integers = np.frombuffer(cells, self.integers.dtype)
        return integers if self._are_ids else self._categorical(integers)

    def read(self, column: _core.Column) -> NDArray[Any] | pd.Categorical:
        return self.column(self.integers[self._points.places(column)])


class Matrix:
    def __init__(
        self, network: _core.Network, question: Question, origins: Points, destinations: Points
    ) -> None:
        self._question, self._origins, self._destinations = question, origins, destinations
        self._inputs = network, question.options, origins.handle, destinations.handle
        self._show = question.text("show", "time")
        self._breaks_down = question.text("breakdown") == "true"

    def as_array(self) -> NDArray[np.uint16]:
        if self._breaks_down or self._show != "time":
            raise UsageError("breakdown and show add columns: ask matrix, not matrix_array", "bad-option")
        (cells,) = call(self._question.progress, _core.matrix_columns, *self._inputs)
        array = np.frombuffer(cells, np.uint16).reshape(len(self._origins), len(self._destinations), -1)
        return array if array.shape[2] > 1 else array[:, :, 0]

    def as_frame(self) -> pd.DataFrame:
        starts = Keys(self._origins)
        ends = starts if self._destinations is self._origins else Keys(self._destinations)
        has_minutes_only = not self._breaks_down and self._show in ("time", "spread")
        columns = (self._minutes if has_minutes_only else self._breakdown)(starts, ends)
        return pd.DataFrame(with_r5py_names(columns), copy=False)

    def _minutes(self, starts: Keys, ends: Keys) -> dict[str, Any]:
        from_keys, to_keys, *cells = call(
            self._question.progress, _core.matrix_columns, *self._inputs, starts.integers, ends.integers
        )
        fallback = "10,50,90" if self._show == "spread" else OPTIONS["percentiles"].fallback or ""
        percentiles = self._question.text("percentiles", fallback).split(",")
        minutes = {int(p): np.frombuffer(one, np.float32) for p, one in zip(percentiles, cells, strict=True)}
        columns = {"from_id": starts.column(from_keys), "to_id": ends.column(to_keys)}
        columns |= {f"travel_time_p{percentile}": column for percentile, column in minutes.items()}
        if self._show == "spread":
            columns["travel_time_spread"] = minutes[max(minutes)] - minutes[min(minutes)]
        return columns

    def _breakdown(self, starts: Keys, ends: Keys) -> dict[str, Any]:
        table = call(self._question.progress, _core.table_ask, _core.MATRIX, *self._inputs)
        from_ids, to_ids, *numbers = _core.table_read(table)[0]
        ids = {"from_id": starts.read(from_ids), "to_id": ends.read(to_ids)}
        return ids | {column[0]: read_cells(column) for column in numbers}
