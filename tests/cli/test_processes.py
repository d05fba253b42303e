import multiprocessing

import pytest

from anon_lsp.cli import processes
from anon_lsp.cli.processes import ParserAside
from anon_lsp.text.parser import Parser

TEXTS = ["The valve was left open.", "Nobody signed the log."]


@pytest.fixture(params=dict.fromkeys([processes.START_METHOD, "spawn"]))
def aside(request, monkeypatch):
    monkeypatch.setattr(processes, "START_METHOD", request.param)
    earlier, parser = set(multiprocessing.active_children()), ParserAside()
    (child,) = set(multiprocessing.active_children()) - earlier
    yield parser, child
    child.kill()
    child.join()


def test_the_child_does_the_parsing(aside, monkeypatch):
    expected = Parser().annotate(TEXTS)
    monkeypatch.delattr(Parser, "annotate")
    assert aside[0].annotate(TEXTS) == expected


def test_the_work_goes_on_without_it(aside):
    parser, child = aside
    child.kill()
    assert parser.annotate(TEXTS) == Parser().annotate(TEXTS)


def test_an_interrupted_question_leaves_no_answer_for_the_next(aside, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(aside[0]._answers, "recv", interrupt)
        aside[0].annotate(TEXTS[:1])
    assert aside[0].annotate(TEXTS[1:]) == Parser().annotate(TEXTS[1:])
