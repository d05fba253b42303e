"""Judgements that a syntax's grammar leaves open: prose or code, math or money."""

import re

_WORD = re.compile(r"""[("'“‘*_\[]*[^\W\d_]+(?:['’-][^\W\d_]+)*[)"'”’*_\].,;:!?]*""")
_SMALL_WORD = re.compile(
    r"\b(?:the|an?|of|to|and|is|was|were|are|it|that|this|we|I|you|they|he|she|in|on|not|has|had|have|but)\b",
    re.I,
)
_CODE = re.compile(
    r"^\s*(?:#|//|/\*|\$ |>>>|--\s|(?:def|import|return|echo|SELECT|print)\s)|[{}]\s*$|\w\(.*\);|\s[:=!+]?=\s",
    re.M,
)
_STATEMENT = re.compile(
    r"^[ \t]*+(?:\$ |>>>|#|//|(?:def|import|return|echo|SELECT|print|sudo)\s|[\w.\[\] ]{1,40}(?:[:+-]?=|<-) )"
    r"|(?<![\\\w])\w++\([^()\n]*+\)[;:]?[ \t]*+$|\s--[a-z]{2}|[a-z]_[a-z]++[ (]",
    re.M,
)
_INLINE_CODE = re.compile(r"`[^`]*`|\$[^$]*\$|\]\([^\s)]*+\)")
_SENTENCE_END = re.compile(r"""[\w)*_`$][.!?]["'”’)*_]*(?:\s|$)""")
_TEXT_IN_MATH = re.compile(r"\\[a-zA-Z]+(?:\{[^{}]*\})?")
_THREE_WORDS = re.compile(r"(?<![\w\\])[A-Za-z]{2,}+[,.;]?\s++[A-Za-z']++[,.;]?\s++[A-Za-z]{2,}")
_AMOUNT = re.compile(r"\d[\d,.]*+[kKmMbB]?(?:[-–/]$|[,.;:)]?\s[^\\^_={}+<>]*$)")


def reads_as_sentences(text: str) -> bool:
    text = _INLINE_CODE.sub("it", text[:2000])
    tokens = text.split()
    words = sum(bool(_WORD.fullmatch(token)) for token in tokens)
    if words < max(2, 0.7 * len(tokens)) or _CODE.search(text):
        return False
    small_words = len(_SMALL_WORD.findall(text))
    if _SENTENCE_END.search(text):
        return small_words > 0 or text.lstrip()[0].isupper()
    return small_words >= 2 and words >= 7


def reads_as_program(text: str) -> bool:
    """Whether a third or more of its lines are statements or commands."""
    lines = [line for line in _INLINE_CODE.sub("it", text[:2000]).split("\n") if line.strip()]
    return 3 * sum(bool(_STATEMENT.search(line)) for line in lines) >= max(len(lines), 1)


def reads_as_math(between_dollars: str) -> bool:
    """False for what lies between two amounts of money, or after a dollar sign that is not closed yet."""
    if _AMOUNT.match(between_dollars):
        return False
    return not _THREE_WORDS.search(_TEXT_IN_MATH.sub("1", between_dollars))
