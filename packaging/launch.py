"""Where a bundle starts."""

import sys

from passado_gui.cli import main

if __name__ == "__main__":
    sys.exit(main())
