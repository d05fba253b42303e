"""pygls's protocol, changed to answer every request and never to repeat what a message held."""

import json
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from enum import Enum, EnumType
from typing import Any

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from anon_lsp.errors import UserError, explain

_Codes = types.ErrorCodes
# pygls's own buffers split lines at form feeds, and its commands cannot be cancelled.
_REPLACED = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.WORKSPACE_EXECUTE_COMMAND,
)


def disclose(error: BaseException) -> str:
    """What may be said of an error. A fault of our own is also noted on stderr, which editors log."""
    explanation = explain(error)
    if not isinstance(error, UserError):
        with suppress(OSError):
            print(f"anon-lsp: {explanation}", file=sys.stderr, flush=True)
    return explanation


def _member_or_value(value: object, kind: type[Enum]) -> object:
    return next((member for member in kind if member.value == value), value)


class DiscreetProtocol(LanguageServerProtocol):
    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        # The specification lets a newer client send values that we do not know.
        for kind in vars(types).values():
            if isinstance(kind, EnumType):
                converter.register_structure_hook(kind, _member_or_value)
        super().__init__(server, converter)
        for method in _REPLACED:
            del self.fm.builtin_features[method]
        self.on_lost_change: Callable[[str], None] = lambda uri: None

    def receive(self, body: bytes) -> None:
        try:
            message = json.loads(body)
        except (ValueError, RecursionError):
            return self._refuse(None, _Codes.ParseError, "The message is not valid JSON.")
        match message:
            case {"method": str(method), "id": int() | str() as number}:
                self._receive_request(number, method, message)
            case {"method": str(method)}:
                self._receive_notification(method, message)
            case {"id": int() | str()} if message.keys() & {"result", "error"}:
                with suppress(Exception):
                    self.handle_message(self.structure_message(message))
            case {"id": int() | str() as number}:
                self._refuse(number, _Codes.InvalidRequest, "The request names no method.")
            case _:
                self._refuse(None, _Codes.InvalidRequest, "The message is neither a request nor a reply.")

    def notify_json(self, method: str, params: dict[str, Any]) -> None:
        self._send_data({"jsonrpc": self.VERSION, "method": method, "params": params})

    def _receive_request(self, number: int | str, method: str, message: dict[str, Any]) -> None:
        started = self._workspace is not None
        if not started and method != types.INITIALIZE:
            self._refuse(number, _Codes.ServerNotInitialized, "Send initialize first.")
        elif self._shutdown or (started and method == types.INITIALIZE):
            self._refuse(number, _Codes.InvalidRequest, "The request is out of order.")
        elif not self._handles(method):
            self._refuse(number, _Codes.MethodNotFound, "There is no such method.")
        elif typed := self._typed(method, message):
            self._handle_request(number, method, getattr(typed, "params", None))
        else:
            self._refuse(number, _Codes.InvalidParams, f"The parameters of {method} are malformed.")

    def _receive_notification(self, method: str, message: dict[str, Any]) -> None:
        running = self._workspace is not None and not self._shutdown
        if method != types.EXIT and not (running and self._handles(method)):
            return
        if typed := self._typed(method, message):
            self._handle_notification(method, getattr(typed, "params", None))
            return
        match method, message.get("params"):
            case types.TEXT_DOCUMENT_DID_CHANGE, {
                "textDocument": {"uri": str(uri)},
                "contentChanges": [_, *_],
            }:
                self.on_lost_change(uri)

    def _handles(self, method: str) -> bool:
        return method in (*self.fm.features, *self.fm.builtin_features, types.CANCEL_REQUEST)

    def _typed(self, method: str, message: dict[str, Any]) -> object | None:
        if method in (types.SHUTDOWN, types.EXIT):
            message.pop("params", None)  # clients differ on null, {} and []
        try:
            typed: object = self._converter.structure(message, types.METHOD_TO_TYPES[method][0])
        except Exception:
            return None
        return typed

    def _refuse(self, number: int | str | None, code: int, reason: str) -> None:
        self._send_data({"jsonrpc": self.VERSION, "id": number, "error": {"code": code, "message": reason}})

    def _send_handler_result(self, future: Future[Any], *, msg_id: int | str) -> None:
        if future.cancelled() or (error := future.exception()) is None:
            super()._send_handler_result(future, msg_id=msg_id)
            return
        self._request_futures.pop(msg_id, None)
        code = types.LSPErrorCodes.RequestFailed if isinstance(error, UserError) else JsonRpcException.CODE
        self._refuse(msg_id, code, disclose(error))

    def _check_handler_result(self, future: Future[Any]) -> None:
        # pygls keeps an entry for each notification that one of its own handlers took.
        self._request_futures = {key: kept for key, kept in self._request_futures.items() if not kept.done()}
        if not future.cancelled() and (error := future.exception()):
            self.notify(types.WINDOW_SHOW_MESSAGE, types.ShowMessageParams(types.MessageType.Error, disclose(error)))
