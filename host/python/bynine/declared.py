"""The options that the library declares, as keywords."""

import inspect
import re
import textwrap
from collections.abc import Callable
from keyword import iskeyword
from typing import NamedTuple, TypeVar

from bynine import _core

Function = TypeVar("Function", bound=Callable[..., object])


class Option(NamedTuple):
    name: str
    placeholder: str | None
    fallback: str | None
    help: str
    commands: int

    @property
    def keyword(self) -> str:
        return self.name.replace("-", "_") + "_" * iskeyword(self.name)

    def describe(self) -> str:
        return in_keywords(self.help) + (f" (default: {self.fallback})" if self.fallback else "")


# Frames take the place of JSON.
OPTIONS = {members[0]: Option(*members) for members in _core.OPTIONS if members[0] != "json"}


# By flag. The last few are the command line's own.
KEYWORDS = {name: f"`{option.keyword}`" for name, option in OPTIONS.items()} | {
    "origins": "`origins`",
    "destinations": "`destinations`",
    "scenario": "a network from `with_scenario`",
    "other-feed": "another Network",
}


def in_keywords(text: str) -> str:
    """Rewords a text that speaks of flags: --max-walk becomes `max_walk`."""
    return re.sub(r"(?<![\w\"-])--([a-z]+(?:-[a-z]+)*)", lambda flag: KEYWORDS.get(flag[1], flag[0]), text)


def bearing_on(commands: int, but_not: int = 0) -> dict[str, Option]:
    return {
        option.keyword: option
        for option in OPTIONS.values()
        if option.commands & commands == commands and not option.commands & but_not
    }


# By the name of their class in bynine.keywords.
GROUPS = {
    "NetworkOptions": bearing_on(_core.TIMES | _core.MATRIX | _core.MAP | _core.ACCESS),
    "TimesOptions": bearing_on(_core.TIMES),
    "MatrixOptions": bearing_on(_core.MATRIX),
    "AccessOptions": bearing_on(_core.ACCESS),
    "ReachOptions": bearing_on(_core.REACH),
    "CompareOptions": bearing_on(_core.COMPARE),
    "CompareMapOptions": bearing_on(_core.COMPARE | _core.MAP)
    | bearing_on(_core.COMPARE, but_not=_core.ACCESS),
    "RouteOptions": bearing_on(_core.ROUTE),
    "MapOptions": bearing_on(_core.MAP),
    "DrawOptions": bearing_on(_core.REACH | _core.MAP, but_not=_core.TIMES),
}
del GROUPS["DrawOptions"]["credit"]  # it is in the caption by the time that a table is drawn

PROGRESS_HELP = "True or False for a bar, or a function of the share done (default: a bar, if anyone watches)"


def takes(group: type) -> Callable[[Function], Function]:
    """Spells out a function's `**options`, for help() and for completion in notebooks."""
    options = GROUPS[group.__name__]

    def spell_out(function: Function) -> Function:
        lines = [inspect.getdoc(function) or "", "", "Options", "-------"]
        for keyword, option in options.items():
            lines.append(f"{keyword} : {option.placeholder or 'bool'}")
            lines.append(
                textwrap.fill(option.describe(), 100, initial_indent="    ", subsequent_indent="    ")
            )
        function.__doc__ = "\n".join([*lines, "progress", f"    {PROGRESS_HELP}"])

        signature = inspect.signature(function)
        *named, _ = signature.parameters.values()
        named += [
            inspect.Parameter(keyword, inspect.Parameter.KEYWORD_ONLY, default=None)
            for keyword in [*options, "progress"]
        ]
        function.__dict__["__signature__"] = signature.replace(parameters=named)
        return function

    return spell_out
