import pytest

from anon_lsp.features.typography import count_typography, shared_habits
from anon_lsp.rewriting.placing import Placer
from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.typography import find_tells
from anon_lsp.text.document import read_document
from anon_lsp.text.spans import Edit, apply_edits


@pytest.mark.parametrize(
    ("source", "syntax", "old", "new", "result"),
    [
        ("We do not know; it’s late.", "text", "do not", "don't", "We don’t know; it’s late."),
        ("We do not know; it's late.", "text", "do not", "don't", "We don't know; it's late."),
        ("We left in order\r\nto eat.", "text", "in order to", "so as to", "We left so\r\nas to eat."),
        ("We left in order\r\nto eat well.", "text", "in order to", "to", "We left to\r\neat well."),
        ("It rained; we left.", "latex", "; ", " — ", "It rained---we left."),
        ("It was *very* old.", "markdown", "very", "extremely", "It was *extremely* old."),
        ("It was *very* old.", "markdown", "very ", "", None),
        ("It was *very* old.", "markdown", "very", "", None),
        ("I do \\textbf{not} know.", "latex", "do not", "don't", None),
        ('He said "very old" twice.', "text", "very", "extremely", None),
    ],
)
def test_places_a_rewrite_or_declines(parser, source, syntax, old, new, result):
    document = read_document(source, syntax, parser)
    place = document.located[0]
    edit = Edit(start := place.sentence.text.index(old), start + len(old), new)
    edits = Placer(source, syntax).place(document, place, Proposal("", edit.span, (edit,)))
    assert (apply_edits(source, edits) if edits else None) == result


def evened(analyser, samples, draft, syntax="text"):
    writer = count_typography(analyser.read("\n\n".join([samples] * 3), syntax))
    tells = find_tells(analyser.read(draft, syntax), writer, analyser.space.typography)
    return apply_edits(draft, [tell.edit for tell in tells])


@pytest.mark.parametrize(
    ("typed", "even"),
    [
        ("It rained.  We left.", "It rained. We left."),
        ("It rained  all day.", "It rained all day."),
        ("It rained… all day.", "It rained... all day."),
        ("It rained , so we left.", "It rained, so we left."),
        ("\tIt rained all day.", "It rained all day."),
        ("It rained all day.  \n", "It rained all day.\n"),
        ("It rained -- all day.", "It rained—all day."),
        ("It rained - all day.", "It rained—all day."),
        ("It rained..... all day.", "It rained... all day."),
        ("It rained!!! Did it?!", "It rained! Did it?"),
        ("It didn’t rain.", "It didn't rain."),
    ],
)
def test_typing_is_evened_only_for_a_writer_who_has_the_habit(analyser, typed, even):
    assert evened(analyser, typed, typed) == even
    assert evened(analyser, "It rained. We left, and it's late.", typed) == typed


@pytest.mark.parametrize(
    ("samples", "draft", "syntax"),
    [
        ("It rained - all day.", "The range is 10 - 20 litres.", "text"),
        ("It didn’t rain.", "He typed `“don’t”` twice.", "markdown"),
        ("It rained all day.  \nWe left.", "It rained all day.  \nWe left.", "markdown"),
        ("It rained.  We left.", "It rained.  We left.", "latex"),
    ],
)
def test_figures_quotations_and_markup_keep_their_typing(analyser, samples, draft, syntax):
    assert evened(analyser, samples, draft, syntax) == draft


@pytest.mark.parametrize(
    ("samples", "syntax", "even"),
    [
        ("It's late.", "text", "We don’t know. “It isn’t,” she said."),
        ("It's late.", "markdown", "We don't know. \"It isn't,\" she said."),
        ("It’s late.", "text", "We don't know. \"It isn't,\" she said."),
        ("It's late. It’s dark.", "text", "We don't know. \"It isn't,\" she said."),
    ],
)
def test_apostrophes_are_curled_only_in_plain_text_by_a_writer_who_never_curls_them(analyser, samples, syntax, even):
    assert evened(analyser, samples, "We don't know. \"It isn't,\" she said.", syntax) == even


def test_a_rare_variant_that_the_samples_show_now_and_then_is_evened_out_but_holds_back_no_verdict(analyser):
    writer = count_typography(analyser.read("It rained.  We left. It was late. So we ran. We slept. " * 3, "text"))
    tells = find_tells(analyser.read("It rained.  We left.  We slept.", "text"), writer, analyser.space.typography)
    assert [(tell.edit.text, tell.rare) for tell in tells] == [(" ", False)] * 2


def test_typing_that_most_of_the_others_share_stays(analyser):
    writer = {"double spaces after sentences": 50, "curly apostrophes": 50}
    document = analyser.read("It rained.  We didn’t leave.  We slept.", "text")

    def habits(*others):
        return {tell.habit for tell in find_tells(document, writer, analyser.space.typography, shared_habits(others))}

    assert habits() == habits(writer, {}, {}) == writer.keys()
    assert habits(writer, writer, {}) == set()
