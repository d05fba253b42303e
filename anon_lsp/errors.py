"""The one kind of error whose message may be shown, and what is said of the others."""

import traceback
from pathlib import Path


class UserError(Exception):
    """Something that the writer can put right. The message names the cause and holds no word of a draft."""


def explain(error: BaseException) -> str:
    """Never the text of an unexpected exception, which may quote the draft."""
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, OSError) and error.errno is not None:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    if isinstance(error, MemoryError):
        return "Out of memory."
    package = Path(__file__).parent
    ours = [frame for frame in traceback.extract_tb(error.__traceback__) if package in Path(frame.filename).parents]
    place = f" at {Path(ours[-1].filename).relative_to(package).as_posix()}:{ours[-1].lineno}" if ours else ""
    return (
        f"Internal error ({type(error).__name__}{place}). The details are withheld, since they may quote your writing."
    )
