"""Python's values as a scene writes them, and as the engine takes them."""

import json
import numbers
import operator
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, SupportsIndex, get_args

import numpy as np
import shapely

from ._errors import InputError

FilePath = str | os.PathLike[str]
Shape = str | shapely.Geometry
Backend = Literal["auto", "cpu", "cuda"]


def toml_value(key: str, value: object) -> str:
    if key == "positions":
        value = _as_coordinates(value)
    elif key in ("walkable", "area", "line", "edge", "block", "unblock"):
        value = _as_one_shape(key, value)
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, str | shapely.Geometry | os.PathLike):
        return json.dumps(setting_text(key, value), ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, numbers.Integral):
        # TOML's integers have 63 bits, and seeds have 64.
        return str(int(value)) if int(value) < 2**63 else f'"{value}"'
    if isinstance(value, numbers.Real):
        return repr(float(value))
    if isinstance(value, Mapping):
        return "{ " + ", ".join(toml_lines(value)) + " }"
    # A set's order would change from run to run.
    if isinstance(value, Iterable) and not isinstance(value, set | frozenset | bytes):
        return "[" + ", ".join(toml_value(key, item) for item in value) + "]"
    raise TypeError(
        f"{key} is of type {type(value).__name__}. "
        "Give a number, text, a path, a Shapely geometry, or a list or dict of those."
    )


def _as_one_shape(key: str, value: object) -> object:
    if isinstance(value, str) or not isinstance(value, Iterable):
        return value
    parts = list(value)
    is_line = key in ("line", "edge")
    if is_line or not all(isinstance(part, Shape) for part in parts):
        raise TypeError(
            f"{key} is of type {type(value).__name__}. Give WKT or a Shapely geometry, "
            f"such as {'LineString' if is_line else 'Polygon'}(points)."
        )
    return f"GEOMETRYCOLLECTION ({', '.join(setting_text(key, part) for part in parts)})"


def _as_coordinates(positions: Any) -> object:
    if isinstance(positions, shapely.Point):
        return positions.x, positions.y
    if isinstance(positions, shapely.MultiPoint):
        return shapely.get_coordinates(positions)
    if not hasattr(positions, "columns"):
        return positions
    # A table's columns go by name, or its ids could be taken for x.
    names = [name for name in ("x", "y", "t") if name in positions.columns]
    if names[:2] != ["x", "y"]:
        raise InputError('the table of positions lacks a column "x" or "y". Rename its columns.')
    return np.asarray(positions[names])


def toml_lines(keys: Mapping[str, object]) -> list[str]:
    """Leaves out the keys whose value is None."""
    return [
        f"{_toml_key(key)} = {toml_value(key, value)}"
        for key, value in keys.items()
        if value is not None
    ]


def _toml_key(key: str) -> str:
    return key if key.isascii() and key.isidentifier() else toml_value("a key", key)


def setting_text(key: str, value: object) -> str:
    """The value as it would follow `--set KEY=`, where text needs no quotes."""
    if isinstance(value, str):
        return value
    if isinstance(value, shapely.Geometry):
        return str(shapely.to_wkt(value, rounding_precision=-1))
    if isinstance(value, os.PathLike):
        return str(absolute(value))
    return toml_value(key, value)


def absolute(path: FilePath) -> Path:
    """So that it still holds after a change of folder."""
    if not os.fspath(path):
        raise InputError('the path is empty. Name a file or folder; "." is the current folder.')
    return Path(path).absolute()


def whole(name: str, value: SupportsIndex, lowest: int = 0, highest: int = 2**31 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} is {value!r}. Give a whole number.") from None
    if not lowest <= number <= highest:
        limit = f"{lowest} or more" if number < lowest else f"at most {highest}"
        raise InputError(f"{name} is {number}. Give {limit}.")
    return number


def whole_or_none(name: str, value: SupportsIndex | None, lowest: int = 0) -> int | None:
    return None if value is None else whole(name, value, lowest)


def real(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} is {value!r}. Give a number.")
    return float(value)


def real_or_none(name: str, value: object) -> float | None:
    return None if value is None else real(name, value)


def backend_name(backend: Backend) -> Backend:
    if backend not in get_args(Backend):
        raise InputError(f'backend is {backend!r}. Give "auto", "cpu" or "cuda".')
    return backend
