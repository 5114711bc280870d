"""Numbers as people type them: either decimal mark, thousands marks, currencies and many minus signs."""

from dataclasses import dataclass

import polars as pl

from stats_core.data.grid import Doubt, quoted

OTHER = {".": ",", ",": "."}
_MINUS = "-−–‐‑‒﹣－"
_SIGN = f"[{_MINUS}+]"
_CURRENCY = (
    r"(?:(?:US|AU|CA|NZ|HK|[ACRS])?\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL"
    r"|MXN|ZAR|(?:kr|Fr|Rs)\.?|zł|Kč|Ft)"
)
_MISSING = r"(?i)^(?:n/?a|n\.[ad]\.|nan|null|none|nil|missing|unknown|[-–—.?:]+|#[a-z/0]+[!?]?|<na>|\\N)$"
_INFINITE = rf"(?i)^{_SIGN}?(?:inf|infinity|∞|[0-9.]+e\+?[0-9]{{3,}})$"
_SAMPLE = 2000


def _pattern(decimal: str) -> str:
    """Matches a whole cell that is a number written with this decimal mark."""
    marks = (f"[{OTHER[decimal]}]", r"\p{Zs}", "['’]")
    grouped = "|".join(f"(?:{mark}[0-9]{{3}})+" for mark in marks)
    lakhs = "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if decimal == "." else ""
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{grouped}){lakhs})"
    bare = f"(?:{whole}(?:[{decimal}](?:[0-9]*|[-–—]{{1,2}}))?|[{decimal}][0-9]+)(?:[eE]{_SIGN}?[0-9]+)?"
    signed = rf"(?:(?:{_SIGN} ?)?{bare}|{bare}[{_MINUS}]|\( ?{bare} ?\))"
    amount = rf"(?:{_CURRENCY} ?{bare}|{bare} ?(?:{_CURRENCY}|%))"
    forms = rf"{signed}|{_CURRENCY} ?{signed}|{signed} ?(?:{_CURRENCY}|%)|{_SIGN} ?{amount}|\( ?{amount} ?\)"
    return rf"^(?:{forms}|{amount} ?[{_MINUS}])$".replace(" ?", r"\p{Zs}*")


_PATTERN = {decimal: _pattern(decimal) for decimal in OTHER}


def is_number(text: pl.Series) -> pl.Series:
    """True for a number under either decimal mark, and for a lower bound such as 32+."""
    bare = text.str.strip_suffix("+")
    return (bare.str.contains(_PATTERN["."]) | bare.str.contains(_PATTERN[","])).fill_null(False)


def is_missing(text: pl.Series) -> pl.Series:
    return text.str.contains(_MISSING).fill_null(True)


def is_infinite(text: pl.Series) -> pl.Series:
    return text.str.contains(_INFINITE).fill_null(False)


def parse(text: pl.Series, decimal: str) -> pl.Series:
    """The cells as finite numbers, null where a cell is not one."""
    if decimal == ".":
        values = text.cast(pl.Float64, strict=False)
    else:
        values = text.str.replace_many([",", "."], [".", "x"]).cast(pl.Float64, strict=False)
    if (dressed := values.is_null() & text.is_not_null()).any():
        values = values.fill_null(_undress(text.set(~dressed, None), decimal))
    return values.set(~values.is_finite().fill_null(True), None)


def _undress(text: pl.Series, decimal: str) -> pl.Series:
    bare = text
    # A currency's letters go, as does the dash of “€ 25,-”. Looking for them costs less than cutting.
    for sign, unwanted in ((r"[^\P{L}eE]", _CURRENCY), (dash := f"[{decimal}][-–—]+", dash)):
        bare = bare.str.replace(unwanted, "") if bare.str.contains(sign).any() else bare
    dropped = [OTHER[decimal], *"'’%()+$€£ \u00a0\u202f\u2009\u2007"]
    changes = dict.fromkeys(dropped, "") | dict.fromkeys(_MINUS, "-") | {decimal: "."}
    bare = bare.str.replace_many(changes).str.replace_all(r"[^-0-9.eE]", "")
    negative = text.str.contains("(", literal=True) | bare.str.starts_with("-") | bare.str.ends_with("-")
    size = bare.str.strip_chars("-")
    if (percent := text.str.contains("%", literal=True)).any():
        size = (size + "e-2").zip_with(percent, size)  # This keeps 1.1% at 0.011, which dividing does not.
    size = size.cast(pl.Float64, strict=False)
    return (-size).zip_with(negative & (size > 0), size).set(~text.str.contains(_PATTERN[decimal]), None)


