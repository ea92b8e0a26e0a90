import sys

from passado_gui.cli import main

sys.exit(main())
