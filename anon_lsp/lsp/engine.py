"""The profile and the settings, loaded behind the editor's back and again whenever they change."""

import asyncio
import gc
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types

from anon_lsp.analysis.results import Report, Verdict
from anon_lsp.errors import UserError
from anon_lsp.lsp.editor import Editor
from anon_lsp.lsp.options import Options, Who
from anon_lsp.lsp.protocol import disclose
from anon_lsp.lsp.worker import ASKED_FOR
from anon_lsp.settings import Settings, load_settings, settings_files
from anon_lsp.storage import default_profile
from anon_lsp.text.parser import Parser, Progress, load_spacy

if TYPE_CHECKING:
    from anon_lsp.analysis.analyser import Analyser
    from anon_lsp.profile.profile import Profile

# Drafts in different projects may have different settings.
_ANALYSERS_KEPT = 4


@dataclass(frozen=True)
class _Loaded:
    analyser_for: Callable[[Settings], "Analyser"]
    problem: str
    warnings: list[str]  # such as samples that were skipped


@dataclass(frozen=True)
class Setup:
    analyser: "Analyser"
    settings: Settings
    problem: str  # why there is no profile, or empty

    def qualify(self, report: Report) -> Report:
        return replace(report, verdict=Verdict.NO_PROFILE, reason=self.problem) if self.problem else report


class Engine:
    def __init__(self, who: Who, editor: Editor) -> None:
        self.who = who
        self.options = Options()
        self.parser = Parser()
        self.root: Path | None = None
        self._editor = editor
        self._loading: asyncio.Task[_Loaded] | None = None
        self._loaded_from: Hashable = None
        self._last_warning = ""

    @property
    def profile_path(self) -> Path:
        return self.who.profile or default_profile()

    def settings_for(self, folder: Path | None) -> Settings:
        settings = load_settings(folder or self.root, self.options.settings)
        return replace(settings, me=settings.me | set(self.who.me))

    def inputs(self, folder: Path | None) -> Hashable:
        """Changes whenever `setup_for` would give something else."""
        files = tuple(map(_stamp, settings_files(folder or self.root)))
        return self._profile_inputs(), files, repr(self.options.settings)

    def start_loading(self) -> "asyncio.Task[_Loaded]":
        inputs = self._profile_inputs()
        if self._loading is None or inputs != self._loaded_from:
            if self._loading:
                self._loading.cancel()
            self._loading, self._loaded_from = asyncio.create_task(self._load()), inputs
        return self._loading

    async def setup_for(self, folder: Path | None) -> Setup:
        settings = self.settings_for(folder)
        while not (loading := self.start_loading()).done():
            await asyncio.wait([loading])
        loaded = loading.result()
        analyser = await self._editor.compute(ASKED_FOR, lambda _: loaded.analyser_for(settings))
        return Setup(analyser, settings, loaded.problem)

    def _profile_inputs(self) -> Hashable:
        if not self.who.samples:
            return self.who, _stamp(self.profile_path)
        try:
            settings = self.settings_for(None)
        except UserError:
            return self.who, None
        return self.who, settings.quotes_are_mine, settings.me, settings.names

    async def _load(self) -> _Loaded:
        loaded = await self._editor.compute(ASKED_FOR, self._read, "Loading your profile")
        warning = loaded.problem or "\n".join(loaded.warnings)
        if warning and warning != self._last_warning:
            self._editor.tell(warning, types.MessageType.Warning)
        self._last_warning = warning
        return loaded

    def _read(self, progress: Progress) -> _Loaded:
        _load_models()
        from anon_lsp.analysis.analyser import Analyser

        warnings: list[str] = []
        try:
            profile = self._read_profile(progress, warnings.append)
            problem = "" if profile else f"Your style cannot be judged yet. {self.options.learn_hint}"
        except Exception as error:
            profile, problem = None, disclose(error)
        analyser_for = lru_cache(_ANALYSERS_KEPT)(partial(Analyser, profile, parser=self.parser))
        return _Loaded(analyser_for, problem, warnings)

    def _read_profile(self, progress: Progress, warn: Callable[[str], None]) -> "Profile | None":
        from anon_lsp.profile.choosing import choose_profile

        return choose_profile(
            self.who.profile,
            self.who.samples,
            self.who.others,
            settings=self.settings_for(None) if self.who.samples or self.who.others else Settings(),
            parser=self.parser,
            progress=progress,
            warn=warn,
        )


@cache
def _load_models() -> None:
    import anon_lsp.analysis.live  # noqa: F401

    load_spacy()
    # A full collection would else walk all of that, and stop every thread while it did.
    gc.freeze()


def _stamp(path: Path) -> Hashable:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino, status.st_mode
