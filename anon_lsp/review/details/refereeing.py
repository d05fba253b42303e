"""What gives a peer reviewer away: the work that they want cited, their own bench, and what they saw before."""

import re
from collections import Counter
from collections.abc import Iterator

from anon_lsp.review.details.detail import Detail
from anon_lsp.review.details.reading import Reading
from anon_lsp.text.spans import Span

_NAME = r"(?-i:[A-ZÀ-Þ][a-zà-ž]+(?:[-'][A-Z]?[a-z]+)?)"
_ASKS = re.compile(
    r"(?i)\b(?:(?:should|must|ought to|needs? to|fails? to|failed to|neglects? to|do(?:es)? not|don't|please|might"
    r"|could|may wish to|urge \w+ \w+ to|encourage \w+ \w+ to)"
    r"(?: \w+){0,2}? (?:cite|cited|reference|acknowledged?|discuss(?:ed)?|consult|compared?|engage|mention(?:ed)?"
    r"|credit(?:ed)?|add(?:ed)?|include|see|read)"
    r"|(?:suggest|recommend|consider) (?:citing|adding)|(?:not|never) (?:even )?(?:cited|mentioned|discussed)"
    r"|overlook(?:s|ed)?|omit(?:s|ted)?|omission|ignores?|missing|uncited|no (?:mention|reference))\b"
)
_CITED = re.compile(
    rf"(?i)\b(?P<author>{_NAME})(?:(?: (?:and|&) {_NAME})?(?: et al\.?)?(?:'s)?,? [(\[]?(?:19|20)\d\d[a-z]?"
    r"(?:[,;] (?:19|20)\d\d[a-z]?)*[)\]]?"
    rf"| et al\b\.?| and (?:colleagues|co-?workers)|(?:'s)? (?:group|lab|laboratory|unit|team)\b)"
)
_SCHOLARLY = re.compile(
    r"(?i)\b(?:authors?|manuscript|paper|cit(?:e|ed|ing|ations?)|literature|references?|work|stud(?:y|ies))\b"
)
_BEFORE = re.compile(
    r"(?i)\b(?:I(?: have|'ve| had)?(?: also| already| previously)? (?:reviewed|refereed|saw|seen|read|assessed"
    r"|handled|rejected)"
    r" (?:this (?:\w+ )?(?:manuscript|paper|submission|work|proposal)"
    r"(?=[^.]*\b(?:before|for|earlier|previously|last|when|at|presented)\b)|an? (?:earlier|previous|prior) "
    r"(?:version|draft|submission))"
    r"|(?:earlier|previous|prior|original) (?:version|submission|draft)(?: of (?:this|the) \w+)?,? (?:that |which )?"
    r"(?:I (?:reviewed|refereed|saw|read)|(?:was )?(?:submitted|sent) to|(?:to|at|for) (?-i:[A-Z]))"
    r"|version (?:submitted|sent) to|(?:version|manuscript|paper|work) (?:that |which )?"
    r"(?:I (?:reviewed|refereed)|was (?:previously |first )?(?:submitted to|rejected (?:by|from|at)))"
    r"|my (?:previous|earlier|first|last|original) (?:review|comments)"
    r"|(?:I|we) (?:was|were|served as|acted as) (?:an? |the )?(?:reviewer|referee|examiner)"
    r"|(?:I|we) (?:saw|heard|attended|met|asked|spoke (?:to|with)|discussed this with) (?:the|this) (?:\w+ )?"
    r"(?:authors?|work|poster|talk)[^.,;]{0,30}? (?:at|in|during)\b)"
)
_BENCH = re.compile(
    r"(?i)\b(?:in (?:my|our) (?:own )?hands(?=,| the| this| it)|(?:my|our) (?:own )?"
    r"(?:unpublished|pilot|in-house) \w+|(?:my|our) (?:own )?research group"
    r"|(?:in|from|by) (?:my|our) (?:own )?group\b(?=,? (?:we|has|have|found|uses?)\b)|(?:my|our) group"
    r"(?= (?:has|have|found|uses?|developed|works?|tried)\b)"
    r"|my (?:own )?(?:research|work|expertise|field|area|specialty|speciality) "
    r"(?:is (?:in|on)|on|lies in|focuses on|concerns) [\w-]+(?: [\w-]+ing)?"
    r"|my own (?:research|field|experiments|data|measurements|cohort)|(?:as (?:someone|one) who (?:has )?|having )"
    r"(?:worked|works|studied|studies|published|spent|used|built|run)\b(?=[^.]*\bI\b)"
    r"|(?:method|tool|package|software|model|protocol|assay|dataset|scale|technique)s?,? (?:that |which )?(?:I|we) "
    r"(?:\w+ )?(?:developed|wrote|maintain|introduced|invented|built))"
)
_MOST_GROUPS = 2


def refereeing(reading: Reading) -> Iterator[Detail]:
    if _ASKS.search(reading.text) and _SCHOLARLY.search(reading.text):
        cited = [match for match, _ in reading.matches(_CITED) if match["author"] not in ("The", "In", "This", "Since")]
        counts = Counter(match["author"] for match in cited)
        for match in cited:
            # A request that ranges over many groups points at none.
            if len(counts) <= _MOST_GROUPS or counts[match["author"]] > 1:
                name = match["author"]
                leaves = f"{name} and their circle: reviewers often ask for their own work to be cited"
                yield reading.detail(Span(*match.span()), "work", "citation", leaves, f"wants {name} cited")
    if reading.has_writer or not reading.words.isdisjoint(("version", "submission", "manuscript")):
        for match, head in reading.matches(_BEFORE):
            if reading.asserts(head) or match[0].lower().startswith("my"):
                leaves = "the few people who saw this work before"
                span = Span(match.start(), next(token.end for token in reading.tokens if token.end >= match.end()))
                yield reading.detail(span, "access", "earlier submission", leaves, "saw this work before")
    if reading.has_writer:
        for match, _ in reading.matches(_BENCH):
            leaves = "people who do that research themselves"
            yield reading.detail(Span(*match.span()), "work", "own research", leaves, "does such research")
