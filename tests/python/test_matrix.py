import io

import numpy as np
import pandas as pd
import pytest

import bynine

MATRIX = "matrix --origins points.csv --depart 08:00"


def test_a_lone_median_is_called_travel_time(town, points, command):
    command.expect(town.matrix(points, depart="08:00"), MATRIX, travel_time_p50="travel_time")


def test_unreached_pairs_are_left_out_and_unreached_percentiles_are_nan(town, points, command):
    frame = town.matrix(points, depart="08:00", percentiles=[90, 5], max_duration=40)
    assert len(frame) < len(points) ** 2
    assert frame["travel_time_p90"].isna().any()
    command.expect(frame, f"{MATRIX} --percentiles 90,5 --max-duration 40", travel_time_p05="travel_time_p5")


def test_arriving_at_other_destinations(town, points, command):
    command.expect(
        town.matrix("stops", points, arrive_by="09:00", percentiles=25),
        "matrix --origins stops --destinations points.csv --arrive-by 09:00 --percentiles 25",
    )


def test_nothing_reached_is_an_empty_frame(town, points):
    frame = town.matrix(points[:1], points[1:2], depart="08:00", max_duration=5)
    assert (list(frame), len(frame)) == (["from_id", "to_id", "travel_time"], 0)


@pytest.mark.parametrize(
    ("more", "flags"), [({"breakdown": True}, "--breakdown"), ({"show": "spread"}, "--show spread")]
)
def test_more_columns(town, points, command, more, flags):
    frame = town.matrix(points, depart="08:00", percentiles=(75, 25), max_duration=50, **more)
    command.expect(frame, f"{MATRIX} --percentiles 75,25 --max-duration 50 {flags}")


def test_a_spread_has_percentiles_of_its_own(town, points, command):
    command.expect(town.matrix(points, depart="08:00", show="spread"), f"{MATRIX} --show spread")


@pytest.mark.parametrize("percentiles", ["50", "10,50,90"])
def test_the_array_is_the_npy_file(town, points, command, percentiles):
    array = town.matrix_array(points, "grid:1km", depart="08:00", percentiles=percentiles, max_duration=40)
    line = f"{MATRIX} --destinations grid:1km --percentiles {percentiles} --max-duration 40"
    np.testing.assert_array_equal(array, np.load(io.BytesIO(command.file(line, "matrix.npy"))), strict=True)
    assert bynine.UNREACHED in array
    assert array.shape[1] == len(town.points("grid:1km"))
    assert (array.flags.c_contiguous, array.flags.writeable) == (True, True)


def owner(array):
    while isinstance(array, np.ndarray | memoryview):
        array = array.obj if isinstance(array, memoryview) else array.base
    return array


def test_results_stay_in_the_memory_that_was_filled(town, points):
    frame = town.matrix("stops", points.drop(columns="id"), depart="08:00")
    columns = [frame["from_id"].array.codes, frame["to_id"].to_numpy(), frame["travel_time"].to_numpy()]
    for array in [*columns, town.matrix_array(points, depart="08:00")]:
        assert len(owner(array)) == array.nbytes
        assert isinstance(owner(array), bytearray)


@pytest.mark.parametrize("dtype", ["int8", "int16", "uint32", "int64"])
@pytest.mark.parametrize("breakdown", [False, True])
def test_integer_ids_come_back_as_they_went_in(town, points, dtype, breakdown):
    ids = np.iinfo(dtype).max - np.arange(len(points), dtype=dtype)
    frame = town.matrix(points.assign(id=ids), depart="08:00", breakdown=breakdown)
    np.testing.assert_array_equal(frame["from_id"], np.repeat(ids, len(ids)), strict=True)
    np.testing.assert_array_equal(frame["to_id"], np.tile(ids, len(ids)), strict=True)


@pytest.mark.parametrize(
    "ids", [["=1+1", "São\nPaulo"], [5350001.5, 2.0], [7, "seven"], pd.Categorical(["b", "a"])]
)
@pytest.mark.parametrize("breakdown", [False, True])
def test_other_ids_come_back_too(town, points, ids, breakdown):
    frame = town.matrix(points[:2].assign(id=ids), depart="08:00", breakdown=breakdown)
    assert list(frame["to_id"]) == [*ids, *ids]


@pytest.mark.parametrize("breakdown", [False, True])
def test_the_ids_of_other_destinations_compare_with_the_origins(town, points, breakdown):
    frame = town.matrix(points[:3], points[4:0:-1], depart="08:00", breakdown=breakdown)
    assert list(frame["to_id"]) == ["4.00", "3.00", "2.00", "1.00"] * 3
    assert list(frame.loc[frame["from_id"] == frame["to_id"], "from_id"]) == ["1.00", "2.00"]


def test_a_matrix_in_parts_is_the_whole(town, points):
    """The network keeps its plan from one part to the next."""
    question = {"depart": "08:00", "backend": "cpu"}
    parts = [town.matrix_array(points[first : first + 10], points, **question) for first in (0, 10, 20)]
    np.testing.assert_array_equal(np.vstack(parts), town.matrix_array(points, no_cache=True, **question))


def test_the_array_refuses_what_it_cannot_hold(town, points):
    with pytest.raises(bynine.UsageError, match="matrix_array"):
        town.matrix_array(points, depart="08:00", breakdown=True)
