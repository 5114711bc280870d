"""Which separator a text uses, if any."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import polars as pl

from stats_core.data.grid import HEAD, JOINT, Doubt, quoted
from stats_core.data.numerals import is_missing, is_number

SEPARATORS = {
    "\t": "Tabs",
    ";": "Semicolons",
    "|": "Vertical bars",
    ",": "Commas",
    " ": "Spaces",
    "none": "One column",
    "list": "One list",
}
_OPENING = r"(?:[\w.]{1,40} *(?:=|<-) *)?(?:c\(|(?:np\.)?array\(\[|[\[{])"


def list_items(text: str) -> pl.Series:
    """Numbers in any layout, such as 1 2 3, [1, 2, 3], c(1,2,3) or R's printed vectors."""
    text = re.sub(r"(?m)^ *\[\d+\] ", "", text).strip()
    if wrapped := re.fullmatch(rf"(?s)(?:{_OPENING}|\((?=[^(), ]*[, ][^()]*\)$))(.*[^\]}})])[\]}})]+", text):
        text = wrapped[1].replace(",", " ")
    elif "\t" in text or (";" in text and "," in text):
        cells: pl.Series = pl.Series([text]).str.extract_all(r"[^\t\n;]+")[0].str.strip_chars()
        if is_number(cells).all():  # Their spaces, if any, mark thousands.
            return cells
    text = re.sub(r"(?<!\S)([-−$€£]) (?=[\d.])|(?<=\d) ([%€])(?!\S)", r"\1\2", text)
    items: pl.Series = pl.Series([text]).str.replace_all(r",(\s|$)", " ").str.extract_all(r"[^\s;]+")[0]
    with_commas = items.filter(items.str.contains(",", literal=True))
    if (len(items) == 1 and items[0].count(",") > 1) or not is_number(with_commas).all():
        items = pl.Series([text]).str.extract_all(r"[^\s;,]+")[0]
    return items.str.strip_chars("\"'")


@dataclass(frozen=True)
class _Trial:
    """The head of a file, cut at one separator."""

    separator: str
    rows: list[list[str]]
    numbers: list[list[bool]]

    @classmethod
    def of(cls, lines: list[str], separator: str) -> "_Trial":
        records = (
            csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True) for line in lines
        )
        rows = [[cell.strip() for cell in next(record)] for record in records]
        found = iter(is_number(pl.Series([cell for row in rows for cell in row], dtype=pl.String)))
        return cls(separator, rows, [[next(found) for _ in row] for row in rows])

    @property
    def body(self) -> list[list[str]]:
        return [row for row, numbers in zip(self.rows, self.numbers, strict=True) if any(numbers)]

    @property
    def width(self) -> int:
        widths = Counter(map(len, self.body))
        return max(widths, key=lambda width: (widths[width], width), default=0)

    @property
    def digits(self) -> int:
        """How many characters end up in numbers."""
        pairs = zip(self.rows, self.numbers, strict=True)
        return sum(len(cell) for pair in pairs for cell, number in zip(*pair, strict=True) if number)

    @property
    def header(self) -> list[str] | None:
        """The row just above the first number."""
        first = next((i for i, numbers in enumerate(self.numbers) if any(numbers)), 0)
        return self.rows[first - 1] if first else None

    @property
    def only_numbers(self) -> bool:
        cells = pl.Series([cell for row in self.body for cell in row], dtype=pl.String)
        return bool((is_number(cells) | is_missing(cells)).all())


