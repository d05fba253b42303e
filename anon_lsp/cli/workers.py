"""Spreads many files over several processes. The results are those of one process, in the same order."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from anon_lsp.cli.terminal import silence_libraries
from anon_lsp.session.checking import Checked, Checker, unreadable
from anon_lsp.session.selection import Target
from anon_lsp.text.parser import Progress

# A forked process starts with the models loaded. A spawned one takes seconds to load its own.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
FILES_PER_PROCESS = {"fork": 2, "spawn": 15}
MAX_PROCESSES = 8

_checker: Checker


def check_all(checker: Checker, targets: Sequence[Target], jobs: int | None, progress: Progress) -> list[Checked]:
    if len(targets) == 1:
        return [checker.check(targets[0], progress)]
    results = [checker.check(targets[0])]
    rest = targets[1:]
    processes = min(jobs or _default_processes(len(rest)), len(rest))
    for checked in _in_processes(checker, rest, processes) if processes > 1 else map(checker.check, rest):
        results.append(checked)
        progress(len(results), len(targets))
    return results


def _default_processes(files: int) -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, MAX_PROCESSES, files // FILES_PER_PROCESS[START_METHOD])


def _in_processes(checker: Checker, targets: Sequence[Target], processes: int) -> Iterator[Checked]:
    gc.freeze()  # else each process's collector would touch, and so copy, every page of the models
    try:
        pool = ProcessPoolExecutor(processes, multiprocessing.get_context(START_METHOD), _start, (checker,))
    except (OSError, NotImplementedError):  # a sandbox with no shared memory
        yield from map(checker.check, targets)
        return
    try:
        futures = [pool.submit(_check, target) for target in targets]
        for target, future in zip(targets, futures, strict=True):
            try:
                yield future.result()
            except BrokenProcessPool:
                reason = "A worker process was stopped, perhaps for lack of memory. Try --jobs 1."
                yield Checked(target.path, unreadable(reason))
    finally:
        pool.shutdown(cancel_futures=True)


def _start(checker: Checker) -> None:
    global _checker
    _checker = checker
    silence_libraries()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, with no traceback
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """An orphan would wait for work for ever, with a draft in its memory."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _check(target: Target) -> Checked:
    return _checker.check(target)
