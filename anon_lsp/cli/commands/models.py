"""`models`: the optional models that rewrite sentences."""

import argparse
import sys
from contextlib import ExitStack

from anon_lsp.cli import options
from anon_lsp.cli.terminal import note, progress_bar, say
from anon_lsp.errors import UserError
from anon_lsp.text.parser import Progress, no_progress

EXAMPLES = """
    anon-lsp models                   list them
    anon-lsp models add               download the defaults; the only command that connects
    anon-lsp models add OWNER/NAME    use another instruct model from Hugging Face
    anon-lsp models add /media/stick  install from a folder, with no network
    anon-lsp models remove            delete them
"""


def add_to(subparsers: options.Subparsers) -> None:
    parser = options.add_command(
        subparsers, "models", "list, add or remove the models that rewrite sentences", EXAMPLES
    )
    parser.set_defaults(run=run_list)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    add = options.add_command(actions, "add", "install the models", EXAMPLES)
    add.add_argument("source", nargs="?", metavar="NAME|FOLDER", help="OWNER/NAME[@REVISION] on the hub, or a folder")
    add.add_argument("--yes", action="store_true", help="do not ask first (it asks only in a terminal)")
    add.add_argument("--dry-run", action="store_true", help="only say how large it is")
    add.set_defaults(run=run_add)
    options.add_command(actions, "remove", "delete the models", EXAMPLES).set_defaults(run=run_remove)


def run_list(_: argparse.Namespace) -> int:
    from anon_lsp.language_models import installed

    for role in installed.ROLES:
        try:
            model = installed.installed(role)
        except UserError as error:
            say(f"{role}: {error}")
            continue
        if model:
            origin = f"revision {model.revision[:12]}" if model.revision else "from a folder, with no known hash"
            say(f"{role}: {model.name} ({origin}), {installed.readable(model.size)}")
        else:
            say(f"{role}: not installed")
    if size := installed.size_of(installed.models_folder() / installed.UNFINISHED):
        say(f"An unfinished download takes {installed.readable(size)}.")
    say(f"They are in {installed.models_folder()}." if installed.can_rewrite() else installed.NOT_INSTALLED)
    return 0


def run_add(args: argparse.Namespace) -> int:
    from anon_lsp.language_models import adding, hub
    from anon_lsp.language_models.installed import readable

    plan = adding.plan(args.source)
    if not plan.sources:
        say("Nothing needs adding.")
        return run_list(args)
    for source in plan.sources:
        say(f"{source.name}: {readable(source.size)}" if isinstance(source, hub.Release) else str(source))
    if plan.download:
        say(f"This downloads {readable(plan.download)} from {hub.host()}, which will see your IP address.")
    say(f"It needs up to {readable(plan.disk)} of free space while it works.")
    sys.stdout.flush()
    if args.dry_run or (plan.download and not args.yes and not _agreed()):
        return 0
    with ExitStack() as bars:
        adding.add(plan, _Stages(bars))
    return run_list(args)


def run_remove(_: argparse.Namespace) -> int:
    from anon_lsp.language_models import installed

    freed = installed.remove()
    say(f"Deleted {installed.readable(freed)} of models." if freed else "No model is installed.")
    return 0


def _agreed() -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return True
    try:
        return input("Go ahead? [Y/n] ").strip().lower() in ("", "y", "yes")
    except EOFError:
        return False


class _Stages:
    """A bar for each stage in a terminal. Elsewhere, a line for every 5%, which an editor can show."""

    def __init__(self, bars: ExitStack) -> None:
        self._bars = bars
        self._stage = self._line = ""
        self._advance: Progress = no_progress

    def __call__(self, stage: str, done: int, total: int) -> None:
        if stage != self._stage:
            self._bars.close()
            self._stage, self._advance = stage, self._bars.enter_context(progress_bar(stage.partition(" ")[0]))
        self._advance(done, total)
        line = f"{stage}: {done * 20 // total * 5}%"
        if line != self._line and not sys.stderr.isatty():
            self._line = line
            note(line)
