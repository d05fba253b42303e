"""The smallest real models, downloaded once. Import the fixtures that you need, with `small_models`."""

import os
import shutil

import platformdirs
import pytest
from filelock import FileLock

from anon_lsp.errors import UserError
from anon_lsp.language_models import adding, hub, installed, stored
from anon_lsp.language_models.entailment import EntailmentScorer
from anon_lsp.language_models.generator import Generator
from tests.tools import lacking

# Found on import, before each test is given folders of its own.
CACHE = platformdirs.user_cache_path("anon-lsp-tests") / f"format-{stored.FORMAT}"
SMALL = {
    installed.GENERATOR: ("HuggingFaceTB/SmolLM2-135M-Instruct", "12fd25f77366fa6b3b4b768ec3050bf629380bac"),
    installed.ENTAILMENT: ("cross-encoder/nli-deberta-v3-small", "fa2804872c3b4bd748f38c0185cc85775361e735"),
}


@pytest.fixture(scope="session")
def small_models():
    """A folder laid out as `anon-lsp models add` leaves it."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"), pytest.MonkeyPatch.context() as patch:
        patch.setattr(installed, "data_folder", lambda: CACHE)
        for role, name in SMALL.items():
            if not (CACHE / "models" / role).exists():
                try:
                    release = hub.look_up(*name)
                    release.fetch(CACHE / "downloads" / role)
                except UserError as error:
                    lacking(f"{name[0]}: {error}")
                adding.add(adding.Plan([CACHE / "downloads" / role]), lambda *_: None)
                shutil.rmtree(CACHE / "downloads" / role)
    return CACHE / "models"


@pytest.fixture
def with_models(small_models):
    """Installs them for this test. They are linked file by file, so that deleting them spares the cache."""
    return shutil.copytree(small_models, installed.models_folder(), copy_function=os.symlink)


@pytest.fixture(scope="session")
def generator(small_models):
    return Generator(small_models / installed.GENERATOR, threads=1)


@pytest.fixture(scope="session")
def scorer(small_models):
    return EntailmentScorer(small_models / installed.ENTAILMENT, threads=1)
