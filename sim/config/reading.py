"""YAML as nested lists, mappings and text. Nothing is converted here: YAML would read 3:2 as 182."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

MOST_BYTES = 2_000_000
MOST_VALUES = 200_000  # with aliases expanded


def read_yaml(path: Path) -> Any:
    """The file's content, or a ValueError that says where and why it cannot be read."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"a config may have at most {MOST_BYTES:,} bytes")
        root = yaml.compose(path.read_bytes(), yaml.BaseLoader)
        return _plain(root, iter(range(MOST_VALUES))) if root else {}
    except OSError as error:
        raise ValueError(f"cannot be read: {error.strerror}") from None
    except yaml.reader.ReaderError as error:
        raise ValueError(f"is not UTF-8 text at byte {error.position}; save it as UTF-8") from None
    except yaml.MarkedYAMLError as error:
        raise ValueError(_explain(error)) from None
    except RecursionError:
        raise ValueError("is nested too deeply, or an alias refers to itself") from None


def _plain(node: yaml.Node, budget: Iterator[int]) -> Any:
    if next(budget, None) is None:
        raise ValueError(f"a config may have at most {MOST_VALUES:,} values")
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, budget) for item in node.value]
    return _mapping(node, budget) if isinstance(node, yaml.MappingNode) else node.value


def _mapping(node: yaml.MappingNode, budget: Iterator[int]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    lines: dict[str, int] = {}
    for key, value in node.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise ValueError(f"line {line}: a key must be a word")
        if key.value != key.value.strip():
            raise ValueError(f"line {line}: {key.value!r} has a no-break space; indent with plain spaces")
        if key.value in lines:
            hint = "; is a dash missing before a new scenario?" if key.value in ("name", "game") else ""
            raise ValueError(
                f"line {line}: the key {key.value} is repeated from line {lines[key.value]}{hint}"
            )
        mapping[key.value], lines[key.value] = _plain(value, budget), line
    bases = mapping.pop("<<", [])
    for base in bases if isinstance(bases, list) else [bases]:
        if not isinstance(base, dict):
            raise ValueError(f"line {lines['<<']}: << takes an alias of a mapping")
        mapping = base | mapping
    return mapping


def _explain(error: yaml.MarkedYAMLError) -> str:
    mark = error.problem_mark
    assert mark is not None
    line = (mark.get_snippet(indent=0, max_length=120) or "").split("\n")[0]
    hint = "check the indentation, and put text that starts with [, * or % or holds ': ' in quotes"
    if "\t" in line:
        hint = "use spaces, not tabs"
    elif "\u00a0" in line:
        hint = "use plain spaces, not no-break spaces"
    problem = ", ".join(filter(None, [error.context, error.problem]))
    return f"line {mark.line + 1} is not valid YAML ({problem}): {line.strip()!r}; {hint}"
