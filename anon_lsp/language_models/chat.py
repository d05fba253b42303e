"""Chat messages as tokens. A model's template is a stranger's code: it runs in a sandbox, and sees no draft."""

import re
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from anon_lsp.errors import UserError
from anon_lsp.language_models.runtime import Network
from anon_lsp.language_models.stored import Card

_PLACE = re.compile("\ue000([0-9]+)\ue001")


class Message(NamedTuple):
    role: str  # "system", "user" or "assistant"
    content: str


def _refuse(reason: str) -> NoReturn:
    raise TemplateError(reason)


def layout(card: Card, roles: Sequence[str]) -> str:
    """The prompt for a reply, with a numbered place for each message."""
    messages = [{"role": role, "content": f"\ue000{i}\ue001"} for i, role in enumerate(roles)]
    sandbox = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    try:
        text = sandbox.from_string(card["template"]).render(
            messages=messages,
            add_generation_prompt=True,
            enable_thinking=False,
            raise_exception=_refuse,
            bos_token=card["bos_token"],
            eos_token=card["eos_token"],
        )
    except Exception:  # a template can raise anything
        text = ""
    if _PLACE.findall(text) != [str(i) for i in range(len(roles))]:
        raise UserError("This model's chat template fails, or leaves out a message. It must take a system message.")
    return text


def prompt_tokens(network: Network, messages: Sequence[Message]) -> list[int]:
    controls = {token.content: number for number, token in network.tokenizer.added_tokens.items()}
    any_control = "|".join(map(re.escape, sorted(controls, key=len, reverse=True)))
    tokens = []
    for part in re.split(f"({any_control})", layout(network.card, [message.role for message in messages])):
        if part in controls:
            tokens.append(controls[part])
        elif part:
            tokens += network.encode(_PLACE.sub(lambda place: messages[int(place[1])].content, part))
    return tokens
