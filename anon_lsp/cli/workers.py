"""Checks many files in several processes, and gives the results in their order."""

from collections.abc import Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from functools import partial

from anon_lsp.cli.processes import pool_of, processes_for
from anon_lsp.session.checking import Checked, Checker, unreadable
from anon_lsp.session.selection import Target
from anon_lsp.text.parser import Progress, no_progress

_checker: Checker


def check_all(checker: Checker, targets: Sequence[Target], jobs: int | None, progress: Progress) -> list[Checked]:
    first, *rest = targets
    results = [checker.check(first, no_progress if rest else progress)]
    if not rest:
        return results
    processes = min(jobs or processes_for(len(rest)), len(rest))
    for checked in _in_processes(checker, rest, processes):
        results.append(checked)
        progress(len(results), len(targets))
    return results


def _in_processes(checker: Checker, targets: Sequence[Target], processes: int) -> Iterator[Checked]:
    with pool_of(processes, partial(_adopt, checker)) as pool:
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


def _adopt(checker: Checker) -> None:
    global _checker
    _checker = checker


def _check(target: Target) -> Checked:
    return _checker.check(target)
