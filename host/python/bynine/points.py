"""Origins and destinations, from a frame or from whatever the library reads."""

from __future__ import annotations

from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bynine import _core, shapes
from bynine.errors import FailedError
from bynine.question import Question, call
from bynine.spelling import FilePath, spell_path

Source: TypeAlias = pd.DataFrame | FilePath

# As in a CSV file, best first.
ID_NAMES = ("id", "point_id", "stop_id", "geoid")
LAT_NAMES = ("lat", "latitude", "y", "stop_lat")
LON_NAMES = ("lon", "lng", "long", "longitude", "x", "stop_lon")


def read_texts(texts: _core.Texts) -> pd.Index[Any]:
    return pd.Index(texts.decode(errors="replace").split("\0")[:-1])


class Points:
    """The library's points, with their ids as the caller knows them."""

    def __init__(self, handle: _core.Points) -> None:
        self.handle = handle
        self._texts, coordinates = _core.points_list(handle)
        self.coordinates = np.frombuffer(coordinates).reshape(-1, 2)

    @cached_property
    def ids(self) -> pd.Index[Any]:
        return read_texts(self._texts)

    def __len__(self) -> int:
        return len(self.coordinates)

    def places(self, ids: _core.Column) -> NDArray[Any]:
        """The place among these points of each id in a table's column."""
        _, _, cells, texts = ids
        codes = np.frombuffer(cells, np.uint32)
        return (
            codes if texts == self._texts else read_texts(self._texts).get_indexer(read_texts(texts))[codes]
        )

    def for_drawing(self) -> _core.Points:
        return self.handle


def find_column(frame: pd.DataFrame, names: tuple[str, ...]) -> pd.Series[Any] | None:
    labels = [str(label).strip().casefold() for label in frame.columns]
    for name in names:
        if labels.count(name) > 1:
            raise FailedError(f'the frame has more than one column called "{name}"', "ambiguous-column")
        if name in labels:
            return frame.iloc[:, labels.index(name)]
    return None


def read_ids(frame: pd.DataFrame) -> pd.Index[Any]:
    column = find_column(frame, ID_NAMES)
    if column is None and isinstance(frame.index, pd.MultiIndex):
        raise FailedError("the frame needs a column called id, or an index of one level", "missing-column")
    ids = pd.Index(frame.index if column is None else column, copy=True).rename(None)
    if ids.hasnans:
        raise FailedError(f"the frame's row {frame.index[ids.isna()][0]!r} has no id", "missing-id")
    return pd.Index(np.asarray(ids)) if isinstance(ids, pd.CategoricalIndex) else ids


def read_degrees(frame: pd.DataFrame) -> NDArray[np.float64]:
    lat, lon = find_column(frame, LAT_NAMES), find_column(frame, LON_NAMES)
    if lat is None or lon is None:
        found = ", ".join(map(str, frame.columns[:20]))
        raise FailedError(
            f"the frame needs the columns lat and lon, or a geometry; it has: {found}", "missing-column"
        )
    return np.column_stack([as_numbers(pd.to_numeric(column, errors="coerce")) for column in (lat, lon)])


def as_numbers(column: pd.Series[Any]) -> NDArray[np.float64]:
    return np.array(column.to_numpy(np.float64, na_value=np.nan), order="C")


def read_column(column: pd.Series[Any]) -> NDArray[np.float64] | list[str | None]:
    if pd.api.types.is_numeric_dtype(column):
        return as_numbers(column)
    return [None if blank else str(value) for value, blank in zip(column, column.isna(), strict=True)]


class FramePoints(Points):
    """A copy of what the question needs from a frame."""

    def __init__(self, frame: pd.DataFrame, column_names: set[str] | None) -> None:
        """Takes the columns of these names, in lower case; None takes them all."""
        self.ids = read_ids(frame)
        self._shapes = shapes.in_degrees(frame) if shapes.is_geographic(frame) else None
        coordinates = read_degrees(frame) if self._shapes is None else shapes.centroids(self._shapes)
        if (is_blank := np.isnan(coordinates).any(axis=1)).any():
            raise FailedError(
                f'the point "{self.ids[is_blank][0]}" has no readable coordinates', "bad-coordinate"
            )
        self.coordinates = coordinates
        self._columns = {
            str(label): read_column(frame.iloc[:, place])
            for place, label in enumerate(frame.columns)
            if column_names is None or str(label).strip().casefold() in column_names
        }
        super().__init__(self._build())

    def _build(self) -> _core.Points:
        handle = call(False, _core.points_new, list(map(str, self.ids.tolist())), self.coordinates)
        for name, values in self._columns.items():
            if isinstance(values, list):
                call(False, _core.points_add_texts, handle, name, values)
            else:
                call(False, _core.points_add_numbers, handle, name, values)
        return handle

    def for_drawing(self) -> _core.Points:
        """Shapes can take longer to hand over than the question takes to answer, so they wait until now."""
        if self._shapes is None:
            return self.handle
        handle = self._build()
        call(False, _core.points_add_texts, handle, None, shapes.as_geojson(self._shapes))
        return handle


def read_points(
    source: Source, network: _core.Network, question: Question, all_columns: bool = False
) -> Points:
    if shapes.is_geographic(source) and isinstance(source, pd.Series):
        source = source.to_frame()
    if isinstance(source, pd.DataFrame):
        points = FramePoints(source, None if all_columns else question.column_names())
        call(False, _core.points_check, points.handle, network)
        return points
    if not isinstance(source, str) and not hasattr(source, "__fspath__"):
        raise TypeError(f'points are a frame, a path, "stops" or "grid:250m", not a {type(source).__name__}')
    return Points(call(question.progress, _core.points_read, spell_path(source), network, question.options))


def read_ends(
    origins: Source,
    destinations: Source | None,
    network: _core.Network,
    question: Question,
    all_columns: bool = False,
) -> tuple[Points, Points]:
    starts = read_points(origins, network, question, all_columns)
    if destinations is None or destinations is origins:
        return starts, starts
    return starts, read_points(destinations, network, question, all_columns)
