"""Matrices as arrays and frames, in the memory that _core filled."""

from __future__ import annotations

import io
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bynine import _core
from bynine.declared import OPTIONS
from bynine.errors import UsageError
from bynine.points import Points
from bynine.question import Question, call
from bynine.tables import with_r5py_names


def percentiles(question: Question) -> list[int]:
    return [
        int(part) for part in question.text("percentiles", OPTIONS["percentiles"].fallback or "").split(",")
    ]


def has_more_columns(question: Question) -> bool:
    return question.text("breakdown") == "true" or question.text("show", "time") != "time"


class Keys:
    """An integer for each point, which stands for its id in a column: the id itself, or a category's code."""

    def __init__(self, points: Points) -> None:
        self._ids = points.ids
        self._are_ids = self._ids.dtype.kind in "iu"
        # Codes of any type but the one that pandas picks would be copied.
        self.integers = np.ascontiguousarray(
            self._ids if self._are_ids else self._categorical(np.arange(len(self._ids))).codes
        )

    def _categorical(self, codes: Any) -> pd.Categorical:
        return pd.Categorical.from_codes(codes, categories=self._ids, validate=False)

    def column(self, cells: bytearray | NDArray[Any]) -> NDArray[Any] | pd.Categorical:
        integers = np.frombuffer(cells, self.integers.dtype)
        return integers if self._are_ids else self._categorical(integers)


def as_array(
    network: _core.Network, question: Question, origins: Points, destinations: Points
) -> NDArray[np.uint16]:
    if has_more_columns(question):
        raise UsageError(
            "breakdown and show add columns, so they go with matrix and not matrix_array", "bad-option"
        )
    (cells,) = call(
        question.progress,
        _core.matrix_columns,
        network,
        question.options,
        origins.handle,
        destinations.handle,
    )
    array = np.frombuffer(cells, np.uint16).reshape(len(origins.texts), len(destinations.texts), -1)
    return array if array.shape[2] > 1 else array[:, :, 0]


def as_frame(
    network: _core.Network, question: Question, origins: Points, destinations: Points
) -> pd.DataFrame:
    from_keys = Keys(origins)
    to_keys = from_keys if destinations is origins else Keys(destinations)
    if has_more_columns(question):
        from_places, to_places, columns = read_written(network, question, origins, destinations)
        from_cells: Any = from_keys.integers[from_places]
        to_cells: Any = to_keys.integers[to_places]
    else:
        from_cells, to_cells, *minutes = call(
            question.progress,
            _core.matrix_columns,
            network,
            question.options,
            origins.handle,
            destinations.handle,
            from_keys.integers,
            to_keys.integers,
        )
        columns = {
            f"travel_time_p{percentile:02}": np.frombuffer(cells, np.float32)
            for percentile, cells in zip(percentiles(question), minutes, strict=True)
        }
    ids = {"from_id": from_keys.column(from_cells), "to_id": to_keys.column(to_cells)}
    return pd.DataFrame(ids | with_r5py_names(columns), copy=False)


def read_written(
    network: _core.Network, question: Question, origins: Points, destinations: Points
) -> tuple[NDArray[Any], NDArray[Any], dict[str, Any]]:
    """Each pair's places among the points, and its columns, from the library's CSV."""

    def numbered(points: Points) -> _core.Points:  # CSV changes ids that a spreadsheet would run
        ids = [f"{text} #{place}" for place, text in enumerate(points.texts)]
        return call(False, _core.points_new, ids, points.coordinates)

    def places(ids: pd.Series[Any]) -> NDArray[Any]:
        return np.array([int(text.rpartition("#")[2]) for text in ids.cat.categories], np.intp)[ids.cat.codes]

    csv = call(
        question.progress,
        _core.matrix_write,
        network,
        question.options,
        numbered(origins),
        numbered(destinations),
    )
    frame = pd.read_csv(io.BytesIO(csv), dtype={"from_id": "category", "to_id": "category"})
    columns = {name: frame[name].to_numpy(np.float32) for name in frame.columns[2:]}
    return places(frame["from_id"]), places(frame["to_id"]), columns