def spread(text: pl.Series) -> pl.Series:
    """The filled cells, thinned evenly to a few thousand."""
    filled = text.drop_nulls()
    return filled.gather_every(len(filled) // _SAMPLE | 1)


def holds_numbers(text: pl.Series) -> bool:
    """Whether at least half of the cells that are not missing are numbers."""
    sample = spread(text)
    numbers = int(is_number(sample).sum())
    return numbers > 0 and 2 * numbers >= (~is_missing(sample) & ~is_infinite(sample)).sum()


def holds_codes(text: pl.Series) -> bool:
    """Whether the digits are labels: padded with zeros, card-length, or dates such as 20240131."""
    sample = spread(text)
    sample = sample.filter(is_number(sample))
    if not sample.str.contains("^[0-9]+$").all():
        return False
    one_length = len(sample) > 1 and sample.str.len_bytes().n_unique() == 1
    dates = sample.str.contains("^(19|20)[0-9]{2}(0[1-9]|1[0-2])(0[1-9]|[12][0-9]|3[01])$").all()
    padded = sample.str.contains("^0[0-9]{2}").any()
    return one_length and (padded or dates or len(sample[0]) > 15)


@dataclass(frozen=True)
class Marks:
    """What a column's points and commas show."""

    proved: str | None = None
    """The decimal mark that some cells can only have."""
    two_ways: str | None = None
    """Failing that, a cell such as 1,234."""
    likelier: str = "."
    """Beside 450 the comma of 1,150 is more likely to mark thousands, and beside 2,250 decimals."""

    @classmethod
    def of(cls, text: pl.Series) -> "Marks":
        marked = text.filter(text.str.contains_any([".", ","]))
        for cells in (spread(marked), marked):
            point, comma = (cells.str.strip_suffix("+").str.contains(_PATTERN[mark]) for mark in ".,")
            for_point, for_comma = (point & ~comma).sum(), (comma & ~point).sum()
            if for_point or for_comma:
                return cls(proved="." if for_point >= for_comma else ",")
        if not point.any():
            return cls()
        example = marked.filter(point)[0]
        mark = "," if "," in example else "."
        plain = parse(text.filter(~text.str.contains_any([".", ","])), ".").abs().drop_nulls()
        thousands = (plain > 0).any() and (plain < 1000).all()
        return cls(two_ways=example, likelier=OTHER[mark] if thousands else mark)


def settle(name: str, marks: Marks, separator: str | None, proved: set[str]) -> tuple[str, Doubt | None]:
    """A column's decimal mark, given those `proved` in other columns, and the doubt that remains."""
    if marks.two_ways is None:
        return marks.proved or ".", None
    mark = "," if "," in marks.two_ways else "."
    shown = next(iter(proved)) if len(proved) == 1 else None
    if shown == marks.likelier:
        return marks.likelier, None
    if mark == "." and (shown == "." or (separator == "," and not proved)):
        return ".", None
    usual = shown or ("," if separator == ";" else ".")
    cell = pl.Series([marks.two_ways.removesuffix("+")])
    choices = {f"{parse(cell, decimal)[0]:g}": decimal for decimal in (mark, OTHER[mark])}
    question = f"In {quoted(name)}, what number is {quoted(marks.two_ways)}?"
    return usual, Doubt("decimal", question, choices, usual if usual == marks.likelier else None, name)
