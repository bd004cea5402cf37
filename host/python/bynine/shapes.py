"""Geometries from GeoPandas and Shapely, which are imported only if the caller has brought one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def is_geographic(value: object) -> bool:
    """Whether it is a Shapely geometry, a GeoSeries or a GeoDataFrame."""
    return hasattr(type(value), "__geo_interface__")


def in_degrees(value: Any) -> NDArray[np.object_]:
    """Its geometries in WGS 84. Those without a CRS are taken to be in it already."""
    shapes = getattr(value, "geometry", value)
    if getattr(shapes, "crs", None) is not None:
        shapes = shapes.to_crs(4326)
    return np.array(shapes, dtype=object, ndmin=1)


def centroids(shapes: NDArray[np.object_]) -> NDArray[np.float64]:
    """A latitude and a longitude for each, as the library finds them in a GeoJSON file; NaN if empty."""
    import shapely

    west, _, east, _ = shapely.bounds(shapes).T
    wraps = (east - west > 180) & (west >= -180) & (east <= 180)  # across the antimeridian
    shapes = shapes.copy()
    shapes[wraps] = shapely.transform(shapes[wraps], lambda at: at + [360, 0] * (at < 0))
    lon, lat, _, _ = shapely.bounds(shapely.centroid(shapes)).T
    return np.column_stack([lat, np.where(wraps & (lon > 180), lon - 360, lon)])


def lats_and_lons(value: Any) -> NDArray[np.float64]:
    return centroids(in_degrees(value))


def as_geojson(shapes: NDArray[np.object_]) -> list[str | None]:
    import shapely

    return list(shapely.to_geojson(shapes))
