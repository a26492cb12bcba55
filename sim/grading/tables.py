"""Find the tables among a file's lines: their headings, headers, labels and values."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from sim.grading.text import Line, counts_on, is_blank, is_number, plain

FIRST_CELLS = 12  # among which a row's label ends, unless it comes last; it may be a sentence
IGNORED = {
    *("low", "high", "se", "sd", "error", "ci", "z", "diff", "difference", "odds", "rank", "index", "no"),
    *("exact", "theory", "theoretical", "expected", "true", "total", "sum", "trials", "n", "of"),
}


class Vocabulary(ABC):
    """What one game's tables call their rows and columns."""

    PART: Collection[str] = ()  # names of the column that says which part of a scenario a row is of
    WIDTHS: Collection[int] = ()  # of the values in a row under no header
    NEEDS_LABELS = True

    @abstractmethod
    def label(self, cell: str) -> str | None:
        """The row that a cell names, in the game's own spelling."""

    @abstractmethod
    def column(self, cell: str) -> str | None:
        """The measure that a cell of a header names."""

    @abstractmethod
    def is_header(self, cells: list[str]) -> bool: ...

    def may_be_blank(self, column: str) -> bool:
        return False

    def part_in(self, line: str) -> str:
        """The part that a row's own words give."""
        return ""


@dataclass(frozen=True)
class Entry:
    """One value, as it was printed."""

    line: int
    row: str  # or for a row with no label, its place from 0
    column: str  # the header's own words; or under no header, its place from 0
    part: str
    text: str


@dataclass
class Table:
    heading: list[str]
    has_header: bool
    has_labels: bool
    entries: list[Entry] = field(default_factory=list)
    rows: set[tuple[str, str, str]] = field(default_factory=set)

    def goes_on_with(self, label: str | None, part: str, measure: str, remarks: list[str]) -> bool:
        """A row that comes again starts a new table, and so does a remark with a number in it."""
        if not label:
            return not self.has_labels and not remarks
        is_heading = any(map(str.isdigit, "".join(remarks)))
        return self.has_labels and not is_heading and (label, part, measure) not in self.rows

    def add(
        self, line: int, label: str | None, part: str, measure: str, named: list[tuple[str, str]]
    ) -> None:
        row = label or str(len(self.rows))
        self.rows.add((row, part, measure))
        if measure:  # the product's own tables have a line for each value
            named = [(measure, text) for name, text in named if plain(name) == "estimate"]
        self.entries += [Entry(line, row, name, part, text) for name, text in named if not is_blank(text)]

    def columns(self, words: Vocabulary, trials: int) -> dict[tuple[str, str], list[Entry]]:
        """The values to grade, by column and part. Under no header, a column may just repeat the trials."""
        columns: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in self.entries:
            if words.column(entry.column) or not self.has_header:
                columns[entry.column, entry.part].append(entry)
        if self.has_header or len(columns) == 1:
            return columns
        repeats = (str(trials), f"{trials:,}")
        return {key: each for key, each in columns.items() if any(one.text not in repeats for one in each)}


@dataclass
class Found:
    tables: list[Table] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)  # lines that look like rows, but name none
    blanks: list[int] = field(default_factory=list)  # lines that lack a value
    numbers: int = 0  # that were understood, graded or not

    def unknown_columns(self, words: Vocabulary) -> list[str]:
        names = (entry.column for table in self.tables if table.has_header for entry in table.entries)
        unknown = (name for name in dict.fromkeys(names) if not words.column(name))
        return [name for name in unknown if plain(name) and not IGNORED & set(plain(name).split())]

    @property
    def rows(self) -> int:
        return sum(len(table.rows) for table in self.tables)


