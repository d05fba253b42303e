"""The one thread that analyses, so that the event loop is always free to answer."""

import asyncio
import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from threading import Condition, Thread
from typing import Any

from anon_lsp.text.parser import Progress

# A job with a lower rank interrupts one with a higher.
KEYSTROKE, ASKED_FOR, BACKGROUND = range(3)


class Abandoned(BaseException):
    """Raised through a job's progress callback once nobody awaits its result."""


@dataclass(order=True)
class Job:
    rank: int
    number: int
    work: Callable[[Progress], Any] = field(compare=False)
    result: "asyncio.Future[Any]" = field(compare=False)  # cancelling it abandons the job
    share_done: float = field(default=0.0, compare=False)


class Worker:
    """Urgent jobs run inside the progress callback of a long one, which loses none of its work."""

    def __init__(self) -> None:
        self._waiting: list[Job] = []
        self._arrival = Condition()
        self._numbers = count()
        Thread(target=self._work, name="analysis", daemon=True).start()

    def submit(self, rank: int, work: Callable[[Progress], object]) -> Job:
        job = Job(rank, next(self._numbers), work, asyncio.get_running_loop().create_future())
        with self._arrival:
            # Abandoned jobs would else keep their texts for as long as the thread is busy.
            self._waiting = [other for other in self._waiting if not other.result.cancelled()]
            self._waiting.append(job)
            heapq.heapify(self._waiting)
            self._arrival.notify()
        return job

    def _work(self) -> None:
        while True:
            with self._arrival:
                self._arrival.wait_for(lambda: self._waiting)
            self._run_those_before(None)

    def _run_those_before(self, interrupted: Job | None) -> None:
        while not (interrupted and interrupted.result.cancelled()):
            with self._arrival:
                if not self._waiting or (interrupted and self._waiting[0].rank >= interrupted.rank):
                    return
                job = heapq.heappop(self._waiting)
            self._run(job)
        raise Abandoned

    def _run(self, job: Job) -> None:
        def progress(done: int, total: int) -> None:
            job.share_done = min(done / max(total, 1), 1.0)
            self._run_those_before(job)

        def finish(setter: Callable[[Any], None], outcome: object) -> None:
            job.result.get_loop().call_soon_threadsafe(lambda: None if job.result.cancelled() else setter(outcome))

        try:
            if not job.result.cancelled():
                finish(job.result.set_result, job.work(progress))
        except Abandoned:
            pass
        except StopIteration:  # a future refuses this one
            finish(job.result.set_exception, RuntimeError())
        except Exception as error:
            finish(job.result.set_exception, error)