def judge(text: pl.Series, pasted: bool) -> tuple[str, Doubt | None]:
    """The separator that leaves the most characters in numbers, in the first of these lines."""
    head = text.filter(text.str.contains(r"\S")).head(HEAD).str.head(20_000)
    lines: list[str] = head.filter(head.str.len_bytes().cum_sum() <= 10**6).to_list()
    if len(lines) < 2 or re.match(rf"\s*{_OPENING}\s*([-\d.]|$)", lines[0]):
        return "list", None
    whole = _Trial.of(lines, JOINT)
    trials = [_Trial.of(lines, mark) for mark in "\t;|, " if any(mark in line for line in lines)]
    tables = [t for t in trials if t.width > 1 and (t.separator != " " or _spaced_table(t))]
    best = max(tables, key=lambda trial: trial.digits, default=None)
    if pasted and lines[0].rstrip().endswith(",") and is_number(list_items("\n".join(lines))).all():
        return "list", None
    if best is None or (best.separator in ", " and 5 * len(whole.body) >= 4 * len(best.body)):
        return _one_column(lines, whole, best)
    ragged = len({len(row) for row in best.body}) > 1
    if best.header or not best.only_numbers or best.separator == "\t":
        return best.separator, None
    if ragged and (pasted or best.separator == " "):
        return "list", None
    choices = {"One list": "list", f"{best.width} columns": best.separator}
    numbered = len(best.body) > 2 and _counting([row[0].removesuffix(".") for row in best.body])
    assumed = best.separator if numbered or not pasted else "list"
    doubt = Doubt("separator", "Is this one list of numbers, or a table?", choices, assumed)
    return assumed, doubt if pasted else None


def _counting(cells: list[str]) -> bool:
    return all(a.isdecimal() and b == str(int(a[:18]) + 1) for a, b in pairwise(cells))


def _spaced_table(trial: _Trial) -> bool:
    """Spaces also stand inside cells, so they separate only bare numbers or cells under a matching header."""
    headed = trial.header is not None and trial.width - len(trial.header) in (0, 1)
    regular = 10 * sum(len(row) == trial.width for row in trial.body) >= 9 * len(trial.body)
    commas = any(cell.endswith(",") for row in trial.body for cell in row)
    return not commas and (trial.only_numbers or (headed and regular and len(trial.header or ()) > 1))


def _one_column(lines: list[str], whole: _Trial, cut: _Trial | None) -> tuple[str, Doubt | None]:
    """Lines such as 1,5 or 1 234 are each one number, unless the header or the values say otherwise."""
    if cut is None:
        bare = len(whole.body) < len(lines) and not lines[0].startswith('"')
        listed = bare and is_number(list_items("\n".join(lines))).all()
        return ("list" if listed else "none"), None
    readings = zip(lines, whole.numbers, cut.rows, cut.numbers, strict=True)
    both = [(line, row, all(parts)) for line, number, row, parts in readings if any(number) and row[-1]]
    padded = any(re.match(r"0\d", cell) for _, row, _ in both for cell in row[1:])
    only_whole = any(not parts or len(row) != cut.width for _, row, parts in both)
    pairs = zip(whole.numbers, cut.numbers, strict=True)
    only_cut = any(not any(number) and all(parts) and len(parts) == cut.width for number, parts in pairs)
    flags = len(both) > 2 and {row[-1] for _, row, _ in both} == {"0", "1"}
    header = cut.header
    assumed: str | None
    if header and len(header) == cut.width:
        tight = cut.separator == "," and ", " not in lines[cut.rows.index(header)]
        if tight and (only_cut or all(len(row) > 1 for _, row, _ in both)):
            return ",", None
        assumed = "none" if (padded or only_whole) and not tight else None
    elif only_cut and not (header or only_whole):
        return cut.separator, None
    elif padded or (only_whole and (header or cut.separator == ",")) or (header and not flags):
        return "none", None
    elif flags:
        assumed = None if header else cut.separator
    else:
        firsts = [row[0] for _, row, _ in both]
        tally = _counting(firsts) and (len(both) > 5 or firsts[:1] == ["0"])
        assumed = None if cut.separator == " " or tally else "none"
    choices = {"One number": "none", f"{cut.width} columns": cut.separator}
    choices |= {} if header or cut.separator == "," else {"Part of one list": "list"}
    line = both[0][0] if both else lines[-1]
    return assumed or "none", Doubt(
        "separator", f"What is the line {quoted(line.strip())}?", choices, assumed
    )