def find_tables(lines: list[Line], words: Vocabulary) -> Found:
    found = Found()
    remarks: list[str] = []
    header: list[str] = []
    table: Table | None = None
    for line in lines:
        if words.is_header(line.cells):
            remarks += [] if table else [" ".join(header)]  # with no rows, the last one was a title
            header, table = line.cells, None
            continue
        try:
            label, named = _row(line.cells, header, words)
        except ValueError as fault:
            found.faults.append(f"line {line.number} {fault}")
            continue
        if named:
            found.numbers += sum(is_number(text) for _, text in named)
            part = _taken(named, words.PART) or words.part_in(line.text)
            measure = _taken(named, ("measure",))
            if not table or not table.goes_on_with(label, part, measure, remarks):
                table = Table(remarks, bool(header), bool(label))
                found.tables.append(table)
            table.add(line.number, label, part, measure, named)
            if any(
                is_blank(text) and words.column(name) and not words.may_be_blank(name) for name, text in named
            ):
                found.blanks.append(line.number)
            remarks = []
        elif header and words.label(line.cells[0]) and all(map(is_blank, line.cells[1:])):
            found.blanks.append(line.number)
        elif (table or header) and _ends_in_values(line.cells):
            found.skipped.append(line.number)
        else:
            remarks.append(line.text)
    return found


def _ends_in_values(cells: list[str]) -> bool:
    """A title may end in a number too, but in a small whole one, such as a hand size."""
    *others, last = filter(None, cells)
    is_small = last.isdigit() and len(last) <= 2
    return is_number(last) and (not is_small or sum(map(is_number, others)) > 1)


def _taken(named: list[tuple[str, str]], names: Collection[str]) -> str:
    """The cell under one of these names, which is taken out of the row."""
    for place, (name, _) in enumerate(named):
        if plain(name) in names:
            return named.pop(place)[1]
    return ""


def _row(cells: list[str], header: list[str], words: Vocabulary) -> tuple[str | None, list[tuple[str, str]]]:
    """A line's label, and its other cells under their columns' names; no cells if it is no row."""
    if len(cells) == len(header):
        places = [place for place, name in enumerate(header) if _may_hold_labels(name, words)]
        # A column that counts the lines has no name, or comes first.
        for place in sorted(places, key=lambda place: (not header[place], -place * bool(header[place]))):
            if label := words.label(cells[place]):
                named = [pair for other, pair in enumerate(zip(header, cells, strict=True)) if other != place]
                if any(is_number(text) for name, text in named if words.column(name)) or _is_tidy(header):
                    return label, named
    label, values = _label_and_values(cells, words)
    if not values or counts_on(values) or (label is None and words.NEEDS_LABELS):
        return None, []
    if header:
        return label, _under(header, values, words)
    if len(values) not in words.WIDTHS:
        return None, []
    return label, [(str(place), text) for place, text in enumerate(values)]


def _may_hold_labels(name: str, words: Vocabulary) -> bool:
    return not words.column(name) and plain(name) not in (*IGNORED, *words.PART)


def _is_tidy(header: list[str]) -> bool:
    return {"measure", "estimate"} <= set(map(plain, header))


def _label_and_values(cells: list[str], words: Vocabulary) -> tuple[str | None, list[str]]:
    """Where no header points to the label. Spaces may have parted it, and a serial number may lead."""
    cells = list(filter(None, cells))
    choices = [
        (" ".join(cells[start:end]), cells[end:])
        for end in range(min(FIRST_CELLS, len(cells)), 0, -1)
        for start in ((0, 1) if cells[0].rstrip(".").isdigit() else (0,))
    ]
    choices += [] if is_number(cells[-1]) else [(cells[-1], cells[:-1])]
    for typed, values in choices:
        if _are_values(values) and (label := words.label(typed)):
            return label, values
    return None, cells if len(cells) in words.WIDTHS and all(map(is_number, cells)) else []


def _are_values(cells: list[str]) -> bool:
    """A slip such as `0.13o` is let through, to be pointed at later."""
    slips = [cell for cell in cells if not is_number(cell) and not is_blank(cell)]
    return any(map(is_number, cells)) and len(slips) <= (len(cells) > 3)


def _under(header: list[str], values: list[str], words: Vocabulary) -> list[tuple[str, str]]:
    """Values under a header whose first cells, those over the labels, may be more or fewer than one."""
    header = [name for name in header if plain(name)]
    known = [name for name in header if words.column(name) or plain(name) in IGNORED]
    first = header.index(known[0]) if known else 1
    filled = [name for name in known if not words.may_be_blank(name)]
    ending = header[-len(values) :] if len(values) > len(header) - first else []
    for names in (header[first:], known, filled, ending):
        if len(names) == len(values):
            return list(zip(names, values, strict=True))
    raise ValueError(f"has {len(values)} values, but its header names {len(header) - first}")
