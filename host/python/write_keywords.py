"""Writes the types of the package's keywords from the library's options, for editors and type checkers.

usage: write_keywords.py FOLDER_OF_THE_BUILT_MODULE OUTPUT
"""

import sys
from pathlib import Path
from types import ModuleType

HEAD = """\
# Written by the build, from the options that the library declares.
from collections.abc import Iterable, Mapping
from datetime import date as Date, datetime, time, timedelta
from os import PathLike
from typing import Any, Protocol, TypedDict

from bynine.listener import Progress

class Geometry(Protocol):
    @property
    def __geo_interface__(self) -> Any: ...

Place = str | int | tuple[float, float] | Geometry
"""

# What bynine.spelling makes of each placeholder, beside text. The others take a number.
TYPES = {
    "YYYY-MM-DD": "Date",
    "HH:MM": "time | datetime | timedelta",
    "PLACE": "int | Geometry | Iterable[Place | float]",
    "MINUTES": "int | timedelta",
    "LIMIT": "timedelta | float",
    "TIME": "timedelta",
    "FILE": "PathLike[str]",
    "P,...": "int | Iterable[int]",
    "MIN,...": "int | timedelta | Iterable[int | timedelta]",
    "COLUMN,...": "Iterable[str]",
    "MODE=TIME,...": "Mapping[str, str | timedelta]",
    "WxH": "tuple[int, int]",
    "W,S,E,N": "Iterable[float]",
    "FROM-TO/MIN": "tuple[str | time, str | time, int | timedelta]",
}


def annotation(placeholder: str | None) -> str:
    if placeholder is None:
        return "bool"
    return "str" if placeholder in ("NAME", "TEXT", "COLUMN") else f"str | {TYPES.get(placeholder, 'float')}"


def main(built: str, output: str) -> None:
    # The package's __init__ would import pandas, which a build does not have.
    package = sys.modules["bynine"] = ModuleType("bynine")
    package.__path__ = [built, str(Path(__file__).parent / "bynine")]
    from bynine.declared import GROUPS

    lines = [HEAD]
    for name, options in GROUPS.items():
        lines += [f"class {name}(TypedDict, total=False):", "    progress: Progress"]
        for keyword, option in options.items():
            lines += [f"    {keyword}: {annotation(option.placeholder)} | None", f"    {option.describe()!r}"]
        lines.append("")
    Path(output).write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
