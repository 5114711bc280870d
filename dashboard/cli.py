"""The `chancelab` command."""

import os
import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    """Serve the dashboard. Every flag goes on to `streamlit run`."""
    here = Path(__file__).parent
    if not (here / ".streamlit").exists():  # An editable install keeps the settings in the checkout's root.
        os.chdir(here.parent)
    # The thread that sends pages lets go of the interpreter at each write, then waits this long for it.
    sys.setswitchinterval(0.0005)
    cli.main(["run", str(here / "app.py"), *sys.argv[1:]], prog_name="chancelab")
