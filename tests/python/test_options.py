import inspect
import math
import pickle
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

import geopandas
import numpy as np
import pandas as pd
import pytest
import shapely

import bynine
from bynine.declared import OPTIONS
from bynine.spelling import spell_option


@pytest.mark.parametrize(
    ("name", "value", "texts"),
    [
        ("date", date(2026, 7, 8), ["2026-07-08"]),
        ("date", pd.Timestamp("2026-07-08"), ["2026-07-08"]),
        ("depart", time(8, 5, 3, 999), ["08:05:03"]),
        ("depart", timedelta(hours=25, minutes=30), ["25:30:00"]),
        ("window", timedelta(hours=1), ["60"]),
        ("window", np.float64(60), ["60"]),
        ("max-walk", timedelta(minutes=30), ["1800s"]),
        ("max-walk", math.inf, ["none"]),
        ("transfer-slack", np.timedelta64(2, "m"), ["120s"]),
        ("cutoffs", [timedelta(minutes=30), 45], ["30,45"]),
        ("percentiles", range(25, 76, 25), ["25,50,75"]),
        ("delays", {"bus": timedelta(minutes=3), "subway": "30s"}, ["bus=180s,subway=30s"]),
        ("size", (800, 600), ["800x600"]),
        ("bbox", np.array([-79.5, 43.6, -79.25, 1e-5]), ["-79.5,43.6,-79.25,0.00001"]),
        ("sweep", (time(7), "10:00", timedelta(minutes=5)), ["07:00:00-10:00/5"]),
        ("osm", Path("a b.pbf"), ["a b.pbf"]),
        ("breakdown", np.True_, ["true"]),
        ("to", np.int64(13811), ["13811"]),
        ("to", [13811, 13812], ["13811", "13812"]),
        ("to", b"12", ["12"]),
        ("to", (43, -79), ["43,-79"]),
        ("to", [43.5, -79], ["43.5,-79"]),
        ("to", ["Queen", (43.5, -79.25)], ["Queen", "43.5,-79.25"]),
        ("to", shapely.Point(-79.25, 43.5), ["43.5,-79.25"]),
        ("to", geopandas.GeoSeries([shapely.Point(0, 0)] * 2, crs=3857), ["0,0", "0,0"]),
    ],
)
def test_spelling(name, value, texts):
    assert spell_option(OPTIONS[name], value) == texts


@pytest.mark.parametrize(
    "depart",
    [
        datetime(2026, 7, 9, 8),
        datetime(2026, 7, 9, 12, tzinfo=UTC),
        pd.Timestamp("2026-07-09 21:00", tz="Asia/Tokyo"),
        np.datetime64("2026-07-09T08:00"),
        "2026-07-09 08:00",
    ],
)
def test_a_datetime_is_a_date_and_a_time_in_the_feeds_zone(town, depart):
    assert town.times(from_=0, depart=depart)["departure_time"][0].isoformat() == "2026-07-09T08:00:00-04:00"


def test_a_networks_defaults_give_way(town, command):
    network = bynine.Network(
        ["town"], depart=datetime(2026, 7, 8, 7), walk_speed=2, percentiles=[10, 90], window=5
    )
    frame = network.times(to=3, arrive_by="09:00", percentiles=20, walk_speed=None)
    command.expect(frame, "times --to 3 --arrive-by 09:00 --walk-speed 2 --percentiles 20 --window 5")
    assert len(network.route(from_=0, to=5)) > 0  # which takes no percentiles


@pytest.mark.parametrize(
    ("options", "kind", "name", "words"),
    [
        ({"max_walk": 400}, bynine.UsageError, "bad-option", "^`max_walk` needs .* unit"),
        ({"window": timedelta(seconds=90)}, bynine.UsageError, "bad-option", "^`window` needs"),
        ({"depart": None}, ValueError, "missing-option", "arrive_by"),
        ({"depart": datetime(2026, 7, 9, 8), "date": "2026-07-08"}, bynine.UsageError, "bad-option", "07-09"),
        ({"depart": datetime(2026, 11, 1, 6, 30, tzinfo=UTC)}, bynine.UsageError, "bad-time", "second 01:30"),
        ({"from_": "Stop 1000"}, bynine.FailedError, "unknown-place", "Stop 100"),
    ],
)
def test_errors_have_a_class_and_a_name(town, options, kind, name, words):
    with pytest.raises(kind, match=words) as raised:
        town.times(**{"from_": 0, "depart": "08:00"} | options)
    assert raised.value.name == pickle.loads(pickle.dumps(raised.value)).name == name


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"maxwalk": "1km"}, "did you mean 'max_walk'"),
        ({"max_time": 30}, "did you mean 'max_duration'"),
        ({"from_": pd.Series({"id": 3, "geometry": shapely.Point(-79.4, 43.6)})}, "from_ takes no row"),
        ({"cutoffs": 30}, "cutoffs"),
        ({"window": len}, "window takes no"),
    ],
)
def test_wrong_keywords_are_type_errors(town, options, words):
    with pytest.raises(TypeError, match=words):
        town.times(**{"from_": 0, "depart": "08:00"} | options)


def test_help_and_signatures_come_from_the_declaration(town):
    assert "max_walk : LIMIT\n    Longest first" in town.matrix.__doc__
    assert "(default: 2km)" in town.matrix.__doc__
    assert {"origins", "max_walk"} <= inspect.signature(town.matrix).parameters.keys() - {"from_"}
    assert "from_" in inspect.signature(town.times).parameters
    assert "from_" not in inspect.signature(town.matrix).parameters
