"""The values of `vary` and `try_`, spelled as on the command line."""

import json
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, Final

from ._native import OptionError

_MOST_VALUES: Final = 10_000

Values = Mapping[str, Iterable[Any]]


def spelled(name: str, given: Values, *, has_ranges: bool = False) -> list[tuple[str, list[str]]]:
    """Each option of the argument `name`, under its dotted key. A dict in it stands for a table."""
    if not isinstance(given, Mapping) or not all(isinstance(key, str) for key in given):
        raise TypeError(f'`{name}` is a dict of lists, such as {{"cash": [20, 100]}}')
    options: list[tuple[str, list[str]]] = []
    for key, values in given.items():
        if isinstance(values, Mapping):
            inner = {f"{key}.{part}": each for part, each in values.items()}
            options += spelled(name, inner, has_ranges=has_ranges)
        elif isinstance(values, str) or not isinstance(values, Iterable):
            raise TypeError(f"`{name}` needs a list or a range for {key!r}, not {values!r}")
        elif has_ranges and isinstance(values, range) and values and values.step == 1:
            options.append((key, [f"{values[0]}..{values[-1]}"]))
        else:
            some = list(islice(values, _MOST_VALUES + 1))
            if len(some) > _MOST_VALUES:
                raise OptionError(f"`{name}` has too many values for {key!r}")
            options.append((key, [it if isinstance(it, str) else _toml(it) for it in some]))
    return options


def _toml(value: Any) -> str:
    value = value.tolist() if hasattr(value, "tolist") else value  # From numpy.
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{key}={_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(_toml, value)) + "]"
    if isinstance(value, int | float | str):
        return json.dumps(value, ensure_ascii=False)
    raise TypeError(f"no option is a {type(value).__name__}")
