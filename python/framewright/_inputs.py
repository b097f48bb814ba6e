"""Turns the paths and records that users give into what the native module takes."""

import datetime
import enum
import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, TypeAlias


class Statement(Protocol):
    """An object that serialises itself as INDRA's statements do."""

    def to_json(self) -> Mapping[str, Any]:
        """Return the statement as a dict."""


class PydanticModel(Protocol):
    """An object that serialises itself as gocam-py's models do."""

    def model_dump(self, *, mode: str, exclude_none: bool) -> Mapping[str, Any]:
        """Return the model as a dict."""


StrPath: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = StrPath | Iterable[StrPath]
Record: TypeAlias = Mapping[str, Any] | Statement | PydanticModel
Sources: TypeAlias = Record | StrPath | Iterable[Record | StrPath]


def path(name: str, given: object) -> str:
    """Return the path that was given for the argument `name`."""
    if not isinstance(given, str | os.PathLike):
        raise _wrong_type(name, "a str or os.PathLike", given)
    return os.fsdecode(given)


def paths(name: str, given: Paths) -> list[str]:
    """Return one path, or several, as a list."""
    return [path(*item) for item in _items(name, given)]


def strings(name: str, given: str | Iterable[str]) -> list[object]:
    """Return one string, or several, as a list. The native module checks their type."""
    return [item for _, item in _items(name, given)]


def is_record(given: object) -> bool:
    """Tell whether this is one record, and not a path or a list."""
    return (
        isinstance(given, Mapping)
        or hasattr(given, "to_json")
        or hasattr(given, "model_dump")
    )


def records(given: Record | Iterable[Record]) -> list[tuple[str, str]]:
    """Return each record as its name in messages and its JSON."""
    name = "event" if _is_single(given) else "events"
    return [_record(*item) for item in _items(name, given)]


def sources(given: Sources) -> list[tuple[str, str] | str]:
    """Return each record as `records` does, and each path as a string."""
    return [
        path(name, item) if isinstance(item, str | os.PathLike) else _record(name, item)
        for name, item in _items("events", given)
    ]


def _is_single(given: object) -> bool:
    is_path = isinstance(given, str | bytes | os.PathLike)
    return is_path or is_record(given) or not isinstance(given, Iterable)


def _items(name: str, given: Any) -> Iterable[tuple[str, object]]:
    if _is_single(given):
        return [(name, given)]
    return ((f"{name}[{index}]", item) for index, item in enumerate(given))


def _record(name: str, given: object) -> tuple[str, str]:
    fields = given
    if hasattr(given, "to_json"):
        fields = given.to_json()
    elif hasattr(given, "model_dump"):
        fields = given.model_dump(mode="json", exclude_none=True)
    if not isinstance(fields, Mapping):
        raise _wrong_type(name, "a dict", given)
    try:
        return name, _ENCODER.encode(fields)
    except TypeError as error:
        raise TypeError(f"{name}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{name}: {error}") from None


def _plain(value: object) -> object:
    """Convert the values that YAML and pydantic give and `json` does not know."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, enum.Enum):
        return value.value
    raise TypeError(f"JSON cannot hold a value of the type {type(value).__name__}")


def _wrong_type(name: str, wanted: str, given: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(given).__name__}")


_ENCODER = json.JSONEncoder(allow_nan=False, default=_plain)
