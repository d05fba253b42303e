"""The server as a process: its pipes, its silence, and its end."""

import asyncio
import errno
import logging
import os
import re
import sys
import time
from collections.abc import Iterator
from threading import Thread
from typing import BinaryIO, NoReturn

from pygls.io_ import StdoutWriter

from anon_lsp.lsp.protocol import DiscreetProtocol, disclose

MAX_MESSAGE_BYTES = 256 << 20
# Searched for, so that the stream recovers after stray bytes.
_CONTENT_LENGTH = re.compile(rb"content-length: *(\d{1,20})", re.IGNORECASE)
# At Python's default of 5 ms, a hover would wait that long for the analysis at every step.
_THREAD_SWITCH_SECONDS = 0.0003
_EDITOR_CHECK_SECONDS = 1.0
_LAST_WORDS_SECONDS = 3.0


def run(protocol: DiscreetProtocol) -> NoReturn:
    logging.disable()  # pygls logs whole messages
    sys.unraisablehook = lambda failure: disclose(failure.exc_value or failure.exc_type())
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A library's stray print would corrupt the stream, and might quote the draft.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    # On Windows, loading NumPy or SciPy asks about descriptor 0, and would wait behind our read of the pipe.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    protocol.set_writer(StdoutWriter(outgoing))
    loop = asyncio.new_event_loop()
    loop.set_exception_handler(lambda _, context: disclose(context.get("exception") or RuntimeError()))
    Thread(target=_listen, args=(incoming, loop, protocol), name="stdin", daemon=True).start()
    status = 0
    try:
        loop.run_forever()
    except SystemExit as exit_:
        status = 1 if exit_.code else 0
    except KeyboardInterrupt:
        status = 130
    # An orderly exit would wait for the analysis, and every file is written atomically.
    os._exit(status)


def end_with(editor_pid: int) -> None:
    """A child of a dead editor may hold our stdin open."""

    def watch() -> None:
        while _is_running(editor_pid):
            time.sleep(_EDITOR_CHECK_SECONDS)
        os._exit(0)

    # An editor outside our container has an id that we cannot see.
    if editor_pid > 0 and _is_running(editor_pid):
        Thread(target=watch, name="editor", daemon=True).start()


def _is_running(pid: int) -> bool:
    try:
        if sys.platform == "win32":  # where os.kill cannot merely ask
            import _winapi

            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
            running = _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
            _winapi.CloseHandle(handle)
            return running
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True


def _listen(stream: BinaryIO, loop: asyncio.AbstractEventLoop, protocol: DiscreetProtocol) -> None:
    """pygls's reader changes threads for every header line, which is slow beside a running analysis."""
    status = 0
    try:
        for body in _messages(stream):
            loop.call_soon_threadsafe(protocol.receive, body)
    except Exception as error:
        disclose(error)
        status = 1
    loop.call_soon_threadsafe(sys.exit, status)
    # The loop may be stuck, writing to an editor that no longer reads.
    time.sleep(_LAST_WORDS_SECONDS)
    os._exit(status)


def _messages(stream: BinaryIO) -> Iterator[bytes]:
    length = None
    while line := stream.readline(MAX_MESSAGE_BYTES):
        if header := _CONTENT_LENGTH.search(line):
            length = int(header[1])
        elif length is not None and not line.strip():
            if length > MAX_MESSAGE_BYTES:
                raise OSError(errno.EMSGSIZE, f"A message is larger than {MAX_MESSAGE_BYTES >> 20} MB")
            yield stream.read(length)
            length = None
