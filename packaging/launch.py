"""The entry point of a bundle."""

import os
import sys
from pathlib import Path

from passado_gui.cli import main

if __name__ == "__main__":
    if Path(sys.executable).stem == "passado-window":
        os.environ["PASSADO_DESKTOP"] = "1"
    sys.exit(main())
