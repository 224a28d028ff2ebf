"""`python -m hexfire`."""

import sys

from hexfire.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
