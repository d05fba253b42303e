"""Which of a mailbox's senders is the writer."""

import re
from collections import Counter
from collections.abc import Iterable
from email.utils import parseaddr

from anon_lsp.errors import UserError
from anon_lsp.samples.mailboxes import Sender

_LISTED = 10
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]| (?:via|at|from|[|–-]) .*")
_TITLE = re.compile(r"\b(?:Dr|Prof|Mrs?|Ms|Jr|Sr|Ph\.?D|MD|Esq)\b\.?")


class WhichSenderError(UserError):
    """An editor can offer `addresses`, the busiest first, as a choice."""

    def __init__(self, problem: str, senders: Counter[Sender]) -> None:
        busiest = sorted(_by_address(senders).items(), key=lambda item: (-item[1], item[0]))
        self.addresses = [address for address, _ in busiest[:_LISTED]]
        lines = [f"  {address} ({count:,})" for address, count in busiest[:_LISTED]]
        if len(busiest) > _LISTED:
            lines.append(f"  and {len(busiest) - _LISTED:,} more")
        question = "Which are you? Say so with --me ADDRESS, or with the `me` setting."
        super().__init__("\n".join([f"{problem} Senders, with their number of messages:", *lines, question]))


def _by_address(senders: Counter[Sender]) -> Counter[str]:
    addresses: Counter[str] = Counter()
    for sender, count in senders.items():
        if sender.address:
            addresses[sender.address] += count
    return addresses


def bare_address(address: str) -> str:
    """Without a display name or a "+tag"."""
    return re.sub(r"\+[^@+]*@", "@", parseaddr(address)[1] if "<" in address else address).strip().lower()


def sole_sender(senders: Counter[Sender]) -> frozenset[str]:
    addresses = frozenset(map(bare_address, _by_address(senders)))
    if len(addresses) > 1:
        raise WhichSenderError("The mail comes from several senders.", senders)
    return addresses


def personal_names(senders: Iterable[Sender]) -> frozenset[str]:
    """Display names in the order in which they are spoken, without titles or departments."""
    names = set()
    for sender in senders:
        family, _, given = _TITLE.sub("", _ASIDE.sub("", sender.name)).partition(",")
        name = f"{given.partition(',')[0]} {family}" if len(family.split()) == 1 else family
        if name.strip() and name.isprintable() and "@" not in name:
            names.add(" ".join(name.split()))
    return frozenset(names)
