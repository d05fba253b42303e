"""Runs a program in a network namespace of its own, and records what it asks of the kernel."""

import os
import re
import subprocess
from functools import cache

from tests.tools import lacking, need

CALLS = "connect,sendto,sendmsg,sendmmsg,write,pwrite64,writev"


@cache
def _namespaces_work():
    return subprocess.run([need("unshare"), "-rnm", "true"], capture_output=True).returncode == 0


def in_namespaces(flags, *command):
    if not _namespaces_work():
        lacking("permission to make namespaces")
    return [need("unshare"), flags, *map(str, command)]


def watched(trace, *command):
    strace = [need("strace"), "-f", "--seccomp-bpf", "-qq", "-y", "-s", "10000000", "-e", CALLS, "-o", trace]
    return in_namespaces("-rn", *strace, *command)


def connections(trace):
    """Attempts count, whether or not they succeed. A look-up of a host's name is one too."""
    return re.findall(r"^\d+ +(?:connect|send\w+)\(.*AF_INET.*", trace.read_text(), re.MULTILINE)


def files_that_received(word, trace):
    """Even those that were deleted again."""
    writes = re.findall(r"^\d+ +p?write\w*\(\d+<(/[^>]*)>(.*)", trace.read_text(), re.MULTILINE)
    return {path for path, data in writes if word in data}


def private_environment(home):
    (home / "tmp").mkdir(parents=True)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return {**inherited, "HOME": str(home), "TMPDIR": str(home / "tmp")}
