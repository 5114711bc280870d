"""The data picker that every lab with data shares."""

from dashboard.shell.picker.pick import pick_columns, pick_data

__all__ = ["pick_columns", "pick_data"]
