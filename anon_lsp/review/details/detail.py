"""One thing that a draft says about its writer."""

from typing import Literal, NamedTuple

from anon_lsp.text.spans import Edit, Span

About = Literal[
    "work", "place", "age", "gender", "family", "health", "education", "money", "access", "wording", "other"
]


class Detail(NamedTuple):
    span: Span  # in the sentence's text while it is sought, then in the source; empty outside the draft's own text
    about: About
    sort: str  # "job", "small group", ...
    message: str  # whom it leaves
    says: str = ""  # for the portrait: "a dispatcher"
    blurs: tuple[Edit, ...] = ()  # each is a choice by itself
    sole: bool = False  # it picks out one person, and so is a leak
    # It tells only in a first-hand account: a newspaper's exact figures say nothing of the reporter.
    circumstantial: bool = False
    value: str = ""  # its words; allowing them silences it
