"""Check keys against their model, and word what is wrong with them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import ValidationError

from sim.core.errors import UserError
from sim.core.keys import Keys, Values

Model = TypeVar("Model", bound=Keys)


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put `place` before any mistake that is found."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


@contextmanager
def from_mistakes() -> Iterator[None]:
    """Around code that reads what a user gave, where any ValueError is his to mend."""
    try:
        yield
    except ValueError as error:
        raise UserError(str(error)) from None


def suggestion(word: str, choices: Iterable[str], likeness: float = 0.6) -> str:
    close = get_close_matches(as_key(word[:100]), list(choices), n=1, cutoff=likeness)
    return f" (did you mean {close[0]}?)" if close else ""


def as_key(word: str) -> str:
    return re.sub(r"[\s-]+", "_", word.lower())


def refuse_unknown(keys: Values, known: Iterable[str], pointers: Mapping[str, str] | None = None) -> None:
    """`pointers` has advice for words that people take for keys, where the nearest key would mislead."""
    known = list(known)
    for key, value in keys.items():
        if key in known:
            continue
        if advice := (pointers or {}).get(as_key(key)):
            raise ValueError(f"unknown key {shown(key)}; {advice}")
        raise ValueError(
            f"unknown key {shown(key)}{suggestion(key, known)}, set to {shown(value)}; "
            f"the keys here are {', '.join(known)}"
        )


def read_keys(model: type[Model], keys: Values) -> Model:
    """Those of `keys` that the model has, converted and checked."""
    ours = {key: value for key, value in keys.items() if key in model.model_fields}
    for key, field in model.model_fields.items():
        if ours.get(key) == "" and field.default not in ("", ()):
            raise ValueError(f"{key} has no value; give one, or remove the key")
    try:
        return model.model_validate(ours)
    except ValidationError as errors:
        error = errors.errors()[0]
    if error["type"] == "missing":
        raise ValueError(f"the key {error['loc'][0]} is required")
    where = f"{error['loc'][0]} is {shown(error['input'])}: " if error["loc"] else ""
    raise ValueError(where + error["msg"].removeprefix("Value error, "))


def shown(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:77]}..."
