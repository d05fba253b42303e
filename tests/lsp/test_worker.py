import asyncio
from threading import Event

import pytest

from anon_lsp.lsp.worker import BACKGROUND, KEYSTROKE, Worker


def looping_until(released, started, ended):
    def work(progress):
        started.set()
        try:
            while not released.wait(0.001):
                progress(1, 4)
        finally:
            ended.set()
        return "whole"

    return work


def test_a_keystroke_runs_inside_a_long_job_which_then_finishes():
    async def scenario():
        worker, released, started = Worker(), Event(), Event()
        long = worker.submit(BACKGROUND, looping_until(released, started, Event()))
        assert started.wait(30)
        assert await asyncio.wait_for(worker.submit(KEYSTROKE, lambda _: "quick").result, 30) == "quick"
        assert (long.result.done(), long.share_done) == (False, 0.25)
        released.set()
        assert await long.result == "whole"

    asyncio.run(scenario())


def test_a_cancelled_job_stops_at_its_next_step_and_a_waiting_one_never_starts():
    async def scenario():
        worker, started, ended, ran = Worker(), Event(), Event(), []
        running = worker.submit(BACKGROUND, looping_until(Event(), started, ended))
        assert started.wait(30)
        worker.submit(BACKGROUND, ran.append).result.cancel()
        running.result.cancel()
        await asyncio.wait_for(worker.submit(BACKGROUND, lambda _: None).result, 30)
        assert ended.is_set()
        assert ran == []

    asyncio.run(scenario())


@pytest.mark.parametrize(("raised", "seen"), [(KeyError, KeyError), (StopIteration, RuntimeError)])
def test_an_error_reaches_the_caller(raised, seen):
    def work(_):
        raise raised

    async def scenario():
        await asyncio.wait_for(Worker().submit(KEYSTROKE, work).result, 30)

    with pytest.raises(seen):
        asyncio.run(scenario())
