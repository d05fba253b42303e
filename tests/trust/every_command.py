"""Runs many command lines in one process, which saves loading the models. Logging is at its highest."""

import json
import logging
import sys

from anon_lsp.cli.main import main

if __name__ == "__main__":
    logging.basicConfig(level=logging.DEBUG)
    for line in json.loads(sys.argv[1]):
        print(f"== {' '.join(line)}", flush=True)
        print(f"== exit {main(line)}", flush=True)
