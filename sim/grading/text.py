"""From a file to lines of cells, and from a cell to its number."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from statistics import mode

from sim.core.errors import UserError

MOST_BYTES = 3_000_000  # the default hold'em table fits
MOST_CELLS = 100  # of a line; one with more belongs to no grid
BLANKS = ("", "-", "--", "–", "—", "nan", "na", "n/a", "none", "null")
_RULE = re.compile(r"[\s|:+=_,;─-╿-]*")  # a line that only frames a table
_NUMBER = {
    mark: re.compile(
        rf"(?P<whole>[+-]?(?:[1-9]\d{{0,2}}(?:[{other} '’_]\d{{3}}){{1,20}}|\d{{0,60}}))"
        rf"(?:[{mark}](?P<decimals>\d{{0,60}}))?(?P<power>e[+-]?\d{{1,2}})? ?(?P<percent>%)?"
    )
    for mark, other in (".,", ",.")
}


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    cells: list[str]


@dataclass(frozen=True)
class Number:
    value: float
    unit: float  # of its last digit
    digits: int  # that are significant
    is_percent: bool = False

    @property
    def is_whole(self) -> bool:
        return self.value >= 0 and self.value.is_integer() and not self.is_percent


def read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot be read: {error.strerror}") from None
    if len(content) > MOST_BYTES:
        raise UserError(f"is over {MOST_BYTES:,} bytes, which is too large for a grid")
    if b"\0" in content:
        raise UserError("is a workbook, UTF-16 or no text at all; save it as CSV or text, in UTF-8")
    return content.decode("utf-8-sig", errors="replace")


def number(cell: str, mark: str) -> Number | None:
    """With `mark` before the decimals, and the other of point and comma between thousands."""
    if ratio := re.fullmatch(r"(\d{1,60}) ?/ ?([1-9]\d{0,60})", cell):
        return Number(int(ratio[1]) / int(ratio[2]), 0, 0)
    found = _NUMBER[mark].fullmatch(cell.lower())
    if not found or not re.search(r"\d", found["whole"] + (found["decimals"] or "")):
        return None
    whole = re.sub(r"[^\d-]", "", found["whole"])
    exact = Decimal(f"{whole}.{found['decimals'] or ''}{found['power'] or ''}")
    _, digits, exponent = exact.as_tuple()
    return Number(float(exact), 10.0 ** int(exponent), len(digits), bool(found["percent"]))


@lru_cache(maxsize=100_000)  # every layout and game asks again
def is_number(cell: str) -> bool:
    return any(number(cell, mark) for mark in _NUMBER)


def is_blank(cell: str) -> bool:
    return cell.lower() in BLANKS


@lru_cache(maxsize=100_000)
def plain(cell: str) -> str:
    """A label in small letters, with single spaces in place of all punctuation."""
    return " ".join(re.findall(r"[^\W_]+", cell.lower()))


def layouts(text: str) -> Iterator[list[Line]]:
    """The lines under each way to part their cells, and then again with rows and columns swapped."""
    tidied = unicodedata.normalize("NFKC", text).replace("−", "-").replace("│", "|")
    lines = {place: line for place, line in enumerate(tidied.splitlines(), 1) if not _RULE.fullmatch(line)}
    found = []
    for delimiter in (*(each for each in "\t;|," if each in tidied), "  ", " "):
        parted = (Line(place, line, _cells(line, delimiter)) for place, line in lines.items())
        found.append([line for line in parted if any(line.cells) and len(line.cells) <= MOST_CELLS])
    yield from found
    yield from (_transposed(each) for each in found if each)


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter.isspace() and delimiter != "\t":
        return _spaced(line, delimiter)
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
    return [" ".join(cell.split()).strip("'*") for cell in cells]


def _spaced(line: str, gap: str) -> list[str]:
    """Cells between spaces, less the brackets, quotes and colons that programs print around them."""
    line = re.sub(r"[][{}|\t\"]|(?<!\d)'|'(?!\d)|[:=]|,(?=\s|$)", "  ", line)
    line = re.sub(r"(?<=\d) %", "%", line)
    cells = [cell.strip("() ") for cell in re.split(rf"{gap}\s*", line.strip())]
    return list(filter(None, cells))


def _transposed(lines: list[Line]) -> list[Line]:
    """Of the lines that are as wide as most, and of a header that lacks just its corner."""
    width = mode(len(line.cells) for line in lines)
    table = [line for line in lines if len(line.cells) in (width, width - 1)][:MOST_CELLS]
    rows = [[""] * (width - len(line.cells)) + line.cells for line in table]
    columns = filter(any, zip(*rows, strict=True))
    titles = [line for line in lines if line.number < table[0].number]
    return [*titles, *(Line(table[0].number, "", list(column)) for column in columns)]
