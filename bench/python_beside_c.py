"""Times the Python package beside the library calls that it wraps.

usage: python bench/python_beside_c.py FEED DATE POINTS_CSV FROM TO [WORKLOAD]...

The C side is build/libbynine.so, called through ctypes on a loaded network. It sets its options and reads its
points, as Python must, but keeps no result: what it writes goes to /dev/null. So the last column gives what
it costs any program just to fill as much fresh memory as Python's result takes.
"""

import ctypes
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import bynine

CSV, NPY, GEOJSON, PNG = 1, 2, 4, 5  # BynineFormat
REPORT_BYTES = 4096  # enough for a BynineReport, which starts as zeros
SECONDS_FOR_EACH, FEWEST_RUNS = 3, 5

Options = dict[str, Any]


class Library:
    def __init__(self, feed: str, date: str) -> None:
        self._functions = ctypes.CDLL(str(Path(__file__).parents[1] / "build/libbynine.so"))
        self._date = date
        self._report = ctypes.create_string_buffer(REPORT_BYTES)
        self._nowhere = self._new("fopen", b"/dev/null", b"w")
        self._drop_frame = ctypes.CFUNCTYPE(ctypes.c_bool)(lambda: True)
        paths = (ctypes.c_char_p * 1)(feed.encode())
        self._network = self._new("bynine_network_open", paths, ctypes.c_size_t(1), self._options({}))
        self._functions.bynine_network_keep_plans(self._network)

    def _call(self, result_type: Any, name: str, *arguments: object) -> Any:
        function = getattr(self._functions, name)
        function.restype = result_type
        return function(*arguments, self._report) or sys.exit(f"{name} failed")

    def _new(self, name: str, *arguments: object) -> ctypes.c_void_p:
        return ctypes.c_void_p(self._call(ctypes.c_void_p, name, *arguments))

    def _do(self, name: str, *arguments: object) -> None:
        self._call(ctypes.c_bool, name, *arguments)

    def _options(self, keywords: Options) -> ctypes.c_void_p:
        options = self._new("bynine_options_new")
        for keyword, value in ({"date": self._date} | keywords).items():
            self._do(
                "bynine_options_set",
                options,
                keyword.strip("_").replace("_", "-").encode(),
                str(value).encode(),
            )
        return options

    def ask(self, method: str, source: str | None, keywords: Options) -> None:
        options = self._options(keywords)
        points = self._new("bynine_points_read", source.encode(), self._network, options) if source else None
        inputs = [self._network, options, *([points, points] if source else [])]
        if method.startswith("matrix"):
            self._do("bynine_matrix_write", *inputs, CSV if method == "matrix" else NPY, self._nowhere)
        elif method == "route":
            self._do("bynine_route_write", *inputs, GEOJSON, self._nowhere)
        elif method == "map":
            self._do("bynine_map", *inputs, PNG, self._drop_frame, None)
        else:
            self._functions.bynine_table_free(self._new(f"bynine_{method}", *inputs))
        self._functions.bynine_points_free(points)
        self._functions.bynine_options_free(options)


def workloads(points: str, start: str, end: str) -> dict[str, tuple[str, str | None, Options]]:
    hour = {"depart": "07:00", "window": 60}
    headline = hour | {"detour": 1, "max_walk": "400m", "max_transfer_walk": "400m"}
    return {
        "route": ("route", None, {"from_": start, "to": end, "depart": "08:00"}),
        "times": ("times", None, {"from_": start, "depart": "08:00"}),
        "times-window": ("times", None, hour | {"from_": start}),
        "map": ("map", None, {"to": end, "arrive_by": "09:00"}),
        "points-array": ("matrix_array", points, hour),
        "points-frame": ("matrix", points, hour),
        "points-access": ("access", points, hour | {"cutoffs": "30,45"}),
        "points-reach": ("reach", points, hour | {"share": 50}),
        "stops-array": ("matrix_array", "stops", headline),
        "stops-frame": ("matrix", "stops", headline),
        "stops-access": ("access", "stops", headline | {"cutoffs": "30,45"}),
    }


def least_seconds(*sides: Callable[[], object]) -> pd.DataFrame:
    """The least wall and processor time of each side, over runs that take turns."""
    runs: list[tuple[int, float, float]] = []
    deadline = time.perf_counter() + SECONDS_FOR_EACH
    while len(runs) < FEWEST_RUNS * len(sides) or time.perf_counter() < deadline:
        for side, run in enumerate(sides):
            wall, cpu = time.perf_counter(), time.process_time()
            run()
            runs.append((side, time.perf_counter() - wall, time.process_time() - cpu))
    return pd.DataFrame(runs, columns=["side", "wall", "cpu"]).groupby("side").min()


def count_bytes(result: Any) -> int:
    return int(
        result.memory_usage().sum() if isinstance(result, pd.DataFrame) else getattr(result, "nbytes", 0)
    )


def main(feed: str, date: str, points: str, start: str, end: str, *names: str) -> None:
    warnings.simplefilter("ignore", bynine.BynineWarning)
    library, network = Library(feed, date), bynine.Network(feed, date=date, progress=False)
    frames = {points: pd.read_csv(points, dtype={"id": str})}
    print(f"{'workload':14} {'C ms':>9} {'Python ms':>9} {'ratio':>6} {'CPU ratio':>9} {'memory ms':>9}")
    for name, (method, source, keywords) in workloads(points, start, end).items():
        if names and name not in names:
            continue
        sources = [frames.get(source, source)] if source else []
        in_python = partial(getattr(network, method), *sources, **keywords)
        in_c = partial(library.ask, method, source, keywords)
        fill_memory = partial(np.ones, count_bytes(in_python()), np.uint8)
        c, python, memory = least_seconds(in_c, in_python, fill_memory).to_numpy() * 1e3
        wall_ratio, cpu_ratio = python / c
        print(
            f"{name:14} {c[0]:9.2f} {python[0]:9.2f} {wall_ratio:6.2f} {cpu_ratio:9.2f} {memory[0]:9.2f}",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 5 else sys.exit(__doc__)
