"""Programs that some tests need. Without one its tests are skipped, but never where REQUIRE_TOOLS is set."""

import os
import shutil
from pathlib import Path

import pytest

_FETCHED = sorted(Path(__file__).parent.parent.glob(".tools/*/bin"))
os.environ["PATH"] = os.pathsep.join([os.environ["PATH"], *map(str, _FETCHED)])


def lacking(what):
    (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)(f"needs {what}")


def need(program):
    return shutil.which(program) or lacking(program)
