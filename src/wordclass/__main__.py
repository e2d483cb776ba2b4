"""``python -m wordclass``."""

import sys

from wordclass.cli import main

if __name__ == "__main__":
    sys.exit(main())
