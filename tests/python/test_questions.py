import json
import pickle
from pathlib import Path

import geopandas
import numpy as np
import pandas as pd
import pytest

import bynine

SCENARIO = {"version": 1, "changes": [{"type": "remove-routes", "routes": ["row0", "column3"]}]}
PLACE = "--to 3 --arrive-by 09:00"


def test_times_to_the_second(town, command):
    frame = town.times(from_=0, depart="08:00")
    assert str(frame["arrival_time"].dt.tz) == "America/Toronto"
    # The 08:00 bus along the first row takes 2 minutes to each stop.
    assert frame.set_index("stop_id").loc["5", "arrival_time"] == pd.Timestamp("2026-07-08 08:10-04:00")
    for name in ("departure_time", "arrival_time"):
        frame[name] = frame[name].map(pd.Timestamp.isoformat)
    command.expect(frame, "times --from 0 --depart 08:00")


def test_times_over_a_window(town, command):
    frame = town.times(to=3, arrive_by="09:00", window=20)
    command.expect(frame, f"times {PLACE} --window 20", travel_time_p50="travel_time")


def test_access_and_its_summary(town, points, command):
    points.loc[points.jobs == 0, "jobs"] = np.nan
    table = town.access(
        points,
        depart="08:00",
        opportunities=["jobs", "people"],
        cutoffs=[30, 45],
        weight="people",
        group_by="ward",
    )
    line = (
        "access --origins points.csv --depart 08:00 --opportunities jobs,people --cutoffs 30,45 "
        "--weight people --group-by ward"
    )
    command.expect(table, line)
    command.expect(table.summary, f"{line} -o access.csv --summary -")


def test_reach_keeps_integer_ids_of_the_origins_that_get_there(town, points, command):
    table = town.reach(points.assign(id=range(30)), depart="08:00", share=70, max_duration=55)
    assert table["id"].dtype == np.int64
    assert 0 < len(table) < len(points)
    assert table.summary is None
    line = "reach --origins points.csv --depart 08:00 --share 70 --max-duration 55"
    command.expect(table.assign(id=table["id"].astype(str) + ".00"), line, travel_time_p50="travel_time")


def test_compare_a_scenario_from_a_dict_or_a_file(town, points, command):
    Path("closed.json").write_text(json.dumps(SCENARIO))
    for scenario in (SCENARIO, Path("closed.json")):
        table = town.compare(town.with_scenario(scenario), points, to=3, arrive_by="09:00")
        assert table["change"].any()
        command.expect(table, f"compare --origins points.csv {PLACE} --scenario closed.json")


def test_a_scenario_outlives_its_network(command):
    Path("closed.json").write_text(json.dumps(SCENARIO))
    closed = bynine.Network("town", date="2026-07-08").with_scenario(SCENARIO)
    frame = closed.times(to=3, arrive_by="09:00", window=5, percentiles=60)
    command.expect(frame, f"times {PLACE} --window 5 --percentiles 60 --scenario closed.json")


def test_compare_takes_a_places_other_end_from_either_argument(town, points, command):
    line = "compare --from 3 --depart 08:00 --other-time 21:30"
    options = {"from_": 3, "depart": "08:00", "other_time": "21:30"}
    command.expect(town.compare(**options), line)
    command.expect(town.compare(destinations=points, **options), f"{line} --destinations points.csv")
    with pytest.raises(bynine.UsageError, match="not both"):
        town.compare(None, points, points, **options)


def test_compare_access(town, points, command):
    table = town.compare(origins=points, depart="08:00", other_time="21:30", cutoffs=30, opportunities="jobs")
    command.expect(
        table,
        "compare --origins points.csv --depart 08:00 --other-time 21:30 --cutoffs 30 --opportunities jobs",
    )


def test_what_is_made_from_a_table_is_a_plain_frame(town, points):
    table = town.access(points, depart="08:00", cutoffs=30)
    for frame in (table.copy(), table.merge(points), pickle.loads(pickle.dumps(table))):
        assert type(frame) is pd.DataFrame
        assert list(frame["accessibility"]) == list(table["accessibility"])


def test_route_has_the_commands_journeys(town, command):
    frame = town.route(from_=(43.601, -79.401), to=53, depart="08:00", geometry=True)
    journeys = json.loads(command.run("route --from 43.601,-79.401 --to 53 --depart 08:00 --json"))[
        "journeys"
    ]
    assert frame["option"].nunique() == len(journeys) > 1
    assert frame["wait_time"].sum() > pd.Timedelta(0)
    assert frame.crs == 4326
    for journey, (_, legs) in zip(journeys, frame.groupby("option"), strict=True):
        assert list(legs["segment"]) == list(range(len(legs)))
        assert list(legs["trip_id"].dropna()) == [
            leg["trip_id"] for leg in journey["legs"] if "trip_id" in leg
        ]
        assert legs["departure_time"].iloc[0].isoformat() == journey["departure_time"]
        assert legs["arrival_time"].iloc[-1].isoformat() == journey["arrival_time"]
        assert legs["wait_time"].sum().seconds == journey["wait_seconds"]
        assert legs["travel_time"].sum().seconds == journey["walk_seconds"] + journey["ride_seconds"]


def test_no_journey_is_a_warning_and_an_empty_frame(town):
    with pytest.warns(bynine.BynineWarning) as warned:
        frame = town.route(from_=0, to=575, depart="08:00", max_duration=5)
    assert [warning.message.name for warning in warned] == ["no-journey"]
    assert (len(frame), list(frame)) == (0, list(town.route(from_=0, to=5, depart="08:00")))


def test_a_map_shows_and_saves_in_each_format(town, command):
    picture = town.map(to=3, arrive_by="09:00", size=(400, 300))
    assert picture._repr_png_() == command.file(f"map {PLACE} --size 400x300", "map.png")
    for name in ("map.png", "map.tif", "map.geojson"):
        picture.save(f"saved-{name}")
        assert Path(f"saved-{name}").read_bytes() == command.file(f"map {PLACE} --size 400x300", name)
    assert geopandas.GeoDataFrame.from_features(picture).area.sum() > 0
    for path, name in [("map.jpg", "bad-option"), ("nowhere/map.png", "write-failed")]:
        with pytest.raises(bynine.BynineError) as raised:
            picture.save(path)
        assert raised.value.name == name


def test_a_sweep_saves_a_file_for_each_time(town, command):
    picture = town.map(to=3, size=(400, 300), sweep=("08:00", "08:05", 5))
    picture.save("ours.png")
    command.run("map --to 3 --size 400x300 --sweep 08:00-08:05/5 -o its.png")
    assert list(picture.frames) == ["0800", "0805"]
    assert Path("ours-0805.png").read_bytes() == Path("its-0805.png").read_bytes()


def test_maps_of_tables_and_changes(town, points, command):
    table = town.reach(points, depart="08:00", share=50, title="Half", credit="Town")
    line = "reach --origins points.csv --depart 08:00 --share 50 --title Half --credit Town --size 600x400"
    assert table.draw(size=(600, 400))._repr_png_() == command.file(line, "reach.png")
    picture = town.compare_map(to=3, arrive_by="09:00", other_time="06:30", window=5, size=(400, 300))
    line = f"compare {PLACE} --other-time 06:30 --window 5 --size 400x300"
    assert picture._repr_png_() == command.file(line, "change.png")
