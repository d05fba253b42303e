"""Puts spaCy's English model, the fluency judge and our own models into the wheel, so that it runs with no network."""

import json
import shutil
import sys
from collections.abc import Callable
from configparser import ConfigParser
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.insert(0, str(Path(__file__).parent))

from anon_lsp.errors import UserError, explain
from anon_lsp.language_models import hub, stored
from anon_lsp.language_models.conversion import convert
from anon_lsp.language_models.download import Expected, download

# The model is not on PyPI.
SPACY_PACKAGE = Expected(
    "spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda",
    12733133,
    "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
)
UNUSED_PIPE = "senter"


def make_spacy_model(scratch: Path) -> Path:
    from rattler import Channel
    from rattler.package_streaming import extract

    address = f"{Channel('conda-forge').base_url.rstrip('/')}/noarch/{SPACY_PACKAGE.name}"
    extract(download(address, SPACY_PACKAGE, scratch), scratch / "unpacked")
    return scratch / "unpacked/site-packages/en_core_web_sm/en_core_web_sm-3.8.0"


def drop_pipe(model: Path, name: str) -> None:
    if not (model / name).exists():
        return
    config = ConfigParser(interpolation=None)
    config.optionxform = str  # type: ignore[assignment, method-assign]
    config.read(model / "config.cfg", encoding="utf-8")
    for key in "pipeline", "disabled":
        config["nlp"][key] = json.dumps([pipe for pipe in json.loads(config["nlp"][key]) if pipe != name])
    for section in config.sections():
        if section.split(".")[:2] == ["components", name]:
            config.remove_section(section)
    with (model / "config.cfg").open("w", encoding="utf-8") as file:
        config.write(file)
    shutil.rmtree(model / name)


def make_judge(scratch: Path) -> Path:
    hub.JUDGE.fetch(scratch)
    about = {"name": hub.JUDGE.name, "revision": hub.JUDGE.revision}
    convert.convert(scratch, scratch / "judge", convert.judge, about)
    return scratch / "judge"


def judge_is_current(folder: Path) -> bool:
    try:
        return bool(stored.read_card(folder, "")["revision"] == hub.JUDGE.revision)
    except UserError:
        return False


def provide(destination: Path, make: Callable[[Path], Path], scratch: Path) -> None:
    """After a failure `scratch` stays, so that the next build resumes the download."""
    try:
        made = make(scratch)
    except (UserError, OSError) as error:
        raise SystemExit(f"anon-lsp could not be built. {explain(error)}") from None
    shutil.rmtree(destination, ignore_errors=True)
    shutil.move(made, destination)
    shutil.rmtree(scratch)


class ModelsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        spacy_model, judge = root / "anon_lsp/text/en_core_web_sm", root / "anon_lsp/language_models/judge"
        if not spacy_model.exists():
            provide(spacy_model, make_spacy_model, root / ".tools/downloads/spacy")
        drop_pipe(spacy_model, UNUSED_PIPE)
        if not judge_is_current(judge):
            provide(judge, make_judge, root / ".tools/downloads/judge")
        if version != "editable":
            build_data["force_include"]["models"] = "anon_lsp/models"
