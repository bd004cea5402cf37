"""The library's public header, function by function. Those that take a listener run without the GIL."""

from typing import NewType, TypeAlias

from numpy import float64, generic
from numpy.typing import NDArray

from bynine.listener import Listener

Options = NewType("Options", object)
Network = NewType("Network", object)
Points = NewType("Points", object)
Table = NewType("Table", object)

Texts: TypeAlias = bytes  # in UTF-8, each ending in NUL
# A name, a type, doubles or else 32-bit indexes, and the texts that those index.
Column: TypeAlias = tuple[str, int, bytearray, Texts]

VERSION: str
# The members of each BynineOption, up to `commands`.
OPTIONS: list[tuple[str, str | None, str | None, str, int]]

INFO: int
TIMES: int
MATRIX: int
MAP: int
ROUTE: int
ACCESS: int
REACH: int
COMPARE: int
GEOJSON: int
PNG: int
TIFF: int
TEXTS: int
INTEGERS: int
INSTANTS: int
UNREACHED: int

def options_new(listener: Listener, names_and_values: list[bytes], /) -> Options: ...
def options_percentile(options: Options, index: int, /) -> int: ...
def network_open(listener: Listener, paths: list[bytes], options: Options, /) -> Network: ...
def network_change(listener: Listener, network: Network, scenario: bytes, is_path: bool, /) -> Network: ...
def points_new(listener: Listener, ids: list[str], lats_and_lons: NDArray[float64], /) -> Points: ...
def points_read(listener: Listener, source: bytes, network: Network, options: Options, /) -> Points: ...
def points_check(listener: Listener, points: Points, network: Network, /) -> None: ...
def points_list(points: Points, /) -> tuple[Texts, bytes]:
    """The ids, and each point's latitude and longitude as doubles."""

def points_add_numbers(
    listener: Listener, points: Points, name: str, numbers: NDArray[float64], /
) -> None: ...
def points_add_texts(
    listener: Listener, points: Points, name: str | None, texts: list[str | None], /
) -> None:
    """Without a name, the texts are the points' shapes."""

def matrix_columns(
    listener: Listener,
    network: Network,
    options: Options,
    origins: Points,
    destinations: Points,
    origin_keys: NDArray[generic] = ...,
    destination_keys: NDArray[generic] = ...,
    /,
) -> list[bytearray]:
    """The dense array; or, given an integer for each point, those and 32-bit floats for each reached pair."""

def table_ask(
    listener: Listener,
    command: int,
    network: Network,
    options: Options,
    origins: Points = ...,
    destinations: Points = ...,
    after: Network = ...,
    /,
) -> Table:
    """The table of a command. That of MATRIX is its breakdown."""

def table_read(table: Table, /) -> tuple[list[Column], list[Column], str | None]:
    """The columns, the summary's columns and the time zone."""

def table_add_routes(table: Table, network: Network, options: Options, /) -> None: ...
def json_write(listener: Listener, command: int, network: Network, options: Options, /) -> bytes:
    """The answer of INFO, or that of ROUTE as GeoJSON."""

def table_write(
    listener: Listener, table: Table, points: Points, options: Options, format: int, /
) -> bytes: ...
def map_frames(
    listener: Listener, network: Network, after: Network | None, options: Options, format: int, /
) -> list[tuple[str | None, bytes]]: ...
def file_save(listener: Listener, path: bytes, content: bytes, /) -> None: ...
