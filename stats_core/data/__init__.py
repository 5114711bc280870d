"""Reading users' tables, and the example data."""

from stats_core.data.column import Column
from stats_core.data.examples import EXAMPLES, Example

__all__ = ["EXAMPLES", "Column", "Example"]
