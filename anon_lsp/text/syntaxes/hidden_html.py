"""The elements that a browser does not show, and the comments of the templates that make pages."""

import html
import re
from collections import Counter
from collections.abc import Iterator

from anon_lsp.text.hidden import Hidden
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes.collector import names

_VOID = names("area base br col embed hr img input link meta source track wbr")
_ENDED_BY_THE_NEXT = names("p li dt dd td th tr option")
_TAG = re.compile(
    r"""<!--(?:(?!<!--|-->).)*+-->|<(?P<closes>/?)(?P<name>[a-zA-Z][\w:.-]*+)(?P<rest>(?:"[^"<]*+"|[^<>])*+)>""", re.S
)
_ATTRIBUTE = re.compile(r"""([^\s"'=/]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|\{([^=]*)\}|([^\s"']++)))?""")
_ZERO = r"(?:0++(?:\.0*+)?|\.0++)(?:[a-z]{1,3}|%)?(?![\w.])"
_UNSEEN = re.compile(
    r"(?<![\w-])(?:display:none|(?:content-)?visibility:(?:hidden|collapse)|mso-hide:all|color:transparent"
    rf"|(?:opacity|font-?size|font):{_ZERO}|font-?size:(?:1|0?\.\d++)p[xt]|color:rgba\([\d,]+,0\)"
    r"|(?:left|right|top|text-indent|margin-left):-\d{3}|clip:rect\([01]|transform:scale\(0\))"
)
_NO_ROOM = re.compile(rf"(?<![\w-])(?:max-)?(?:height|width):{_ZERO}")
_WHITE = re.compile(r"(?<![\w-])color:(?:white|#fff(?:fff)?|rgb\(255,255,255\))(?!\w)")
_BACKDROP = re.compile(r"background(?:-color)?\s*+:(?!\s*+(?:white|#fff(?:fff)?\b))|bgcolor|stylesheet", re.I)
_SHEET = re.compile(r"<style\b[^<>]*+>([^<]*+)", re.I)
# Rules for print or for some screens hide nothing from everyone.
_RULE = re.compile(r"@media[^{}@]*+\{(?:[^{}]*+\{[^{}]*+\})*+|(?<![^{}])([^{}@]++)\{([^{}]*+)\}")
_CSS_COMMENT = re.compile(r"/\*(?:(?!/\*|\*/).)*+\*/|<!--|-->", re.S)
_SELECTOR = re.compile(r"\w*+([.#][\w-]++)")
_MAY_HIDE = re.compile(r"hidden|style|<template|<font", re.I)
_TEMPLATE_COMMENT = re.compile(
    "|".join(
        rf"{opener}(?:(?!{opener}|{closer}).)*+{closer}"
        for opener, closer in [
            (r"\{#(?![\w:-]++(?:\}| [.\w-]++[=}]| \.))", r"#\}"),
            (r"\{%-?\s*+comment\b", r"\{%-?\s*+endcomment\s*+-?%\}"),
            (r"\{%-?\s*+#", r"%\}"),
            (r"\{\{!--", r"--\}\}"),
            (r"\{\{!(?!--)", r"\}\}"),
            (r"\{\{-? ?/\*", r"\*/ ?-?\}\}"),
            (r"<%(?:#|--)", r"%>"),
        ]
    ),
    re.S,
)


def _hides(style: str, on_white: bool) -> bool:
    style = re.sub(r"""[\s"']""", "", style.lower())
    clipped = "overflow:hidden" in style and _NO_ROOM.search(style)
    return bool(_UNSEEN.search(style) or clipped or (on_white and _WHITE.search(style)))


def _hiding_selectors(source: str, on_white: bool) -> set[str]:
    rules = (rule for sheet in _SHEET.findall(source) for rule in _RULE.findall(_CSS_COMMENT.sub("", sheet)))
    selectors = (each.strip() for listed, style in rules if _hides(style, on_white) for each in listed.split(","))
    return {simple[1] for selector in selectors if (simple := _SELECTOR.fullmatch(selector))}


def _is_hidden(name: str, rest: str, selectors: set[str], on_white: bool) -> bool:
    attributes = {key.lower(): html.unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(rest)}
    own = {f"#{attributes.get('id')}", *(f".{each}" for each in attributes.get("class", "").split())}
    style = f"{attributes.get('style', '')};color:{attributes.get('color', '')}"
    return name == "template" or "hidden" in attributes or bool(own & selectors) or _hides(style, on_white)


def _hidden_elements(source: str) -> Iterator[Span]:
    on_white = not _BACKDROP.search(source)
    selectors = _hiding_selectors(source, on_white)
    open_names: list[str] = []
    open_counts = Counter[str]()
    start, depth = 0, None  # of the outermost hidden element that is open
    for tag in _TAG.finditer(source):
        name = (tag["name"] or "").lower()
        if not name or name in _VOID or tag["rest"].endswith("/"):
            continue
        ends_one = open_counts[name] if tag["closes"] else name in _ENDED_BY_THE_NEXT and open_names[-1:] == [name]
        while ends_one:
            open_counts[ended := open_names.pop()] -= 1
            ends_one = ended != name
            if len(open_names) == depth:
                yield Span(start, tag.end() if tag["closes"] and ended == name else tag.start())
                depth = None
        if not tag["closes"]:
            if depth is None and _is_hidden(name, tag["rest"], selectors, on_white):
                start, depth = tag.start(), len(open_names)
            open_names.append(name)
            open_counts[name] += 1
    if depth is not None:
        yield Span(start, len(source))


def hidden(source: str) -> list[Hidden]:
    elements = _hidden_elements(source) if "<" in source and _MAY_HIDE.search(source) else ()
    comments = (Hidden(Span(*comment.span())) for comment in _TEMPLATE_COMMENT.finditer(source))
    return sorted([*comments, *(Hidden(span, "hidden") for span in elements)])
