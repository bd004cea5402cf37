"""The keywords of each question, as types.

They are empty here. The build writes keywords.pyi beside this file, with each option's name, type and help.
"""

from typing import TypedDict


class NetworkOptions(TypedDict, total=False): ...


class TimesOptions(TypedDict, total=False): ...


class MatrixOptions(TypedDict, total=False): ...


class AccessOptions(TypedDict, total=False): ...


class ReachOptions(TypedDict, total=False): ...


class CompareOptions(TypedDict, total=False): ...


class CompareMapOptions(TypedDict, total=False): ...


class RouteOptions(TypedDict, total=False): ...


class MapOptions(TypedDict, total=False): ...


class DrawOptions(TypedDict, total=False): ...
