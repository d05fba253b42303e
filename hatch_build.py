"""Puts spaCy's English model and our own models into the wheel, so that it runs with no network."""

import asyncio
import hashlib
import shutil
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from rattler import Channel
from rattler.networking import Client
from rattler.package_streaming import download_to_path, extract

# The model is not on PyPI.
PACKAGE = "noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


def fetch_spacy_model(destination: Path) -> None:
    address = f"{Channel('conda-forge').base_url.rstrip('/')}/{PACKAGE}"
    with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
        archive, unpacked = Path(scratch, "model.conda"), Path(scratch, "unpacked")
        asyncio.run(download_to_path(Client(), address, archive))
        if hashlib.sha256(archive.read_bytes()).hexdigest() != SHA256:
            raise RuntimeError(f"{PACKAGE} does not have the expected SHA-256")
        extract(archive, unpacked)
        shutil.move(unpacked / "site-packages/en_core_web_sm/en_core_web_sm-3.8.0", destination)


class ModelsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        spacy_model = Path(self.root, "anon_lsp/text/en_core_web_sm")
        if not spacy_model.exists():
            fetch_spacy_model(spacy_model)
        if version != "editable":
            build_data["force_include"]["models"] = "anon_lsp/models"
