"""Itineraries as a frame, with the columns of r5py's DetailedItineraries."""

from datetime import datetime
from typing import Any

import numpy as np
import pandas as pd

RIDE_COLUMNS = ("feed", "route_id", "route_short_name", "route_long_name", "trip_id", "headsign")
END_COLUMNS = {"stop_id": object, "name": object, "lat": float, "lon": float}


def with_waits_folded(features: list[Any]) -> list[Any]:
    """The walks and rides. A wait, or a stay aboard between two trips, becomes part of the leg after it."""
    kept: list[Any] = []
    wait_seconds, stays_seated = 0, False
    for feature in features:
        leg = feature["properties"]
        if leg["kind"] in ("wait", "stay_seated"):
            wait_seconds += leg["seconds"]
            stays_seated |= leg["kind"] == "stay_seated"
            continue
        before = kept[-1]["properties"] if kept else {}
        segment = before["segment"] + 1 if before.get("journey") == leg["journey"] else 0
        leg.update(segment=segment, wait_seconds=wait_seconds, stays_seated=stays_seated)
        kept.append(feature)
        wait_seconds, stays_seated = 0, False
    return kept


def as_frame(features: list[Any], zone: str, geometry: bool) -> pd.DataFrame:
    features = with_waits_folded(features)
    legs = [feature["properties"] for feature in features]

    def instants(end: str) -> Any:
        seconds = [int(datetime.fromisoformat(leg[end]["time"]).timestamp()) for leg in legs]
        return pd.DatetimeIndex(np.array(seconds, "datetime64[s]"), tz="UTC").tz_convert(zone).array

    columns = {
        "option": np.array([leg["journey"] - 1 for leg in legs], int),
        "segment": np.array([leg["segment"] for leg in legs], int),
        "transport_mode": np.array([leg.get("mode", "walk") for leg in legs], object),
        "departure_time": instants("from"),
        "arrival_time": instants("to"),
        "travel_time": np.array([leg["seconds"] for leg in legs], "timedelta64[s]"),
        "wait_time": np.array([leg["wait_seconds"] for leg in legs], "timedelta64[s]"),
        "stays_seated": np.array([leg["stays_seated"] for leg in legs], bool),
    }
    columns |= {name: np.array([leg.get(name) for leg in legs], object) for name in RIDE_COLUMNS}
    for prefix, end in (("start", "from"), ("end", "to")):
        for name, dtype in END_COLUMNS.items():
            columns[f"{prefix}_{name}"] = np.array([leg[end].get(name) for leg in legs], dtype)
    if not geometry:
        return pd.DataFrame(columns, copy=False)

    import geopandas
    import shapely

    lines = [shapely.geometry.shape(feature["geometry"]) for feature in features]
    frame: pd.DataFrame = geopandas.GeoDataFrame(columns, geometry=lines, crs=4326)
    return frame
