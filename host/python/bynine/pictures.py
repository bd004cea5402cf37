"""Maps that show in a notebook and can be saved."""

import json
import os
from collections.abc import Callable
from typing import Any, TypeAlias

from bynine import _core
from bynine.errors import UsageError
from bynine.question import call
from bynine.spelling import FilePath, spell_path

# Each with its time, such as "0815", if it is of a sweep.
Frames: TypeAlias = list[tuple[str | None, bytes]]

FORMATS = {"png": _core.PNG, "tif": _core.TIFF, "tiff": _core.TIFF, "geojson": _core.GEOJSON}


class Picture:
    """A map. It shows as the last value of a notebook's cell, and `bytes(picture)` is its file."""

    def __init__(self, write: Callable[[int], Frames], file_format: str) -> None:
        self._write = write
        self._format = file_format
        self._written: dict[int, Frames] = {}
        self._frames(file_format)  # so that errors come from the call that asked

    def _frames(self, file_format: str) -> Frames:
        code = FORMATS.get(file_format.lower())
        if code is None:
            raise UsageError(f'a map is png, tif or geojson, not "{file_format}"', "bad-option")
        if code not in self._written:
            self._written[code] = self._write(code)
        return self._written[code]

    @property
    def frames(self) -> dict[str, bytes]:
        """The files of a `sweep`, by their times, such as "0815"."""
        return {time: content for time, content in self._frames(self._format) if time}

    def save(self, path: FilePath) -> None:
        """Writes the file, whole or not at all. Its extension chooses the format: .png, .tif or .geojson.

        A sweep saved as by-nine.png makes by-nine-0815.png and so on.
        """
        stem, extension = os.path.splitext(os.fspath(path))  # noqa: PTH122
        for time, content in self._frames(extension.removeprefix(".")):
            call(False, _core.file_save, spell_path(f"{stem}-{time}{extension}" if time else path), content)

    @property
    def __geo_interface__(self) -> Any:
        """The isochrones or points as GeoJSON, which `geopandas.GeoDataFrame.from_features` reads."""
        return json.loads(self._frames("geojson")[0][1])

    def __bytes__(self) -> bytes:
        return self._frames(self._format)[0][1]

    def _repr_png_(self) -> bytes | None:
        return bytes(self) if FORMATS[self._format.lower()] == _core.PNG else None

    def __repr__(self) -> str:
        return f"<bynine.Picture: {self._format}, {len(bytes(self)):,} bytes; write it with .save(path)>"
