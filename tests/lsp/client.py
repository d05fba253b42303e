"""A small blocking client that drives a real server process over stdio, for tests and benchmarks.

with Client(serve_command("--profile", path)) as client:
    client.initialize(debounceMs=0)
    uri = client.open(text)
    client.settled(uri)
    client.edit(uri, 10, 10, "x")
    client.diagnostics(uri)
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from itertools import count
from threading import Condition, Lock, Thread

STATUS = "anon-lsp/status"
DIAGNOSTICS = "textDocument/publishDiagnostics"
# What the richer editors declare. With no capabilities, the client is the plainest that there can be.
RICH = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "codeAction": {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}},
    },
    "window": {"workDoneProgress": True, "showDocument": {"support": True}, "showMessage": {}},
    "workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True}, "codeLens": {"refreshSupport": True}},
}
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def serve_command(*arguments):
    return [sys.executable, "-m", "anon_lsp", "serve", "--stdio", *map(str, arguments)]


def units(text, encoding):
    codec, width = _CODECS[encoding]
    return len(text.encode(codec, "surrogatepass")) // width


def position_of(text, offset, encoding="utf-16"):
    line = text.count("\n", 0, offset) + text.count("\r", 0, offset) - text.count("\r\n", 0, offset)
    start = max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset)) + 1
    return {"line": line, "character": units(text[start:offset], encoding)}


def offset_of(text, position, encoding="utf-16"):
    offset = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][position["line"]]
    left = position["character"]
    while left > 0:
        left -= units(text[offset], encoding)
        offset += 1
    return offset


class ReplyError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


class Client:
    """`received` holds all that the server has sent; a long run clears it. Offsets count code points."""

    def __init__(self, command, env=None, cwd=None, timeout=180):
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._stderr, env=env, cwd=cwd
        )
        self.received, self.texts, self.versions = [], {}, {}
        self.encoding, self.applies_edits = "utf-16", True
        self._timeout, self._ended = timeout, False
        self._numbers, self._news, self._writing = count(1), Condition(), Lock()
        Thread(target=self._listen, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()
        self._stderr.close()

    @property
    def stderr(self):
        self._stderr.seek(0)
        return self._stderr.read().decode(errors="replace")

    def write(self, data):
        with self._writing:
            self.process.stdin.write(data)
            self.process.stdin.flush()

    def send(self, message):
        body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def notify(self, method, params=None):
        self.send({"method": method, "params": params})

    def ask(self, method, params=None):
        """Sends a request, and returns the id to give to `reply`."""
        number = next(self._numbers)
        self.send({"id": number, "method": method, "params": params})
        return number

    def reply(self, number, since=0):
        message = self.wait_for(lambda m: "method" not in m and m["id"] == number, since)
        if "error" in message:
            raise ReplyError(message["error"])
        return message["result"]

    def request(self, method, params=None):
        since = len(self.received)
        return self.reply(self.ask(method, params), since)

    def wait_for(self, matches, since=0):
        """The latest message that matches, out of `received[since:]`, or the next one to."""

        def found():
            return next(filter(matches, reversed(self.received[since:])), None)

        with self._news:
            self._news.wait_for(lambda: found() or self._ended, self._timeout)
            if message := found():
                return message
        raise TimeoutError(f"The server {'ended' if self._ended else 'sent no such message'}.\n{self.stderr}")

    def notification(self, method, since=0, **wanted):
        def matches(message):
            return message.get("method") == method and all(
                message["params"].get(key) == value for key, value in wanted.items()
            )

        return self.wait_for(matches, since)["params"]

    def sent(self, method, since=0):
        return [message.get("params") for message in self.received[since:] if message.get("method") == method]

    def initialize(self, capabilities=None, **options):
        params = {"processId": os.getpid(), "rootUri": None, "capabilities": capabilities or {}}
        result = self.request("initialize", params | {"initializationOptions": options})
        self.encoding = result["capabilities"]["positionEncoding"]
        self.notify("initialized", {})
        return result["capabilities"]

    def shut_down(self):
        self.request("shutdown")
        self.notify("exit")
        return self.process.wait(self._timeout)

    def open(self, text, uri=None, language="markdown"):
        uri = uri or f"untitled:draft-{next(self._numbers)}"
        self.texts[uri], self.versions[uri] = text, 0
        document = {"uri": uri, "languageId": language, "version": 0, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})
        return uri

    def close(self, uri):
        del self.texts[uri], self.versions[uri]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def prepare_edit(self, uri, start, end, new, whole=False):
        """The message for `send`, so that a benchmark can leave the client's own work out of its timing."""
        old = self.texts[uri]
        text = old[:start] + new + old[end:]
        change = {"text": text} if whole else {"range": self.range(uri, start, end), "text": new}
        self.texts[uri] = text
        self.versions[uri] += 1
        params = {"textDocument": {"uri": uri, "version": self.versions[uri]}, "contentChanges": [change]}
        return json.dumps({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params}).encode()

    def edit(self, uri, start, end, new, whole=False):
        self.send(self.prepare_edit(uri, start, end, new, whole))

    def apply(self, workspace_edit):
        if "changes" in workspace_edit:
            ((uri, edits),) = workspace_edit["changes"].items()
        else:
            (change,) = workspace_edit["documentChanges"]
            uri, edits = change["textDocument"]["uri"], change["edits"]
            assert change["textDocument"]["version"] == self.versions[uri]
        for edit in reversed(edits):
            self.edit(uri, *self.span(uri, edit["range"]), edit["newText"])

    def range(self, uri, start, end):
        first, last = (position_of(self.texts[uri], offset, self.encoding) for offset in (start, end))
        return {"start": first, "end": last}

    def span(self, uri, range_):
        return tuple(offset_of(self.texts[uri], range_[edge], self.encoding) for edge in ("start", "end"))

    def diagnostics(self, uri, since=0):
        """For the present version. The first of them states the risk."""
        return self.notification(DIAGNOSTICS, since, uri=uri, version=self.versions[uri])["diagnostics"]

    def settled(self, uri, since=0, **wanted):
        """The status, once the second opinion has run on the present version."""
        return self.notification(STATUS, since, uri=uri, version=self.versions[uri], settled=True, **wanted)

    def hover(self, uri, offset):
        position = position_of(self.texts[uri], offset, self.encoding)
        return self.request("textDocument/hover", {"textDocument": {"uri": uri}, "position": position})

    def actions(self, uri, start, end, only=None):
        context = {"diagnostics": []} | ({"only": only} if only else {})
        params = {"textDocument": {"uri": uri}, "range": self.range(uri, start, end), "context": context}
        return self.request("textDocument/codeAction", params)

    def command(self, name, *arguments):
        return self.request("workspace/executeCommand", {"command": name, "arguments": arguments})

    def _listen(self):
        with self.process.stdout as stream:
            length = 0
            while line := stream.readline():
                if line.startswith(b"Content-Length:"):
                    length = int(line.split()[1])
                elif line == b"\r\n":
                    self._take(json.loads(stream.read(length)))
        with self._news:
            self._ended = True
            self._news.notify_all()

    def _take(self, message):
        if "method" in message and "id" in message:
            answers = {"workspace/applyEdit": {"applied": self.applies_edits}, "window/showDocument": {"success": True}}
            if message["method"] == "window/showMessageRequest":
                answers[message["method"]] = message["params"]["actions"][0]
            with suppress(OSError, ValueError):  # the server may have gone
                self.send({"id": message["id"], "result": answers.get(message["method"])})
        with self._news:
            self.received.append(message)
            self._news.notify_all()
