"""A first, quick pass: which texts and messages there are, and who sent the messages."""

import heapq
import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from anon_lsp.errors import UserError
from anon_lsp.samples.documents import why_unreadable
from anon_lsp.samples.folders import expanded, kind_of, list_files
from anon_lsp.samples.mailboxes import (
    HEAD_BYTES,
    MAX_MAILBOX_BYTES,
    MessagePlace,
    Sender,
    head_of,
    messages_in_mbox,
    sender_in,
)
from anon_lsp.samples.messages import without_byte_order_mark
from anon_lsp.samples.sample import Skipped
from anon_lsp.samples.senders import bare_address, sole_sender
from anon_lsp.text.parser import Progress

MAX_MESSAGES = 10_000
_MAX_SENDERS = 20_000


class Candidate(NamedTuple):
    # Of more writing than a profile holds, the lowest lots are read. A hash draws them, so every run agrees.
    lot: int
    path: Path
    message: MessagePlace | None = None
    sender: str | None = None


def _lot(key: bytes) -> int:
    return int.from_bytes(blake2b(key, digest_size=8).digest())


class Survey:
    def __init__(
        self,
        paths: Sequence[Path],
        wanted: Callable[[str], bool],
        progress: Progress,
        me: frozenset[str] | None = None,
    ) -> None:
        """`wanted` tells by a sender's address whether their messages are candidates. `me` chooses in a chat."""
        paths = expanded(paths)
        self.me = me
        self.skipped: list[Skipped] = []
        self.files: list[Candidate] = []
        self.senders: Counter[Sender] = Counter()
        self.wanted_messages = self.unwanted_messages = self._bytes_seen = 0
        self._wanted, self._progress = wanted, progress
        self._messages: list[tuple[int, Candidate]] = []  # a heap, with the highest lot on top
        named = set(paths)
        for path in list_files(paths, self.skipped):
            try:
                self._add(path, path in named)
            except UserError as error:
                self.skipped.append(Skipped(str(path), str(error)))
            except OSError as error:
                self.skipped.append(Skipped(str(path), why_unreadable(error)))

    @property
    def candidates(self) -> list[Candidate]:
        return sorted([*self.files, *(candidate for _, candidate in self._messages)], key=lambda c: c[:2])

    def leave_out(self, folder: Path, unless_under: Sequence[Path]) -> None:
        """Drops the files in a folder, unless the writer's own paths lie in it too."""
        root = folder.resolve()
        if not any(path.resolve().is_relative_to(root) for path in expanded(unless_under)):
            self.files = [file for file in self.files if not file.path.resolve().is_relative_to(root)]

    def _add(self, path: Path, named: bool) -> None:
        with path.open("rb") as file:
            opening = without_byte_order_mark(file.read(HEAD_BYTES))
        if not opening:
            raise UserError("it is empty")
        kind = kind_of(path, opening, named)
        if kind == "file":
            self.files.append(Candidate(_lot(os.fsencode(path.stem)), path))
        elif kind == "mbox":
            self._add_messages(messages_in_mbox(path))
        elif sender_in(head := head_of(b"\n" + opening)).address:
            self._add_messages([(MessagePlace(path, 0, path.stat().st_size), head)])
        else:
            raise UserError("it is damaged, or is mail that names no sender")

    def _add_messages(self, messages: Iterable[tuple[MessagePlace, bytes]]) -> None:
        for place, head in messages:
            # How much mail there is, is not known yet. The limit stands in for that.
            self._bytes_seen += place.size
            self._progress(min(self._bytes_seen, MAX_MAILBOX_BYTES), MAX_MAILBOX_BYTES)
            sender = sender_in(head)
            if sender in self.senders or len(self.senders) < _MAX_SENDERS:
                self.senders[sender] += 1
            if not self._wanted(sender.address):
                self.unwanted_messages += 1
                continue
            self.wanted_messages += 1
            lot = _lot(b"%d %b %b" % (place.start, os.fsencode(place.path.name), head))
            push = heapq.heappush if len(self._messages) < MAX_MESSAGES else heapq.heappushpop
            push(self._messages, (-lot, Candidate(lot, place.path, place, sender.address)))


def survey_own(paths: Sequence[Path], me: frozenset[str], progress: Progress) -> tuple[Survey, frozenset[str]]:
    """One person's writing, and their mail addresses. `me` holds addresses, and names as chats give them."""
    addresses = frozenset(bare_address(entry) for entry in me if "@" in entry[1:])
    survey = Survey(paths, lambda address: not addresses or bare_address(address) in addresses, progress, me)
    return survey, addresses or sole_sender(survey.senders)
