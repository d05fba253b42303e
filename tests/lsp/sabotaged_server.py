"""The real server, at the highest level of logging, with faults that a test switches on by creating files.

In the working folder, `fail-NAME` makes the function NAME raise, print, log and warn, each time quoting its
arguments and the file. `hold-NAME` keeps it from starting until the file is gone. The command `census`
counts the objects that are alive, by type.
"""

import gc
import inspect
import logging
import sys
import time
import warnings
from collections import Counter
from functools import wraps
from importlib import import_module
from pathlib import Path

TARGETS = {
    "anon_lsp.lsp.engine": ["load_models"],
    "anon_lsp.lsp.hovers": ["hover"],
    "anon_lsp.lsp.actions": ["_menu", "plan"],
    "anon_lsp.lsp.server": ["code_lenses"],
    "anon_lsp.lsp.drafts": [
        "diagnostics",
        "Drafts.open",
        "Drafts.close",
        "Drafts.named",
        "Drafts.reload_changed",
    ],
    "anon_lsp.lsp.snapshot": ["Snapshot.changed"],
    "anon_lsp.analysis.live": ["LiveDraft.update", "LiveDraft.settle"],
    "anon_lsp.analysis.analyser": ["Analyser.picture"],
    "anon_lsp.profile.store": ["check_replaceable", "forget"],
    "anon_lsp.settings": ["change_list"],
}


def sabotaged(function):
    @wraps(function)
    def wrapper(*arguments, **named):
        while Path(f"hold-{function.__name__}").exists():
            time.sleep(0.005)
            if function.__name__ == "settle":
                inspect.signature(function).bind(*arguments, **named).arguments["progress"](1, 2)
        if (switch := Path(f"fail-{function.__name__}")).exists():
            quotation = f"{switch.read_text()} {arguments!r}"
            print(quotation, flush=True)
            logging.critical(quotation)
            warnings.warn(quotation, stacklevel=1)
            raise ValueError(quotation)
        return function(*arguments, **named)

    return wrapper


def with_census(execute):
    async def wrapper(self, params):
        if params.command != "census":
            return await execute(self, params)
        gc.collect()
        return Counter(type(thing).__name__ for thing in gc.get_objects())

    return wrapper


if __name__ == "__main__":
    from anon_lsp.cli.main import main
    from anon_lsp.lsp.commands import Commands

    Commands.execute = with_census(Commands.execute)
    logging.basicConfig(level=1, handlers=[logging.StreamHandler(), logging.FileHandler("debug.log")])
    for module, names in TARGETS.items():
        for name in names:
            *owner, attribute = name.split(".")
            holder = getattr(import_module(module), *owner) if owner else import_module(module)
            setattr(holder, attribute, sabotaged(getattr(holder, attribute)))
    sys.exit(main())
