"""A loaded network, and the questions that it answers."""

from __future__ import annotations

import copy
import json
import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Literal, Self, Unpack

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bynine import _core, legs, tables
from bynine.declared import takes
from bynine.errors import BynineError, UsageError
from bynine.keywords import (
    AccessOptions,
    CompareMapOptions,
    CompareOptions,
    MapOptions,
    MatrixOptions,
    NetworkOptions,
    ReachOptions,
    RouteOptions,
    TimesOptions,
)
from bynine.matrix import Matrix
from bynine.pictures import Picture
from bynine.points import Source, read_ends, read_points
from bynine.question import Question, call, given, with_dates_apart
from bynine.spelling import FilePath, spell_path
from bynine.tables import Answer, Table

CLOCKS = {"depart", "arrive_by"}


def as_json(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"a scenario holds what JSON can, not a {type(value).__name__}")


class Network:
    """GTFS feeds, loaded once for any number of questions. Threads may share a network.

    Options are keywords, named as on the command line: `--max-walk 1km` is `max_walk="1km"`, and `--from`
    is `from_`. Beside text they take dates, times, datetimes, timedeltas, lists and paths. None leaves an
    option as it is, and `math.inf` lifts a limit.

    A place is a stop's id or name, a `(lat, lon)` pair, a geometry, or a list of those.

    Points are a frame with `id`, `lat` and `lon`, a GeoDataFrame in any CRS, the path of a CSV or GeoJSON
    file, "stops", or a grid such as "grid:250m". The index stands in for a missing `id`.
    """

    @takes(NetworkOptions)
    def __init__(self, *feeds: FilePath | Iterable[FilePath], **options: Unpack[NetworkOptions]) -> None:
        """Loads the feeds, each a zip or a folder. The options become defaults for every question."""
        paths = [path for one in feeds for path in ([one] if isinstance(one, str | os.PathLike) else one)]
        if not paths:
            raise UsageError("a network needs a GTFS zip or folder", "missing-option")
        keywords = given(NetworkOptions, options)
        loading = Question(NetworkOptions, {key: keywords[key] for key in keywords.keys() - CLOCKS})
        self._handle = call(
            loading.progress, _core.network_open, list(map(spell_path, paths)), loading.options
        )
        self._label = ", ".join(map(str, paths))
        self._defaults = Question(NetworkOptions, with_dates_apart(keywords, lambda: self.zone)).keywords()

    def __repr__(self) -> str:
        return f"<bynine.Network of {self._label}>"

    def with_scenario(self, scenario: FilePath | Mapping[str, Any]) -> Self:
        """The network as a scenario changes it, from a JSON file or a dict. This one stays as it is."""
        if isinstance(scenario, Mapping):
            source, is_path = json.dumps(dict(scenario), default=as_json).encode(), False
        else:
            source, is_path = spell_path(scenario), True
        changed = copy.copy(self)
        changed._handle = call(False, _core.network_change, self._handle, source, is_path)
        changed._label += " with a scenario"
        return changed

    def info(self) -> dict[str, Any]:
        """What the feeds hold, when they run and what is wrong with them: `bynine info --json`."""
        options = call(False, _core.options_new, [b"json", b"true"])
        return dict(json.loads(call(False, _core.json_write, _core.INFO, self._handle, options)))

    @cached_property
    def zone(self) -> str:
        """The time zone of dates and times, such as "America/Toronto": that of the first feed."""
        return str(self.info()["feeds"][0]["time_zone"])

    @takes(NetworkOptions)
    def points(self, source: Source, **options: Unpack[NetworkOptions]) -> pd.DataFrame:
        """The `id`, `lat` and `lon` of each point, in the order of a matrix's rows.

        Of the options, those of walking decide how far a grid reaches from the stops.
        """
        points = read_points(source, self._handle, self._question(NetworkOptions, options))
        return pd.DataFrame(
            {"id": points.ids, "lat": points.coordinates[:, 0], "lon": points.coordinates[:, 1]}
        )

    @takes(TimesOptions)
    def times(self, **options: Unpack[TimesOptions]) -> pd.DataFrame:
        """The travel time between one place and every stop: `from_` with `depart`, or `to` with `arrive_by`.

        Each reached stop has a row, with `departure_time`, `arrival_time` and `travel_seconds`; or, over a
        `window`, with minutes as in `matrix`.
        """
        question = self._question(TimesOptions, options)
        return tables.as_frame(
            call(question.progress, _core.table_ask, _core.TIMES, self._handle, question.options)
        )

    @takes(MatrixOptions)
    def matrix(
        self, origins: Source, destinations: Source | None = None, **options: Unpack[MatrixOptions]
    ) -> pd.DataFrame:
        """The travel times between all origins and destinations, which default to the origins.

        Each reached pair has a row of `from_id`, `to_id` and whole minutes: `travel_time` for the median
        alone, or else `travel_time_p25` and so on, which are NaN where unreached.
        """
        return self._matrix(options, origins, destinations).as_frame()

    @takes(MatrixOptions)
    def matrix_array(
        self, origins: Source, destinations: Source | None = None, **options: Unpack[MatrixOptions]
    ) -> NDArray[np.uint16]:
        """The same as `matrix`, as a dense array of minutes that is `bynine.UNREACHED` where unreached.

        Its shape is (origins, destinations), with a third axis if there are several percentiles.
        """
        return self._matrix(options, origins, destinations).as_array()

    @takes(AccessOptions)
    def access(
        self, origins: Source, destinations: Source | None = None, **options: Unpack[AccessOptions]
    ) -> Table:
        """The destinations' `opportunities` within each of the `cutoffs` of each origin.

        The columns are `id`, `opportunity`, `percentile`, `cutoff` and `accessibility`.
        """
        return self._tally(_core.ACCESS, self._question(AccessOptions, options), origins, destinations, self)

    @takes(ReachOptions)
    def reach(
        self, origins: Source, destinations: Source | None = None, **options: Unpack[ReachOptions]
    ) -> Table:
        """The minutes from each origin to a `share` of the destinations, or to one a `distance` away."""
        return self._tally(_core.REACH, self._question(ReachOptions, options), origins, destinations, self)

    @takes(CompareOptions)
    def compare(
        self,
        after: Network | None = None,
        origins: Source | None = None,
        destinations: Source | None = None,
        **options: Unpack[CompareOptions],
    ) -> Table:
        """What the network `after`, an `other_date` or an `other_time` changes, for each point.

        With a place, it compares the travel times between that and the origins or the destinations, which
        default to the stops. With `cutoffs`, it compares the origins' access to the destinations.
        """
        question, other = self._question(CompareOptions, options), self._other(after)
        if question.texts.keys() & {"from_", "to"}:
            points = [one for one in (origins, destinations) if one is not None] or ["stops"]
            if len(points) > 1:
                raise UsageError("the place is one end: give origins or destinations, not both", "bad-option")
            origins, destinations = points[0], None
        if origins is None:
            raise UsageError(
                "compare needs a place, as from_ or to, or origins and cutoffs", "missing-option"
            )
        return self._tally(_core.COMPARE, question, origins, destinations, other)

    @takes(RouteOptions)
    def route(self, *, geometry: bool = False, **options: Unpack[RouteOptions]) -> pd.DataFrame:
        """The best journeys between `from_` and `to`, with a row for each walk and each ride.

        `option` counts the journeys from 0, best first. With `geometry`, the frame is a GeoDataFrame.
        """
        question = self._question(RouteOptions, options)
        written = call(question.progress, _core.json_write, _core.ROUTE, self._handle, question.options)
        return legs.as_frame(json.loads(written)["features"], self.zone, geometry)

    @takes(MapOptions)
    def map(
        self, *, format: Literal["png", "tif", "geojson"] = "png", **options: Unpack[MapOptions]
    ) -> Picture:
        """The travel time between one place and every pixel: `from_` with `depart`, or `to` with `arrive_by`.

        The picture can be saved in any format. Naming that as `format` spares drawing a PNG first.
        """
        return self._draw(self._question(MapOptions, options), None, format)

    @takes(CompareMapOptions)
    def compare_map(
        self,
        after: Network | None = None,
        *,
        format: Literal["png", "tif"] = "png",
        **options: Unpack[CompareMapOptions],
    ) -> Picture:
        """The change that `compare` finds in the travel times of a place, for every pixel."""
        return self._draw(self._question(CompareMapOptions, options), self._other(after)._handle, format)

    def _question(self, group: type, options: Mapping[str, Any]) -> Question:
        keywords = with_dates_apart(given(group, options), lambda: self.zone)
        replaced = CLOCKS if keywords.keys() & {*CLOCKS, "sweep"} else set()
        return Question(
            group, {key: value for key, value in self._defaults.items() if key not in replaced} | keywords
        )

    def _other(self, after: object) -> Network:
        if not isinstance(after, Network | None):
            raise TypeError(f"after is a Network, as with_scenario returns, not a {type(after).__name__}")
        return after or self

    def _matrix(self, options: Mapping[str, Any], origins: Source, destinations: Source | None) -> Matrix:
        question = self._question(MatrixOptions, options)
        return Matrix(self._handle, question, *read_ends(origins, destinations, self._handle, question))

    def _tally(
        self, command: int, question: Question, origins: Source, destinations: Source | None, after: Network
    ) -> Table:
        def ask(all_columns: bool) -> Table:
            starts, ends = read_ends(origins, destinations, self._handle, question, all_columns)
            inputs = self._handle, question.options, starts.handle, ends.handle, after._handle
            table = call(question.progress, _core.table_ask, command, *inputs)
            return Answer(
                table, starts, question, list(dict.fromkeys([self._handle, after._handle]))
            ).as_frame()

        try:
            return ask(all_columns=False)
        except BynineError as error:
            if error.name != "unknown-column":
                raise
        return ask(all_columns=True)  # so that the error lists them

    def _draw(self, question: Question, after: _core.Network | None, file_format: str) -> Picture:
        return Picture(
            lambda code: call(
                question.progress, _core.map_frames, self._handle, after, question.options, code
            ),
            file_format,
        )
