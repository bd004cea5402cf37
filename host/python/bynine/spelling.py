"""Spells Python's values as the text that the library reads. Judging that text is left to the library."""

import math
import os
from collections.abc import Iterable, Mapping
from datetime import date, datetime, time, timedelta
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from bynine.declared import Option
from bynine.errors import UsageError
from bynine.shapes import is_geographic, lats_and_lons

FilePath: TypeAlias = str | os.PathLike[str]


def spell_path(path: FilePath) -> bytes:
    return os.fsencode(os.path.expanduser(path))  # noqa: PTH111 (a Path would make "./stops" the word "stops")


def spell_number(number: Any) -> str:
    if isinstance(number, Integral):
        return str(number)
    return "none" if number == math.inf else np.format_float_positional(number, trim="-")


def spell_duration(duration: timedelta, placeholder: str) -> str:
    seconds = duration.total_seconds()
    if placeholder == "HH:MM":
        return f"{seconds // 3600:02.0f}:{seconds // 60 % 60:02.0f}:{seconds % 60 // 1:02.0f}"
    return spell_number(seconds / 60) if placeholder.startswith("MIN") else f"{spell_number(seconds)}s"


def spell_parts(parts: list[Any], placeholder: str) -> str:
    if placeholder == "FROM-TO/MIN" and len(parts) == 3:
        return f"{spell(parts[0], 'HH:MM')}-{spell(parts[1], 'HH:MM')}/{spell(parts[2], 'MIN')}"
    return ("x" if placeholder == "WxH" else ",").join(spell(part, placeholder) for part in parts)


def spell(value: Any, placeholder: str) -> str:
    match value:
        case str() | bytes() | os.PathLike():
            text = os.fsdecode(value)
            return os.fsdecode(spell_path(text)) if placeholder == "FILE" else text
        case bool() | np.bool_():
            return "true" if value else "false"
        case timedelta() | np.timedelta64():
            return spell_duration(pd.Timedelta(value), placeholder)
        case Real():
            return spell_number(value)
        case date() | np.datetime64():
            return str(value)[: len("YYYY-MM-DD")]
        case time():
            return value.isoformat("seconds")
        case Mapping():
            return ",".join(f"{key}={spell(part, placeholder)}" for key, part in value.items())
        case Iterable():
            return spell_parts(list(value), placeholder)
    raise TypeError(f"takes no {type(value).__name__}")


def is_coordinate(value: Any) -> bool:
    """A pair of numbers is one, unless it is a list of two whole numbers: those are stop ids."""
    return (
        len(value) == 2
        and all(isinstance(part, Real) for part in value)
        and (isinstance(value, tuple) or not all(isinstance(part, Integral) for part in value))
    )


def spell_places(value: Any) -> list[str]:
    if is_geographic(value):
        value = lats_and_lons(value).tolist()
    if isinstance(value, pd.DataFrame | Mapping):
        raise TypeError(f"takes no {type(value).__name__}: give (lat, lon) pairs, or geometries")
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return [spell(value, "PLACE")]
    parts = value if isinstance(value, tuple) else list(value)
    if is_coordinate(parts):
        return [spell(parts, "PLACE")]
    if isinstance(value, pd.Series) and len(set(map(type, parts))) > 1:  # its id might pass for a stop's
        raise TypeError("takes no row of a frame: give its geometry, or (lat, lon)")
    return [text for part in parts for text in spell_places(part)]


def spell_option(option: Option, value: object) -> list[str]:
    """The texts to set the option to, in turn."""
    try:
        return (
            spell_places(value) if option.placeholder == "PLACE" else [spell(value, option.placeholder or "")]
        )
    except TypeError as error:
        raise TypeError(f"{option.keyword} {error}") from None


def as_datetime(value: object) -> datetime | None:
    """The value, if it holds both a date and a time."""
    if isinstance(value, np.datetime64):
        value = pd.Timestamp(value)
    try:
        if isinstance(value, str) and value[4:5] == "-" and ":" in value:
            return datetime.fromisoformat(value)
    except ValueError as error:
        raise UsageError(f"{value!r} is no date and time: {error}", "bad-option") from None
    return value if isinstance(value, datetime) and pd.notna(value) else None
