"""Installing the optional models: `plan` says what it takes, and `add` does it."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from filelock import FileLock, Timeout

from anon_lsp.errors import UserError
from anon_lsp.language_models import chat, hub, stored
from anon_lsp.language_models.conversion import convert, deberta, llama
from anon_lsp.language_models.conversion.checkpoint import read_json
from anon_lsp.language_models.entailment import EntailmentScorer
from anon_lsp.language_models.generator import Generator
from anon_lsp.language_models.installed import (
    ENTAILMENT,
    GENERATOR,
    UNFINISHED,
    installed,
    models_folder,
    readable,
    size_of,
)

# Called with (what is being done, done, total). It may raise to stop; a later `add` resumes the download.
Progress = Callable[[str, int, int], None]

DEFAULTS = {GENERATOR: hub.GENERATOR, ENTAILMENT: hub.ENTAILMENT}
# A converted model over its source, at most: 8 bits for 16, and a second copy of a shared embedding.
_CONVERTED_SHARE = 0.65


class Plan(NamedTuple):
    sources: Sequence[hub.Release | Path]

    @property
    def download(self) -> int:
        """In bytes, less what an earlier try fetched."""
        releases = [source for source in self.sources if isinstance(source, hub.Release)]
        return sum(max(release.size - size_of(_downloads(release)), 0) for release in releases)

    @property
    def disk(self) -> int:
        """The free space that is enough while installing."""
        sizes = [s.size if isinstance(s, hub.Release) else _weights_size(s) for s in self.sources]
        return self.download + int(sum(sizes) * _CONVERTED_SHARE)


def plan(wanted: str | None = None) -> Plan:
    """Connects only to look up a name that is not pinned. A default fills a role that has no model."""
    missing = {role: release for role, release in DEFAULTS.items() if _revision(role) is None}
    if wanted is None:
        return Plan(list(missing.values()))
    if (folder := Path(wanted).expanduser()).is_dir():
        return Plan(_checkpoints(folder.resolve()))
    if not (name := hub.NAME.fullmatch(wanted)):
        raise UserError(f"{wanted} is neither a folder nor a model's name, such as {hub.GENERATOR.name}.")
    release = hub.look_up(name[1], name[2])
    # The small files first, so that an unsupported model is refused before its gigabytes are fetched.
    small = tuple(file for file in release.files if "config" in file.name or "template" in file.name)
    with TemporaryDirectory() as scratch:
        release._replace(files=small).fetch(Path(scratch))
        role, _ = _examine(Path(scratch))
    missing.pop(role, None)
    return Plan([*([] if _revision(role) == release.revision else [release]), *missing.values()])


def add(chosen: Plan, progress: Progress) -> None:
    """A model that is in place stays until its successor has been seen to run."""
    unfinished = models_folder() / UNFINISHED
    for folder in models_folder().parent, models_folder(), unfinished:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if (free := shutil.disk_usage(unfinished).free) < chosen.disk:
        raise UserError(f"{models_folder()} needs {readable(chosen.disk)} free, and has {readable(free)}.")
    try:
        with FileLock(unfinished / "lock", timeout=0):
            for source in chosen.sources:
                if isinstance(source, hub.Release):
                    source.fetch(_downloads(source), partial(progress, f"Downloading {source.name}"))
                    _install(_downloads(source), source.name, source.revision, progress)
                    shutil.rmtree(_downloads(source))
                else:
                    _install(source, *_identify(source), progress)
    except Timeout:
        raise UserError("Another `anon-lsp models add` is running.") from None
    shutil.rmtree(unfinished, ignore_errors=True)


def _revision(role: str) -> str | None:
    with suppress(UserError):
        if model := installed(role):
            return model.revision
    return None


def _downloads(release: hub.Release) -> Path:
    return models_folder() / UNFINISHED / release.revision


def _weights_size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.glob("*.safetensors"))


def _checkpoints(folder: Path) -> list[Path]:
    configs = list(folder.glob("config.json")) or sorted(folder.glob("*/config.json"))
    if not configs:
        raise UserError(f"{folder} holds no model: there is no config.json in it, or in a folder just inside it.")
    if len({_examine(config.parent)[0] for config in configs}) < len(configs):
        raise UserError(f"{folder} holds several models of one kind. Name the folder of the one that you want.")
    return [config.parent for config in configs]


def _identify(folder: Path) -> tuple[str, str]:
    """A name and a revision, which only a copy that has the pinned hashes gets."""
    for release in DEFAULTS.values():
        if all(file.matches(folder / file.name) for file in release.files):
            return release.name, release.revision
    return folder.name, ""


def _examine(folder: Path) -> tuple[str, stored.Card]:
    """The role that a model can fill, and what it needs for chat. Reads no weights."""
    config = read_json(folder / "config.json")
    if config.get("model_type") == deberta.FAMILY:
        deberta.check(config)
        return ENTAILMENT, {}
    llama.check(config)
    settings, separate = read_json(folder / "tokenizer_config.json"), folder / "chat_template.jinja"
    card = {"template": separate.read_text(encoding="utf-8") if separate.exists() else settings.get("chat_template")}
    if not card["template"]:
        raise UserError("This model has no chat template. Use its “Instruct” version.")
    for name in "bos_token", "eos_token":
        token = settings.get(name) or ""
        card[name] = token["content"] if isinstance(token, dict) else token
    chat.layout(card, ["system", "user", "assistant", "user"])
    return GENERATOR, card


def _install(source: Path, name: str, revision: str, progress: Progress) -> None:
    role, card = _examine(source)
    place, new, old = models_folder() / role, models_folder() / UNFINISHED / "new", models_folder() / UNFINISHED / "old"
    build = convert.generator if role == GENERATOR else convert.entailment
    about = {"name": name, "revision": revision, **card}
    try:
        convert.convert(source, new, build, about, partial(progress, f"Converting {name}"))
        _try_out(role, new)
        shutil.rmtree(old, ignore_errors=True)
        if place.exists():
            place.rename(old)
        new.rename(place)
    finally:
        shutil.rmtree(new, ignore_errors=True)


def _try_out(role: str, folder: Path) -> None:
    try:
        if role == GENERATOR:
            list(Generator(folder).options([chat.Message("user", "Hello.")], "", count=1, max_tokens=1))
        else:
            EntailmentScorer(folder).entails("It rains.", "It is wet.")
    except MemoryError:
        raise
    except Exception:  # the runtime's errors share no narrower class
        raise UserError("This model does not run: its weights or tokenizer do not fit its config.json.") from None
