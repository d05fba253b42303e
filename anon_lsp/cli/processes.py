"""Puts the machine's other cores to work. The results are those of one process."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection

from anon_lsp.cli.terminal import silence_libraries
from anon_lsp.text.parser import Parser, R, load_spacy
from anon_lsp.text.tokens import Annotation, T

# A forked process starts with the models loaded. A spawned one takes seconds to load its own.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
JOBS_PER_PROCESS = {"fork": 2, "spawn": 15}
MAX_PROCESSES = 8


def cores() -> int:
    return min(len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1, MAX_PROCESSES)


def processes_for(jobs: int) -> int:
    return min(cores(), jobs // JOBS_PER_PROCESS[START_METHOD])


class SpreadParser(Parser):
    def each(self, work: Callable[[Parser, T], R], jobs: Sequence[T]) -> Iterator[R]:
        load_spacy()  # once, for forked processes to share
        with pool_of(processes_for(len(jobs))) as pool:
            yield from pool.map(partial(_with_parser, work), jobs) if pool else super().each(work, jobs)


def _with_parser(work: Callable[[Parser, T], R], job: T) -> R:
    return work(Parser(), job)


class ParserAside(Parser):
    """Has spaCy in a child process, so that it loads while this one loads all the rest."""

    def __init__(self) -> None:
        super().__init__()
        context = multiprocessing.get_context(START_METHOD)
        asked, self._questions = context.Pipe(duplex=False)
        self._answers, answered = context.Pipe(duplex=False)
        with asked, answered, suppress(OSError):
            context.Process(target=_answer, args=(asked, answered), daemon=True).start()  # type: ignore[attr-defined]

    def annotate(self, texts: Sequence[str]) -> list[list[Annotation]]:
        try:
            self._questions.send(texts)
            annotations: list[list[Annotation]] = self._answers.recv()
        except (OSError, EOFError):  # whatever ended the child is met again here, where it can be explained
            return super().annotate(texts)
        except KeyboardInterrupt:
            self._questions.close()  # else the next question would get this one's answer
            raise
        return annotations


def _answer(questions: Connection, answers: Connection) -> None:
    _start()
    with suppress(Exception):  # a traceback could quote the draft
        load_spacy()
        while True:
            answers.send(Parser().annotate(questions.recv()))


@contextmanager
def pool_of(processes: int, prepare: Callable[[], None] | None = None) -> Iterator[ProcessPoolExecutor | None]:
    """None where this process must do the work. Each of the others calls `prepare` first."""
    gc.freeze()  # else each process's collector would touch, and so copy, every page of the models
    pool = None
    with suppress(OSError, NotImplementedError):  # a sandbox with no shared memory
        if processes > 1:
            pool = ProcessPoolExecutor(processes, multiprocessing.get_context(START_METHOD), _start, (prepare,))
    try:
        yield pool
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def _start(prepare: Callable[[], None] | None = None) -> None:
    if prepare:
        prepare()
    silence_libraries()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, with no traceback
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """An orphan would wait for work for ever, with a draft in its memory."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
