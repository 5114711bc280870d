"""Reading users' tables, and the example data."""

from stats_core.data.binary import sheet_names
from stats_core.data.column import Column, count_reasons
from stats_core.data.examples import EXAMPLES, Example
from stats_core.data.grid import MOST_BYTES, MOST_ROWS, Answer, AssumptionWarning, Doubt, Option
from stats_core.data.read import read_pasted, read_table
from stats_core.data.separators import SEPARATORS
from stats_core.data.table import Complete, Table

__all__ = [
    "EXAMPLES",
    "MOST_BYTES",
    "MOST_ROWS",
    "SEPARATORS",
    "Answer",
    "AssumptionWarning",
    "Column",
    "Complete",
    "Doubt",
    "Example",
    "Option",
    "Table",
    "count_reasons",
    "read_pasted",
    "read_table",
    "sheet_names",
]
