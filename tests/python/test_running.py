"""What happens around a call: messages, progress, signals, threads and memory."""

import ctypes
import gc
import logging
import signal
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import bynine

# Many minutes of work, so that a test ends only if the run is cut short.
ENDLESS = {
    "origins": "grid:100m",
    "depart": "08:00",
    "backend": "reference",
    "window": 600,
    "max_duration": 300,
}


def test_warnings_point_at_the_caller_and_may_be_errors(town, points):
    points.loc[0, "lat"] = 45
    with pytest.warns(bynine.BynineWarning, match="within `max_walk`") as warned:
        town.matrix(points, depart="08:00")
    assert warned[0].filename == __file__
    with warnings.catch_warnings(action="error"), pytest.raises(bynine.BynineWarning):
        town.matrix(points, depart="08:00")


def test_notes_are_logged(town, caplog):
    with caplog.at_level(logging.INFO, "bynine"):
        town.times(from_=0, depart="08:00")
    assert any("Walking 4 km/h" in record.message and record.diagnostic for record in caplog.records)


def test_a_progress_function_hears_the_end(town, points):
    shares = []
    town.matrix(points, depart="08:00", progress=shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_an_error_in_a_progress_function_stops_the_run(town):
    with pytest.raises(ZeroDivisionError):
        town.matrix(**ENDLESS, progress=lambda share: share / 0)


def test_ctrl_c_stops_a_run_while_other_threads_go_on(town, points, monkeypatch):
    """The signal is sent by a thread, once it has seen the bar."""
    drawn = threading.Event()

    class Terminal:
        def write(self, text):
            if "%" in text:
                drawn.set()

        def flush(self): ...

        def isatty(self):
            return True

    def interrupt():
        drawn.wait(60)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    before = town.matrix_array(points, depart="08:00")
    monkeypatch.setattr(sys, "stderr", Terminal())
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        town.matrix(**ENDLESS)
    assert drawn.is_set()
    np.testing.assert_array_equal(town.matrix_array(points, depart="08:00"), before)


def test_the_gil_is_released(town):
    """With no time slices, a waiting thread runs only when the one that is routing lets go."""
    started, ran = threading.Event(), threading.Event()
    thread = threading.Thread(target=lambda: (started.wait(), ran.set()))
    calls = []

    def stop_once_it_has_run(share):
        calls.append(ran.is_set())
        started.set()
        if calls[-1] or len(calls) == 200:
            raise InterruptedError

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        with pytest.raises(InterruptedError):
            town.matrix(**ENDLESS, progress=stop_once_it_has_run)
    finally:
        sys.setswitchinterval(interval)
    assert calls[-1]


def test_threads_share_a_network(town, points):
    def ask(minute):
        depart = f"08:{minute:02}"
        return (
            town.matrix(points, depart=depart).to_csv(),
            town.access(points, depart=depart, cutoffs=30).to_csv(),
            town.route(from_=0, to=100, depart=depart).to_csv(),
            minute % 4 or bytes(town.map(from_=0, depart=depart, size=(200, 200))),
        )

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(16))) == list(map(ask, range(16)))


def heap_bytes():
    """What glibc's malloc has handed out, in its heaps and in mappings of their own."""
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = type("Info", (ctypes.Structure,), {"_fields_": [("counts", ctypes.c_size_t * 10)]})
    counts = mallinfo().counts
    return counts[4] + counts[7]


def test_repeated_calls_leak_nothing(town, points):
    def ask_everything():
        network = bynine.Network("town", date="2026-07-08", depart="08:00", threads=1, max_duration=30)
        network.matrix(points, "points.csv")
        network.matrix_array(points)
        network.times(from_=0)
        network.route(from_=0, to=5)
        assert network.access(points, cutoffs=20, weight="jobs", group_by="ward").summary is not None
        with pytest.raises(ZeroDivisionError):
            network.matrix(points, progress=lambda share: share / 0)
        for options in ({"from_": "Nowhere"}, {"window": 0}):
            with pytest.raises(bynine.BynineError):
                network.times(**options)

    def use_after(count):
        for _ in range(count):
            ask_everything()
        gc.collect()
        return np.array([heap_bytes(), sys.getallocatedblocks()])

    count = 20
    uses = [use_after(count) for _ in range(4)]
    # Caches grow now and then; a leak grows every time.
    assert (np.diff(uses, axis=0).min(axis=0) < [count * 100, count]).all(), uses
