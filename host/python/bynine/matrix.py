"""Matrices as arrays and frames, in the memory that _core filled."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bynine import _core
from bynine.errors import UsageError
from bynine.points import Points
from bynine.question import Question, call
from bynine.tables import read_cells, with_r5py_names


def needs_categories(points: Points) -> bool:
    return points.ids.dtype.kind not in "iu"


def shared_categories(*ends: Points) -> pd.CategoricalDtype | None:
    """pandas compares two columns of categories only if those are the same."""
    ids = [points.ids for points in dict.fromkeys(ends) if needs_categories(points)]
    return pd.CategoricalDtype(ids[0].append(ids[1:]).unique()) if ids else None


class Keys:
    """An integer for each point, which stands for its id in a column: the id itself, or a category's code."""

    def __init__(self, points: Points, categories: pd.CategoricalDtype | None) -> None:
        self._points = points
        self._categories = categories if needs_categories(points) else None
        # Codes of any type but the one that pandas picks would be copied.
        self.integers = np.ascontiguousarray(
            points.ids if self._categories is None else pd.Categorical(points.ids, dtype=categories).codes
        )

    def column(self, cells: bytearray | NDArray[Any]) -> NDArray[Any] | pd.Categorical:
        integers = np.frombuffer(cells, self.integers.dtype)
        if self._categories is None:
            return integers
        return pd.Categorical.from_codes(integers, dtype=self._categories, validate=False)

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
        categories = shared_categories(self._origins, self._destinations)
        starts = Keys(self._origins, categories)
        ends = starts if self._destinations is self._origins else Keys(self._destinations, categories)
        has_minutes_only = not self._breaks_down and self._show in ("time", "spread")
        columns = (self._minutes if has_minutes_only else self._breakdown)(starts, ends)
        return pd.DataFrame(with_r5py_names(columns), copy=False)

    def _minutes(self, starts: Keys, ends: Keys) -> dict[str, Any]:
        from_keys, to_keys, *cells = call(
            self._question.progress, _core.matrix_columns, *self._inputs, starts.integers, ends.integers
        )
        minutes = {
            _core.options_percentile(self._question.options, index): np.frombuffer(column, np.float32)
            for index, column in enumerate(cells)
        }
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
