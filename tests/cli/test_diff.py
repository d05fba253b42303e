import subprocess
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from anon_lsp.cli.formats.as_changes import show_changes
from anon_lsp.cli.formats.as_diff import unified_diff
from anon_lsp.text.spans import Edit, apply_edits
from tests.tools import need

PIECES = st.sampled_from(["a", "b c", "\n", "\n", "\r\n", "\f", "\u2028", "é", "d\ne\nf\ng\n"])


@st.composite
def edited_texts(draw):
    source = "".join(draw(st.lists(PIECES, min_size=1, max_size=40)))
    cuts = sorted(draw(st.lists(st.integers(0, len(source)), min_size=2, max_size=8, unique=True)))
    new = st.lists(PIECES, max_size=2).map("".join)
    shrink = draw(st.booleans())
    return source, [
        Edit(start, min(end, start + draw(st.integers(0, 2))) if shrink else end, draw(new))
        for start, end in zip(cuts[::2], cuts[1::2], strict=False)
    ]


def test_patch_turns_the_diff_into_the_fixed_text():
    command = [need("patch"), "--binary", "--fuzz=0", "--posix", "-p0"]

    @settings(max_examples=150, derandomize=True, deadline=None, database=None)
    @given(edited_texts())
    def holds(case):
        source, edits = case
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "my draft.md")
            file.write_bytes(source.encode())
            diff = unified_diff(file.name, source, edits).encode()
            patched = subprocess.run(command, input=diff, cwd=folder, capture_output=True, check=True)
            assert file.read_bytes().decode() == apply_edits(source, edits)
            assert b"offset" not in patched.stdout

    holds()


def test_no_edits_make_no_diff():
    assert unified_diff("draft.md", "Text.\n", []) == ""


def test_a_person_sees_the_changed_words_in_their_context(capsys):
    show_changes("draft.md", "Title\n\nI waited whilst \x1b[2J it ran.", [Edit(16, 22, "while")])
    assert capsys.readouterr().out == "draft.md:3:10: Title I waited [-whilst-]{+while+} <U+001B>[2J it ran.\n"
