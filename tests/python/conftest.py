"""A small town, and the command whose answers the package must give."""

import io
import os
import subprocess
from pathlib import Path

import pandas as pd
import pytest

import bynine

SIDE = 24
DATE = "2026-07-08"


def write_town(folder):
    """Stops 0 to 575 on a grid, about 550 m apart. Each row and column has a bus, out and back."""
    stops = [
        f"{n},Stop {n},{43.6 + n // SIDE * 0.005:.3f},{-79.4 + n % SIDE * 0.007:.3f}" for n in range(SIDE**2)
    ]
    lines = {f"row{i}": range(i * SIDE, (i + 1) * SIDE) for i in range(SIDE)}
    lines |= {f"column{i}": range(i, SIDE**2, SIDE) for i in range(SIDE)}
    trips = {
        f"{line}{way}": (line, calls[::step])
        for line, calls in lines.items()
        for way, step in [("a", 1), ("b", -1)]
    }
    tables = {
        "agency": ["agency_name,agency_url,agency_timezone", "Town,https://example.org,America/Toronto"],
        "calendar_dates": [
            "service_id,date,exception_type",
            "all,20260708,1",
            "all,20260709,1",
            "all,20261101,1",
        ],
        "stops": ["stop_id,stop_name,stop_lat,stop_lon", *stops],
        "routes": ["route_id,route_short_name,route_type", *(f"{line},{line},3" for line in lines)],
        "trips": [
            "route_id,service_id,trip_id",
            *(f"{line},all,{trip}" for trip, (line, _) in trips.items()),
        ],
        "stop_times": ["trip_id,arrival_time,departure_time,stop_id,stop_sequence"]
        + [
            f"{trip},6:{2 * i:02}:00,6:{2 * i:02}:00,{n},{i}"
            for trip, (_, calls) in trips.items()
            for i, n in enumerate(calls)
        ],
        "frequencies": ["trip_id,start_time,end_time,headway_secs"]
        + [f"{trip},06:00:00,22:00:00,{600 + 60 * (i % 5)}" for i, trip in enumerate(trips)],
    }
    folder.mkdir()
    for name, rows in tables.items():
        (folder / f"{name}.txt").write_text("\n".join(rows) + "\n")


@pytest.fixture(scope="session", autouse=True)
def folder(tmp_path_factory):
    """The working folder, with the town and points.csv in it."""
    folder = tmp_path_factory.mktemp("work")
    write_town(folder / "town")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BYNINE_CACHE_DIR", str(folder / "cache"))
        patch.chdir(folder)
        make_points().to_csv("points.csv", index=False)
        yield folder


def make_points():
    return pd.DataFrame(
        {
            "id": [f"{n}.00" for n in range(30)],
            "lat": [round(43.601 + n * 7 % 23 * 0.005, 3) for n in range(30)],
            "lon": [round(-79.399 + n * 5 % 22 * 0.007, 3) for n in range(30)],
            "jobs": [n * n % 17 for n in range(30)],
            "people": [100.5 + n for n in range(30)],
            "ward": ["North", "Sôuth", "East"] * 10,
        }
    )


@pytest.fixture
def points():
    return make_points()


@pytest.fixture(scope="session")
def town(folder):
    return bynine.Network("town", date=DATE)


class Command:
    path = os.environ.get("BYNINE_COMMAND", Path(__file__).parents[2] / "build/bynine")

    def __init__(self, feed="town"):
        self.feed = feed

    def run(self, line):
        name, *words = line.split()
        words = [self.path, name, self.feed, "--date", DATE, "--quiet", *words]
        return subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout

    def file(self, line, name):
        self.run(f"{line} -o {name}")
        return Path(name).read_bytes()

    def frame(self, line, **renamed):
        texts = dict.fromkeys(["id", "from_id", "to_id", "stop_id"], str)
        csv = pd.read_csv(io.BytesIO(self.run(line)), dtype=texts, float_precision="round_trip")
        return csv.rename(columns=renamed)

    def expect(self, frame, line, **renamed):
        expected = self.frame(line, **renamed)
        assert len(expected) > 0
        plain = pd.DataFrame(frame).astype(dict.fromkeys(frame.select_dtypes("category"), str))
        pd.testing.assert_frame_equal(plain, expected, check_dtype=False, rtol=1e-9)


@pytest.fixture
def command():
    return Command()
