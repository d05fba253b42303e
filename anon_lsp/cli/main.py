"""The entry point, and the one place that catches every error."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

from anon_lsp.cli.commands import (
    attribute,
    check,
    cluster,
    fix,
    forget,
    learn,
    lists,
    models,
    prose,
    published,
    report,
    review,
    rewrite,
    serve,
    train,
    verify,
)
from anon_lsp.cli.terminal import note, silence_libraries
from anon_lsp.errors import explain

THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
EXAMPLES = """\
examples:
  anon-lsp learn ~/my-old-writing               once: learn how you write
  anon-lsp check draft.md                       how much does this give you away?
  anon-lsp review draft.md                      decide on each thing that does
  anon-lsp fix draft.md --diff                  see the edits that keep the meaning
  anon-lsp report draft.md --output page.html   the whole picture, for a browser

`anon-lsp COMMAND --help` says more. Only `models add` connects to a network."""


class _ShowVersion(argparse.Action):
    """Looks the version up only when asked, since that reads the disk."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"anon-lsp {version('anon-lsp')}")
        parser.exit()


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="anon-lsp",
        description="Shows how much your writing style gives you away, and helps you change it.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in (
        learn,
        check,
        review,
        fix,
        rewrite,
        report,
        serve,
        prose,
        lists,
        published,
        models,
        attribute,
        verify,
        cluster,
        train,
        forget,
    ):
        command.add_to(subparsers)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    # Before NumPy loads. Our matrices are small, and the number of threads would change the last digits.
    os.environ.update(dict.fromkeys(THREAD_LIMITS, "1"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argument_parser()
    args = parser.parse_args(argv)
    if "run" not in args:
        parser.print_help(sys.stderr)
        return 2
    silence_libraries()
    if args.run is not serve.run:
        gc.set_threshold(50_000)  # loading and parsing make many objects, and next to no garbage
    atexit.register(gc.freeze)  # else Python spends half a second freeing the models on its way out
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Else Python tries the pipe again on its way out, and complains.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except Exception as error:
        note(f"anon-lsp: {explain(error)}")
        return 2
    return status
