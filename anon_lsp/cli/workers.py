"""Spreads many files or authors over several processes. The results are those of one process, in the same order."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import partial

from anon_lsp.cli.terminal import silence_libraries
from anon_lsp.session.checking import Checked, Checker, judge_loading, unreadable
from anon_lsp.session.selection import Target
from anon_lsp.text.parser import Parser, Progress, R, load_spacy, no_progress
from anon_lsp.text.tokens import T

# A forked process starts with the models loaded. A spawned one takes seconds to load its own.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
JOBS_PER_PROCESS = {"fork": 2, "spawn": 15}
MAX_PROCESSES = 8

_checker: Checker


def check_all(checker: Checker, targets: Sequence[Target], jobs: int | None, progress: Progress) -> list[Checked]:
    first, *rest = targets
    with judge_loading():
        results = [checker.check(first, no_progress if rest else progress)]
    if not rest:
        return results
    processes = min(jobs or _default_processes(len(rest)), len(rest))
    for checked in _in_processes(checker, rest, processes):
        results.append(checked)
        progress(len(results), len(targets))
    return results


def _default_processes(jobs: int) -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, MAX_PROCESSES, jobs // JOBS_PER_PROCESS[START_METHOD])


class SpreadParser(Parser):
    def each(self, work: Callable[[Parser, T], R], jobs: Sequence[T]) -> Iterator[R]:
        load_spacy()  # once, for forked processes to share
        with _pool(_default_processes(len(jobs)), None) as pool:
            yield from pool.map(partial(_with_parser, work), jobs) if pool else super().each(work, jobs)


def _with_parser(work: Callable[[Parser, T], R], job: T) -> R:
    return work(Parser(), job)


@contextmanager
def _pool(processes: int, checker: Checker | None) -> Iterator[ProcessPoolExecutor | None]:
    """None where this process must do the work."""
    gc.freeze()  # else each process's collector would touch, and so copy, every page of the models
    pool = None
    with suppress(OSError, NotImplementedError):  # a sandbox with no shared memory
        if processes > 1:
            pool = ProcessPoolExecutor(processes, multiprocessing.get_context(START_METHOD), _start, (checker,))
    try:
        yield pool
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def _in_processes(checker: Checker, targets: Sequence[Target], processes: int) -> Iterator[Checked]:
    with _pool(processes, checker) as pool:
        if not pool:
            yield from map(checker.check, targets)
            return
        futures = [pool.submit(_check, target) for target in targets]
        for target, future in zip(targets, futures, strict=True):
            try:
                yield future.result()
            except BrokenProcessPool:
                reason = "A worker process was stopped, perhaps for lack of memory. Try --jobs 1."
                yield Checked(target.path, unreadable(reason))


def _start(checker: Checker | None) -> None:
    global _checker
    if checker:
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
