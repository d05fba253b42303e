from contextlib import ExitStack

import pytest

from tests.cli.harness import profile_file as profile_file
from tests.lsp.client import RICH, Client, serve_command
from tests.lsp.workplace import private_environment


@pytest.fixture
def launch(tmp_path):
    """Starts a server, whose home is `tmp_path / "home"`, and does not initialize it."""
    with ExitStack() as stack:

        def start(*arguments, command=None):
            environment = private_environment(tmp_path / "home")
            return stack.enter_context(Client(command or serve_command(*arguments), environment, cwd=tmp_path))

        yield start


def _shared(tmp_path_factory, profile_file, capabilities):
    environment = private_environment(tmp_path_factory.mktemp("home"))
    with Client(serve_command("--profile", profile_file), environment) as client:
        client.initialize(capabilities, debounceMs=0)
        yield client
        assert client.shut_down() == 0
        assert client.stderr == ""


@pytest.fixture(scope="session")
def plain_server(tmp_path_factory, profile_file):
    yield from _shared(tmp_path_factory, profile_file, {})


@pytest.fixture(scope="session")
def rich_server(tmp_path_factory, profile_file):
    yield from _shared(tmp_path_factory, profile_file, RICH | {"general": {"positionEncodings": ["utf-8"]}})


def _tidied(client):
    client.received.clear()
    yield client
    for uri in list(client.texts):
        client.close(uri)
    client.request("textDocument/codeLens", {"textDocument": {"uri": "untitled:none"}})


@pytest.fixture
def plain(plain_server):
    """A client that declares no capability at all."""
    yield from _tidied(plain_server)


@pytest.fixture
def rich(rich_server):
    """A client that counts in UTF-8, reads Markdown, resolves actions and shows progress."""
    yield from _tidied(rich_server)
