"""One module for each command.

`add_to(subparsers)` declares it and sets `run`, which takes the arguments and returns the exit status.
Heavy imports go inside `run`, so that --help is instant.
"""
