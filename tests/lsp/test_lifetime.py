"""Bad messages, bad order and sudden ends. With `onlyWhenAsked` these servers load no model."""

import subprocess
import sys

import pytest

from tests.lsp.client import DIAGNOSTICS, ReplyError
from tests.lsp.workplace import DRAFT

HOVER = {"textDocument": {"uri": "untitled:none"}, "position": {"line": 0, "character": 0}}


def refusal(client, method, params=None):
    with pytest.raises(ReplyError) as refused:
        client.request(method, params)
    return refused.value.code


def test_requests_out_of_order_are_refused_not_dropped(launch):
    client = launch()
    client.open("Too early.")
    assert refusal(client, "textDocument/hover", HOVER) == -32002
    assert refusal(client, "initialize", {"capabilities": 5, "processId": "x"}) == -32602
    client.initialize(onlyWhenAsked=True)
    assert refusal(client, "initialize", {"capabilities": {}}) == -32600
    uri = client.open(DRAFT)
    assert client.hover(uri, 0) is None
    assert client.request("shutdown") is None
    assert refusal(client, "textDocument/hover", HOVER) == -32600
    client.notify("exit")
    assert client.process.wait(30) == 0
    assert client.sent(DIAGNOSTICS) == []


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", -32700),
        (b"{not json", -32700),
        (b'"\xff\xfe"', -32700),
        pytest.param(b"[" * 100_000, -32700, id="nested"),
        (b"[]", -32600),
        (b'{"jsonrpc": "2.0", "id": "a"}', -32600),
        (b'{"jsonrpc": "2.0", "id": "a", "method": 5}', -32600),
        (b'{"jsonrpc": "2.0", "id": "a", "method": "no/such"}', -32601),
        (b'{"jsonrpc": "2.0", "id": "a", "method": "textDocument/hover"}', -32602),
        (b'{"jsonrpc": "2.0", "id": "a", "method": "textDocument/hover", "params": [1]}', -32602),
    ],
)
def test_a_malformed_request_gets_an_error(plain, body, code):
    plain.send(body)
    assert plain.wait_for(lambda message: "error" in message)["error"]["code"] == code


def test_stray_bytes_and_senseless_messages_do_not_stop_the_server(plain):
    plain.write(b"stray bytes\r\n\r\nand more, with no end of line")
    for method in ("textDocument/didOpen", "textDocument/didChange", "$/cancelRequest", "no/such"):
        plain.notify(method, {"textDocument": None})
    plain.notify("$/cancelRequest", {"id": 999_999})
    plain.notify("textDocument/didClose", HOVER)
    plain.notify("textDocument/didChange", {"textDocument": {"uri": "x:y", "version": 1}, "contentChanges": []})
    plain.send({"id": "never asked", "result": None})
    assert plain.request("textDocument/hover", HOVER) is None
    assert plain.sent("window/showMessage") == []


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("no.such", []),
        ("anon-lsp.learn", []),
        ("anon-lsp.learn", [5]),
        ("anon-lsp.learn", ["folder", {"whose": 1}]),
        ("anon-lsp.ignoreWord", []),
        ("anon-lsp.allow", [[]]),
        ("anon-lsp.fixAll", ["untitled:none"]),
        ("anon-lsp.summary", [{}]),
    ],
)
def test_a_command_with_bad_arguments_says_so(plain, command, arguments):
    assert refusal(plain, "workspace/executeCommand", {"command": command, "arguments": arguments}) == -32803


def test_exit_without_shutdown_is_a_failure(launch):
    client = launch()
    client.notify("exit")
    assert client.process.wait(30) == 1


def test_an_absurd_length_is_refused_before_it_is_read(launch):
    client = launch()
    client.write(b"Content-Length: 99999999999999\r\n\r\n")
    assert client.process.wait(30) == 1
    assert "larger than 256 MB" in client.stderr


def test_the_server_ends_when_its_input_does_even_while_loading(launch):
    client = launch()
    client.initialize()
    client.open(DRAFT)
    client.write(b"Content-Length: 100\r\n\r\n{")
    client.process.stdin.close()
    assert client.process.wait(30) == 0
    assert client.stderr == ""


def test_the_server_ends_with_an_editor_whose_pipe_stays_open(launch):
    client = launch()
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        options = {"onlyWhenAsked": True}
        client.request("initialize", {"processId": editor.pid, "capabilities": {}, "initializationOptions": options})
        assert client.process.poll() is None
        editor.kill()
    assert client.process.wait(30) == 0
