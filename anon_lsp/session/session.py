"""Whose style is looked for, and under which settings. The engine is imported only when it is first needed."""

import gc
from collections.abc import Callable, Hashable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from anon_lsp.errors import UserError
from anon_lsp.session.overview import Overview, overview_of
from anon_lsp.session.published import read_posts, stamp, stamps_of
from anon_lsp.settings import Settings, load_settings, settings_files
from anon_lsp.storage import default_profile
from anon_lsp.text.parser import Parser, Progress, load_spacy, no_progress

if TYPE_CHECKING:
    from anon_lsp.analysis.analyser import Analyser
    from anon_lsp.profile.profile import Profile
    from anon_lsp.profile.revising import Revision
    from anon_lsp.samples.drafts import DraftFile
    from anon_lsp.session.draft import OpenDraft

# Drafts in different projects may have different settings.
_ANALYSERS_KEPT = 4


@dataclass(frozen=True)
class Who:
    """Whose style to look for. With no profile and no samples, the stored profile."""

    profile: Path | None = None
    samples: tuple[Path, ...] = ()
    others: Path | None = None
    me: tuple[str, ...] = ()


class Session:
    def __init__(
        self,
        who: Who,
        root: Path | None = None,
        profile: "Profile | None" = None,
        parser: Parser | None = None,
        threads: int = 1,
    ) -> None:
        """`threads` are for the fluency judge."""
        self.who = who
        self.root = root  # whose settings hold for a draft that has no folder
        self.overrides: Mapping[str, object] = {}  # settings that the editor gave
        self.problem = ""  # why there is no profile, where drafts are to say so
        self._parser, self._threads = parser or Parser(), threads
        self._use(profile)

    def __reduce__(self) -> tuple[type["Session"], tuple[object, ...]]:
        """A process that is spawned loads its own models."""
        return Session, (self.who, self.root, self._profile)

    @property
    def profile_path(self) -> Path:
        return self.who.profile.expanduser() if self.who.profile else default_profile()

    @property
    def has_profile(self) -> bool:
        return self._profile is not None

    def settings_for(self, folder: Path | None) -> Settings:
        settings = load_settings(folder or self.root, self.overrides)
        return replace(settings, me=settings.me | load_settings(None, {"me": self.who.me}).me)

    def inputs(self, folder: Path | None, *files: Path) -> Hashable:
        """Changes whenever a draft in that folder, or one read from `files`, would have to be opened again."""
        stamps = tuple(map(stamp, (*settings_files(folder or self.root), *files)))
        return self.profile_inputs(), stamps, repr(self.overrides), self._published_stamps()

    def _published_stamps(self) -> Hashable:
        try:
            return stamps_of(load_settings(None, self.overrides).published)
        except UserError:
            return None

    def profile_inputs(self) -> Hashable:
        """Changes whenever `load` would give something else."""
        if not self.who.samples:
            return self.who, stamp(self.profile_path)
        try:
            settings = self.settings_for(None)
        except UserError:
            return self.who, None
        return self.who, settings.quotes_are_mine, settings.me, settings.names

    def load(self, drafts: Sequence["Path | DraftFile"] = (), progress: Progress = no_progress) -> list[str]:
        """Returns warnings, as of samples that were skipped. `drafts` are left out of the samples."""
        from anon_lsp.profile.choosing import choose_profile

        who, warnings = self.who, list[str]()
        profile = choose_profile(
            who.profile,
            who.samples,
            who.others,
            settings=self.settings_for(None) if who.samples or who.others else Settings(),
            parser=self._parser,
            exclude=drafts,
            progress=progress,
            warn=warnings.append,
        )
        self._use(profile)
        return warnings

    def go_without_profile(self, problem: str) -> None:
        self._use(None, problem)

    def _use(self, profile: "Profile | None", problem: str = "") -> None:
        self._profile, self.problem = profile, problem
        self._analyser_for: Callable[[Settings, Hashable], Analyser] = lru_cache(_ANALYSERS_KEPT)(
            partial(_analyser, profile, self._parser, self._threads)
        )

    def prepare(self) -> None:
        """Does what needs no draft, for as long as the parser is loading. A fault is left for the first use to tell."""
        from anon_lsp.language_models.fluency import fluency_judge

        with suppress(Exception):
            standpoint = self._analyser_for(self.settings_for(None), self._published_stamps()).standpoint([])
            _ = standpoint.writer and standpoint.panel
        ThreadPoolExecutor(1).submit(fluency_judge)  # while the draft is parsed

    def open_file(self, path: Path, file: "DraftFile") -> "OpenDraft":
        return self._open(path, file.syntax, file)

    def open_buffer(self, path: Path | None, name: str, language_id: str | None) -> "OpenDraft":
        """An editor's, which may have no file."""
        from anon_lsp.text.syntaxes import choose_syntax

        return self._open(path, choose_syntax(name, language_id), None)

    def _open(self, path: Path | None, syntax: str, file: "DraftFile | None") -> "OpenDraft":
        from anon_lsp.session.draft import OpenDraft

        analyser = self._analyser_for(self.settings_for(path.parent if path else None), self._published_stamps())
        return OpenDraft(analyser, syntax, path, file, self.problem)

    def learn(
        self,
        paths: Sequence[Path],
        others: Path | None,
        me: object = (),
        drafts: Sequence[Path] = (),
        progress: Progress = no_progress,
        keep_others: bool = True,
    ) -> "Revision":
        """Stores a profile, which `load` then reads. With no `paths`, only its others change."""
        from anon_lsp.profile.revising import revise

        settings = self.settings_for(None)
        revision = revise(
            self.profile_path,
            paths or self.who.samples,
            others or (self.who.others if keep_others else None),
            keep_others=keep_others,
            settings=replace(settings, me=settings.me | load_settings(None, {"me": me}).me),
            parser=self._parser,
            exclude=drafts,
            progress=progress,
        )
        self.who = Who(self.who.profile, me=self.who.me)
        return revision

    def bring_back_profile(self) -> None:
        from anon_lsp.profile import store

        store.bring_back(self.profile_path)
        self.who = Who(self.who.profile, me=self.who.me)

    def files_elsewhere(self) -> list[Path]:
        """Profiles in a place that the writer chose, which forgetting leaves alone."""
        from anon_lsp.profile.store import previous_of

        paths = (self.profile_path, previous_of(self.profile_path)) if self.who.profile else ()
        return [path for path in paths if path.exists()]

    def overview(self) -> Overview | None:
        """Of the profile that was last loaded."""
        return overview_of(self._profile, None if self.who.samples else self.profile_path) if self._profile else None


def _analyser(
    profile: "Profile | None", parser: Parser, threads: int, settings: Settings, _stamps: Hashable
) -> "Analyser":
    from anon_lsp.analysis.analyser import Analyser
    from anon_lsp.rewriting.vetting.fluency import shipped_judge

    posts = read_posts(settings.published) if settings.published else ()
    return Analyser(profile, settings, parser, fluency=partial(shipped_judge, threads=threads), published=posts)


@cache
def load_models() -> None:
    """For a process that goes on running."""
    import anon_lsp.session.draft  # noqa: F401

    load_spacy()
    # A full collection would else walk all of that, and stop every thread while it did.
    gc.freeze()
