from pathlib import Path

import geopandas
import numpy as np
import pandas as pd
import pytest
import shapely

import bynine


def as_geo(points):
    return geopandas.GeoDataFrame(
        points.drop(columns=["lat", "lon"]),
        geometry=geopandas.points_from_xy(points.lon, points.lat),
        crs=4326,
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda points: Path("points.csv"),
        lambda points: points.set_index("id"),
        lambda points: points.rename(columns={"id": "GEOID", "lat": "Latitude", "lon": "x"}),
        lambda points: points.astype(str),
        lambda points: points.convert_dtypes(),
        lambda points: as_geo(points).to_crs(32617),
        lambda points: as_geo(points).rename_geometry("where").to_crs(3857),
        lambda points: as_geo(points).set_index("id").geometry,
    ],
)
def test_each_form_gives_the_same_points(town, points, change):
    read = town.points(change(points))
    assert list(read["id"]) == list(points["id"])
    np.testing.assert_allclose(read[["lat", "lon"]], points[["lat", "lon"]], rtol=0, atol=1e-9)


def test_polygons_stand_where_the_library_puts_them(town, points):
    shapes = [
        shapely.Polygon([(-79.4, 43.6), (-79.3, 43.6), (-79.4, 43.7)]).difference(
            shapely.box(-79.39, 43.61, -79.37, 43.63)
        ),
        shapely.MultiPolygon([shapely.box(179, -17, 180, -16), shapely.box(-180, -17, -177, -16)]),
    ]
    frame = geopandas.GeoDataFrame({"id": ["a", "b"]}, geometry=shapes, crs=4326)
    Path("shapes.geojson").write_text(frame.to_json())
    pd.testing.assert_frame_equal(town.points(frame), town.points("shapes.geojson"), rtol=0, atol=1e-9)


def test_polygons_are_drawn_as_from_a_file(town, points, command):
    cells = as_geo(points).to_crs(32617)
    cells.geometry = cells.buffer(300, 2)
    Path("cells.geojson").write_text(cells.to_crs(4326).to_json())
    picture = town.access(cells, depart="08:00", cutoffs=30).draw(size=(600, 400))
    line = "access --origins cells.geojson --depart 08:00 --cutoffs 30 --size 600x400"
    assert bytes(picture) == command.file(line, "cells.png")


@pytest.mark.parametrize(
    ("change", "name", "words"),
    [
        (lambda points: points.assign(id="same"), "duplicate-id", "same"),
        (lambda points: points.assign(id=[None, *points.id[1:]]), "missing-id", "row 0"),
        (lambda points: points.drop(columns="lon"), "missing-column", "jobs"),
        (lambda points: points.assign(LAT=1), "ambiguous-column", "lat"),
        (lambda points: points.assign(lat=points.lat.mask(points.id == "3.00")), "bad-coordinate", "3.00"),
        (lambda points: as_geo(points).set_geometry([None, shapely.Point()] * 15), "bad-coordinate", "0.00"),
        (lambda points: points.assign(lat=4.8e6), "projected-coordinates", "the frame"),
        (lambda points: points.assign(lat=points.lon, lon=points.lat), "swapped-coordinates", "30 of 30"),
        (lambda points: points[:0], "no-points", "the frame"),
        (lambda points: as_geo(points)[:0], "no-points", "the frame"),
        (lambda points: "nowhere.csv", "unreadable-points", "nowhere.csv"),
    ],
)
def test_bad_points_are_named(town, points, change, name, words):
    with pytest.raises(bynine.FailedError, match=words) as raised:
        town.matrix(change(points), depart="08:00")
    assert raised.value.name == name


def test_a_list_is_no_points(town):
    with pytest.raises(TypeError, match="frame"):
        town.matrix([(43.6, -79.4)], depart="08:00")


def test_an_unknown_column_lists_the_frames(town, points):
    with pytest.raises(bynine.BynineError, match=r"job.*ward") as raised:
        town.access(points, depart="08:00", cutoffs=30, opportunities="job")
    assert raised.value.name == "unknown-column"
