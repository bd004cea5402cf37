"""The package as pip leaves it."""

import importlib.metadata
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bynine
from conftest import DATE, Command


def test_the_version_is_the_librarys():
    assert bynine.__version__ == importlib.metadata.version("bynine")


def test_editors_know_each_keyword_and_its_type():
    folder = Path(bynine.__file__).parent
    types = {}
    exec((folder / "keywords.pyi").read_text(), types)
    assert (folder / "py.typed").exists()
    assert str(types["MatrixOptions"].__annotations__["window"]) == "str | int | datetime.timedelta | None"
    assert (
        "from_"
        in types["TimesOptions"].__annotations__.keys() - types["MatrixOptions"].__annotations__.keys()
    )


def test_a_missing_library_says_what_to_install(tmp_path):
    module = Path(shutil.copytree(Path(bynine.__file__).parent, tmp_path / "bynine")) / "_core.abi3.so"
    module.write_bytes(module.read_bytes().replace(b"libcsv.so", b"libabsent"))
    run = subprocess.run(
        [sys.executable, "-c", "import bynine"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "libabsent" in run.stderr.splitlines()[-1]
    assert "apt-get install libcsv3" in run.stderr.splitlines()[-1]


@pytest.mark.skipif("BYNINE_SHARED" not in os.environ, reason="the real-data check needs BYNINE_SHARED")
def test_the_toronto_map_and_matrix():
    for name in ("ttc.zip", "tracts.csv"):
        Path(name).symlink_to(Path(os.environ["BYNINE_SHARED"], "data/toronto", name))
    network, command = bynine.Network("ttc.zip", date=DATE), Command("ttc.zip")
    with pytest.warns(bynine.BynineWarning, match="5350002.00"):
        frame = network.matrix("tracts.csv", depart="07:00", window=60)
    command.expect(
        frame, "matrix --origins tracts.csv --depart 07:00 --window 60", travel_time_p50="travel_time"
    )
    picture = network.map(to=[13811, 13812, 13819, 13820], arrive_by="09:00")
    line = "map --to 13811 --to 13812 --to 13819 --to 13820 --arrive-by 09:00"
    assert picture._repr_png_() == command.file(line, "by-nine.png")
