from importlib import import_module

import pytest

from anon_lsp.samples import documents


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """Starting a process for each PDF would take most of the time. test_limits.py does start them."""

    def read(reader, data):
        return import_module(f"anon_lsp.samples.formats.{reader}").read(data)

    monkeypatch.setattr(documents, "read_isolated", read)
