"""The time that `learn` takes beside bare spaCy, and its memory as a mailbox grows. Each run is a new process."""

import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from anon_lsp.text.parser import SPACY_MODEL
from bench.corpora import arguments, authors, read_text

WORDS = 50_000
MESSAGE_WORDS = 80
ME = "writer@example.org"
# With the components that the product uses, and no others.
BARE_SPACY = """
import pathlib, spacy, sys
nlp = spacy.load(sys.argv[1], exclude=["ner", "senter"])
texts = (path.read_text(encoding="utf-8") for path in pathlib.Path(sys.argv[2]).rglob("*.txt"))
for _ in nlp.pipe((line for text in texts for line in text.split("\\n") if line.strip()), batch_size=16): pass
"""


class Cost(NamedTuple):
    seconds: float  # of the processor, which other work on the machine disturbs least
    wall_seconds: float
    megabytes: float
    said: str


def run(*command: str | Path) -> Cost:
    began = time.perf_counter()
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True, env=environment) as process:
        assert process.stdout
        said = process.stdout.read().partition("\n")[0]
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command[:3]} failed")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - began, usage.ru_maxrss / 1024, said)


def learn(path: Path, scratch: Path) -> Cost:
    return run("-m", "anon_lsp", "learn", path, "--me", ME, "--profile", scratch / "profile.zip")


def speed(corpora: Path, scratch: Path, rounds: int) -> None:
    folder, words = scratch / "essays", 0
    folder.mkdir()
    for path in authors(corpora / "federalist")["hamilton"]:
        if words < WORDS:
            (folder / path.name).write_bytes(path.read_bytes())
            words += len(read_text(path).split())
    pairs = [(learn(folder, scratch), run("-c", BARE_SPACY, SPACY_MODEL, folder)) for _ in range(rounds)]
    ours, bare = (median(pair[side].seconds for pair in pairs) for side in (0, 1))
    wall = median(own.wall_seconds / floor.wall_seconds for own, floor in pairs)
    print(
        f"{words:,} words: learn {ours:.1f} s, bare spaCy {bare:.1f} s: {ours / bare:.2f}x ({wall:.2f}x by the clock)"
    )
    print(f"  {pairs[0][0].said} The profile has {(scratch / 'profile.zip').stat().st_size / 1024:.0f} KB.")


def with_others(corpora: Path, scratch: Path, rounds: int) -> None:
    """A writer and 30 others, with ten files each."""
    for number, paths in enumerate(list(authors(corpora / "ebg/samples").values())[:31]):
        folder = scratch / "all" / ("writer" if number == 0 else f"others/{number}")
        folder.mkdir(parents=True)
        for path in paths[:10]:
            (folder / path.name).write_bytes(path.read_bytes())
    arguments = scratch / "all/writer", "--others", scratch / "all/others", "--profile", scratch / "others.zip"
    commands = ("-m", "anon_lsp", "learn", *arguments), ("-c", BARE_SPACY, SPACY_MODEL, scratch / "all")
    ours, bare = map(median, zip(*([run(*c).wall_seconds for c in commands] for _ in range(rounds)), strict=True))
    print(f"With 30 others, by the clock: learn {ours:.1f} s, bare spaCy on one core {bare:.1f} s: {ours / bare:.2f}x")


def write_mailbox(corpora: Path, path: Path, messages: int) -> None:
    """Every other message is the writer's. Each quotes a reply, and each tenth has an attachment."""
    files = [file for own in authors(corpora / "crowd").values() for file in own]
    words = (word for file in cycle(files) for word in read_text(file).split())
    attachment = "--b\nContent-Type: application/pdf\nContent-Transfer-Encoding: base64\n\n" + f"{'QUJD' * 19}\n" * 800
    with path.open("w", encoding="utf-8") as mailbox:
        for number in range(messages):
            own, quoted = (" ".join(islice(words, MESSAGE_WORDS)) for _ in range(2))
            mailbox.write(
                f"From - Mon Jan  5 10:00:00 2015\nFrom: {ME if number % 2 else f'{number % 500}@example.org'}\n"
                f"Message-ID: <{number}@example.org>\nContent-Type: multipart/mixed; boundary=b\n\n"
                f"--b\nContent-Type: text/plain; charset=utf-8\n\n{own}\n\n> {quoted}\n"
                f"{attachment * (number % 10 == 1)}--b--\n\n"
            )


def memory(corpora: Path, scratch: Path, sizes: list[int]) -> None:
    before = None
    for messages in sizes:
        write_mailbox(corpora, scratch / "mail.mbox", messages)
        cost, size = learn(scratch / "mail.mbox", scratch), (scratch / "mail.mbox").stat().st_size / 2**20
        growth = f" ({cost.megabytes / before.megabytes - 1:+.0%})" if before else ""
        print(f"{messages:,} messages, {size:,.0f} MB: peak {cost.megabytes:.0f} MB{growth}, {cost.seconds:.0f} s")
        print(f"  {cost.said}")
        before = cost


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--messages", type=int, nargs="*", default=[270, 2700, 27_000, 270_000])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if args.rounds:
            speed(args.corpora, Path(scratch), args.rounds)
            with_others(args.corpora, Path(scratch), args.rounds)
        memory(args.corpora, Path(scratch), args.messages)


if __name__ == "__main__":
    main()
