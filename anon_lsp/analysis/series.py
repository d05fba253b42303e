"""What a pseudonym has already published. An analyst reads each new post together with all of it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from anon_lsp.features.pieces import Piece, count_piece, joined
from anon_lsp.text.document import Document
from anon_lsp.text.tokens import Sentence


class Post(NamedTuple):
    sentences: frozenset[str]
    piece: Piece


def posts_of(documents: Iterable[Document]) -> list[Post]:
    texts = (document.sentences for document in documents if document.words)
    return [Post(frozenset(s.text for s in own), count_piece(own, thinned=False)) for own in texts]


def with_earlier(own: Sequence[Sentence], posts: Sequence[Post]) -> tuple[Piece, int] | None:
    """The draft and the earlier posts as one text, and how many those are. A version of the draft is not one."""
    drafted = {sentence.text for sentence in own}
    earlier = [post.piece for post in posts if 2 * len(post.sentences & drafted) < len(post.sentences)]
    return (joined([count_piece(own, thinned=False), *earlier]), len(earlier)) if earlier and own else None
