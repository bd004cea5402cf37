"""Keywords, on their way to becoming the library's options."""

from collections.abc import Callable, Mapping
from datetime import datetime
from difflib import get_close_matches
from typing import Any, Concatenate, ParamSpec, TypeVar
from zoneinfo import ZoneInfo

from bynine import _core
from bynine.declared import GROUPS
from bynine.errors import UsageError
from bynine.listener import Listener, Progress
from bynine.spelling import as_datetime, spell, spell_option

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# The keywords that take a time of day, and the one that takes its date.
DATES = {"depart": "date", "arrive_by": "date", "other_time": "other_date"}

# The likest keyword would mislead those who come with r5py's.
R5PY_KEYWORDS = {
    "departure_time_window": "window",
    "max_public_transport_rides": "max_rides",
    "max_time": "max_duration",
    "speed_walking": "walk_speed",
}


def call(
    progress: Progress,
    function: Callable[Concatenate[Listener, Arguments], Result],
    *arguments: Arguments.args,
    **keywords: Arguments.kwargs,
) -> Result:
    listener = Listener(progress)
    try:
        return function(listener, *arguments, **keywords)
    finally:
        listener.close()


def given(group: type, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are not None. One that is not of the group is refused, as any function would."""
    known = [*GROUPS[group.__name__], "progress"]
    for keyword in sorted(keywords.keys() - known):
        nearest = get_close_matches(R5PY_KEYWORDS.get(keyword, keyword), known, 1)
        advice = "".join(f"; did you mean {near!r}?" for near in nearest)
        raise TypeError(f"unexpected keyword argument {keyword!r}{advice}")
    return {keyword: value for keyword, value in keywords.items() if value is not None}


def on_wall_clock(moment: datetime, zone: Callable[[], str]) -> datetime:
    local = moment if moment.tzinfo is None else moment.astimezone(ZoneInfo(zone()))
    if local.utcoffset() != local.replace(fold=0).utcoffset():
        raise UsageError(
            f"{moment} is the second {local:%H:%M} of its day; only the first can be asked", "bad-time"
        )
    return local


def with_dates_apart(keywords: dict[str, Any], zone: Callable[[], str]) -> dict[str, Any]:
    """Gives a datetime's date to the keyword that takes dates."""
    parted = dict(keywords)
    for clock, day in DATES.items():
        if moment := as_datetime(keywords.get(clock)):
            local = on_wall_clock(moment, zone)
            parted[clock] = local.time()
            if spell(parted.setdefault(day, local.date()), "") != spell(local.date(), ""):
                raise UsageError(f"{clock} is on {local.date()}, but {day} is {parted[day]}", "bad-option")
    return parted


class Question:
    """The options of one question."""

    def __init__(self, group: type, keywords: Mapping[str, Any]) -> None:
        """Keywords that are not of the group are left out, as a network's defaults may be."""
        declared = GROUPS[group.__name__]
        self.group = group
        self.progress: Progress = keywords.get("progress")
        # As text, they are safe from later changes to the caller's lists.
        self.texts = {key: spell_option(declared[key], keywords[key]) for key in keywords if key in declared}
        settings = [
            word.encode(errors="surrogateescape")
            for keyword, texts in self.texts.items()
            for text in texts
            for word in (declared[keyword].name, text)
        ]
        self.options = call(False, _core.options_new, settings)

    def keywords(self) -> dict[str, Any]:
        """What would make this question again."""
        texts = {keyword: texts[0] if len(texts) == 1 else texts for keyword, texts in self.texts.items()}
        return {**texts, "progress": self.progress}

    def text(self, keyword: str, fallback: str = "") -> str:
        return "".join(self.texts.get(keyword, [fallback]))

    def column_names(self) -> set[str]:
        """The columns of points that the options name."""
        declared = GROUPS[self.group.__name__]
        texts = [
            self.text(key) for key in self.texts if (declared[key].placeholder or "").startswith("COLUMN")
        ]
        return {name.strip().casefold() for text in texts for name in (text, *text.split(","))}
