"""For `python -m anon_lsp`."""

import sys

from anon_lsp.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
