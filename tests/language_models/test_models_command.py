import json
import shutil

import pytest
from filelock import FileLock

from anon_lsp.errors import UserError
from anon_lsp.language_models import adding, hub, installed
from anon_lsp.language_models.chat import Message
from tests.cli.harness import run  # noqa: F401
from tests.language_models.local_hub import COMMIT, write_model


@pytest.fixture
def models(run, local_hub):  # noqa: F811
    return lambda *arguments: run("models", *arguments)


@pytest.fixture
def no_defaults(monkeypatch):
    monkeypatch.setattr(adding, "DEFAULTS", {})


def test_the_size_is_told_without_connecting(models, local_hub):
    assert "not installed" in models().out
    assert "This downloads 4.2 GB" in models("add", "--dry-run").out
    assert not local_hub.requests and not installed.models_folder().exists()


def test_from_the_hub_with_no_terminal_resuming_listing_and_removing(models, local_hub, tmp_path, no_defaults):
    folder = write_model(tmp_path / "tiny")
    (folder / "modeling.py").write_text("raise SystemExit")
    local_hub.publish(folder)
    local_hub.faults["model.safetensors"] = ["cut", 503, 503, 503]
    assert models("add", "owner/tiny").status == 2 and "unfinished download" in models().out
    done = models("add", "owner/tiny")
    assert done.status == 0 and "Downloading owner/tiny: 100%" in done.err
    assert local_hub.asked_for("model.safetensors")[-1]["Range"] and not local_hub.asked_for("modeling.py")
    assert f"owner/tiny (revision {COMMIT[:12]})" in models().out
    assert [path.name for path in installed.models_folder().iterdir()] == ["generator"]
    assert "Nothing needs adding" in models("add", "owner/tiny").out
    assert "Deleted" in models("remove").out and not list(installed.models_folder().iterdir())


def test_weights_with_another_hash_are_not_installed(models, local_hub, tmp_path, no_defaults):
    local_hub.publish(write_model(tmp_path / "tiny"))
    local_hub.files["model.safetensors"] = local_hub.files["model.safetensors"][:-2] + b"xx"
    assert "expected hash" in models("add", "owner/tiny").err and not installed.installed("generator")


def test_an_unsupported_model_is_refused_before_its_weights_are_fetched(models, local_hub, tmp_path):
    local_hub.publish(write_model(tmp_path / "tiny", model_type="mamba"))
    assert "type mamba cannot be used" in models("add", "owner/tiny").err
    assert not local_hub.asked_for("model.safetensors")


def test_from_a_folder_of_folders_with_no_connection(models, local_hub, tmp_path):
    write_model(tmp_path / "stick/tiny")
    assert "tiny (from a folder" in models("add", tmp_path / "stick").out and not local_hub.requests
    generator = installed.load_generator()
    assert generator.decode(generator.prompt([Message("user", "Hello.")])) == "user\nHello.\nassistant\n"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"template": None}, "no chat template"),
        ({"template": "{{ messages.__class__.__mro__ }}{% for m in messages %}{{ m.content }}{% endfor %}"}, "fails"),
        ({"template": "{{ messages[-1].content }}"}, "leaves out a message"),
        ({"quantization_config": {"bits": 4}}, "already quantised"),
        ({"rope_scaling": {"type": "yarn"}}, "position scaling"),
        ({"num_hidden_layers": 2}, "weights lack model.layers.1"),
        ({"num_key_value_heads": 2}, "does not run"),
    ],
)
def test_a_model_that_cannot_be_used_leaves_the_old_one_in_place(models, with_models, tmp_path, changes, cause):
    before = installed.installed("generator")
    done = models("add", write_model(tmp_path / "tiny", **changes))
    assert done.status == 2 and cause in done.err and installed.installed("generator") == before


def test_pickles_and_cut_files_are_not_read(models, tmp_path):
    weights = write_model(tmp_path / "tiny") / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:5000])
    assert "damaged or incomplete" in models("add", weights.parent).err
    weights.rename(weights.with_name("pytorch_model.bin"))
    assert "can run code" in models("add", weights.parent).err


def test_a_mistyped_folder_is_not_sent_to_the_hub(models, local_hub, tmp_path):
    assert "neither a folder nor" in models("add", tmp_path / "absent").err and not local_hub.requests


def test_a_full_disk_and_a_second_run_are_refused_at_once(models, local_hub, monkeypatch):
    usage = shutil.disk_usage(".")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=10**9))
    assert "has 1.0 GB" in models("add").err
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=10**11))
    with FileLock(installed.models_folder() / installed.UNFINISHED / "lock"):
        assert "is running" in models("add").err
    assert not local_hub.requests


def test_a_model_of_another_format_is_named_and_replaced(with_models):
    assert not adding.plan().sources
    card = with_models / "generator/card.json"
    later = json.loads(card.read_text()) | {"format": 99}
    card.unlink()
    card.write_text(json.dumps(later))
    with pytest.raises(UserError, match=r"another version.*models add"):
        installed.load_generator()
    assert adding.plan().sources == [hub.GENERATOR]


def test_forget_deletes_the_models(run, with_models):  # noqa: F811
    assert installed.load_entailment().entails("It rains hard.", "It rains.") > 0.9
    assert installed.can_rewrite() and run("forget").status == 0 and not with_models.exists()
