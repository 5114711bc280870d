"""One package per page, and in it one module per lab, each with a `LAB`."""
