"""The imesim command, and helpers for Playwright in imesim.playwright."""

import os
import sys
from pathlib import Path

PROGRAM = Path(__file__).parent / "bin" / "imesim"


def main() -> None:
    """Becomes the program."""
    os.execv(PROGRAM, [str(PROGRAM), *sys.argv[1:]])
