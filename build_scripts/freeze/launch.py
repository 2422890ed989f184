"""Where the built programs start."""

import sys

from build_scripts.freeze.lean_pyqtgraph import blank_unused
from gnb_desktop.cli import main

blank_unused()
sys.exit(main())
