"""`python -m cardcomic` is the `cardcomic` command."""

import sys

from cardcomic.cli import main

if __name__ == "__main__":
    sys.exit(main())
