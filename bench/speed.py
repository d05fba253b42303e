"""Speed and memory, as ratios within one run. Linux only, since it reads memory from /proc.

Bare spaCy is the same model without its entity recogniser. Parts: typing, opening, commands, many, growth, peers.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from anon_lsp.text.parser import SPACY_MODEL, load_spacy
from bench.corpora import arguments, read_text
from tests.lsp.client import Client, serve_command

SIZES = (1_000, 10_000, 100_000)
TYPED = "and then we looked again "
COMMAND = (sys.executable, "-m", "anon_lsp")
BARE_SPACY = f"""
import sys, spacy
nlp = spacy.load({str(SPACY_MODEL)!r}, exclude=["ner", "senter"])
for path in sys.argv[1:]:
    list(nlp.pipe(open(path, encoding="utf-8").read().split("\\n\\n")))
"""


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def run(*command: object, one_core: bool = False) -> None:
    pin = partial(os.sched_setaffinity, 0, {min(os.sched_getaffinity(0))}) if one_core else None
    result = subprocess.run(list(map(str, command)), capture_output=True, preexec_fn=pin, check=False)
    if result.returncode > 1:
        raise RuntimeError(result.stderr.decode() + result.stdout.decode()[-500:])


def megabytes(client: Client, field: str = "VmRSS") -> float:
    lines = Path(f"/proc/{client.process.pid}/status").read_text().split("\n")
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


class Bench:
    def __init__(self, corpora: Path, folder: Path) -> None:
        self.folder, self.profile = folder, folder / "profile.zip"
        run(*COMMAND, "learn", corpora / "ebg/samples/c", "--profile", self.profile)
        texts = (read_text(path) for path in sorted((corpora / "ebg/samples").glob("[d-z]*/*.txt")))
        lines = (" ".join(line.split()) for text in texts for line in text.split("\n"))
        self.paragraphs = [line for line in lines if 40 <= len(line.split()) <= 250]

    def prose(self, words: int, first: int = 0) -> list[str]:
        ends = np.cumsum([len(paragraph.split()) for paragraph in self.paragraphs[first:]])
        return self.paragraphs[first : first + int(np.abs(ends - words).argmin()) + 1]

    def file(self, words: int, first: int = 0) -> Path:
        path = self.folder / f"draft-{words}-{first}.md"
        path.write_text("\n\n".join(self.prose(words, first)), encoding="utf-8")
        return path

    def server(self) -> Client:
        client = Client(serve_command("--profile", self.profile))
        client.initialize(debounceMs=0)
        return client

    @staticmethod
    def keystroke(client: Client, uri: str, at: int, character: str) -> float:
        message, since = client.prepare_edit(uri, at, at, character), len(client.received)
        return timed(lambda: (client.send(message), client.diagnostics(uri, since)))

    def type_in(self, client: Client, uri: str) -> tuple[float, float]:
        """The median keystroke and bare parse. The same paragraphs are typed in at every size."""
        nlp, ours, bare = load_spacy(), [], []
        for paragraph in self.prose(SIZES[0]):
            start, middle = client.texts[uri].rindex(paragraph), paragraph.index(" ", len(paragraph) // 2) + 1
            for i, character in enumerate(TYPED):
                ours.append(self.keystroke(client, uri, start + middle + i, character))
                bare.append(timed(partial(nlp, paragraph[:middle] + TYPED[: i + 1] + paragraph[middle:])))
        return median(ours), median(bare)

    def open_with_typed_part_in_middle(self, client: Client, words: int) -> str:
        paragraphs, typed = self.prose(words), len(self.prose(SIZES[0]))
        middle = (len(paragraphs) + typed) // 2
        return client.open("\n\n".join([*paragraphs[typed:middle], *paragraphs[:typed], *paragraphs[middle:]]))

    def typing(self) -> None:
        first = 0.0
        for words in SIZES:
            with self.server() as client:
                uri = self.open_with_typed_part_in_middle(client, words)
                client.settled(uri)
                ours, bare = self.type_in(client, uri)
                client.settled(uri)
                first = first or ours
                print(
                    f"{words:,} words: a change takes {ours * 1000:.1f} ms, {ours / bare:.2f}× bare spaCy on its "
                    f"paragraph and {ours / first:.2f}× the time at {SIZES[0]:,}; "
                    f"peak memory {megabytes(client, 'VmHWM'):.0f} MB"
                )

    def opening(self) -> None:
        with Client(serve_command("--profile", self.profile)) as client:
            print(f"initialize, from the start of the process: {timed(partial(client.initialize, debounceMs=0)):.2f} s")
            small = client.open("\n\n".join(self.prose(SIZES[0])))
            client.settled(small)
            change, _ = self.type_in(client, small)
            client.settled(small)
            start, uri = time.perf_counter(), client.open("\n\n".join(self.prose(SIZES[-1], first=20)))
            waits, first_findings, chance = [], 0.0, random.Random(0)
            while not any(s["uri"] == uri and s["settled"] for s in client.sent("anon-lsp/status")):
                offset = chance.randrange(6000)
                waits += timed(partial(client.hover, uri, offset)), timed(partial(client.actions, uri, offset, offset))
                published = client.sent("textDocument/publishDiagnostics")
                if not first_findings and any(p["uri"] == uri and len(p["diagnostics"]) > 1 for p in published):
                    first_findings = time.perf_counter() - start
                time.sleep(0.05)
            slow = np.percentile(waits, 95)
            print(f"Longest text: first findings in {first_findings:.1f} s, all in {time.perf_counter() - start:.1f} s")
            print(f"Hovers and actions meanwhile, 95th percentile: {slow * 1000:.1f} ms, {slow / change:.2f}× a change")

    def commands(self) -> None:
        one, who = self.file(SIZES[0]), ("--profile", self.profile)
        runs = {
            "bare": partial(run, sys.executable, "-c", BARE_SPACY, one),
            "check": partial(run, *COMMAND, "check", one, *who),
            "fix": partial(run, *COMMAND, "fix", one, *who),
        }
        bare, check, fix = np.median([[timed(action) for action in runs.values()] for _ in range(5)], axis=0)
        print(
            f"Cold check of 1,000 words: {check:.2f} s, {check / bare:.2f}× bare spaCy; fix: {fix / check:.2f}× check"
        )

    def many(self) -> None:
        many, who = [self.file(SIZES[0], first) for first in range(0, 1000, 10)], ("--profile", self.profile)
        bare = timed(partial(run, sys.executable, "-c", BARE_SPACY, *many, one_core=True))
        check = timed(partial(run, *COMMAND, "check", *many, *who))
        print(f"check of 100 such files: {check:.1f} s, {check / bare:.2f}× bare spaCy on one core")

    def churn(self, client: Client, documents: range, edits_each: int) -> None:
        chance = random.Random(documents.start)
        for number in documents:
            uri = client.open("\n\n".join(self.prose(SIZES[0], first=number * 6)))
            at = client.texts[uri].index(" ", 2000)
            for i in range(edits_each):
                self.keystroke(client, uri, at + i, chance.choice("etaoin shrdlu "))
            client.settled(uri)
            client.close(uri)
            client.received.clear()

    def growth(self) -> None:
        with self.server() as client:
            self.churn(client, range(5), 50)
            before = megabytes(client)
            self.churn(client, range(5, 205), 50)
            after = megabytes(client)
        print(f"Memory over 10,000 edits and 200 documents: {before:.0f} to {after:.0f} MB, {after / before - 1:+.1%}")

    def peers(self) -> None:
        (self.folder / "vale.ini").write_text("[*]\nBasedOnStyles = Vale\n")
        commands: dict[str, Sequence[object]] = {
            "anon-lsp": (*COMMAND, "check", "--profile", self.profile),
            "vale": ("vale", "--config", self.folder / "vale.ini"),
            "proselint": ("proselint", "check"),
        }
        for name, command in commands.items():
            if not shutil.which(str(command[0])):
                sys.exit(f"{name} is not on PATH")
            times = (f"{timed(partial(run, *command, self.file(words))):.2f} s at {words:,} words" for words in SIZES)
            print(f"{name}: {', '.join(times)}")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("parts", nargs="*", default=["typing", "opening", "commands", "many", "growth", "peers"])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        bench = Bench(args.corpora, Path(folder))
        for part in args.parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
