"""Exact public-transit travel times, accessibility and maps from GTFS feeds.

>>> network = bynine.Network("ttc.zip", date="2026-07-08")
>>> network.matrix("tracts.csv", depart="07:00", window=60)
>>> network.map(to="Osgoode SB", arrive_by="09:00").save("by-nine.png")
"""

try:
    from bynine._core import UNREACHED, VERSION
except ModuleNotFoundError:
    raise
except ImportError as error:
    raise ImportError(
        f"bynine cannot load a system library that it was built with ({error}). On Debian 12, install them "
        "all with: sudo apt-get install libcsv3 libepoxy0 libgbm1 libgeos-c1v5 libisal2 libjansson4 "
        "libpangocairo-1.0-0 libprotobuf-c1 libtiff6 libxxhash0 libzip4. A wheel that was built on another "
        "system needs that system's versions: build one on this system instead."
    ) from error

from bynine.errors import BynineError, BynineWarning, FailedError, UsageError
from bynine.network import Network
from bynine.pictures import Picture
from bynine.tables import Table

__version__ = VERSION
__all__ = [
    "UNREACHED",
    "BynineError",
    "BynineWarning",
    "FailedError",
    "Network",
    "Picture",
    "Table",
    "UsageError",
]
